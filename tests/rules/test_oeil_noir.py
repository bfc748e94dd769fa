"""L'Œil Noir, by the numbers of docs/oeil-noir.md."""

import pytest

from paravent.testing.table import Table
from tests.rules.tables import with_data

SPELLS = """
[spells]
Flamme = { cost = 4, damage = "1d6+2" }
Baume = { cost = 3, heal = "2d6" }
Bouclier = { cost = 2, effect = "pr=+2", rounds = 2 }
"""


@pytest.fixture
def table():
    return Table("oeil-noir")


@pytest.fixture
def duel(table):
    table.run("hero Alf courage=12 damage=1d6+3\nadd Ork\nfight")
    return table


def stats(creature, keys):
    return [creature.value(key) for key in keys.split()]


def test_rule_1_five_qualities_in_order_then_the_purse(table):
    table.run("create Alrik dice=1,2,3,4,6,6")
    assert stats(table["Alrik"], "courage intelligence charisma dexterity strength") == [8, 9, 10, 11, 13]
    assert table["Alrik"].stat("money") == 120


@pytest.mark.parametrize(
    ("kind", "needs", "life", "astral"),
    [
        ("guerrier", ("courage", "strength"), 30, 0),
        ("nain", ("strength", "dexterity"), 35, 0),
        ("elfe", ("intelligence", "dexterity"), 25, 25),
        ("magicien", ("intelligence", "charisma"), 20, 30),
    ],
)
def test_rule_2_a_type_needs_twelve_in_two_qualities(table, kind, needs, life, astral):
    first, second = needs
    assert "12 or more" in table.refuses(f"hero Alf type={kind} {first}=11 {second}=12")
    assert "aventurier" in table.refuses(f"hero Alf type={kind} {first}=12 {second}=11")
    table.run(f"hero Alf type={kind} {first}=12 {second}=12")
    assert stats(table["Alf"], "life astral at pa level") == [life, astral, 10, 8, 1]


def test_rule_2_only_the_types_that_the_dice_allow_are_offered(table):
    assert "guerrier" in table.refuses("create Alrik dice=5,1,1,1,5,1 choose=elfe")
    table.run("create Alrik dice=5,1,1,1,5,1 choose=guerrier\ncreate Bert dice=6,6,6,6,6,6")
    assert (table["Alrik"].value("type"), table["Bert"].value("type")) == ("guerrier", "aventurier")


def test_rule_2_a_hero_keeps_a_type_when_a_quality_drops(table):
    table.run("hero Alf type=guerrier courage=12 strength=12\nset Alf courage=9")
    assert table["Alf"].value("type") == "guerrier"


@pytest.mark.parametrize(
    ("score", "modifier", "face", "passes"),
    [
        (12, 0, 12, True),
        (12, 0, 13, False),
        (12, -4, 16, True),
        (12, 4, 9, False),
        (18, -4, 18, True),
        (18, -4, 19, False),
        (25, 0, 20, False),
    ],
)
def test_rule_3_a_test_is_at_or_under_the_quality(table, score, modifier, face, passes):
    assert table.run(f"hero Alf courage={score}\ntest Alf courage mod={modifier} dice={face}") is passes


def test_rule_4_levels_come_at_100_300_and_600_points(table):
    table.run("hero Alf courage=10")
    for level, points in enumerate((100, 300, 600), 2):
        table.run(f"set Alf xp={points - 1}")
        assert str(points) in table.refuses("levelup Alf courage pa")
        table.run("award Alf 1")
        assert table.said("levelup Alf")
        table.run("levelup Alf courage pa dice=2")
        assert table["Alf"].stat("level") == level
    assert stats(table["Alf"], "courage at pa max_life") == [13, 10, 11, 36]


def test_rule_4_a_level_counts_at_once_and_takes_no_effect_with_it(duel):
    duel.run("damage Alf 10\neffect Alf rage at=+2\naward Alf 100")
    assert "courage" in duel.refuses("levelup Alf pr at")
    duel.run("levelup Alf courage at dice=3\nclear Alf rage")
    assert stats(duel["Alf"], "life max_life at") == [23, 33, 11]


