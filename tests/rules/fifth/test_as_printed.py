"""Spells, conditions and actions whose texts say more than their damage and their save."""

import pytest

from paravent_5e.library import MONSTERS, listed_spell


@pytest.fixture
def table(table):
    table.run("set Cy slots=4,3,3,3,2,2,1")
    return table


@pytest.mark.parametrize("effect", ["grappled", "restrained", "stunned", "willing", "consentant"])
def test_a_vampire_bites_only_the_helpless_or_the_willing(against, effect):
    table = against("Vampire Spawn")
    assert "effect Ana willing" in table.refuses("act Bite on Ana by Vampire")
    table.run(f"effect Ana {effect}\nact Bite on Ana by Vampire dice=1,1,1,1,2")
    assert (table["Ana"].life, table["Ana"].max_life) == (33, 37)


@pytest.mark.parametrize("command", ["act Multiattack on Ana", "auto"])
@pytest.mark.parametrize(("dice", "bites"), [("1,1", False), ("19,1,1,1,1,1,1,1,2", True)])
def test_a_vampire_spawn_bites_whom_its_claws_have_caught(against, command, dice, bites):
    table = against("Vampire Spawn")
    table.run(f"damage Cy 99\nnext\n{command} dice={dice}")
    assert (table["Ana"].max_life < 40) == bites


def test_a_vampires_multiattack_skips_a_bite_that_it_cannot_aim(against):
    table = against("Vampire")
    table.run("act Multiattack on Ana by Vampire dice=1,1")
    assert table["Ana"].life == 40


def test_a_grapple_must_be_the_users_own(against):
    table = against("Glabrezu")
    table.run("effect Ana grappled source=Cy")
    assert "grappled by Glabrezu" in table.refuses("act Pummel on Ana by Glabrezu")
    table.run("effect Ana grappled source=Glabrezu\nact Pummel on Ana by Glabrezu")


def test_a_sphinx_roars_three_times_and_in_order(against):
    table = against("Sphinx of Valor")
    table.run("set Ana max_life=900 life=900")
    for roar in ("First Roar", "Second Roar", "Third Roar"):
        table.run("act Multiattack on Ana by Sphinx")
        assert table.said(roar)
    assert "no use left" in table.refuses("act Third Roar on Ana by Sphinx")


def test_a_swarm_gains_no_temporary_life(against):
    table = against("Swarm of Rats")
    table.run("temp Swarm,Ana 5")
    assert (table["Swarm of Rats"].value("temp"), table["Ana"].value("temp")) == (0, 5)


def test_a_wall_of_fire_allows_a_save_only_as_it_appears(against):
    table = against("Ogre")
    table.run("cast Wall of Fire on Ogre by Cy dice=2,2,2,2,2,20\nnext\nnext")
    table.run("act Wall of Fire on Ogre by Cy dice=1,1,1,1,1\nnext choose=yes dice=1,1,1,1,1")
    assert (table["Ogre"].life, len(table.dice)) == (53, 5)


def test_a_wall_of_thorns_pierces_then_slashes(against):
    table = against("Ogre immune=piercing")
    table.run(f"cast Wall of Thorns on Ogre by Cy level=7 dice={'1,' * 8}2\nnext")
    table.run(f"act Wall of Thorns on Ogre by Cy dice={'1,' * 8}2")
    assert table["Ogre"].life == 60


def test_entangle_catches_only_as_it_is_cast(against):
    table = against("Ogre")
    table.run("next\ncast Entangle on Ogre dice=20")
    assert table.refuses("act Entangle on Ogre")


@pytest.mark.parametrize("spell", ["Flame Blade", "Flaming Sphere"])
def test_a_spell_that_readies_takes_the_whole_turn_to_strike(against, spell):
    table = against("Ogre")
    table.run(f"next\ncast {spell}\nact {spell} on Ogre")
    assert table.refuses(f"act {spell} on Ogre")
    table.run(f"undo\nundo\ncast {spell} on Ogre")
    assert table.refuses(f"act {spell} on Ogre")
    assert table.refuses("cast Fire Bolt on Ogre")


