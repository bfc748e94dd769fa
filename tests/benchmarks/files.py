"""What opening a campaign and playing a step cost as it grows: python -m tests.benchmarks.files"""

import os
import subprocess
import sys
import tempfile
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from time import perf_counter, process_time

from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.seats.session import Session
from paravent.seats.translator import Translator
from paravent.storage import create_campaign, export, import_into, open_table
from tests.storage.oversized import OVERSIZED, write
from tests.storage.tools import campaign_text

REGISTRY = PluginRegistry()
REPEATS, AWAY = 30, 50_000
LOG_ONLY = ["say Hi", "whisper Alf Hi", "note Rain", "roll 2d6", "test Alf courage", "draw omen 1"]
# What grows, its usual size, the commands that make it that large, and the steps that change it.
GROWTH = [
    ("creatures", 20, lambda n: [f"add Ork x{n - 2} life=900"], ["add Ogre", "remove Ogre"]),
    (
        "bestiary entries",
        100,
        lambda n: [f"bestiary Monster {i} life=9 at=8 pa=7 damage=1d6" for i in range(n)],
        ["bestiary Monster 50 life=10", "bestiary Monster 50 life=9"],
    ),
    (
        "scenes",
        20,
        lambda n: [line for i in range(n) for line in (f"scene Room {i}", *loot(1))] + ["scene main"],
        ["scene Room 5", "scene main"],
    ),
    ("items of loot", 200, lambda n: loot(n), ["take Alf sabre", "drop Alf sabre"]),
    ("earlier commands", 2_000, lambda n: ["note The rain goes on."] * n, ["note More rain."]),
]


def loot(count):
    return ["add Rat life=1", "give Rat sabre", "drop Rat sabre", "remove Rat"] * count


def play(table, lines):
    for line in lines:
        reply = table.execute(line, Seat())
        assert reply.ok and not reply.warnings, (line, str(reply.error), reply.warnings)


def milliseconds(action):
    start = perf_counter()
    action()
    return (perf_counter() - start) * 1000


def processor_time(action):
    """In milliseconds."""
    start = process_time()
    action()
    return (process_time() - start) * 1000


def step_cost(opened, lines):
    """The median time of a whole command, save included, and its mean bytes in the journal."""
    times, sizes, journal = [], [], opened.store.journal.path
    for line in lines * REPEATS:
        before = journal.stat().st_size
        times.append(milliseconds(lambda line=line: play(opened.table, [line])))
        sizes.append(journal.stat().st_size - before)
    return f"{median(times):.1f} ms, {mean(sizes):,.0f} B"


def peak_megabytes(path):
    tracemalloc.start()
    open_table(path, REGISTRY).close()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growth_row(path, title, script, steps):
    create_campaign(path, Campaign("oeil-noir"))
    with open_table(path, REGISTRY, seed=1) as opened:
        play(opened.table, ["hero Alf life=900 courage=12", "add Troll life=900", *script])
        changing = step_cost(opened, steps)
        undoing = step_cost(opened, ["undo", "redo"])
        play(opened.table, ["fight"])
        turn = step_cost(opened, ["next"])
    opening = median(milliseconds(lambda: open_table(path, REGISTRY).close()) for _ in range(5))
    size, memory = path.stat().st_size / 1000, peak_megabytes(path)
    cells = [title, f"{size:.0f} kB", f"{opening:.0f} ms, {memory:.1f} MB", changing, undoing, turn]
    print(f"| {' | '.join(cells)} |")


def log_only_rows(folder):
    """The median time of a command that only adds to the log, through a GM's seat with a player's open."""
    print(f"\n| Of each kind of entry | File | {' | '.join(f'`{line}`' for line in LOG_ONLY)} |")
    print("|---" + "|---:" * (1 + len(LOG_ONLY)) + "|")
    for size in (100, 1000):
        path = Path(folder, f"log-{size}.toml")
        path.write_text(campaign_text("oeil-noir", size))
        with open_table(path, REGISTRY, seed=1) as opened:
            play(opened.table, ["damage Alf 1"])
            gm = Session(opened.table, Seat(), "en")
            Session(opened.table, player_seat(opened.table.campaign, "Alf"), "en")
            times = [median(milliseconds(partial(gm.run, line)) for _ in range(200)) for line in LOG_ONLY]
        cells = [f"{size:,}", f"{path.stat().st_size / 1000:.0f} kB", *(f"{time:.2f} ms" for time in times)]
        print(f"| {' | '.join(cells)} |")