def test_rule_5_the_class_of_fallen_foes_is_shared(table):
    table.run("hero Alf courage=13\nhero Bert courage=12\nadd Ork\nadd Gobelin\nadd Squelette courage=1")
    table.run("fight\nflee Bert\ndamage Ork,Gobelin 99\nend")
    assert (table["Alf"].stat("xp"), table["Bert"].stat("xp")) == (6, 6)
    table.run("fight\ndamage Squelette 99\nend xp=9")
    assert (table["Alf"].stat("xp"), table["Bert"].stat("xp")) == (11, 11)


def test_rule_5_each_side_counts_its_own_foes(table):
    table.run("hero Alf courage=13\nhero Bert side=rivals courage=12\nadd Ork side=rivals\nadd Gobelin")
    table.run("fight\ndamage Ork,Gobelin 99\nend")
    assert (table["Alf"].stat("xp"), table["Bert"].stat("xp")) == (13, 5)


def test_rule_6_courage_orders_and_one_side_draws_no_lots(table):
    table.run("hero Alf courage=9\nadd Ork x2\nadd Ogre\nfight")
    assert (table.state["order"], table.dice) == (["Ogre", "Alf", "Ork 1", "Ork 2"], [])


def test_rule_6_tied_sides_roll_until_they_part_from_the_highest_courage_down(table):
    table.run("hero Low courage=5\nadd Gobelin\nadd Ork\nhero Alf courage=8\nhero Bert side=rivals courage=8")
    table.run("hero Cid courage=8\nfight dice=2,5,5,1,4,3,6")
    assert table.state["order"] == ["Bert", "Alf", "Cid", "Ork", "Gobelin", "Low"]


def test_rule_6_an_arrival_comes_after_its_equals_without_lots(duel):
    duel.run("add Squelette")
    assert (duel.state["order"], duel.state["turn"], duel.dice) == (["Alf", "Squelette", "Ork"], "Alf", [])


def test_rule_7_an_attack_hits_at_or_under_at_and_never_on_19(duel):
    duel.run("attack Ork dice=11")
    assert duel.log == ["Alf attacks Ork: 11 > AT 10, miss."]
    duel.run("set Alf at=20\nset Ork pa=20\nattack Ork by Alf dice=19")
    assert duel.said("natural 19, miss")
    duel.run("attack Ork by Alf dice=18,19,1")
    assert duel["Ork"].life == 13


def test_rule_8_one_parry_a_round_spent_when_it_is_rolled(duel):
    duel.run("attack Ork dice=15\nattack Ork by Alf dice=5,8,1\nattack Ork by Alf dice=5,1")
    assert duel.said("No parry left") and duel["Ork"].life == 11
    duel.run("next\nnext\nattack Ork dice=5,7")
    assert duel["Ork"].life == 11


def test_rule_9_pr_comes_off_the_damage_and_never_heals(duel):
    duel.run("set Ork pr=5\nattack Ork dice=5,20,1")
    assert duel["Ork"].life == 15
    duel.run("attack Ork by Alf dice=5,6")
    assert duel["Ork"].life == 11


def test_rule_10_bare_hands_the_best_armour_and_flight(table):
    table.run("hero Alf courage=12 pr=1\ngive Alf cuir\ngive Alf vêtements\nadd Ork\nfight")
    assert table["Alf"].stat("pr") == 4
    table.run("attack Ork dice=5,20,6")
    assert table.said("1d6 = 6") and table["Ork"].life == 11
    table.run("next\nflee")
    assert table.state["order"] == ["Alf"]


def test_rule_11_a_missile_is_not_parried_and_spends_no_parry(duel):
    assert "0 metres or more" in duel.refuses("attack Ork range=-1")
    duel.run("attack Ork range=20 dice=5,1\nattack Ork by Alf dice=5,1")
    assert duel.said("holds") and duel["Ork"].life == 13


