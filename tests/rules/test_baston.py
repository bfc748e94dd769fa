"""Baston, by the numbers of docs/baston.md."""

import pytest

from paravent.core.engine.rules import new_campaign
from paravent.loading import PluginRegistry
from paravent.testing.table import Table

CAST = """
hero Ysane combat=3 dexterity=2 influence=4 life=8 bonus=1
hero Odo combat=5 dexterity=1 life=9
add Brute difficulty=2 damage=2 life=30 special="spits fire"
"""


@pytest.fixture
def table():
    table = Table("baston")
    table.run(CAST)
    return table


@pytest.fixture
def fight(table):
    table.run("fight dice=6,6,5,5,1,1")
    return table


def lives(table):
    return table["Ysane"].life, table["Brute"].life


def test_rule_1_everyone_has_one_action_a_round(fight):
    fight.run("attack Brute dice=4,4")
    assert "already acted" in fight.refuses("attack Brute")


def test_rule_2_initiative_is_2d6_and_dexterity(table):
    table.run("fight dice=2,2,3,3,4,4")
    assert table.state["order"] == ["Brute", "Odo", "Ysane"]
    assert table["Brute"].value("dexterity") == 0


def test_rule_2_ties_go_to_dexterity_then_adventurers_then_arrival():
    table = Table("baston")
    table.run("add Rat x2 life=1 dexterity=2\nhero Odo dexterity=2 life=5\nadd Chat life=1 dexterity=3")
    table.run("fight dice=3,3,3,3,3,3,3,2")
    assert table.state["order"] == ["Chat", "Odo", "Rat 1", "Rat 2"]


