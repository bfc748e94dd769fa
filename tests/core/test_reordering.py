"""Changing the order in mid-round, and the house rules about initiative."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.core.model.seat import Seat
from tests.core.playing import TRIO, Evening, with_hooks

NAMES = ["Ana", "Bat", "Cur", "Elk"]
FOUR = f"{TRIO}; add Elk life=9 initiative=5; fight"


def turns_until_round(evening, last):
    turns = []
    while evening.moment[0] <= last:
        turns.append(evening.moment[1])
        evening.run("next")
    return turns


@pytest.mark.parametrize(
    ("script", "rest_of_round", "next_round"),
    [
        ("next; order Elk before Ana", "Elk Bat Cur", "Elk Ana Bat Cur"),
        ("next; attack Ana; order Elk before Ana", "Bat Elk Cur", "Elk Ana Bat Cur"),
        ("next; order Ana after Elk", "Bat Cur Elk", "Bat Cur Elk Ana"),
        ("order Ana after Cur", "Bat Cur Ana Elk", "Bat Cur Ana Elk"),
        ("next; initiative Elk 25", "Elk Bat Cur", "Ana Elk Bat Cur"),
        ("initiative Elk 20", "Ana Bat Elk Cur", "Ana Bat Elk Cur"),
        ("end; initiative Elk 99; fight", "Elk Ana Bat Cur", "Elk Ana Bat Cur"),
        ("end; initiative Elk 99; fight; end; fight", "Ana Bat Cur Elk", "Ana Bat Cur Elk"),
    ],
)
def test_who_plays_after_a_change_of_order(script, rest_of_round, next_round):
    evening = Evening(f"{FOUR}; {script}")
    assert turns_until_round(evening, 1) == rest_of_round.split()
    assert turns_until_round(evening, 2) == next_round.split()


names = st.sampled_from(NAMES)
steps = st.one_of(
    st.just("next"),
    st.just("next"),
    st.builds("attack {}".format, names),
    st.builds("delay after {}".format, names),
    st.builds("order {} {} {}".format, names, st.sampled_from(["before", "after"]), names),
    st.builds("initiative {} {}".format, names, st.integers(0, 40)),
)


@given(st.lists(steps, max_size=14))
def test_everyone_starts_and_ends_one_turn_in_each_round(script):
    def note(edge):
        return lambda game, creature: game.say(f"<{edge} {game.round} {creature.name}>")

    evening = with_hooks("", turn_started=note("start"), turn_ended=note("end"), attack_roll=never_hit)
    for line in [*FOUR.split(";"), *script]:
        evening.send(line)
    last = evening.moment[0]
    turns_until_round(evening, last)
    said = evening.seen_by(Seat())
    expected = [f"<{e} {r} {name}>" for e in ("start", "end") for r in range(1, last + 1) for name in NAMES]
    assert Counter({mark: said.count(mark) for mark in expected}) == Counter(expected)


def never_hit(attack):
    attack.hit = False


ROLLED = "hero Ana life=9 initiative=1d20; add Orc x2 life=8 initiative=1d20"


def test_a_group_shares_a_roll_by_entry_and_by_side():
    evening = Evening(
        f"""bestiary Wolf life=5 initiative=1d20; {ROLLED}; add Wolf; add Fang from=Wolf;
        add Orc life=8 initiative=1d20 side=party; fight dice=10,15,3,12""",
        rules=["group-initiative"],
    )
    assert evening.state["order"] == ["Orc 1", "Orc 2", "Orc 3", "Ana", "Wolf", "Fang"]
    assert evening.send("add Wolf")["dice"] == []
    assert evening.state["order"][-1] == "Wolf 2"


def test_a_new_order_each_round_and_effects_follow_their_creature():
    evening = Evening(
        f"{ROLLED}; fight dice=20,10,5; effect Orc 1 hex rounds=1; next; next; next dice=1,10,20",
        rules=["reroll-initiative"],
    )
    assert evening.state["order"] == ["Orc 2", "Orc 1", "Ana"]
    evening.run("next")
    assert evening.effects("Orc 1") == ["hex"]
    evening.run("next")
    assert (evening.moment, evening.effects("Orc 1")) == ((2, "Ana"), [])
