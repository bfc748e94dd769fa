"""Conditions with several sources, spells that last on, drains, and the spells whose rules are data."""

import pytest

from paravent.testing import Table


@pytest.fixture
def table(table):
    table.run("set Cy slots=4,3,3,3,2,2")
    return table


def test_a_claw_does_not_end_hold_person(against):
    table = against("Ghoul")
    table.run("cast Hold Person on Ana by Cy dice=2\nattack Ana by Ghoul with Claw dice=19,19,1,1,2")
    assert table["Ana"].effects == ["paralyzed"]
    assert [effect["name"] for effect in table.state["creatures"]["Ana"]["effects"]] == ["paralyzed"]
    table.run("next dice=2\nnext\nnext dice=2")
    assert [effect.origin for effect in table["Ana"].active_effects] == ["Hold Person"]
    table.run("act End concentration by Cy")
    assert table["Ana"].effects == []


def test_effect_replaces_only_its_own_and_clear_ends_all(against):
    table = against("Giant Centipede")
    table.run("attack Ana by Giant dice=19,1\neffect Ana poisoned rounds=3\neffect Ana poisoned")
    assert [(effect.origin, effect.rounds) for effect in table["Ana"].active_effects] == [
        ("Bite", 0),
        ("", 0),
    ]
    table.run("clear Ana poisoned")
    assert (table["Ana"].effects, table.log) == ([], ["Ana: poisoned ends."])


def test_each_grapple_has_its_own_escape(table):
    table.run("add Giant Crab x2\nfight dice=20,2,1,1")
    table.run(
        "attack Ana by Giant Crab 1 dice=19,1\nattack Ana by Giant Crab 2 dice=19,1\nact Escape dice=20"
    )
    assert [effect.source for effect in table["Ana"].active_effects] == [table["Giant Crab 2"].id]
    table.run("damage Giant Crab 2 99")
    assert table["Ana"].effects == []


def test_two_blessings_add_one_die(table):
    table.run(
        "hero Di life=9 slots=2\ncast Bless on Ana by Cy\ncast Bless on Ana by Di\n"
        "save Ana wis dc=10 dice=5,1"
    )
    table.run("act End concentration by Di\nsave Ana wis dc=10 dice=5,1")
    assert table["Ana"].effects == ["Bless"]


def test_web_outlasts_those_it_holds_and_asks_as_a_turn_starts(against):
    table = against("Ogre")
    table.run("cast Web on Ogre by Cy dice=2\nnext\nnext choose=yes\nact Escape dice=20")
    assert table["Ogre"].effects == []
    table.run("next\nnext\nnext choose=yes dice=2")
    assert table["Ogre"].effects == ["restrained"]


@pytest.mark.parametrize(("life", "save", "left", "most"), [(10, 2, 0, 1), (40, 2, 26, 26), (40, 20, 33, 40)])
def test_harm(table, life, save, left, most):
    table.run(f"hero Bo life={life}\ncast Harm on Bo by Cy dice={'1,' * 14}{save}")
    assert (table["Bo"].life, table["Bo"].max_life, table["Bo"].value("dead")) == (left, most, False)


def test_a_wraith_drains_the_damage_and_not_the_life_that_was_left(against):
    table = against("Wraith")
    table.run("set Ana life=2\nattack Ana by Wraith dice=19,2,2,2,2")
    assert table["Ana"].max_life == 29


def test_divine_favor_is_radiant_and_doubles_on_a_critical(against):
    table = against("Ogre immune=slashing")
    table.run("set Ana slots=2\ncast Divine Favor by Ana\nattack Ogre dice=20,8,8,4,3")
    assert table["Ogre"].life == 61


@pytest.mark.parametrize(("answer", "dice"), [("", [2, 1, 2]), ("choose=arcana", [1, 2, 1])])
def test_guidance_is_for_one_skill(table, answer, dice):
    table.run(f"cast Guidance on Ana by Cy {answer}")
    counts = []
    for stat in ("stealth", "arcana", "stealth", "dex"):
        table.run(f"test Ana {stat}")
        counts.append(len(table.dice))
    assert counts == [*dice, 1]
    table.run("add Ogre\nfight dice=3,2,1")


