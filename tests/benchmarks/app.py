"""The real program in a pseudo-terminal, beside a bare Textual app: `python -m tests.benchmarks.app`."""

import compileall
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from paravent.core.engine.rules import new_campaign
from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign, open_table
from tests.benchmarks.terminal import BARE_APP, PARAVENT, Terminal

LAUNCHES, COMMANDS, IDLE_SECONDS = 25, 4, 5
KEY_ROUNDS = 11
F3, DOWN, ESCAPE = "\x1bOR", "\x1b[B", "\x1b"
NOTES = "It lurks in the marsh, and hates the light. " * 40


def campaign(path, creatures, log_lines):
    """A fight between four heroes and some Orks, all too tough to fall."""
    registry = PluginRegistry()
    create_campaign(path, new_campaign(registry, "oeil-noir", ["coup-de-maitre"], "Benchmark"))
    heroes = [f"hero Hero {n} courage={10 + n} life=99999 damage=1d6+4" for n in range(4)]
    # Each `auto` logs a blow and a turn. The crowd arrives last, which makes the same log much sooner.
    script = [*heroes, "add Ork x8 life=99999", "fight", *["auto"] * (log_lines // 2)]
    script += [f"add Ork x{creatures - 12} life=99999"] if creatures > 12 else []
    with open_table(path, registry, seed=1) as opened:
        for line in script:
            assert opened.table.execute(line, Seat()).ok
    return [*PARAVENT, str(path)]


def fifth_edition(path):
    """The same fight in the system that has the most data."""
    registry = PluginRegistry()
    create_campaign(path, new_campaign(registry, "5e", [], "Benchmark"))
    heroes = [f"hero Hero {n} life=99999 hit=5 damage=1d8+3" for n in range(4)]
    with open_table(path, registry, seed=1) as opened:
        for line in [*heroes, "add Ogre x8 life=99999", "fight"]:
            assert opened.table.execute(line, Seat()).ok
    return [*PARAVENT, str(path)]


def main():
    # As pip does for an installed package, Textual included.
    for source in ("src", "plugins"):
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARAVENT_HOME"] = folder
        programs = {
            "bare app": BARE_APP,
            "12 creatures": campaign(Path(folder, "small.toml"), 12, 0),
            "12 creatures, 20,000 lines": campaign(Path(folder, "long.toml"), 12, 20_000),
            "200 creatures, 20,000 lines": campaign(Path(folder, "large.toml"), 200, 20_000),
            "12 creatures in 5e": fifth_edition(Path(folder, "fifth.toml")),
        }
        found = {name: defaultdict(list) for name in programs}
        # In turns, so that a busy moment of the machine weighs on all alike.
        for launch in range(LAUNCHES):
            for name, command in programs.items():
                measure(command, found[name], idle=launch == 0)
        report(found)
        measure_keys(Path(folder, "bestiary.toml"))


def measure_keys(path):
    """From a key to the first bytes that show its effect, with a bestiary of 330 entries with long notes."""
    command = campaign(path, 12, 0)
    entries = (
        f'[[bestiary]]\nname = "Monster {n}"\nlife = 9\nnotes = "Note {n}. {NOTES}"\n'
        for n in range(100, 430)
    )
    path.write_text(path.read_text("utf-8") + "".join(entries), "utf-8")
    keys = [
        ("Open the bestiary", F3, "Monster 100"),
        ("Type a letter in it", "m", "Note 100."),
        ("Go down a line in it", DOWN, "Note 101."),
        (None, ESCAPE, "Enemies"),
        (None, DOWN, "picks"),
        ("Open a form", "d", "Amount"),
        (None, ESCAPE, "Enemies"),
        ("Open a sheet", "s", "GM's notes"),
        (None, ESCAPE, "Enemies"),
        (None, "\t", "command"),
    ]
    found = defaultdict(list)
    with Terminal(command) as terminal:
        terminal.until("Enemies")
        for _ in range(KEY_ROUNDS):
            for name, key, text in keys:
                terminal.drain(0.2)
                start = time.perf_counter()
                terminal.child.send(key)
                terminal.until(text)
                found[name].append((time.perf_counter() - start) * 1000)
    print("\n| Key | Median | The first time |\n|---|---|---|")
    for name, times in found.items():
        if name:
            print(f"| {name} | {median(times):.0f} ms | {times[0]:.0f} ms |")


def measure(command, figures, *, idle):
    with Terminal(command) as terminal:
        figures["paint"].append(terminal.first_paint("Enemies") * 1000)
        terminal.drain(0.3)
        for _ in range(COMMANDS):
            seconds, size = terminal.enter("auto", "→")
            figures["enter"].append(seconds * 1000)
            figures["bytes"].append(size)
        figures["memory"].append(terminal.megabytes())
        if idle:
            terminal.drain(0.5)
            before = terminal.cpu_seconds()
            time.sleep(IDLE_SECONDS)
            figures["idle"].append((terminal.cpu_seconds() - before) / IDLE_SECONDS * 100)


def report(found):
    """Each ratio is the median of those to the bare app in the same turn, as the machine's speed drifts."""
    bare = found["bare app"]

    def cell(figures, key, unit, digits):
        ratio = median(own / other for own, other in zip(figures[key], bare[key], strict=True))
        return f"{median(figures[key]):.{digits}f} {unit}" + ("" if figures is bare else f" ({ratio:.2f}×)")

    print("| | First paint | Enter to repaint | Memory | Bytes a command | Idle CPU |")
    print("|---" * 6 + "|")
    for name, figures in found.items():
        cells = [
            cell(figures, *column) for column in (("paint", "ms", 0), ("enter", "ms", 1), ("memory", "MB", 0))
        ]
        print(
            f"| {name} | {' | '.join(cells)} | {median(figures['bytes']):,.0f} | {figures['idle'][0]:.1f}% |"
        )


if __name__ == "__main__":
    main()
