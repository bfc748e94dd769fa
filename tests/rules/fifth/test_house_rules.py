"""The fifth edition's eight house rules, and each of its moments, in TOML and in Python."""

from pathlib import Path

import pytest

import paravent_5e
from paravent.loading.sources import built_in_rules
from paravent.testing import Table

PAGE = Path(__file__).resolve().parents[3] / "docs" / "5e.md"
CAST = "hero Ana life=40 ac=15 slots=2\ngive Ana blade hit=5 damage=1d8+3 type=slashing\nadd Ogre"


def table_with(*rules):
    table = Table("5e", *rules)
    table.run(CAST)
    return table


def test_each_built_in_rule_is_short():
    sizes = {file.stem: file.read_text("utf-8").count("\n") for file in built_in_rules()}
    del sizes["exceptional-qualities"]
    assert len(sizes) == 11
    assert max(sizes.values()) < 15


def test_max_crits_keeps_each_type():
    table = table_with("max-crits")
    table.run("set Ogre immune=slashing\nfight dice=20,1\ncast Divine Favor\nattack Ogre dice=20,2,3")
    assert table["Ogre"].life == 68 - (3 + 4)
    table.run("set Ogre immune=fire\nattack Ogre by Ana dice=15,2,3")
    assert table["Ogre"].life == 61 - (2 + 3 + 3)


@pytest.mark.parametrize("command", ["use Ana potion", "act Potion"])
def test_a_max_potion_takes_the_action_and_no_dice(command):
    table = table_with("max-potions")
    table.run(f"set Ana attacks=2 life=5\ngive Ana Potion of Healing\nfight dice=20,1\n{command}")
    assert (table["Ana"].life, table.dice, table["Ana"].has_acted) == (15, [], True)


def test_a_poured_potion_is_maximal_and_a_spell_is_not():
    table = table_with("max-potions")
    table.run("hero Bo life=30\ndamage Bo 30\ngive Ana Potion of Healing\nact Pour on Bo by Ana")
    table.run("cast Cure Wounds on Bo by Ana dice=1,1")
    assert table["Bo"].life == 12


def test_players_learn_nothing_of_a_secret_death_save():
    table = table_with("secret-death-saves")
    table.run("hero Bo life=9\ntable real-dice=heroes\ndamage Bo 9\nfight dice=20,10,1")
    table.run("next", player="Ana")
    assert table.dice == []
    assert not any(word in " ".join(table.log) for word in ("death", "success", "failure", "DC"))
    table.run("show Bo", player="Bo")
    assert not any(word in " ".join(table.log) for word in ("✓", "✗", "Successes", "Failures"))


def test_only_a_fall_exhausts():
    table = table_with("exhausting-falls")
    table.run("damage Ana 40\ndamage Ana 1\nheal Ana 5\ndamage Ana 5\ndamage Ogre 99")
    assert (table["Ana"].value("exhaustion"), table["Ogre"].effects) == (2, [])


def test_a_gritty_rest_gives_back_all_but_life():
    table = table_with("gritty-rests")
    table.run("damage Ana 20\neffect Ana exhaustion 2\ncast Bless\nrest long")
    assert [table["Ana"].value(key) for key in ("life", "slots", "exhaustion")] == [20, "2", 1]


@pytest.mark.parametrize(
    ("blow", "effects"),
    [("19", []), ("20 dice=15", []), ("20 dice=14", ["stunned"]), ("40", ["unconscious"])],
)
def test_massive_damage(blow, effects):
    table = table_with("massive-damage")
    table.run(f"damage Ana {blow}")
    assert table["Ana"].effects == effects


@pytest.mark.parametrize(("save", "life"), [(20, 68), (2, 0)])
def test_a_minion_takes_all_or_nothing(save, life):
    table = table_with("minions")
    table.run(f"set Ogre minion=yes\nsave Ogre dex dc=10 damage=2 half dice={save}")
    assert table["Ogre"].life == life


def test_only_a_save_fumbles():
    table = table_with("fumbled-saves")
    table.run("cast Burning Hands on Ogre dice=2,2,2,1\nsave Ana dex dc=30 damage=4 dice=2")
    assert (table["Ogre"].life, table["Ana"].life) == (56, 36)


MOMENTS = {
    "attack-roll": "fight dice=20,1\nattack Ogre dice=2",
    "save": "save Ana dex dc=10",
    "death-save": "damage Ana 40\ndeathsave Ana dice=5",
    "check": "test Ana stealth",
    "initiative": "remove Ogre\nfight",
    "save-damage": "save Ana dex dc=10 damage=4",
    "lethal-damage": "damage Ana 40",
    "cast": "cast Bless",
    "temporary-life": "temp Ana 5",
    "short-rest": "rest short",
    "long-rest": "rest long",
    "death": "damage Ana 99",
}


def test_each_moment_is_tested_and_on_the_page():
    published = {moment.name for moment in paravent_5e.plugin.moments}
    assert published == {*MOMENTS, "attack"}
    words = [*published, *(fact.field.key for fact in paravent_5e.plugin._facts)]
    page = PAGE.read_text("utf-8").partition("## For house rules")[2].replace("`attack.", "`")
    assert [word for word in words if f"`{word}`" not in page] == []


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_moment_reaches_toml_and_python(moment, tmp_path):
    (tmp_path / "in-toml.toml").write_text(f'on = "{moment}"\nchange = {{ xp = 1 }}')
    (tmp_path / "in_python.py").write_text(
        'from paravent import *\nplugin = HouseRule("in-python", "Python")\n@hookimpl\n'
        f"def on_{moment.replace('-', '_')}(game, event):\n"
        '    game.set(event.creature, xp=event.creature.stat("xp") + 10)\n'
    )
    table = table_with(tmp_path / "in-toml.toml", tmp_path / "in_python.py")
    table.run(MOMENTS[moment])
    assert table["Ana"].value("xp") == 11
