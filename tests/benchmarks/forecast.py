"""A forecast beside a plain loop that hard-codes the same fight: python -m tests.benchmarks.forecast"""

import os
import random
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean, median
from time import perf_counter, process_time

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.folders import samples_folder
from paravent.forecast.fights import play_fights
from paravent.forecast.running import Forecast, cores
from paravent.forecast.staging import Setup, stage
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign
from tests.forecast.plain_loops import FIFTH, OEIL_NOIR, fifth_fight, oeil_noir_fight

REPEATS = 70
# The fights of a first estimate.
FIRST = 20
# For each system: its heroes, the foe and its number, the loop, and the fights in one of the engine's trials.
FIGHTS = {
    "oeil-noir": (OEIL_NOIR, "Ork", 6, oeil_noir_fight, 40),
    "5e": (FIFTH, "Bandit", 10, fifth_fight, 20),
}
# The most that a turn should cost, in turns of the plain loop.
TARGETS = {"oeil-noir": 10, "5e": 25}
# For each system: a stat that rules may change, and a condition on a sheet that holds for nobody.
IDLE_WORDS = {"oeil-noir": ("at", "courage > 40"), "5e": ("ac", "str > 40")}


def idle_rules(system):
    """By name, the keys of a campaign whose one rule never fires."""
    stat, of_sheet = IDLE_WORDS[system]
    rules = {
        "stats, by the sheet": {"if": of_sheet, "stats": {stat: 1}},
        "stats, by life": {"if": "life > 900", "stats": {stat: 1}},
        "stats, by a head count": {"if": "count(foes) > 40", "stats": {stat: 1}},
        "damage": {"if": "target.life > 900", "damage": 2},
        "taken": {"if": "damage.total > 900", "taken": -1},
        "on hit": {"on": "hit", "if": "loss > 900", "hurt": 1, "to": "attacker"},
        "on turn-start": {"on": "turn-start", "if": "life > 900", "heal": 1},
        **({"advantage": {"if": "life > 900", "advantage": "attack"}} if system == "5e" else {}),
        "reroll, by life": {"if": "life > 900", "reroll": "attack"},
        "reroll, by the dice": {"if": "natural > 900", "reroll": "attack"},
    }
    cases = [
        {"if": "life < 50%", "stats": {stat: 1}},
        {"damage": 2},
        {"taken": -1},
        {"on": "turn-start", "heal": 1},
        {"reroll": "attack"},
    ]
    return {
        **{
            name: {"rules": ({"id": "idle", **keys},), "house_rules": ("idle",)}
            for name, keys in rules.items()
        },
        "a feature that nobody has": {"features": ({"name": "Idle", "cases": cases},)},
    }


def table_of(system, lines, **keys):
    table = Table(Campaign(system, **keys), PluginRegistry(), seed=1)
    for line in lines:
        assert table.execute(line, Seat()).ok, line
    return table


def the_fight(system, **keys):
    heroes, foe, count, _, _ = FIGHTS[system]
    table = table_of(system, [*heroes, f"add {foe} x{count}"], **keys)
    return table, stage(table.campaign, table.rules, Setup("main"))


def timed(action, clock=process_time):
    start = clock()
    result = action()
    return clock() - start, result


def one_core(system):
    """Both take turns, so that they meet the same load."""
    (table, staged), (_, foe, count, fight, runs) = the_fight(system), FIGHTS[system]
    loops, engines = [], []
    for seed in range(REPEATS):
        random.seed(seed)
        loops.append(timed(lambda: [fight(count) for _ in range(500)]))
        engines.append(timed(lambda seed=seed: play_fights(staged, table.rules, seed, range(runs))))
    loop, engine = median(t for t, _ in loops) / 500, median(t for t, _ in engines) / runs
    ratio = median(own / runs / (plain / 500) for (plain, _), (own, _) in zip(loops, engines, strict=True))
    results = [(any(life), rounds, turns) for _, fights in loops for life, rounds, turns in fights]
    wins, rounds, turns = map(mean, zip(*results, strict=True))
    tally = sum((result for _, result in engines[1:]), engines[0][1])
    won, lasted = tally.share(tally.wins["party"]), tally.mean_rounds()
    assert abs(won.value - wins) < 2 * won.margin and abs(lasted.value - rounds) < 2 * lasted.margin
    print(f"{system}: four heroes against {foe} ×{count}, {turns:.0f} turns a fight")
    for name, cost, share, length in (
        ("plain loop", loop, wins, rounds),
        ("engine", engine, won[0], lasted[0]),
    ):
        print(
            f"  {name:<11}{cost * 1e6:7.0f} µs a fight{cost * 1e6 / turns:7.2f} µs a turn"
            f"   heroes win {share:.1%} in {length:.1f} rounds"
        )
    print(f"  the engine costs {ratio:.1f}× the loop (at most {TARGETS[system]}×)")