@pytest.mark.parametrize(("combat", "damage"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_rule_3_a_direct_attack_hits_on_8_and_deals_damage_by_combat(fight, combat, damage):
    fight.run(f"set Ysane combat={combat}\nattack Brute dice=4,{6 - combat}")
    assert lives(fight) == (8, 30 - damage - 1)
    fight.run(f"attack Brute by Ysane dice=3,{6 - combat}")
    assert lives(fight) == (6, 30 - damage - 1)


def test_rule_3_a_negative_difficulty_is_the_same_difficulty(fight):
    fight.run("set Brute difficulty=-4")
    assert fight["Brute"].stat("difficulty") == 4


def test_rule_3_only_adventurers_fight_monsters(fight):
    fight.run("add Rat life=1 difficulty=0 damage=1 side=vermin\nset Odo side=rivals life=1")
    assert "against a monster" in fight.refuses("attack Odo")
    assert "against a monster" in fight.refuses("attack Rat by Brute")
    fight.run("remove Rat\nauto dice=4,4")
    assert (fight["Odo"].life, fight["Brute"].life) == (1, 27)


def test_rule_4_an_indirect_attack_ignores_difficulty_and_weapon(fight):
    fight.run("give Ysane hache damage=5 bonus=2\nattack Brute trait=influence dice=2,2")
    assert lives(fight) == (8, 28)
    fight.run("attack Brute by Ysane trait=influence mod=-1 dice=2,2")
    assert lives(fight) == (6, 28)
    assert "survival" in fight.refuses("attack Brute by Ysane trait=fate")


def test_rule_4_help_gives_2_once_and_does_not_stack(fight):
    fight.run("attack Brute by Ysane trait=influence help=Odo dice=2,2\n" * 2)
    fight.run("attack Odo by Brute dice=3,3\nattack Brute by Odo trait=dexterity dice=3,4")
    assert not fight.said("help")
    fight.run("attack Brute by Odo dice=1,2")
    assert fight.said("+ help 2 = 8") and fight["Brute"].life == 24
    fight.run("attack Brute by Odo dice=1,2")
    assert fight.said("miss")


def test_rule_4_help_ends_with_the_fight_and_goes_to_an_ally(fight):
    assert "trait=" in fight.refuses("attack Brute help=Odo")
    assert "another adventurer" in fight.refuses("attack Brute trait=influence help=Ysane")
    fight.run("attack Brute trait=influence help=Odo dice=2,2\nend\nfight\nattack Brute by Odo dice=1,2")
    assert fight.said("miss")


@pytest.mark.parametrize(
    ("options", "after"),
    [
        ("advantage dice=1,1,3,4", (8, 27)),
        ("advantage dice=6,6,3,4", (8, 24)),
        ("disadvantage dice=6,6,3,4", (8, 27)),
        ("disadvantage dice=3,4,1,1", (4, 30)),
        ("advantage disadvantage dice=3,4", (8, 27)),
    ],
)
def test_rule_5_only_the_kept_pair_counts(fight, options, after):
    fight.run(f"attack Brute {options}")
    assert (lives(fight), len(fight.dice)) == (after, options.count(",") + 1)


def test_rule_6_double_6_always_hits_and_doubles_the_bonus_too(fight):
    fight.run("set Brute difficulty=20\nattack Brute dice=6,6")
    assert fight.said("(2+1) × 2 = 6") and lives(fight) == (8, 24)


def test_rule_7_a_failure_hurts_and_double_1_hurts_twice(fight):
    fight.run("attack Brute dice=1,2")
    assert fight.said("spits fire") and lives(fight) == (6, 30)
    fight.run("attack Brute by Ysane mod=20 dice=1,1")
    assert lives(fight) == (2, 30)


def test_rule_7_out_of_reach_a_failure_costs_a_weakness_and_no_life(fight):
    fight.run("attack Brute range=5 dice=1,1\nnext\nnext")
    assert (lives(fight), fight["Ysane"].stat("weaknesses"), fight.state["turn"]) == ((8, 30), 1, "Brute")


def test_rule_8_armour_is_a_choice_that_stops_everything(fight):
    fight.run("set Ysane armour=1\nattack Brute dice=1,2 choose=no")
    assert (fight["Ysane"].life, fight["Ysane"].stat("armour")) == (6, 1)
    fight.run("attack Brute by Ysane dice=1,1")
    assert fight.said("broken") and (fight["Ysane"].life, fight["Ysane"].stat("armour")) == (6, 0)
    fight.run("attack Brute by Ysane dice=1,2 choose=yes")
    assert fight["Ysane"].life == 4


def test_rule_9_a_monster_that_struck_back_has_played_yet_strikes_again(fight):
    fight.run("attack Brute dice=1,2\nnext\nattack Brute dice=1,2\nnext")
    assert (fight["Odo"].life, fight.state["round"], fight.state["turn"]) == (7, 2, "Ysane")


@pytest.mark.parametrize(("dice", "life"), [("3,4", 8), ("3,3", 6), ("1,1", 4), ("6,6 mod=-20", 8)])
def test_rule_9_on_a_monsters_attack_the_adventurer_rolls_and_deals_nothing(fight, dice, life):
    fight.run(f"next\nnext\nattack Ysane dice={dice}")
    assert lives(fight) == (life, 30)
    assert fight.said("spits fire") == (life < 8)


def test_rule_10_falling_unconscious_gives_fate_up_to_5(fight):
    fight.run("set Ysane fate=3\ndamage Ysane 8\ndamage Ysane 1")
    assert fight["Ysane"].stat("fate") == 4
    for _ in range(2):
        fight.run("heal Ysane 1\ndamage Ysane 1")
        assert fight["Ysane"].stat("fate") == 5 and fight.said("the GM decides")
    assert "0 to 5" in fight.refuses("set Ysane fate=6")


@pytest.mark.parametrize(("shot", "dice"), [("20", 2), ("21", 4), ("40", 4), ("40 advantage", 2)])
def test_rule_11_a_long_shot_is_at_a_disadvantage(fight, shot, dice):
    assert "40 m" in fight.refuses("attack Brute range=41")
    fight.run(f"attack Brute range={shot}")
    assert len(fight.dice) == dice


def test_rule_12_bare_hands(fight):
    fight.run("set Ysane armed=no")
    assert "indirect" in fight.refuses("attack Brute")
    fight.run("attack Brute trait=dexterity dice=3,3\nset Brute armed=no\nattack Brute by Ysane dice=4,4")
    assert lives(fight) == (8, 26)


def test_rule_13_a_new_campaign_has_followers():
    assert new_campaign(PluginRegistry(), "baston", [], "").house_rules == ("followers",)


def test_rule_14_gifts_show_on_the_sheet_and_apply_as_effects(fight):
    fight.run('set Ysane dons="Fury: +1 damage"\ngive Ysane corde\nshow Ysane')
    assert fight.said("Fury: +1 damage") and fight.said("corde")
    fight.run("effect Ysane Fury damage=+1\nattack Brute dice=4,4")
    assert fight["Brute"].life == 26


def test_rule_14_a_weapon_stands_in_for_the_sheet(fight):
    fight.run("give Ysane hache bonus=2\ngive Ysane pique damage=4\nattack Brute dice=4,4")
    assert fight["Brute"].life == 26
    fight.run("attack Brute by Ysane with pique dice=4,4")
    assert fight["Brute"].life == 21


def test_rule_15_each_whole_hour_gives_1_life(table):
    table.run("damage Ysane,Brute 8\nwait 30m")
    assert table["Ysane"].is_down
    table.run("wait 30 min")
    assert table["Ysane"].life == 1
    table.run("wait 2h59")
    assert lives(table) == (3, 22)
    table.run("wait 2 jours")
    assert table["Ysane"].life == 8


@pytest.mark.parametrize("duration", ["3", "-3h", "soon", "1d30", "h"])
def test_rule_15_a_duration_needs_a_unit(table, duration):
    assert "3h" in table.refuses(f"wait {duration}")


def test_rule_15_a_long_rest_restores_all_but_not_in_a_fight(fight):
    fight.run("set Ysane armour=2\ndamage Ysane 3 armour=yes\ndamage Ysane 8")
    assert "in a fight" in fight.refuses("rest") and "in a fight" in fight.refuses("wait 1h")
    fight.run("end\nrest")
    assert (fight["Ysane"].life, fight["Ysane"].stat("armour")) == (8, 2)


def test_rule_16_the_award_is_shared_and_the_remainder_waits(fight):
    fight.run("damage Odo 9\nend xp=5")
    assert (fight["Ysane"].stat("xp"), fight["Odo"].stat("xp")) == (2, 2)
    fight.run("heal Odo 1\nfight\nend xp=1")
    assert (fight["Ysane"].stat("xp"), fight["Odo"].stat("xp")) == (3, 3)


@pytest.mark.parametrize(
    ("roll", "passes"),
    [("dice=2,2", True), ("mod=-1 dice=2,2", False), ("mod=-20 dice=6,6", True), ("mod=20 dice=1,1", False)],
)
def test_rule_17_a_test_needs_8(table, roll, passes):
    assert table.run(f"test Ysane influence {roll}") is passes


def test_a_new_adventurer_spreads_the_scores(table):
    assert "4, 3, 2, 2, 1, 1" in table.refuses("create Lou combat=4 lore=4")
    assert "1 to 5" in table.refuses("hero Lou combat=6 life=5")
    table.run("create Lou toughness=3 choose=lore,survival,combat")
    keys = ("combat", "dexterity", "lore", "influence", "toughness", "survival", "life", "armour")
    assert [table["Lou"].value(key) for key in keys] == [2, 1, 4, 1, 3, 2, 8, 2]


def test_force_and_agilite_are_combat_and_dexterity(table):
    table.run("hero Lou force=4 agilité=3 robustesse=2")
    assert [table["Lou"].value(key) for key in ("combat", "dexterity", "life")] == [4, 3, 7]
