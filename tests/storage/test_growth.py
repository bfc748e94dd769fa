"""A step journals what it changed, however large the campaign."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from paravent.core.history.edits import Edit, diff, patch
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Campaign, Item, Scene
from paravent.core.text.errors import Refusal
from paravent.storage import read_campaign
from paravent.storage.campaign.writer import Writer
from tests.storage.tools import REGISTRY, session
from tests.tui.driver import make_table, seated

LOOT = "add Rat life=1\ngive Rat sabre\ndrop Rat sabre\nremove Rat\n"


@pytest.mark.parametrize(
    ("script", "steps"),
    [
        ("".join(f"bestiary M{n} life=9\n" for n in range(60)), "bestiary M30 life=8\nbestiary M1 forget"),
        (LOOT * 60, "take elo sabre\ndrop elo sabre"),
        ("add Loup x60\nfight\n" + "next\n" * 40, "next\nadd Loup"),
        (
            "add Loup x20\nencounter save A\nencounter save B\nremove enemies\nadd Loup",
            "encounter save C\nnote x",
        ),
    ],
    ids=["bestiary", "loot", "order", "encounters"],
)
def test_a_step_in_a_long_list_is_short_and_can_be_undone_after_a_restart(inn, script, steps):
    before, journal = session(inn, script).table.campaign, Path(f"{inn}.journal")
    size = journal.stat().st_size
    after = session(inn, steps).table.campaign
    assert journal.stat().st_size - size < 2000
    opened = session(inn, "undo\nundo")
    assert opened.table.campaign == read_campaign(inn, REGISTRY) == before
    opened = session(inn, "redo\nredo")
    assert inn.read_text("utf-8") == Writer(opened.table.rules, after).text(after)


def with_loot(items):
    return Campaign("generic", scenes={"main": Scene(loot=tuple(items))})


@pytest.mark.parametrize("seed", range(5))
def test_any_change_of_a_list_goes_both_ways_through_json(seed):
    rng, encode = Random(seed), msgspec.json.encode

    def items(count):
        return [Item(rng.choice("ab"), {"n": rng.choice([1, True, 2])}) for _ in range(count)]

    for _ in range(200):
        old = items(rng.choice([0, 3, 40]))
        new = list(old)
        for _ in range(rng.randrange(4)):
            start = rng.randint(0, len(new))
            new[start : start + rng.randrange(3)] = items(rng.randrange(3))
        before, after = with_loot(old), with_loot(new)
        edits = msgspec.json.decode(encode(tuple(diff(before, after))), type=tuple[Edit, ...])
        assert encode(patch(before, edits, forward=True)) == encode(after)
        assert encode(patch(after, edits, forward=False)) == encode(before)


@pytest.mark.parametrize(
    "path", [(), ("scenes", "main", "loot", "9:"), ("title", "0:"), ("scenes", "x", "loot")]
)
def test_an_edit_that_does_not_fit_is_refused(path):
    with pytest.raises(Refusal, match="doesn't fit"):
        patch(with_loot([Item("a")]), (Edit(path, [], []),), forward=True)


async def test_a_seat_that_was_long_away_reads_its_log_a_little_at_a_time():
    table = make_table("hero Alf life=9\nhero Bea life=9\nnote Long ago.\nmove Bea to inn")
    for _ in range(3000):
        table.execute("note Rain.", Seat())
    async with seated(table, player_seat(table.campaign, "Bea")) as screen:
        await screen.until("Long ago.")
        screen.session.feed.reload()
        assert (screen.session.feed.lines, screen.session.feed.has_older) == ([], True)
