"""A command that only adds to the log does the same work in a campaign ten times as large."""

import sys
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from paravent.core.engine.idle import IdleTransactions
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Campaign
from paravent.files import decoding
from paravent.seats.page.seat import PageSeat
from paravent.seats.session import Session
from paravent.seats.sharing.guests import Guest
from paravent.storage import open_table
from tests.storage.tools import REGISTRY, campaign_text, life, play

STATS = {"oeil-noir": "courage", "5e": "dex", "generic": "luck"}


def steps_of(action):
    """How many lines of Python an action runs."""
    steps, outer = 0, sys.gettrace()

    def count(frame, event, argument):
        nonlocal steps
        steps += 1
        return count

    sys.settrace(count)
    try:
        action()
    finally:
        sys.settrace(outer)
    return steps


def work(path, system, size, opening):
    """By command, the steps that it takes once the same kind of command has been played."""
    stat, found = STATS[system], {}
    path.write_text(campaign_text(system, size, stat))
    with open_table(path, REGISTRY, seed=1) as opened:
        play(opened.table, opening)
        seats = [Seat(), player_seat(opened.table.campaign, "Alf"), Seat("spectator")]
        gm, player, _ = (Session(opened.table, seat, "en") for seat in seats)
        common = ["say Hello", "note Rain", "roll 2 d6 + 1", f"roll d20+{stat} by Alf"]
        tests = [f"test Alf {stat}", f"test {stat}"] if system != "generic" else []
        for session, lines in (
            (gm, ["whisper Alf Run", "draw omen 1", *tests]),
            (player, ["whisper gm Help"]),
        ):
            for line in (*common, *lines):
                assert session.run(line) == "", line
                found[session is gm, line] = steps_of(partial(session.run, line))
    return found


@pytest.mark.parametrize("opening", ["damage Alf 1", "fight"])
@pytest.mark.parametrize("system", STATS)
def test_the_work_does_not_grow_with_the_campaign(tmp_path, system, opening):
    small, large = (work(tmp_path / f"{size}.toml", system, size, opening) for size in (15, 150))
    # Another face of a die may take a few more steps.
    assert {line: (small[line], steps) for line, steps in large.items() if steps > 1.1 * small[line]} == {}


def test_talk_after_a_change_neither_builds_the_table_nor_reads_the_file(tmp_path, monkeypatch):
    steps = []
    for size in (15, 15, 150):
        (path := tmp_path / f"{len(steps)}.toml").write_text(campaign_text("oeil-noir", size))
        with open_table(path, REGISTRY) as opened, monkeypatch.context() as patch:
            play(opened.table, "fight\nsay Hello\ndamage Alf 1")
            patch.delattr(decoding, "read_bytes")
            steps.append(steps_of(lambda: play(opened.table, "say Hello")))
            assert not opened.store.unsaved
    assert steps[2] < 1.1 * steps[1]


def test_talk_still_notices_a_file_that_was_changed_outside(inn):
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "damage elo 1\nsay Hello")
        inn.write_text(inn.read_text("utf-8").replace("life = 29", "life = 5"), "utf-8")
        assert "changed outside" in play(opened.table, "say Hello")[0]
    assert life(inn) == 29


@pytest.mark.parametrize(("system", "monster"), [("oeil-noir", "Ork"), ("5e", "Wolf")])
def test_a_table_plays_the_same_with_a_new_transaction_for_each_command(system, monster):
    stat, rng = STATS[system], Random(1)
    lines = [
        *("say Hi", "roll d6", "show", f"test Alf {stat}", f"test {stat}", f"test {monster} {stat}", "fight"),
        *(
            "next",
            "end",
            f"add {monster}",
            f"attack {monster}",
            f"hide {monster}",
            f"reveal {monster}",
            "undo",
        ),
        *("damage Alf 9", "heal Alf 9", "move Bea to cave", "scene cave", "scene main", "whisper Bea Hi"),
    ]
    tables = [Table(Campaign(system), REGISTRY, seed=1, clock=lambda: 0) for _ in range(2)]
    for table in tables:
        play(table, f"hero Alf life=30 {stat}=12\nhero Bea life=30 {stat}=9")
    for line in rng.choices(lines, k=400):
        hero = rng.choice([0, 0, 0, 1, 2])
        tables[1]._idle = IdleTransactions()
        first, second = (table.execute(line, Seat("player", hero) if hero else Seat()) for table in tables)
        assert (first, tables[0].campaign) == (second, tables[1].campaign), line


@pytest.mark.parametrize("flags", [(), ("--as", "Alf"), ("--json",), ("--json", "--as", "Alf")])
def test_more_lines_of_a_script_take_no_more_work_in_a_larger_campaign(tmp_path, cli, flags):
    added = []
    for size in (5, 5, 50):
        (path := tmp_path / f"{len(added)}.toml").write_text(campaign_text("oeil-noir", size))
        run = partial(cli, "run", path, "--seed", "1", *flags)
        assert run(stdin=b"say Hi")[0] == 0
        short, long = (steps_of(partial(run, stdin=b"say Hi\nroll 2d6\n" * count)) for count in (1, 21))
        added.append(long - short)
    assert added[2] < 1.1 * added[1]


def test_a_page_takes_no_more_work_in_a_larger_campaign(tmp_path):
    def steps(size):
        (path := tmp_path / f"{size}.toml").write_text(campaign_text("oeil-noir", size))
        with open_table(path, REGISTRY) as opened:
            guest = Guest(player_seat(opened.table.campaign, "Alf"), hero_name="Alf")
            page = PageSeat(SimpleNamespace(table=opened.table, watchers=set()), guest, "en", lambda: None)
            page.snapshot()
            play(opened.table, "say Hello")
            found = steps_of(page.snapshot)
            assert page.snapshot().log[-1].text == "GM: Hello"
            return found

    assert steps(150) < 1.1 * steps(15)
