"""Likely mistakes in Python plugins, and where they are shown."""

import io
import json
from dataclasses import replace

import pytest

from paravent.cli.main import main
from paravent.core.engine import table as engine
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.loading.scaffold import package_files
from paravent.loading.slips import plugin_slips
from paravent.testing import Table
from tests.tui.driver import seated

TOP = 'from paravent import *\nplugin = HouseRule("own", "Own", systems=["oeil-noir"])\n'
STAT = "@hookimpl\ndef stat_value(game, creature, stat, value):\n    "
TURN = "@hookimpl\ndef turn_started(game, creature):\n    "


@pytest.fixture(autouse=True)
def no_check_fails(caplog):
    yield
    assert caplog.get_records("call") == []


def warnings_of(folder, source, campaign=None):
    (folder / "own.py").write_text(source, "utf-8")
    return list(map(str, PluginRegistry([folder]).warnings(campaign)["own"]))


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        (STAT + 'if stat == "AT": pass', 5, 'Write "at"'),
        (STAT + 'if "attaque" != stat: pass', 5, 'Write "at"'),
        (STAT + 'if stat not in ("at", "Parade"): pass', 5, 'Write "pa"'),
        (STAT + 'if stat == "courag": pass', 5, "Did you mean courage?"),
        (STAT + 'match stat:\n        case "at" | "PA": pass', 6, 'Write "pa"'),
        ('BONUS = {"AT": 1}\n' + STAT + "return BONUS.get(stat)", 6, 'Write "at"'),
        ('def is_at(key): return key == "AT"\n' + STAT + "is_at(stat)", 3, 'Write "at"'),
        ('@hookimpl\ndef roll_test(stat): return stat == "adresse"', 4, 'Write "dexterity"'),
        (TURN + "game.roll(6)", 5, 'game.roll("1d6")'),
        ('@plugin.command("go", "Go.")\ndef go(g): g.roll(dice="20")', 4, 'game.roll("1d20")'),
        (TURN + 'game.hurt(creature, "1d6")', 5, 'game.hurt(creature, game.roll("1d6"))'),
        (TURN + "pass\n" + TURN + "pass", 7, "replaces the one at line 4"),
        ("import random\n" + TURN + "random.randint(1, 6)", 6, "random bypasses"),
        (TURN + "from secrets import choice as pick\n    pick([1])", 6, "secrets bypasses"),
        ("from random import *\n" + TURN + "randint(1, 6)", 6, "random bypasses"),
        (STAT + 'return value + game.roll("1d6")', 5, "game.roll can't be used in stat_value"),
        ("def a(game): game.die(6)\ndef b(game): a(game); b(game)\n" + STAT + "b(game)", 3, "game.die"),
        (
            '@hookimpl(specname="check_attack")\ndef sure(game): game.confirm("Sure?", default=True)',
            4,
            "in check_attack",
        ),
        ('@plugin.column("L")\ndef cell(g, c): return g.test(c, "at")', 4, 'in column "L"'),
        (
            '@plugin.command("go", "Go.", offered=lambda game, c: game.die(2))\ndef go(game): pass',
            3,
            "offered",
        ),
        *[
            (f"@hookimpl\ndef {hook}(game): game.die(6)", 4, f"game.die can't be used in {hook},")
            for hook in ("actions", "turn_budget", "life_state", "initiative_group", "fresh_start")
        ],
        ('@plugin.status()\ndef omen(g): return g.draw("Omens")', 4, "game.draw can't be used in status"),
        ('@plugin.section("Fate")\ndef fate(g, c): return [g.die(6)]', 4, 'in section "Fate"'),
        (TURN + 'game.say("{who} flees.")', 5, "add: who=…"),
        (TURN + 'game.say("{who}", public="{n:a|b}", who=creature)', 5, "{n} has no value"),
        (TURN + 'game.ask("{who}?" if creature else "Who?", ["a"], creature)', 5, "{who} has no value"),
        (TURN + 'raise Refusal("{who} is busy.", creature=creature)', 5, "{who} has no value"),
        (TURN + 'game.say("{why}", why=tr("{who}"))', 5, "{who} has no value"),
        ('@hookimpl\ndef attack_roll(attack): attack.explain_roll("{sum}")', 4, "{sum} has no value"),
    ],
)
def test_a_slip_is_told_with_its_file_and_line(folder, source, line, advice):
    [warning] = warnings_of(folder, TOP + source)
    assert warning.startswith(f"{folder / 'own.py'}, line {line}: ") and advice in warning