def refusal_cost(campaign, source):
    """The processor time and the peak memory of the whole program, as it refuses to import a file."""
    command = [sys.executable, "-m", "paravent", "import", campaign, source]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as program:
        assert OVERSIZED[source.name][0] in program.stderr.read(), source.name
        usage = os.wait4(program.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def refusal_rows(folder):
    """It needs Linux. A child's peak memory starts from its parent's, so another process makes the files."""
    create_campaign(campaign := Path(folder, "refusing.toml"), Campaign("5e"))
    with ProcessPoolExecutor(1) as pool:
        sources = list(pool.map(partial(write, Path(folder)), OVERSIZED))
    print("| Files past a limit | Slowest refusal | Most memory |\n|---|---:|---:|")
    for suffix in dict.fromkeys(source.suffix for source in sources):
        times, peaks = zip(*(refusal_cost(campaign, s) for s in sources if s.suffix == suffix), strict=True)
        print(f"| {len(times)} `{suffix}` | {max(times):.1f} s | {max(peaks):.0f} MB |")


def adventure_text(rooms, version):
    """Each room has three monsters, loot and a page. The second version renames and changes every room."""
    monsters = [f"Goblin Warrior {n}" for n in (1, 2)] + ["Wolf"]
    return 'format = 3\ntitle = "Deep"\nsystem = "5e"\n' + "".join(
        f'[[scenes]]\nname = "{n + version} Hall"\ntext = "Hall {n}. {"Dark and damp. " * 20}"\n'
        f'notes = "Version {version}. {"A trap. " * 40}"\nmoney = {version}\n'
        f'loot = ["Dagger", {{ name = "gem {n}", hidden = true, price = {version} }}]\n'
        f'[[pages]]\nname = "Lore {n}"\ntext = "Version {version} of {n}."\n'
        + "".join(
            f'[[monsters]]\nname = "{m}"\nscene = "{n + version} Hall"\nac = {12 + version}\n'
            for m in monsters
        )
        for n in range(0, 10 * rooms, 10)
    )


def adventure_rows(folder):
    """Reading the adventure's file and saving the campaign are included. A tenth of the rooms are played."""
    print("\n| Rooms | Import | Update | The same again | Export | File | Open | `reset` |")
    print("|---:" * 8 + "|")
    for rooms in (30, 300, 900):
        path, source = Path(folder, f"deep-{rooms}.toml"), Path(folder, "adventure.toml")
        create_campaign(path, Campaign("5e"))
        with open_table(path, REGISTRY, seed=1) as opened:

            def bring(version, rooms=rooms, source=source, table=opened.table):
                source.write_text(adventure_text(rooms, version))
                replies = []
                time = processor_time(lambda: replies.append(import_into(table, Seat(), source)))
                assert replies[0].ok, str(replies[0].error)
                return time

            times = [bring(1)]
            play(opened.table, ["hero Alf life=30"])
            for n in range(1, 10 * rooms, 100):
                play(opened.table, [f"go {n}", "damage enemies 99", "remove enemies", "take Alf Dagger"])
            times += [bring(2), bring(2)]
            out = Path(folder, f"fresh-{rooms}.toml")
            times.append(processor_time(partial(export, opened, out, Translator(), adventure=True)))
            resetting = processor_time(partial(play, opened.table, ["reset 2"]))
        opening = processor_time(lambda path=path: open_table(path, REGISTRY).close())
        cells = [*(f"{time / 1000:.2f} s" for time in times), f"{path.stat().st_size / 1000:,.0f} kB"]
        print(f"| {rooms} | {' | '.join(cells)} | {opening / 1000:.2f} s | {resetting:.0f} ms |")


def absent_hero(path):
    """A seat reads its log a little at a time, and others are served in between."""
    create_campaign(path, Campaign("oeil-noir"))
    with open_table(path, REGISTRY) as opened:
        play(opened.table, ["hero Alf life=9", "hero Bea life=9", "move Bea to inn", *["note Rain."] * AWAY])
        sessions, seat = [], player_seat(opened.table.campaign, "Bea")
        times = [milliseconds(lambda: sessions.append(Session(opened.table, seat, "en")))]
        while sessions[0].feed.has_older:
            times.append(milliseconds(lambda: sessions[0].feed.read_older(100)))
    print(f"\nAway for {AWAY:,} commands: {sum(times):.0f} ms in all, {max(times):.0f} ms at most at once.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARAVENT_HOME"] = folder
        refusal_rows(folder)
        log_only_rows(folder)
        print("\n| A campaign with | File | Open | A step that changes them | `undo`, `redo` | `next` |")
        print("|---" + "|---:" * 5 + "|")
        for name, usual, script, steps in GROWTH:
            for size in (usual, 10 * usual):
                growth_row(Path(folder, f"{name}-{size}.toml"), f"{size:,} {name}", script(size), steps)
        adventure_rows(folder)
        absent_hero(Path(folder, "away.toml"))


if __name__ == "__main__":
    main()