def idle_costs(system, runs=4):
    """The fight is played with each rule and without it in turn, on the same dice."""
    plain_table, plain_stage = the_fight(system)
    print(f"{system}: what a rule that never fires adds (under 15%)")
    for name, keys in idle_rules(system).items():
        (table, staged), ratios = the_fight(system, **keys), []
        for seed in range(REPEATS):
            plain, wanted = timed(partial(play_fights, plain_stage, plain_table.rules, seed, range(runs)))
            ruled, tally = timed(partial(play_fights, staged, table.rules, seed, range(runs)))
            assert tally == wanted, name
            ratios.append(ruled / plain)
        print(f"  {name:<27}{median(ratios) - 1:5.0%}")


def opening():
    """Putting a campaign's rules together: the first time in a process, and each later time."""
    script = (
        "from time import process_time as now; start = now();"
        "from paravent.core.engine.table import Campaign, Table; from paravent.loading import PluginRegistry;"
        "Table(Campaign('5e'), PluginRegistry()); print(now() - start)"
    )
    first = median(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5))
    later = median(timed(partial(Table, Campaign("5e"), registry))[0] for registry in [PluginRegistry()] * 21)
    print(f"The rules of 5e: {first * 1e3:.0f} ms with their imports, then {later * 1e3:.1f} ms")


def whole(staged, runs, jobs):
    with closing(Forecast([staged], PluginRegistry(), runs, 1, jobs)) as forecast:
        forecast.wait()
    assert forecast.error is None, forecast.error
    return forecast.tallies


def first_estimate(staged):
    with closing(Forecast([staged], PluginRegistry(), 100_000)) as forecast:
        while forecast.tallies[0].runs < FIRST:
            assert not forecast.wait(0.005)


def all_cores(staged, runs=5_000):
    trials = [[timed(lambda n=n: whole(staged, runs, n), perf_counter) for n in (1, 2)] for _ in range(5)]
    assert all(tallies == trials[0][0][1] for trial in trials for _, tallies in trial)
    # The machine's speed drifts, so each time on two cores is set against the one on one core just before.
    one, two = (median(trial[n][0] for trial in trials) for n in (0, 1))
    gains = sorted(alone / shared for (alone, _), (shared, _) in trials)
    print(f"{runs} fights, with the start of the processes, on a machine of {cores()} cores")
    print(f"  one core {one:.2f} s, two cores {two:.2f} s: {median(gains):.2f}× (at least 1.7×)")
    print(f"  the gains run from {gains[0]:.2f}× to {gains[-1]:.2f}×")


def memory(table):
    """The peak of the program or any of its workers. A bare parent keeps this one's out of the figure."""
    parent = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fight.toml"
        create_campaign(path, table.campaign, PluginRegistry())
        for runs in (500, 20_000):
            command = [sys.executable, "-m", "paravent", "forecast", str(path), "--runs", str(runs)]
            peak = int(subprocess.check_output([sys.executable, "-c", parent, *command]))
            print(f"Largest process for {runs} fights: {peak / 1024:.1f} MB")


def odds():
    cases = [
        ("oeil-noir", "hero A courage=9 damage=2d6", "add B life=30 courage=1 pa=8", "odds B"),
        (
            "baston",
            "hero A life=8 dexterity=2 combat=3",
            "add B difficulty=2 damage=2 life=9",
            "odds B by A advantage",
        ),
        ("5e", "hero A life=90 ac=18", 'add "Adult Red Dragon"', "odds A by Adult advantage"),
        ("generic", "hero A life=9 initiative=30 damage=100d6", "add B life=900", "odds B"),
    ]
    for system, hero, foe, line in cases:
        table = table_of(system, [hero, foe, "fight"])
        trials = [timed(lambda table=table, line=line: table.execute(line, Seat())) for _ in range(5)]
        sampled = trials[0][1].result.get("sampled")
        kind = f"{sampled} samples" if sampled else "exact"
        print(f"{line} in {system}: {median(t for t, _ in trials) * 1e3:.0f} ms, {kind}")


def balance(system):
    """The whole command, on the sample campaign."""
    monster = {"oeil-noir": "Gobelin", "5e": "Goblin Warrior"}[system]
    command = [sys.executable, "-m", "paravent", "balance", str(samples_folder() / f"{system}.toml"), monster]
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    times = [timed(partial(run, [*command, "--seed", str(seed)]), perf_counter)[0] for seed in range(5)]
    print(
        f"balance {monster} in {system}: {median(times):.1f} s, and {max(times):.1f} s at worst (at most 5 s)"
    )


def main():
    print(f"Python {sys.version.split()[0]}, load {os.getloadavg()[0]:.2f}")
    for system in FIGHTS:
        one_core(system)
        idle_costs(system)
    table, staged = the_fight("oeil-noir")
    all_cores(staged)
    for system in FIGHTS:
        staged = the_fight(system)[1]
        first = median(timed(partial(first_estimate, staged), perf_counter)[0] for _ in range(5))
        print(f"A first estimate in {system}, of {FIRST} fights: {first:.2f} s (at most 0.5 s)")
        balance(system)
    memory(table)
    odds()
    opening()


if __name__ == "__main__":
    main()
