"""Time and memory of opening and saving campaigns: python -m tests.benchmarks.files"""

import os
import tempfile
import tracemalloc
from pathlib import Path
from statistics import median
from time import perf_counter

from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign, open_table

REGISTRY = PluginRegistry()
CASES = [(12, 0), (200, 0), (2_000, 0), (12, 20_000)]


def play(table, line):
    reply = table.execute(line, Seat())
    assert reply.ok and not reply.warnings, reply


def prepare(path, creatures, history):
    """A fight of one hero and many monsters, after `history` notes."""
    create_campaign(path, Campaign("oeil-noir"))
    with open_table(path, REGISTRY, seed=1) as opened:
        for _ in range(history):
            play(opened.table, "note The rain goes on.")
        play(opened.table, "hero Alf life=900 courage=12")
        for left in range(creatures - 1, 0, -500):
            play(opened.table, f"add Ork x{min(left, 500)} life=900")
        play(opened.table, "fight")


def milliseconds(action):
    start = perf_counter()
    action()
    return (perf_counter() - start) * 1000


def saves(path, lines):
    """How long the store takes over each command, whatever the rules took."""
    times = []
    with open_table(path, REGISTRY, seed=1) as opened:
        commit = opened.store.commit

        def timed(*args):
            start = perf_counter()
            told = commit(*args)
            times.append((perf_counter() - start) * 1000)
            return told

        opened.store.commit = timed
        for line in lines:
            play(opened.table, line)
    return times


def peak_megabytes(path):
    tracemalloc.start()
    open_table(path, REGISTRY).close()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    print("| Creatures | Earlier commands | File | Open | Memory to open | Save |\n|" + "---:|" * 6)
    for creatures, history in CASES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PARAVENT_HOME"] = folder
            path = Path(folder) / "campaign.toml"
            prepare(path, creatures, history)
            opening = median(
                milliseconds(lambda path=path: open_table(path, REGISTRY).close()) for _ in range(5)
            )
            saving = median(saves(path, ["damage Alf 1", "next"] * 25))
            print(
                f"| {creatures:,} | {history:,} | {path.stat().st_size / 1000:.0f} kB | {opening:.0f} ms "
                f"| {peak_megabytes(path):.1f} MB | {saving:.1f} ms |"
            )


if __name__ == "__main__":
    main()
