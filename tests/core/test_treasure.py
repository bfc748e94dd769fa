"""Quantities, loot, money, and what the fallen leave."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.playing import Evening, with_hooks

PAIR = "hero Alf courage=12 money=100; hero Bert courage=11 money=10"


def evening_of(script=""):
    return Evening(f"{PAIR}; {script}", system="oeil-noir")


def counts(items):
    return [(item["name"], item["count"]) for item in items]


@pytest.mark.parametrize(
    ("script", "carried", "loot"),
    [
        ("give Alf torche; give Alf torche", [("torche", 1), ("torche", 1)], []),
        ("give Alf torche; give Alf torche x2", [("torche", 3)], []),
        ("give Alf torche count=4; drop Alf torche", [("torche", 3)], [("torche", 1)]),
        ("give Alf torche; give Alf torche; drop Alf torche x2", [], [("torche", 2)]),
        ("loot torche; loot torche x2; take Alf torche x2", [("torche", 2)], [("torche", 1)]),
        ("loot torche; loot torche hidden; take Alf torche x2", [("torche", 2)], []),
        ("loot fiole heal=1; loot fiole heal=2", [], [("fiole", 1), ("fiole", 1)]),
        ("give Alf fiole x2 heal=1; use Alf fiole", [("fiole", 1)], []),
        ('give Alf "torche x5"; drop Alf "torche x5"', [], [("torche x5", 1)]),
        ("give Bert corde x3; hand corde x2 to Alf", [("corde", 2)], []),
        ("loot corde x3; loot torche; loot clear corde x2", [], [("corde", 1), ("torche", 1)]),
    ],
)
def test_quantities(script, carried, loot):
    evening = evening_of(script)
    assert (counts(evening["Alf"]["items"]), counts(evening.state["loot"])) == (carried, loot)


@pytest.mark.parametrize(
    ("script", "money"),
    [
        ("buy Alf dag", 80),
        ("buy Alf épée; sell Alf épée", 60),
        ("buy Alf arc; sell Alf arc", 77),
        ("buy Alf perle x2 price=9; sell Alf perle", 86),
        ("give Alf perle; sell Alf perle price=7", 107),
        ("pay Bert 10 to Alf; pay Alf 1", 109),
        ("loot money=7; split", 103),
    ],
)
def test_money(script, money):
    assert evening_of(script)["Alf"]["stats"]["money"] == money


@pytest.mark.parametrize(
    ("script", "line", "told"),
    [
        ("", "buy Bert épée", "That costs 80 coins, and Bert has 10."),
        ("", "buy Alf lantrne", "Did you mean lanterne?"),
        ("", "buy Alf dague price=-1", "price"),
        ("", "pay Bert 11 to Alf", "Bert has 10"),
        ("give Alf perle", "sell Alf perle", "has no price"),
        ("give Alf torche x2", "drop Alf torche x3", "only 2 of torche"),
        ("loot torche", "take Alf torche x2", "only 1 of torche"),
        ("give Alf corde; give Bert corde; hero Cy", "hand corde to Cy", "Several carry it"),
        ("loot money=5", "loot money=-6", "only 5 coins"),
        ("loot money=1", "split", "too little"),
        ("loot money=50 hidden", "split", "still hidden"),
        ("", "loot reveal", "Nothing is hidden"),
        ("", "give Alf torche count=0", "count"),
    ],
)
def test_refusals(script, line, told):
    assert told in evening_of(script).refuse(line)


@pytest.mark.parametrize("system", ["baston", "dh2", "generic"])
def test_every_game_has_money(system):
    evening = Evening("hero Ana life=9; loot money=5; split; buy rope price=2", system=system)
    assert evening["Ana"]["stats"]["money"] == 3


def test_players_know_nothing_of_hidden_loot_until_it_is_revealed():
    evening = evening_of(
        "loot rubis hidden; loot money=77 hidden; add Ork hidden money=55; damage Ork 15; remove Ork"
    )
    seen = evening.seen_by(evening.seat("Alf")) + evening.run("show", evening.seat("Alf"))
    assert not any(secret in seen for secret in ("rubis", "77", "55", "132"))
    evening.run("loot reveal")
    assert "rubis, 132 coins" in evening.seen_by(evening.seat("Alf"))


@pytest.mark.parametrize("tidying", ["remove Ork", "remove Ork; undo", ""])
def test_a_fallen_foe_counts_once_whenever_it_is_removed(tidying):
    evening = evening_of(f"add Ork money=9; give Ork sabre; fight; damage Ork 15; {tidying}; end")
    assert (evening["Alf"]["stats"]["xp"], evening.state["money"]) == (4, 9)
    assert counts(evening.state["loot"]) == [("sabre", 1)]


def test_a_foe_that_is_removed_standing_leaves_nothing():
    evening = evening_of("add Ork money=9; fight; remove Ork; end")
    assert (evening["Alf"]["stats"]["xp"], evening.state["money"]) == (0, 0)


def test_a_rule_changes_one_item_of_a_stack():
    evening = with_hooks(
        "hero Ana life=9; give Ana dagger x3 damage=1; damage Ana 1",
        life_changed=lambda game, creature: game.change_item(creature, creature.weapon, broken=True) and None,
    )
    assert [(item["count"], "broken" in item) for item in evening["Ana"]["items"]] == [(1, True), (2, False)]


who, item, count = (
    st.sampled_from(["Alf", "Bert"]),
    st.sampled_from(["torche", "corde"]),
    st.sampled_from(["", "x1", "x2", "x4"]),
)
moves = st.one_of(
    st.builds("{} {} {} {}".format, st.sampled_from(["drop", "take"]), who, item, count),
    st.builds("hand {} {} to {}".format, item, count, who),
    st.builds("take {} {} {} from {}".format, who, item, count, who),
    st.builds("pay {} {} to {}".format, who, st.integers(0, 120), who),
    st.sampled_from(["split", "loot reveal", "loot reveal torche"]),
)


@given(st.lists(moves, max_size=12))
def test_passing_things_around_makes_and_loses_nothing(script):
    evening = evening_of(
        "give Alf torche x3; give Bert corde; loot corde x2; loot torche hidden; loot money=9"
    )
    for line in script:
        evening.send(line)
    state, total = evening.state, Counter()
    for held in (state["loot"], *(creature["items"] for creature in state["creatures"].values())):
        for name, number in counts(held):
            total[name] += number
    assert total == {"torche": 4, "corde": 3}
    assert state["money"] + sum(c["stats"]["money"] for c in state["creatures"].values()) == 119
