"""Dice as people write them, at the prompt and in odds."""

import itertools
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import Refusal, read_dice
from paravent.core.dice.chances import possible_totals, totals
from paravent.core.dice.notation import is_simple_sum, parse_dice, parse_roll
from tests.core.playing import Evening

FORMS = [
    ("1 D + 3", "4", 7, "1d6+3"),
    ("2 dés + 3", "1,2", 6, "2d6+3"),
    ("2 dés à 8 faces", "7,8", 15, "2d8"),
    ("1d6 – 1", "4", 3, "1d6-1"),
    ("1d6\u00a0—\u00a01", "4", 3, "1d6-1"),
    ("1d20+-1", "10", 9, "1d20-1"),
    ("d%", "73", 73, "1d100"),
    ("d66", "3,5", 35, "d66"),
    ("1d66", "60", 60, "1d66"),
    ("2d20kh", "4,17", 17, "2d20kh1"),
    ("2d20kl+1", "4,17", 5, "2d20kl1+1"),
    ("4d6k3", "1,4,5,6", 15, "4d6kh3"),
    ("4d6dl1", "1,4,5,6", 15, "4d6kh3"),
    ("4d6dh1", "1,4,5,6", 10, "4d6kl3"),
    ("2d6!", "6,3,6,2", 17, "2d6!"),
    ("4dF+2", "1,2,3,3", 3, "4dF+2"),
    ("3d6×10", "1,2,3", 60, "3d6*10"),
    ("3d6 x 10", "1,2,3", 60, "3d6*10"),
    ("1d6+2*3", "1", 7, "1d6+6"),
    ("(1d8+2)*2", "3", 10, "(1d8+2)*2"),
    ("3d6/2", "1,2,6", 4, "3d6/2"),
    ("20-(1d4+1)", "2", 17, "-1d4+19"),
    ("[[1d20+5]]", "10", 15, "1d20+5"),
    ("2d6+3 slashing", "1,1", 5, "2d6+3"),
    ("1d8[fire] + 1d4[cold]", "3,4", 7, "1d8+1d4"),
    ("1d20 # attack on the 2nd orc", "9", 9, "1d20"),
]


@pytest.mark.parametrize(("text", "faces", "total", "kept"), FORMS)
def test_a_form_works_wherever_dice_are_taken(text, faces, total, kept):
    evening = Evening("hero Ana life=99 initiative=9; add Orc 2 life=99 initiative=1 defence=0; fight")
    for start in ("roll ", "r ", "/r ", "lancer ", *[""] * ("d" in text.lower()[:8])):
        if start or not text.startswith("20"):
            assert evening.send(f"{start}{text} dice={faces}")["result"] == total
    evening.run(f"damage Orc 2 {text} dice={faces}")
    assert evening["Orc 2"]["life"] == 99 - total
    evening.run(f'heal Orc 2 {text} dice={faces}; set Ana damage="{text}"; attack Orc dice=9,{faces}')
    assert (evening["Orc 2"]["life"], evening["Ana"]["stats"]["damage"]) == (99 - total, kept)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20 secert", "Did you mean secret?"),
        ("1d20 advantage", "2d20kh"),
        ("4d6 dl", "would change nothing"),
        ("2d6 3", "not a number or dice"),
        ("1d8/1d10", "divide by a whole number"),
        ("1d6/0", "divide by a whole number"),
        ("1d8+4/19-20", "not a number or dice"),
        ("(1d6", "not a number or dice"),
        ("1d1!", "can explode"),
        ("4d6dl4", "keep no more"),
        ("1000d6*2", "Too many dice"),
        ("100d1000*99999*99999", "too large"),
        ("(" * 30 + "1" + ")" * 30, "Too many dice"),
    ],
)
def test_what_would_be_misread_is_refused(text, cause):
    assert cause in Evening().refuse(f"roll {text}")


def test_a_labelled_roll_can_be_secret():
    evening = Evening("hero Ana life=9")
    assert evening.run("roll 1d20 + 2 ambush secret dice=7") == "ambush: 1d20+2 [7] = 9"
    assert "ambush" not in evening.seen_by(evening.seat("Ana"))