def test_spirit_guardians_strike_once_in_a_turn_and_as_a_foes_turn_ends(against):
    table = against("Ogre")
    table.run("cast Spirit Guardians on Ogre by Cy dice=1,1,1,2\nact Spirit Guardians on Ogre by Cy")
    assert (table["Ogre"].life, table.dice) == (65, [])
    table.run("next\nnext\nnext")
    assert table["Ogre"].life == 65
    table.run("next\nnext\nnext choose=yes dice=2,2,2,2")
    assert table["Ogre"].life == 59


@pytest.mark.parametrize(
    ("monster", "spell", "saves"),
    [
        ("Treant", "Blight", 0),
        ("Ogre", "Blight", 1),
        ("Animated Armor", "Shatter", 2),
        ("Ogre", "Shatter", 1),
    ],
)
def test_a_spells_own_rules(against, monster, spell, saves):
    table = against(f'Foe from="{monster}"')
    table.run(f"cast {spell} on Foe by Cy")
    assert len(table.dice) == {"Blight": 8, "Shatter": 3}[spell] + saves


@pytest.mark.parametrize("effect", ["Blur", "invisible"])
@pytest.mark.parametrize(("monster", "dice"), [("Giant Crab", "2"), ("Ogre", "2,2")])
def test_blindsight_sees_through(against, effect, monster, dice):
    table = against(f'Foe from="{monster}"')
    table.run(f"effect Ana {effect}\nattack Ana by Foe dice={dice}")
    assert table.said("miss")


def test_hunters_mark_moves_once_its_bearer_has_dropped(table):
    table.run("add Wolf x2\nfight dice=1,20,1,1\ncast Hunter's Mark on Wolf 1")
    table.run("damage Wolf 1 99\nact Hunter's Mark on Wolf 2 by Cy")
    assert (table["Wolf 1"].effects, table["Wolf 2"].effects) == ([], ["Hunter's Mark"])
    assert table["Cy"].value("slots") == "3,3,3,3,2,2"


@pytest.mark.parametrize(("attack", "smite", "life"), [("20,1,1", "1,1,1,1", 59), ("15,1", "1,1", 62)])
def test_a_smite_shares_its_hits_critical(against, attack, smite, life):
    table = against("Ogre")
    table.run(f"set Ana slots=2\nattack Ogre dice={attack}\ncast Divine Smite on Ogre dice={smite}")
    assert table["Ogre"].life == life


def test_a_charmed_caster_spares_its_charmer(against):
    table = against("Ogre")
    table.run("effect Cy charmed source=Ogre")
    assert "charmed" in table.refuses("cast Magic Missile on Ogre by Cy")
    assert table["Cy"].value("slots") == "4,3,3,3,2,2"


def test_a_refused_condition_costs_no_concentration(tmp_path):
    rule = tmp_path / "steady.py"
    rule.write_text(
        'from paravent import *\nplugin = HouseRule("steady", "Steady")\n'
        '@hookimpl\ndef effect_allowed(name):\n    return name not in ("stunned", "exhaustion")\n'
    )
    table = Table("5e", rule)
    table.run("hero Cy life=9 slots=2\ncast Bless\neffect Cy stunned\neffect Cy exhaustion")
    assert (table["Cy"].effects, table["Cy"].value("exhaustion")) == (["Bless"], None)


def test_why_gives_each_reason_for_advantage(against):
    table = against("Ogre")
    table.run(
        "effect Ogre prone\neffect Ana poisoned\nset Ana exhaustion=1\nattack Ogre advantage dice=2\nwhy"
    )
    reasons = ["as typed: advantage (Ana).", "prone: advantage (Ana).", "poisoned: disadvantage (Ana)."]
    assert {*reasons, "exhaustion, modifier of the roll (Ana): -2."} <= set(table.log)
