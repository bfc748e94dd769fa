"""A lurker leaves no trace in what players see."""

import pytest

from paravent import HouseRule
from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.rules.plugin import Plugin
from tests.core.playing import Evening, registry

HERO = "hero Ana life=20 initiative=30"
RATS = "add Rat x{count} life=9 initiative=10 damage=1 {alias}"


def seen(evening):
    return evening.seen_by(evening.seat("Ana"))


@pytest.mark.parametrize("alias", ["", "alias=Shape"])
@pytest.mark.parametrize(
    ("count", "lurkers"), [(3, "rat1"), (3, "rat2"), (2, "rat1"), (2, "rat2"), (4, "rat1,rat3")]
)
@pytest.mark.parametrize("in_fight", [False, True])
def test_players_see_just_what_they_would_with_no_lurker(alias, count, lurkers, in_fight):
    rats, fewer = (RATS.format(count=n, alias=alias) for n in (count, count - len(lurkers.split(","))))
    start = f"fight; lurk {lurkers}" if in_fight else f"lurk {lurkers}; fight"
    haunted, plain = Evening(f"{HERO}; {rats}; {start}"), Evening(f"{HERO}; {fewer}; fight")
    for line in ["next"] * 5 + [RATS.format(count=1, alias=""), "damage enemies 99", "end"]:
        assert seen(haunted) == seen(plain)
        haunted.run(line)
        plain.run(line)
    assert seen(haunted) == seen(plain)


def test_a_lurker_that_is_revealed_takes_the_next_number_and_joins_the_fight():
    evening = Evening(f"{HERO}; {RATS.format(count=3, alias='')}; damage rat2 4; lurk rat2; fight")
    assert (evening.names, evening.state["order"]) == (
        ["Ana", "Rat 1", "Rat A", "Rat 2"],
        ["Ana", "Rat 1", "Rat 2"],
    )
    assert evening.run("reveal Rat A").splitlines() == ["Rat 3 appears!", "Rat 3 joins the fight."]
    assert (evening["Rat 3"]["life"], "Rat 3" in evening.state["order"]) == (5, True)
    evening.run("hide rat3; end; fight")
    assert "Rat 3" in evening.state["order"], "it is only hidden now"


def test_a_lurker_with_a_name_of_its_own_gets_it_back():
    evening = Evening(f"{HERO}; add Assassin life=9 alias=Shadow; lurk Assassin")
    assert "already lurking" in evening.refuse("lurk Assassin")
    evening.run("reveal Assassin")
    assert evening["Assassin"]["alias"] == "Shadow"


def test_a_hero_cannot_lurk():
    assert "can't lurk" in Evening(HERO).refuse("lurk Ana")


def test_a_plugins_own_lurk_command_wins():
    rule = HouseRule("own", "Own")
    rule.command("lurk", "Its own.")(lambda game: "theirs")
    own = Plugin(rule, object(), "test", {}, lambda language: {})

    class Library:
        def get(self, name, campaign=None):
            return own if name == "own" else registry().get(name)

        def all(self, campaign=None):
            return [own]

    table = Table(new_campaign(Library(), "generic", ["own"], "Test"), Library())
    assert table.execute("lurk", Seat()).result == "theirs"
