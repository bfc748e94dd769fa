"""Any other game, by the numbers of docs/generic.md."""

import pytest

from paravent.testing.table import Table


@pytest.fixture
def fight():
    table = Table("generic")
    table.run(
        "hero Mira life=12 initiative=5 attack=3 damage=1d8+1\nadd Loup life=20 initiative=0 defence=13"
    )
    table.run("fight")
    return table


def test_rule_1_a_creature_has_any_stat_that_the_gm_names(fight):
    fight.run("set Mira sanity=50 origin=Lyon\nset Mira sanity-=5\neffect Mira shaken sanity=-10")
    assert (fight["Mira"].stat("sanity"), fight["Mira"].value("origin")) == (35, "Lyon")


def test_rule_2_initiative_is_a_number_or_dice_and_ties_go_by_arrival(fight):
    fight.run("end\nadd Zombie life=5 initiative=-1\nadd Rat life=1\nadd Chat life=2 initiative=1d20+2")
    fight.run("fight dice=5,4")
    assert fight.state["order"] == ["Chat", "Mira", "Rat", "Loup", "Zombie"]


@pytest.mark.parametrize(
    ("roll", "life"),
    [
        ("dice=10,4", 15),
        ("dice=9", 20),
        ("mod=1 dice=9,4", 15),
        ("advantage dice=2,10,4", 15),
        ("disadvantage dice=20,9", 20),
        ("advantage disadvantage dice=10,4", 15),
    ],
)
def test_rule_3_an_attack_hits_at_or_above_the_defence(fight, roll, life):
    fight.run(f"attack Loup {roll}")
    assert (fight["Loup"].life, len(fight.dice)) == (life, roll.count(",") + 1)


def test_rule_3_the_defaults_are_attack_0_defence_10_and_1d6(fight):
    fight.run("attack Mira by Loup dice=9\nattack Mira by Loup dice=10,6")
    assert fight.log == ["Loup attacks Mira: 10 ≥ Defence 10, hit. 1d6 = 6. Mira 6/12"]


def test_rule_4_nothing_else_is_automatic(fight):
    fight.run("attack Loup dice=20,4")
    assert fight["Loup"].life == 15
    assert "roll" in fight.refuses("test Mira attack")
    fight.run("damage Loup 99\nend")
    assert fight["Mira"].value("xp") is None


def test_the_gms_award_is_shared(fight):
    fight.run("hero Lou life=5\nend xp=50")
    assert (fight["Mira"].stat("xp"), fight["Lou"].stat("xp")) == (25, 25)