@pytest.mark.parametrize(("answer", "effect"), [("", "blinded"), ("choose=deafened", "deafened")])
def test_blindness_or_deafness_is_the_casters_choice(table, answer, effect):
    table.run(f'cast "Blindness/Deafness" on Ana by Cy dice=2 {answer}')
    assert table["Ana"].effects == [effect]


def test_lesser_restoration_ends_the_chosen_condition(table):
    table.run(
        "effect Ana deafened\neffect Ana paralyzed\ncast Lesser Restoration on Ana by Cy choose=paralyzed"
    )
    assert table["Ana"].effects == ["deafened"]


def test_hypnotic_pattern_spares_the_blinded(table):
    table.run("effect Ana blinded\ncast Hypnotic Pattern on Ana by Cy")
    assert (table["Ana"].effects, table.dice) == (["blinded"], [])


def test_dealing_damage_ends_invisibility(against):
    table = against("Hell Hound")
    table.run("cast Invisibility on Hell by Cy\nact Fire Breath on Ana by Hell")
    assert table["Hell Hound"].effects == []


def test_the_invisible_have_advantage_on_initiative(table):
    table.run("add Ogre\neffect Ana invisible\nfight")
    assert len(table.dice) == 4


@pytest.mark.parametrize(
    ("effects", "edge"),
    [
        (["Ogre Dodge"], "(disadvantage"),
        (["Ogre Dodge", "Ogre blinded"], "(advantage"),
        (["Ogre Dodge", "Ana invisible"], "(advantage"),
        (["Ogre Faerie Fire", "Ana blinded"], "(disadvantage"),
        (["Ogre Faerie Fire", "Ogre invisible"], "(advantage"),
    ],
)
def test_an_edge_that_needs_sight(against, effects, edge):
    table = against("Ogre")
    table.run("".join(f"effect {effect}\n" for effect in effects) + "attack Ogre dice=2,3")
    assert table.said(edge)


def test_any_radiant_part_stops_undead_fortitude(against):
    table = against("Zombie life=3")
    table.run("set Ana slots=2\ncast Divine Favor by Ana\nattack Zombie dice=19,1,1")
    assert (table["Zombie"].life, len(table.dice)) == (0, 3)


def test_starry_wisp_shows_the_invisible(against):
    table = against("Ogre")
    table.run("effect Ogre invisible\ncast Starry Wisp on Ogre by Cy dice=19,19,1,1\nattack Ogre dice=2")
    assert len(table.dice) == 1


def test_chill_touch_stops_regeneration(against):
    table = against("Troll")
    table.run("next\ncast Chill Touch on Troll dice=19,5,5\nnext")
    assert table["Troll"].life == table["Troll"].max_life - 10


@pytest.mark.parametrize(
    ("spell", "kind", "life"),
    [
        ("Stoneskin", "slashing", 35),
        ("Stoneskin", "fire", 30),
        ("Protection from Poison", "poison", 35),
        ("Warding Bond", "fire", 35),
    ],
)
def test_a_spell_gives_resistance(table, spell, kind, life):
    table.run(f'cast "{spell}" on Ana by Cy\ndamage Ana 10 type={kind}')
    assert table["Ana"].life == life


def test_heroism_keeps_fear_off(table):
    table.run("cast Heroism on Ana by Cy\neffect Ana frightened")
    assert table["Ana"].effects == ["Heroism"]


def test_beacon_of_hope(table):
    table.run("cast Beacon of Hope on Ana,Cy by Cy\ndamage Ana 40")
    counts = []
    for command in ("deathsave Ana dice=11,12", "save Cy wis dc=10", "save Cy con dc=10"):
        table.run(command)
        counts.append(len(table.dice))
    table.run("cast Cure Wounds on Ana by Cy")
    assert (counts, table["Ana"].life) == ([2, 2, 1], 20)


def test_what_is_not_played_is_marked():
    spells = ("Blade Barrier", "Call Lightning", "Finger of Death", "Grease", "Moonbeam", "Shocking Grasp")
    assert all(listed_spell(name).manual for name in spells)
    assert next(move for move in MONSTERS["Vrock"]["actions"] if move["name"] == "Stunning Screech")["manual"]
