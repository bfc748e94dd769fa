"""A creature's menu, the stats to test, and the traits of commands."""

import pytest

from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.seats import menus
from tests.core.playing import TRIO, Evening

CAST = "hero Alf courage=14 strength=12; hero Bea courage=13; add Gobelin; fight"
SPELLS = {"oeil-noir": {"spells": {"Feu": {"cost": 2, "damage": 3}}}}


def find(evening, name, seat):
    tx = evening.table.look(seat or Seat())
    return tx, next(creature for creature in tx.here if creature.name == name)


def menu(evening, name, seat=None):
    return [verb.command.name for verb in menus.commands_for(*find(evening, name, seat))]


def oeil_noir(script=CAST):
    evening = Evening(script, "oeil-noir", ["poison-halving", "followers"])
    assert evening.table.apply("spells", lambda tx: tx.change(data=SPELLS), Seat()).ok
    return evening


def with_plugin(folder, command):
    source = f"from paravent import *\nplugin = HouseRule('own', 'Own')\n{command}\ndef run(game, **_): pass"
    (folder / "own.py").write_text(source)
    return PluginRegistry([folder])


def test_the_commonest_commands_come_first():
    evening = oeil_noir()
    assert menu(evening, "Gobelin")[:4] == ["attack", "damage", "heal", "effect"]
    assert not {"levelup", "award"} & set(menu(evening, "Gobelin"))
    evening.run("end")
    assert not {"attack", "odds", "join", "flee", "order", "delay"} & set(menu(evening, "Gobelin"))


@pytest.mark.parametrize(
    ("command", "name", "script"),
    [
        ("reveal", "Gobelin", "hide Gobelin"),
        ("clear", "Gobelin", "effect Gobelin afraid"),
        ("drop", "Alf", "give Alf rope"),
        ("wield", "Alf", "give Alf épée; give Alf gourdin"),
        ("use", "Alf", "give Alf fiole heal=3"),
        ("join", "Gobelin", "flee Gobelin"),
        ("cast", "Gobelin", "set Bea astral=2"),
        ("cure", "Gobelin", "poison Gobelin"),
        ("levelup", "Alf", "award Alf 500"),
    ],
)
def test_a_command_is_offered_once_it_makes_sense(command, name, script):
    evening = oeil_noir()
    assert command not in menu(evening, name)
    evening.run(script)
    assert command in menu(evening, name)


def test_a_follower_is_offered_one_of_engage_and_withdraw():
    evening = oeil_noir("hero Alf; follower Page of Alf life=5")
    assert {"engage", "withdraw", "follower"} & set(menu(evening, "Page")) == {"engage"}
    evening.run("engage Page")
    assert {"engage", "withdraw", "follower"} & set(menu(evening, "Page")) == {"withdraw"}


def test_a_player_is_offered_only_what_is_theirs_to_do():
    evening = oeil_noir()
    alf, bea = evening.seat("Alf"), evening.seat("Bea")
    assert menu(evening, "Gobelin", alf) == ["attack", "show", "delay"]
    assert menu(evening, "Alf", alf) == ["test", "show", "flee"]
    assert menu(evening, "Alf", bea) == ["show", "whisper"] and menu(evening, "Bea", bea)[0] == "show"
    assert menu(evening, "Alf", Seat("spectator")) == ["show"]


def test_a_players_menu_gives_away_no_secret():
    evening = oeil_noir()
    alf = evening.seat("Alf")
    before = menu(evening, "Gobelin", alf)
    evening.run("set Gobelin astral=9; poison Gobelin; add Spy hidden life=5 courage=1 astral=9 side=party")
    assert menu(evening, "Gobelin", alf) == before
    assert menu(evening, "Spy", alf) == []
    assert menus.testable_stats(*find(evening, "Gobelin", alf)) == []


@pytest.mark.parametrize(
    ("offered", "is_listed"),
    [
        ("None", True),
        ("lambda game, creature: creature.is_hero", False),
        ("lambda game, creature: 1 / 0", True),
        ("lambda game, creature: game.die(6) > 6", True),
        ("lambda game, creature: game.hurt(creature, 99) > 99", False),
    ],
)
def test_a_plugin_says_where_its_command_is_offered(tmp_path, offered, is_listed):
    library = with_plugin(tmp_path, f"@plugin.command('bless WHO', 'Bless.', offered={offered})")
    tx, bat = find(Evening(TRIO, rules=["own"], library=library), "Bat", None)
    assert ("bless" in [verb.command.name for verb in menus.commands_for(tx, bat)]) == is_listed
    assert bat.life == 9


@pytest.mark.parametrize("offered", ["True", "lambda creature: True"])
def test_a_wrong_offered_is_refused_on_loading(tmp_path, offered):
    library = with_plugin(tmp_path, f"@plugin.command('bless WHO', 'Bless.', offered={offered})")
    [failure] = library.broken()
    assert "offered" in str(failure.text)


@pytest.mark.parametrize(
    ("system", "stats"),
    [
        ("oeil-noir", ["courage", "intelligence", "charisma", "dexterity", "strength"]),
        ("baston", ["combat", "dexterity", "lore", "influence", "toughness", "survival"]),
        ("dh2", []),
    ],
)
def test_only_qualities_and_traits_are_there_to_test(system, stats):
    assert menus.testable_stats(*find(Evening("create Alf", system), "Alf", None)) == stats


def test_commands_carry_their_traits():
    commands = [verb.command for verb in Evening(system="dh2").table.rules.verbs.values()]
    assert {command.name for command in commands if command.only_looks} == {
        "show",
        "help",
        "odds",
        "why",
        "recap",
    }
    assert {command.name: command.makes for command in commands if command.makes} == {
        "hero": "heroes",
        "create": "heroes",
        "add": "monsters",
        "npc": "monsters",
        "bestiary": "monsters",
    }
