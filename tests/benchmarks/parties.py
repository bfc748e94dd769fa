"""Ten parties after a year of play, beside the app's large campaign: `python -m tests.benchmarks.parties`."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

from paravent.core.engine.rules import new_campaign
from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign, open_table
from tests.benchmarks.app import ESCAPE, campaign
from tests.benchmarks.terminal import PARAVENT, Terminal

PARTIES, HEROES, WEEKS, TURNS, LAUNCHES = 10, 5, 52, 90, 15
DAY = 24 * 3600


def club(path):
    """Each party plays an evening a week: a room, a fight and a note. The first stops after one evening."""
    registry = PluginRegistry()
    create_campaign(path, new_campaign(registry, "oeil-noir", [], "Benchmark"))
    with open_table(path, registry, seed=1) as opened:
        table, now = opened.table, time.time() - (WEEKS + 1) * 7 * DAY

        def play(*lines):
            assert all(table.execute(line, Seat()).ok for line in lines)

        table._clock = lambda: now
        for party in range(PARTIES):
            names = [f"Hero {party}{letter}" for letter in "abcde"[:HEROES]]
            play(*(f"hero {name} courage=12 life=999999" for name in names))
            play(f"party table{party} with {','.join(names)}")
        for week in range(WEEKS):
            for party in range(bool(week), PARTIES):
                now += 0.7 * DAY
                play(
                    f"party table{party}",
                    f"go room{week}",
                    "add Ork x4 life=9999",
                    "fight",
                    *["auto"] * TURNS,
                )
                play("damage enemies 9999", "end", f"note Evening {week} of table{party}.")
    return [*PARAVENT, str(path)]


def timed(terminal, line, text):
    terminal.drain(0.3)
    return terminal.enter(line, text)[0] * 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARAVENT_HOME"] = folder
        large, year = campaign(Path(folder, "large.toml"), 200, 20_000), club(Path(folder, "club.toml"))
        rows = {}
        for _ in range(LAUNCHES):
            with Terminal(large) as terminal:
                figures = {"Large campaign: first paint": terminal.first_paint("Enemies") * 1000}
                figures["Large campaign: `undo`, which reads its log anew"] = timed(
                    terminal, "undo", "Undone"
                )
                timed(terminal, "redo", "Redone")
            with Terminal(year) as terminal:
                figures["Ten parties: first paint, with its question"] = (
                    terminal.first_paint("Who plays") * 1000
                )
                terminal.child.send(ESCAPE)
                figures["To the party that played a year ago"] = timed(
                    terminal, "party table0", "Evening 0 of"
                )
                figures["To one that played last week"] = timed(terminal, "party table5", "of table5")
            for name, figure in figures.items():
                rows.setdefault(name, []).append(figure)
        print(f"Their journal has {Path(folder, 'club.toml.journal').stat().st_size / 1e6:.0f} MB.")
        for name, times in rows.items():
            print(f"| {name} | {median(times):.0f} ms |")


if __name__ == "__main__":
    main()
