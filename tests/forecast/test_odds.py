"""`odds`, against figures worked out without the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.core.dice.chances import totals
from paravent.core.dice.notation import parse_dice
from paravent.core.model.seat import Seat, player_seat
from paravent.core.text.figures import decimal, percent
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_lines
from tests.forecast.fixtures import run, stranger, table_of

PAIR = """
hero Alf courage=12 at=10 pa=8 life=30 damage=1d6+3
hero Bert side=rivals courage=11 at=10 pa=8 pr=4 life=30
fight
"""
BRAWL = """
hero Ysane combat=3 dexterity=2 life=8 armour={armour}
add Brute difficulty=2 damage=2 life=12
fight dice=6,6,1,1
"""
D20 = "hero A life=9 initiative=2 damage={damage}\nadd B life=900 initiative=1\nfight"


def chances(result, who="target"):
    return {int(loss): Fraction(chance) for loss, chance in result[who].items()}


@given(
    at=st.integers(1, 22),
    pa=st.integers(0, 22),
    pr=st.integers(0, 9),
    life=st.integers(1, 12),
    rule=st.booleans(),
)
def test_an_oeil_noir_attack_follows_the_formula(at, pa, pr, life, rule):
    table = table_of(
        f"hero A courage=2 at={at} damage=1d6+3\nadd B courage=1 pa={pa} pr={pr} life={life}\nfight",
        *["coup-de-maitre"] * rule,
    )
    master = Fraction(2 * rule, 20)
    lands = max(0, Fraction(min(at, 18), 20) - master) * (1 - Fraction(min(pa, 18), 20))
    expected = Counter({0: 1 - master - lands})
    for damage in range(4, 10):
        expected[min(life, damage)] += master / 6
        expected[min(life, max(0, damage - pr))] += lands / 6
    assert chances(run(table, "odds B")) == +expected


def test_the_odds_follow_the_table():
    table = table_of(PAIR, "poison-halving")
    assert run(table, "odds Bert")["target"]["0"] == "3/4"
    run(table, "attack Bert dice=1,1")
    # Alf has acted, and Bert's parry is spent: 1/2 to hit, 5/6 to pass the armour.
    assert run(table, "odds Bert")["target"]["0"] == "7/12"
    assert run(table, "odds Bert mod=4")["target"]["0"] == "3/4"
    # AT 5, and only a 6 gives half of 9, which is 5, against PR 4.
    assert run(table, "poison Alf\nodds Bert")["target"] == {"0": "23/24", "1": "1/24"}


def test_another_attacker_and_another_weapon():
    table = table_of(PAIR + "give Bert stick damage=1\ngive Bert maul damage=7")
    assert run(table, "odds Alf by Bert")["target"] == {"0": "7/10", "1": "3/10"}
    assert run(table, "odds Alf by Bert with maul")["target"] == {"0": "7/10", "7": "3/10"}


def test_baston_with_advantage_is_exact():
    result = run(table_of(BRAWL.format(armour=0), system="baston"), "odds Brute advantage")
    best = Counter(max(a + b, c + d) for a, b, c, d in product(range(1, 7), repeat=4))
    hits, misses = (Fraction(sum(best[n] for n in sums), 1296) for sums in (range(7, 12), range(3, 7)))
    assert "sampled" not in result
    assert chances(result) == {0: misses + Fraction(1, 1296), 2: hits, 4: Fraction(71, 1296)}
    assert chances(result, "attacker") == {0: hits + Fraction(71, 1296), 2: misses, 4: Fraction(1, 1296)}


def test_questions_take_their_defaults_even_at_a_seat_that_could_answer():
    table = table_of(BRAWL.format(armour=1) + "table real-dice=all", system="baston")
    reply = table.execute("odds Brute", Seat(interactive=True))
    assert (reply.question, reply.result["attacker"]) == (None, {"0": "1"})


def test_an_option_that_names_a_creature():
    table = table_of(BRAWL.format(armour=0) + "hero Noé dexterity=1 life=5", system="baston")
    before = table.campaign
    assert run(table, "odds Brute by Ysane trait=dexterity help=Noé")["target"] == {"0": "1"}
    assert not table.execute("odds Brute by Ysane trait=dexterity help=Ysane", Seat()).ok
    assert table.campaign is before


def test_it_changes_nothing_and_uses_no_seeded_dice():
    asked, untouched = (table_of(D20.format(damage="40d6"), system="generic") for _ in range(2))
    before = asked.campaign
    reply = asked.execute("odds B", Seat())
    assert (reply.dice, reply.recorded, asked.campaign) == ((), False, before)
    assert run(asked, "roll 9d100") == run(untouched, "roll 9d100")


@given(st.sampled_from(["3d4", "4d6kh3", "2d8kl1+1d4-2", "1d6-2d3", "7", "3d4kh2-3d3kl2"]))
def test_a_roll_s_totals_are_those_of_its_faces(text):
    dice = parse_dice(text)
    sides = [term.sides for term in dice.terms for _ in range(term.number)]
    throws = [iter(throw) for throw in product(*(range(1, n + 1) for n in sides))]
    spread = totals(dice)
    assert dict(zip(spread.values, spread.ways, strict=True)) == Counter(
        dice.roll(lambda _, throw=throw: next(throw)) for throw in throws
    )
    assert spread.out_of == len(throws)


def test_a_fireball_is_exact():
    result = run(table_of(D20.format(damage="8d6"), system="generic"), "odds B")
    assert "sampled" not in result and chances(result)[48] == Fraction(11, 20) / 6**8


def test_too_many_dice_are_sampled_and_it_says_so():
    table = table_of(D20.format(damage="100d6"), system="generic")
    reply = table.execute("odds B", Seat())
    found = chances(reply.result)
    assert reply.result["sampled"] >= 5_000 and sum(found.values()) == 1
    assert sum(loss * chance for loss, chance in found.items()) == pytest.approx(350 * 11 / 20, rel=0.04)
    assert "were sampled" in reply_lines(table, Seat(), reply, Translator())[0]


def test_a_stranger_s_rule_counts(tmp_path):
    thorns = """
    @hookimpl
    def after_attack(game, attack):
        if attack.loss:
            game.hurt(attack.attacker, game.die(2))
    """
    result = run(table_of(PAIR, "stranger", registry=stranger(tmp_path, thorns)), "odds Bert")
    assert result["attacker"] == {"0": "3/4", "1": "1/8", "2": "1/8"}


@pytest.mark.parametrize(("again", "mean"), [(6, 4.2), (1, 4.2)], ids=["on a 6", "on a 1"])
def test_exploding_dice_are_sampled(tmp_path, again, mean):
    exploding = f"""
    @hookimpl
    def damage_rolled(game, attack, value):
        try:
            while (face := game.die(6)) == {again}:
                value += face
        except Exception:
            return 500
        return value + face
    """
    table = table_of(
        D20.format(damage=0), "stranger", system="generic", registry=stranger(tmp_path, exploding)
    )
    result = run(table, "odds B")
    assert result["sampled"] == 10_000
    assert sum(n * chance for n, chance in chances(result).items()) == pytest.approx(mean * 11 / 20, rel=0.05)


def test_dice_that_never_stop_are_refused(tmp_path):
    registry = stranger(tmp_path, "@hookimpl\ndef before_attack(game):\n    while game.die(1): pass")
    assert "dice at most" in str(
        table_of(PAIR, "stranger", registry=registry).execute("odds Bert", Seat()).error
    )


def test_the_lines_in_both_languages():
    table = table_of(PAIR + "set Bert life=3")
    reply = table.execute("odds Bert", Seat())
    assert reply_lines(table, Seat(), reply, Translator()) == [
        "If Alf attacks Bert (exact odds):",
        "Bert: hurt 25%, dropped 15%, mean loss 0.6. Life lost: 1 (5%), 2 (5%), 3 (15%).",
        "Alf loses no life.",
    ]
    assert "à terre 15 %, perte moyenne 0,6." in reply_lines(table, Seat(), reply, Translator("fr"))[1]


def test_rounding_never_claims_certainty():
    assert [str(percent(share)) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]
    assert [str(decimal(number)) for number in (-0.01, -0.5, 9.96)] == ["0.0", "-0.5", "10.0"]


@pytest.mark.parametrize(
    ("script", "line", "why"),
    [
        ("end", "odds Bert", "no fight"),
        ("", "odds Alf", "can't attack itself"),
        ("damage Bert 30", "odds Bert", "is dead"),
        ("add Blob life=5 courage=1", "odds Blob", "Blob has no PA"),
    ],
)
def test_refusals(script, line, why):
    assert why in str(table_of(PAIR + script).execute(line, Seat()).error)


def test_it_is_the_gm_s():
    table = table_of(PAIR)
    assert "GM" in str(table.execute("odds Bert", player_seat(table.campaign, "Alf")).error)


def test_a_dragon_s_attack_with_advantage_is_exact():
    table = table_of('hero A life=900 ac=25\nadd "Adult Red Dragon"\nfight', system="5e")
    found = run(table, "odds A by Adult advantage")
    misses, criticals = Fraction(10, 20) ** 2, 1 - Fraction(19, 20) ** 2
    dice = Fraction(11, 2) + 5
    assert "sampled" not in found and Fraction(found["target"]["0"]) == misses
    mean = sum(int(loss) * Fraction(chance) for loss, chance in found["target"].items())
    assert mean == (1 - misses) * (dice + 8) + criticals * dice


@pytest.mark.parametrize(
    "look",
    ["attack.natural", "attack.faces[0]", "max(attack.faces)", "(0,) + attack.faces", "attack.faces == (3,)"],
)
def test_a_rule_that_looks_at_the_faces_after_the_parry_sees_each(tmp_path, look):
    hooks = f"""
    @hookimpl
    def after_attack(game, attack):
        if ({look}) in (3, (0, 3), True) and str(attack.faces) != "(1,)":
            game.hurt(attack.attacker, 7)
    """
    table = table_of(PAIR, "stranger", registry=stranger(tmp_path, hooks))
    assert run(table, "odds Bert")["attacker"] == {"0": "19/20", "7": "1/20"}


def test_rolls_that_leave_different_tables_are_kept_apart(tmp_path):
    hooks = """
    @hookimpl
    def attack_roll(game, attack):
        game.remember("face", attack.natural)

    @hookimpl
    def after_attack(game, attack):
        game.hurt(attack.attacker, game.recall("face"))
    """
    table = table_of(PAIR, "stranger", registry=stranger(tmp_path, hooks))
    assert run(table, "odds Bert")["attacker"] == {str(face): "1/20" for face in range(1, 21)}
