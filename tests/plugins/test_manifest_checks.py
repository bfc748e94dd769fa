"""Mistakes in a manifest's conditions, damage types, lists, tables, statuses and sections. And ids."""

import pytest

from paravent.loading import PluginRegistry

TOP = "from paravent import *\n"
RULE = TOP + 'plugin = HouseRule("own", "Own")\n'


def rule(arguments):
    return f'{TOP}plugin = HouseRule("own", "Own", systems=["oeil-noir"], {arguments})'


def system(arguments):
    return f'{TOP}plugin = System("own", "Own", {arguments})'


def failures(folder, source):
    (folder / "own.py").write_text(source, "utf-8")
    return list(map(str, PluginRegistry([folder]).failures()))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (rule('conditions=["prone"]'), 'Condition("prone")'),
        (rule('conditions=[Condition("a"), Condition("A")]'), "The name A is taken"),
        (rule('conditions=[Condition("")]'), "name can't be empty"),
        (rule('conditions=[Condition("a", implies="prone")]'), "implies can't be 'prone'"),
        (rule('conditions=[Condition("prone"), Condition("a", implies=["pron"])]'), "Did you mean prone?"),
        (system('conditions=[Condition("prone"), Condition("a", implies=["pron"])]'), "Did you mean prone?"),
        (rule('conditions=[Condition("a", modifiers="at=-2")]'), "modifiers can't be"),
        (rule('conditions=[Condition("a", modifiers={"at": "1d4"})]'), "modifiers can't be '1d4'"),
        (rule('conditions=[Condition("a", modifiers={"AT": 1})]'), 'Write "at"'),
        (rule('conditions=[Condition("a", modifiers={"life": 1})]'), "can't shift life"),
        (system('conditions=[Condition("a", modifiers={"at": 1})]'), 'There is no "at"'),
        (rule('damage_types="fire"'), '["fire", "cold"]'),
        (rule('damage_types=[" "]'), "damage_types can't be empty"),
        (system("down=True"), "down can't be True"),
        (system('down=""'), "down can't be empty"),
        (rule('item_stats=[Field("a", "A", "list")]'), "only for stats"),
        (rule('options=[Field("a", "A", "table")]'), "only for stats"),
        (rule('stats=[Field("a", "A", "list", default="x")]'), "has no default"),
        (rule('stats=[Field("a", "A", "table", choices=["x"])]'), "choices needs"),
        (rule('stats=[Field("a", "A", "list", schema=dict)]'), "schema needs"),
        (rule('stats=[Field("a", "A", "table", schema={"a": int})]'), "schema can't be"),
        (RULE + "@plugin.status()\ndef omen(): pass", "def omen(game)"),
        (RULE + '@plugin.status(public="no")\ndef omen(game): pass', "public can't be"),
        (RULE + '@plugin.section("S")\ndef fate(game): pass', "def fate(game, creature)"),
        (RULE + "@plugin.section(3)\ndef fate(game, creature): pass", "title can't be 3"),
        (TOP + 'plugin = HouseRule("01-own", "Own")', 'try "own"'),
    ],
)
def test_a_mistake_is_reported(folder, source, advice):
    [failure] = failures(folder, source)
    assert advice in failure


@pytest.mark.parametrize(
    "source",
    [
        rule('stats=[Field("a", "A", "list", choices=["x"]), Field("b", "B", "table", schema=list[int])]'),
        rule('conditions=[Condition("prone", modifiers={"at": -2}), Condition("out", implies=["Prone"])]'),
        system('down="dead", damage_types=["fire"], stats=[Field("b", "B", "table")]'),
    ],
)
def test_a_sound_manifest_loads(folder, source):
    assert failures(folder, source) == []


def test_an_id_may_start_with_a_digit_but_those_of_a_files_name_are_dropped(folder):
    (folder / "game.py").write_text(TOP + 'plugin = System("9e", "Ninth")')
    (folder / "01-fumble.toml").write_text('systems = ["9e"]\ndamage = 1')
    (folder / "02crit.toml").write_text("damage = 1")
    registry = PluginRegistry([folder])
    assert registry.failures() == []
    assert registry.get("fumble").is_rule_for("9e") and registry.get("crit").id == "crit"