def test_rule_12_the_dead_neither_play_nor_are_attacked(duel):
    duel.run("damage Ork 15")
    assert "dead" in duel.refuses("attack Ork")
    assert "dead" in duel.refuses("attack Alf by Ork")
    duel.run("next")
    assert (duel.state["round"], duel.state["turn"]) == (2, "Alf")


def test_rule_13_an_elixir_heals_or_raises_a_stat_for_a_while(duel):
    duel.run('damage Alf 10\ngive Alf baume heal=1d6+2\ngive Alf fougue effect="at=+3" rounds=1')
    duel.run("use Alf baume dice=4")
    assert "already acted" in duel.refuses("use Alf fougue")
    duel.run("next\nnext\nuse Alf fougue")
    assert (duel["Alf"].life, duel["Alf"].stat("at"), duel["Alf"].items) == (26, 13, ())
    duel.run("next\nnext")
    assert duel["Alf"].stat("at") == 10


def test_rule_14_a_spell_costs_astral_points_and_the_action():
    table = with_data("oeil-noir", SPELLS)
    table.run("hero Mia type=elfe courage=12 astral=9\nadd Ork\nfight")
    assert "needs a target" in table.refuses("cast Flamme")
    table.run("cast flam on Ork dice=3")
    assert (table["Ork"].life, table["Mia"].stat("astral")) == (10, 5)
    assert "already acted" in table.refuses("cast Baume")
    table.run("damage Mia 9\ncast Baume by Mia dice=2,3\ncast Bouclier by Mia")
    assert stats(table["Mia"], "life pr astral") == [21, 2, 0]
    assert "costs 3 astral points, and Mia has 0" in table.refuses("cast Baume by Mia")
    table.run("next\nnext\nnext\nnext")
    assert table["Mia"].stat("pr") == 0


def test_rule_14_without_spells_the_refusal_says_where_to_write_them(duel):
    assert "spell NAME cost=N" in duel.refuses("cast Flamme")


def test_rule_14_a_spell_that_kills_does_not_then_heal():
    table = with_data("oeil-noir", "spells.Drain = { cost = 1, damage = 20, heal = 5 }")
    table.run("hero Mia type=elfe\nadd Ork\ncast Drain on Ork")
    assert table["Ork"].is_down


def test_book_alf_against_bert(table):
    table.run("hero Alf courage=11 damage=1D+3\nhero Bert side=rivals courage=11 pr=4 damage=1D+3")
    table.run("fight dice=6,1")
    for target, dice in [("Bert", "13"), ("Alf", "11"), ("Bert", "16"), ("Alf", "9,4")]:
        table.run(f"attack {target} dice={dice}\nnext")
    table.run("attack Bert dice=5,13,2")
    assert table.log == [
        "Alf attacks Bert: 5 ≤ AT 10, hit. Parry 13 > PA 8, fails. 1d6+3 = 5, less PR 4: 1. Bert 29/30"
    ]
    assert (table.state["round"], table["Alf"].life) == (3, 30)


def test_book_alf_parries_only_one_of_three_goblins(table):
    table.run("hero Alf courage=4\nadd Gobelin x3\nfight")
    table.run("attack Alf dice=2,6\nnext\nattack Alf dice=12\nnext\nattack Alf dice=6,3")
    assert table["Alf"].life == 25


def test_book_a_dagger_deals_2_to_7(duel):
    duel.run("give Alf dague\nset Ork pr=0\nattack Ork dice=5,20,1\nattack Ork by Alf dice=5,6")
    assert duel["Ork"].life == 15 - 2 - 7


def test_stats_go_by_their_french_names(table):
    table.run("hero Alf adresse=9 force=13 charisme=10 attaque=11 parade=9 protection=2 vie=28")
    assert stats(table["Alf"], "dexterity strength charisma at pa pr life") == [9, 13, 10, 11, 9, 2, 28]