def test_an_option_takes_dice_with_spaces():
    evening = Evening("add Loup life=2 D + 3 damage=1d6 – 1 ac=15 (cuir) hidden dice=1,2")
    loup = evening["Loup"]
    assert (loup["life"], loup["stats"]["damage"], loup["stats"]["defence"], loup["hidden"]) == (
        6,
        "1d6-1",
        15,
        True,
    )
    assert "hiden" in evening.refuse("add Ours life=9 damage=1d8 hiden")


def test_the_number_in_a_name_is_never_taken_for_dice():
    evening = Evening("add Orc life=9; add Orc life=9")
    evening.refuse("damage Orc 2 D + 3")
    evening.refuse("damage Orc 2 fire")


def test_a_roll_adds_a_stat_of_its_roller():
    evening = Evening("hero Ana life=9 dex=3 initiative=d20+dex; hero Bo life=9 dex=1; add Orc life=9 dex=5")
    assert "by WHO" in evening.refuse("roll d20+dex")
    assert evening.send("roll d20+dex by Orc dice=10")["result"] == 15
    assert evening.send("roll (d4 + dex) * 2", evening.seat("Bo"))["result"] in (4, 6, 8, 10)
    assert "not yours" in evening.refuse("roll d20+dex by Orc", evening.seat("Bo"))
    assert "Ana has no luck" in evening.refuse("roll d20+luck by Ana")
    evening.run("fight dice=10,12,11")
    assert evening.state["order"] == ["Ana", "Bo", "Orc"]


def test_in_the_fifth_edition_a_stat_is_its_modifier_and_a_label_is_a_type():
    evening = Evening("hero Ana life=9 dex=16 stealth=7; add Zed life=30 resist=fire", "5e")
    results = [
        evening.send(f"roll d20+{stat} dice=10")["result"] for stat in ("dex", "stealth", "acrobatics")
    ]
    assert results == [13, 17, 13]
    evening.run("damage Zed 1d8[slashing]+1d6[feu] dice=5,6; damage Zed 4 fire")
    assert evening["Zed"]["life"] == 20
    assert "Did you mean fire?" in evening.refuse("damage Zed 2d6 firee")
    assert "not a number or dice" in evening.refuse("set Ana damage=1d8+luck")


def test_a_critical_rolls_any_dice_twice():
    evening = Evening("hero Ana life=9; give Ana axe hit=0 damage=2d6kh1+1; add Imp life=30", "5e")
    evening.run("fight dice=20,1; attack Imp dice=20,1,6,2,3")
    assert evening["Imp"]["life"] == 30 - (6 + 3 + 1)


@pytest.mark.parametrize("text", ["d66", "3dF+1", "(1d4+2)*2", "3d4/2", "1d4*1d3-2d3kh", "4d3dl1"])
def test_odds_count_each_throw_once(text):
    dice = parse_dice(text)
    sides = [throw.sides for throw in dice.throws() for _ in range(throw.number)]
    throws = itertools.product(*(range(1, n + 1) for n in sides))
    counts = Counter(dice.roll(lambda sides, faces=iter(faces): next(faces)) for faces in throws)  # noqa: B008
    found = totals(dice)
    assert dict(zip(found.values, found.ways, strict=True)) == counts
    assert list(possible_totals(dice)) == sorted(counts)


def test_the_odds_of_dice_that_explode_are_sampled():
    evening = Evening("hero Ana life=9 damage=1d6!; add Orc life=999 defence=0; fight")
    losses = evening.send("odds Orc by Ana")["result"]["target"]
    assert float(sum(int(loss) * Fraction(chance) for loss, chance in losses.items())) == pytest.approx(
        4.2, abs=0.15
    )


PIECES = [*"0123dD+-–*x/()[]!%F# ", "kh", "dl", "d6", "2d20", "d66", "dex", " fire", " dés "]


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_dice_that_are_read_keep_their_meaning_and_their_bounds(text):
    with suppress(Refusal):
        dice = parse_roll(text)
        assert parse_roll(read_dice(text)) == dice
        assert not is_simple_sum(text) or is_simple_sum(str(dice))
        dice, rng = dice.with_stats(dict.fromkeys(dice.stats, 2)), random.Random(1)
        low, high = dice.bounds()
        assert low <= dice.roll(lambda sides: rng.randint(1, sides)) <= high
        assert low <= dice.roll(lambda sides: sides) <= high