@pytest.mark.parametrize(
    "source",
    [
        STAT + 'if stat in ("at", "AT", "damage", "life") or stat.upper() == "PA": pass',
        STAT + 'stat = stat.upper()\n    if stat == "AT": pass',
        STAT + 'return creature.stat("AT") if stat == "pa" else None',
        TURN + 'stat = "x"\n    if stat == "AT": pass',
        TURN + 'game.roll(creature.life); game.die(6, creature, "{who} rolls"); creature.dice.roll(6)',
        TURN + 'game.say("{who}", **{"who": creature}); game.say(f"{creature}"); game.say("{a}".format(a=1))',
        'FLEES = tr("{who} flees.")\n' + TURN + "game.say(FLEES.template, who=creature)",
        "import random\nSHUFFLER = random.Random(4)",
        "secrets = ['a']\nrandom = len(secrets)",
        "def helper(): pass\ndef helper(): pass",
        '@plugin.status()\ndef initiative(game): pass\n@plugin.section("A")\ndef award(game, who): pass',
        '@plugin.section("Actions")\ndef actions(game, creature): pass',
        'def roll(game): return game.roll("1d6")\n' + TURN + "roll(game)\n" + STAT + "pass",
        "class Busy(Refusal):\n    def __init__(self, text): super().__init__(text, who=1)\nBusy('{who}')",
    ],
)
def test_sound_code_gets_no_warning(folder, source):
    assert warnings_of(folder, TOP + source) == []


@pytest.mark.parametrize(
    ("word", "system", "advice"),
    [
        ("luck", None, None),
        ("luck", "oeil-noir", None),
        ("Luck", None, 'Write "luck"'),
        ("at", "generic", None),
        ("atack", None, 'Write "attack"'),
        ("force", "generic", None),
        ("force", "oeil-noir", 'Write "strength"'),
    ],
)
def test_a_rule_for_every_system_may_name_the_stats_of_any(folder, word, system, advice):
    source = TOP.replace(', systems=["oeil-noir"]', "") + STAT + f'if stat == "{word}": pass'
    found = warnings_of(folder, source, system and Campaign(system, house_rules=("own",)))
    assert [advice in warning for warning in found] == ([True] if advice else [])


def test_a_function_with_a_hooks_name_is_a_slip_unless_it_is_used(folder):
    helper = TOP + "def award(game): award(game)\n"
    [warning] = warnings_of(folder, helper)
    assert "line 3: award has a hook's name" in warning
    assert warnings_of(folder, helper + TURN + "award(game)") == []


def test_each_module_of_a_package_is_checked(site):
    files = {
        "__init__.py": TOP + "from . import dice\n" + STAT + "dice.luck(game)",
        "dice.py": 'def luck(game):\n    return game.roll("1d6")',
    }
    site("own", "a_package", files)
    [warning] = map(str, PluginRegistry().warnings()["own"])
    assert "dice.py, line 2: game.roll can't be used in stat_value" in warning


def test_the_shipped_plugins_and_a_new_package_have_no_slip(folder):
    registry = PluginRegistry()
    for plugin in registry.all():
        assert plugin_slips(registry, replace(plugin, built_in=False), None) == []
    source = package_files("own", "dh2", for_every_system=True)["paravent_own/__init__.py"]
    assert warnings_of(folder, source) == []


def test_the_commands_warn_and_succeed(folder, tmp_path, capsys, monkeypatch):
    [warning] = warnings_of(folder, TOP + TURN + "game.roll(6)")
    campaign, where = tmp_path / "c.toml", ["--plugins", str(folder)]
    assert main(["plugins", *where]) == 0
    assert f"      warning: {warning}" in capsys.readouterr().out
    assert main(["plugins", "--json", *where]) == 0
    entries = json.loads(capsys.readouterr().out)
    assert [(e["id"], e["error"], e["warnings"]) for e in entries if e["warnings"]] == [
        ("own", None, [warning])
    ]
    for rules, said in (("[]", ""), ('["own"]', f"Warning: {warning}\n")):
        campaign.write_text(f'system = "oeil-noir"\nhouse_rules = {rules}')
        for command in ("check", "run"):
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
            assert main([command, str(campaign), *where]) == 0
            assert capsys.readouterr().err == said


def test_a_test_table_gives_a_python_warning(folder):
    [warning] = warnings_of(folder, TOP + TURN + "game.roll(6)")
    with pytest.warns(UserWarning) as caught:
        Table("oeil-noir", folder / "own.py")
        Table.from_toml('system = "oeil-noir"', folder / "own.py")
        Table.from_toml('system = "oeil-noir"\nhouse_rules = ["own"]', folder / "own.py")
    assert [(str(one.message), one.filename) for one in caught] == [(warning, __file__)] * 3


async def test_the_app_warns_on_a_reload_and_on_the_rules_screen(folder):
    registry = PluginRegistry([folder])
    table = engine.Table(Campaign("oeil-noir"), registry)
    async with seated(table, registry=registry) as screen:
        (folder / "own.py").write_text(TOP + TURN + "game.roll(6)")
        await screen.press("ctrl+r")
        assert "rolls nothing" in " ".join(screen.pane("log").split())
        await screen.run("rules")
        await screen.press("up", "enter")
        assert "game.roll(6)" in screen.pane("box")


def test_an_action_defined_in_its_hook_may_roll(folder):
    hook = "@hookimpl\ndef actions(game, value):\n"
    later = "    def run(game, creature, targets): game.roll('1d6')\n"
    assert warnings_of(folder, TOP + hook + later) == []
    [warning] = warnings_of(folder, TOP + hook + "    game.roll('1d6')\n")
    assert "can't be used in actions" in warning
