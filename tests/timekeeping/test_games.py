"""What time does in each game."""

import pytest

from paravent.testing import Table
from paravent_5e.library import SPELLS, listed_spell
from tests.rules.tables import with_data


@pytest.fixture
def cleric():
    table = Table("5e")
    table.run("hero Cy life=20 level=9 wis=16 slots=4,3,3,3,3,1\nadd Commoner")
    return table


def is_concentrating(table):
    return table.columns("Cy")["Due"] == "C"


def test_every_spell_that_is_held_has_a_duration():
    spells = list(map(listed_spell, SPELLS))
    assert [s.name for s in spells if s.concentration and not (s.rounds or s.lasts)] == []


@pytest.mark.parametrize(
    ("cast", "almost"),
    [
        ("Bless", "54s"),
        ("Detect Magic", "9m 54s"),
        ("Hunter's Mark on Commoner", "59m 54s"),
        ("Hunter's Mark on Commoner level=3", "7h 59m 54s"),
        ("Dominate Person on Commoner level=6 dice=1", "9m 54s"),
    ],
)
def test_a_spell_and_its_concentration_last_for_its_duration(cleric, cast, almost):
    cleric.run(f"cast {cast} by Cy\nwait {almost}")
    assert is_concentrating(cleric)
    cleric.run("wait 6s")
    assert not (is_concentrating(cleric) or cleric["Cy"].effects or cleric["Commoner"].effects)


def test_end_stops_a_spell_of_a_minute_and_no_longer_one(cleric):
    cleric.run("cast Moonbeam by Cy\nfight\nend")
    assert not is_concentrating(cleric)
    cleric.run("cast Shield of Faith by Cy\nfight\nend")
    assert is_concentrating(cleric)


def test_a_spell_cast_just_before_a_fight_has_its_ten_rounds(cleric):
    cleric.run("cast Bless by Cy\nfight without Commoner" + "\nnext" * 9)
    assert (cleric.state["round"], cleric["Cy"].effects) == (10, ["Bless"])
    cleric.run("next")
    assert not (cleric["Cy"].effects or is_concentrating(cleric))


def test_a_long_spell_ends_in_mid_fight(cleric):
    cleric.run("cast Detect Magic by Cy\nwait 9m 50s\nfight without Commoner")
    assert is_concentrating(cleric)
    cleric.run("next")
    assert not is_concentrating(cleric)


def test_a_spell_of_days_outlasts_a_long_rest(cleric):
    cleric.run("cast Contagion on Cy by Cy dice=1,1,1,1,1,1,1,1,1,1,1,1\nrest long")
    assert (cleric.state["time"], cleric["Cy"].effects) == (8 * 3600, ["poisoned"])


def test_a_ritual_takes_ten_minutes_and_no_slot(cleric):
    cleric.run("cast Detect Magic ritual by Cy")
    assert (cleric.state["time"], cleric["Cy"].base("slots")) == (600, "4,3,3,3,3,1")
    assert is_concentrating(cleric)
    assert "no ritual" in cleric.refuses("cast Bless ritual by Cy")


def test_a_night_in_oeil_noir_gives_life_then_astral_points_up_to_their_maximum():
    table = Table("oeil-noir")
    table.run("hero Alf\nhero Ilwen type=elfe\nhero Mage type=elfe astral=40\nhero Dead")
    table.run("damage party 10\ndamage Dead 99\nset Ilwen astral=23\nset Mage astral=30\nrest dice=4,1,6,2,5")
    assert [table[name].life for name in ("Alf", "Ilwen", "Mage", "Dead")] == [24, 16, 17, 0]
    assert [table[name].stat("astral") for name in ("Ilwen", "Mage")] == [25, 35]
    assert table.state["time"] == 8 * 3600


def test_the_dice_of_that_night_are_data():
    table = with_data("oeil-noir", "rest_life = 7")
    table.run("hero Alf\ndamage Alf 10\nrest")
    assert table["Alf"].life == 27


def test_a_rest_takes_eight_hours_in_baston_and_no_time_in_the_gamebook():
    baston, gamebook = Table("baston"), Table("dh2")
    baston.run("hero Aude life=9\nhero Odo life=9\ndamage party 5\nrest Aude")
    gamebook.run("create Pip\nrest dice=1")
    assert (baston.state["time"], baston["Aude"].life, baston["Odo"].life) == (8 * 3600, 9, 4)
    assert gamebook.state["time"] == 0
