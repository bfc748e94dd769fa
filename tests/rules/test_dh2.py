"""Défis de l'Histoire, by the numbers of docs/dh2.md."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from paravent.testing.table import Table


@pytest.fixture
def table():
    table = Table("dh2")
    table.run("hero Pip life=30 max_life=40 money=5\nadd Garde life=50")
    return table


@pytest.fixture
def fight(table):
    table.run("fight dice=4")
    return table


def test_rule_1_starting_life_is_ten_times_the_best_die_and_caps_healing(table):
    table.run("create Lou dice=2,4,1\nheal Lou 5")
    assert (table["Lou"].life, table["Lou"].max_life) == (40, 40)


def test_book_six_special_points_and_a_6_make_66(table):
    table.run("create Lou special=6 dice=6,1,1")
    assert table["Lou"].life == 66


@pytest.mark.parametrize(
    ("face", "order"),
    [(4, "Pip Lou Garde Chef Loup Ours"), (3, "Garde Chef Loup Ours Pip Lou")],
)
def test_rule_2_a_whole_side_strikes_then_the_others(table, face, order):
    table.run(f"add Loup side=beasts life=5\nhero Lou life=9\nadd Chef life=5\nfight dice={face}")
    table.run("add Ours side=bears life=5")
    assert (table.state["order"], table.dice) == (order.split(), [])


@pytest.mark.parametrize(("dice", "loss"), [("1,1", 0), ("1,3", 0), ("2,3", 5), ("6,6", 12)])
def test_rule_3_two_dice_are_the_blow_and_its_damage(fight, dice, loss):
    fight.run(f"attack Garde dice={dice}\nnext\nattack Pip dice={dice}")
    assert (fight["Garde"].life, fight["Pip"].life) == (50 - loss, 30 - loss)


def test_rule_4_a_weapon_adds_to_a_blow_that_lands(fight):
    fight.run("give Pip épée bonus=5\nattack Garde dice=2,2\nattack Garde by Pip dice=3,4")
    assert fight["Garde"].life == 38


def test_rule_5_every_blow_spends_a_bullet_and_the_last_one_counts(fight):
    fight.run("give Pip pistolet bonus=10 ammo=2\nattack Garde dice=1,1\nattack Garde by Pip dice=3,3")
    assert (fight["Garde"].life, fight["Pip"].stat("bonus")) == (34, 0)
    fight.run("attack Garde by Pip dice=3,3")
    assert fight.said("empty") and (fight["Garde"].life, fight["Pip"].weapon.get("ammo")) == (28, 0)


def test_rule_5_only_the_weapon_of_the_blow_matters(fight):
    fight.run("give Pip pistolet bonus=10 ammo=0\ngive Pip épée bonus=2\ngive Pip fusil bonus=7 ammo=1")
    for weapon, life in [("épée", 43), ("fusil", 31), ("fusil", 26)]:
        fight.run(f"attack Garde by Pip with {weapon} dice=2,3")
        assert fight["Garde"].life == life


def test_rule_6_a_remedy_heals_and_is_used_up(table):
    table.run("give Pip baume heal=7\ngive Pip baume heal=7\nuse Pip baume")
    assert (table["Pip"].life, len(table["Pip"].items)) == (37, 1)
    table.run("use Pip baume")
    assert (table["Pip"].life, table["Pip"].items) == (40, ())


@pytest.mark.parametrize(("face", "change"), [(1, 0), (2, 0), (3, -3), (4, -4), (5, 5), (6, 6)])
def test_rule_7_rest_is_a_risk_even_in_a_fight(fight, face, change):
    fight.run(f"next\nrest dice={face}")
    assert fight["Pip"].life == 30 + change


def test_rule_7_rest_can_kill_and_never_falls_on_a_monster_by_default(fight):
    fight.run("hero Lou life=3\nnext\nnext")
    assert "Name the hero" in fight.refuses("rest")
    fight.run("rest Lou dice=3")
    assert "restart" in fight.refuses("rest Lou")


def test_rule_8_a_dead_hero_starts_over_with_special_points_and_experience(fight):
    assert "dead hero" in fight.refuses("restart Pip")
    fight.run("give Pip épée bonus=5\naward Pip 23\ndamage Pip 99\nrestart Pip dice=1,3,2")
    pip = fight["Pip"]
    assert (pip.life, pip.max_life, pip.items) == (32, 32, ())
    assert [pip.stat(key) for key in ("money", "special", "xp")] == [0, 2, 3]


def test_rule_9_money_never_goes_below_0(table):
    assert "below 0" in table.refuses("set Pip money-=6")
    table.run("set Pip argent-=5")
    assert table["Pip"].stat("money") == 0


def test_rule_10_a_won_fight_gives_1_point_to_each_living_hero_in_it(table):
    table.run("hero Lou life=5\nhero Max life=5\nfight\nend")
    assert table["Pip"].stat("xp") == 0
    table.run("fight\nflee Max\ndamage Lou,Garde 99\nend")
    assert [table[name].stat("xp") for name in ("Pip", "Lou", "Max")] == [1, 0, 0]


def test_rule_10_ten_points_make_a_special_one_that_wounds_never_take(table):
    assert "0 to 9" in table.refuses("set Pip xp=10")
    table.run("award Pip 9\naward Pip 13")
    assert [table["Pip"].value(key) for key in ("xp", "special", "life", "max_life")] == [2, 2, 32, 42]
    table.run("damage Pip 99\naward Pip 8")
    assert (table["Pip"].stat("special"), table["Pip"].life) == (3, 0)


def test_rule_11_special_points_follow_the_hero_into_another_book(table):
    table.run("award Pip 30")
    other = Table("dh2")
    other.run(f"create Pip special={table['Pip'].stat('special')} dice=5,1,1")
    assert (other["Pip"].life, other["Pip"].stat("special")) == (53, 3)


def test_rule_12_only_6_to_9_may_try_again(table):
    assert table.run("gamble dice=2,3 choose=yes") is False and len(table.dice) == 2
    assert table.run("gamble dice=3,3") is False and len(table.dice) == 2
    assert table.run("gamble dice=3,3,4,5,5,5 choose=yes") is True


def test_rule_12_always_trying_again_succeeds_6_times_in_16_and_kills_once(table):
    endings = Counter()
    for first, second in product(range(1, 7), repeat=2):
        success = table.run(f"gamble dice={first},{second} choose=no")
        ending = "death" if table["Pip"].is_down else "success" if success else "failure"
        table.run(f"undo\ngamble dice={first},{second} choose=yes")
        endings[ending] += len(table.dice) == 2
        table.run("undo")
    shares = {ending: Fraction(count, endings.total()) for ending, count in endings.items()}
    assert shares == {"success": Fraction(6, 16), "failure": Fraction(9, 16), "death": Fraction(1, 16)}
