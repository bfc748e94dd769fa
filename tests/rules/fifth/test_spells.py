"""The fifth edition: casting, slots and concentration."""

import pytest

from paravent.testing import Table
from paravent_5e.library import SPELLS, listed_spell


@pytest.mark.parametrize(
    ("command", "loss", "slots"),
    [
        ("Fire Bolt on Ogre dice=19,3,4", 7, "4,3,2"),
        ("Burning Hands on Ogre level=3 dice=1,1,1,1,3,19", 3, "4,3,1"),
        ("Magic Missile on Ogre level=2 dice=1,2,3,4", 14, "4,2,2"),
        ("Scorching Ray on Ogre dice=19,1,1,1,20,1,1,1,1", 6, "4,2,2"),
        ("Eldritch Blast on Ogre dice=19,1,19,2", 3, "4,3,2"),
        ("Sacred Flame on Ogre dice=8,8,19", 0, "4,3,2"),
        ("boule de feu on Ogre dice=1,1,1,1,1,1,1,1,2", 8, "4,3,1"),
        ("Spiritual Weapon on Ogre dice=19,1", 5, "4,2,2"),
    ],
)
def test_a_spell_grows_with_its_slot_or_its_caster(against, command, loss, slots):
    table = against("Ogre")
    table.run(f"next\ncast {command}")
    assert (68 - table["Ogre"].life, table["Cy"].value("slots")) == (loss, slots)


def test_a_turn_holds_one_slot_and_a_cantrip(against):
    table = against("Ogre")
    table.run("damage Ana 20\nnext\ncast Healing Word on Ana dice=1,2")
    assert table["Ana"].life == 27
    assert "slot for this turn" in table.refuses("cast Bless on Ana")
    assert "bonus action" in table.refuses("cast Healing Word on Ana by Cy", player="Cy")
    table.run("cast Fire Bolt on Ogre dice=1")


def test_hold_person_lasts_until_a_save_and_spares_an_ogre(against):
    table = against("Bandit")
    table.run("add Ogre dice=1\ncast Hold Person on Bandit,Ogre by Cy level=3 dice=2")
    assert (table["Bandit"].effects, table["Ogre"].effects) == (["paralyzed"], [])
    table.run("next\nnext dice=19")
    assert table["Bandit"].effects == []
    assert table.said("no longer concentrates")


@pytest.mark.parametrize(
    "ending",
    [
        "cast Fly by Cy",
        "effect Cy stunned",
        "temp Cy 30\ndamage Cy 22 dice=10",
        "damage Cy 30",
        "act End concentration by Cy",
    ],
)
def test_what_ends_concentration(against, ending):
    table = against("Ogre")
    table.run("cast Shield of Faith on Ana by Cy\ndamage Cy 1 dice=10")
    assert table["Ana"].stat("ac") == 17
    table.run(ending)
    assert table["Ana"].stat("ac") == 15


def test_a_held_spell_strikes_again_without_a_slot(against):
    table = against("Ogre")
    table.run("cast Moonbeam on Ogre by Cy level=3 dice=1,1,1,2\nnext")
    table.run("act Moonbeam on Ogre by Cy dice=2,2,2,2")
    assert (table["Ogre"].life, table["Cy"].value("slots")) == (59, "4,3,1")


def test_magic_resistance_gives_advantage_against_spells_alone(against):
    table = against("Imp")
    table.run("cast Bane on Imp by Cy dice=2,19")
    assert table["Imp"].effects == []
    table.run("save Imp cha dc=15")
    assert len(table.dice) == 1


def test_shield_is_asked_when_it_would_turn_a_hit(against):
    table = against("Ogre")
    table.run("set Cy spells=bouclier\nattack Cy by Ogre dice=10")
    assert (table["Cy"].life, table["Cy"].stat("ac"), table["Cy"].value("slots")) == (30, 17, "3,3,2")


def test_a_monster_casts_with_its_own_numbers_and_uses(against):
    table = against("Adult Red Dragon")
    table.run("cast Fireball on Ana by Adult dice=1,1,1,1,1,1,1,1,19")
    assert table["Ana"].life == 32
    assert "no use left" in table.refuses("act Fireball on Ana by Adult")


def test_a_campaign_writes_its_own_spell():
    table = Table.from_toml(
        'system = "5e"\n[[data.5e.spells]]\nname = "Salt"\nlevel = 1\ndamage = ["1d4 acid"]\nupcast = "1d4"'
    )
    table.run("hero Cy life=9 slots=1,1\ncast Salt on Cy level=2 dice=1,2")
    assert table["Cy"].life == 6


def test_every_spell_can_be_cast_at_its_level_and_at_the_highest(against):
    table = against("Guard life=9000")
    table.run("set Cy slots=99,99,99,99,99,99,99,99,99 spell_dc=30 spell_attack=30")
    for spell in map(listed_spell, SPELLS):
        for level in {spell.level, 9 if spell.level and spell.is_played else spell.level}:
            if not {"dead", "dying"} & set(spell.cures):
                table.run(f'set Cy slots=9,9,9,9,9,9,9,9,9\ncast "{spell.name}" on Guard by Cy level={level}')
                assert table.said(f"casts {spell.name}")
                assert table.said("GM's to apply") == (spell.manual or not spell.is_played)
                table.run("undo")
