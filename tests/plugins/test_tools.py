"""`paravent plugins`, and `paravent.testing`."""

import json
import runpy
import sys
import traceback

import pytest

from paravent import Refusal
from paravent.cli.main import main
from paravent.loading import PluginRegistry
from paravent.testing import Table

RULE = 'from paravent import *\nplugin = HouseRule("own", "Own")\n'
SYSTEMS = [plugin.id for plugin in PluginRegistry().all() if not plugin.is_house_rule]


def test_the_list_as_json(folder, capsys):
    (folder / "broken.toml").write_text("damge = 1")
    assert main(["plugins", "--json", "--plugins", str(folder), "--lang", "fr"]) == 0
    entries = {entry["id"]: entry for entry in json.loads(capsys.readouterr().out)}
    poison, qualities, broken = (
        entries[name] for name in ("poison-halving", "exceptional-qualities", "broken")
    )
    assert poison["hooks"] == ["stat_value", "damage_rolled", "after_attack"]
    assert [(option["key"], option["default"]) for option in poison["options"]] == [("life", False)]
    assert (qualities["title"], qualities["error"]) == ("Qualités exceptionnelles", None)
    assert (broken["loaded"], broken["origin"]) == (False, str(folder / "broken.toml"))
    assert "damage" in broken["error"]


@pytest.mark.parametrize("system", [*SYSTEMS, None])
def test_a_new_packages_test_passes_in_each_system(system, tmp_path, monkeypatch):
    name = f"paravent_luck_{system or 'all'}".replace("-", "_")
    assert main(["plugins", "new", str(tmp_path / name), *(["--system", system] if system else [])]) == 0
    monkeypatch.syspath_prepend(tmp_path / name)
    runpy.run_path(tmp_path / name / "tests" / f"test_{name}.py")["test_luck_is_granted_once_and_undone"]()
    table = Table(system or "dh2", module := sys.modules.pop(name), language="fr")
    table.run(f"add Rat life=3\n{module.plugin.id} Rat")
    assert table.said("en veine")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("full", "not an empty folder"),
        ("full/file/luck", "can't be written"),
        ("generic", "is taken"),
        ("123", "such as my-rule"),
        ("luck --system dh-2", "Did you mean dh2?"),
        ("luck --system followers", "not a system"),
    ],
)
def test_a_new_package_is_refused_and_nothing_written(words, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "file").touch()
    assert main(["plugins", "new", *words.split()]) == 1
    assert advice in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "full"]


@pytest.mark.parametrize("words", ["new", "--system dh2", "old"])
def test_bad_usage(words):
    with pytest.raises(SystemExit, match="2"):
        main(["plugins", *words.split()])


@pytest.mark.parametrize(
    "mistake",
    [
        "@hookimpl\ndef complete_sheet(stats): stats['oops']",
        "@hookimpl\ndef stat_value(): {}['oops']",
        "@plugin.column('C')\ndef cell(game, creature): {}['oops']",
    ],
)
@pytest.mark.parametrize("method", ["run", "refuses"])
def test_a_failing_plugin_fails_its_test_with_its_own_traceback(folder, mistake, method):
    (folder / "own.py").write_text(RULE + mistake)
    with pytest.raises(AssertionError, match="made a plugin fail") as failure:
        getattr(Table("oeil-noir", folder / "own.py"), method)("add Ork")
    cause = failure.value.__cause__
    last = traceback.extract_tb(cause.__traceback__)[-1]
    assert (type(cause), last.filename, last.lineno) == (KeyError, str(folder / "own.py"), 4)


def test_the_wrong_type_is_named(folder):
    (folder / "own.py").write_text(RULE + "@hookimpl\ndef initiative(value): return value / 5")
    with pytest.raises(AssertionError, match=r"own\.py.* initiative: it gave 1\.6, where int"):
        Table("oeil-noir", str(folder / "own.py")).run("add Ork\nfight")


@pytest.mark.parametrize(
    ("hook", "said"),
    [
        ("def initiative(): return 10**30", "too large"),
        ("def before_attack(attack): attack.modifier = 1.5", "it gave 1.5, where int"),
        ("def turn_started(game, creature): game.say(creature)", "a message is a str"),
        ("def turn_started(game): game.say('x', public=None)", "public is a message"),
        ("def turn_started(creature): creature.stat('courag')", "Did you mean courage"),
        ("def turn_started(): raise GeneratorExit", "GeneratorExit"),
    ],
)
def test_what_would_spoil_a_save_or_blame_another_is_the_plugins_fault(folder, hook, said):
    (folder / "own.py").write_text(f"{RULE}@hookimpl\n{hook}")
    with pytest.raises(AssertionError, match=f"The plugin own .*{said}"):
        Table("oeil-noir", folder / "own.py").run("hero Alf courage=12\nadd Ork\nfight\nattack Ork")


def test_a_stat_goes_by_its_french_name_and_remembered_text_can_be_saved(folder):
    body = "game.remember('k', 'a\\ud800b'); return game.recall('k') + str(who.stat('Adresse'))"
    (folder / "own.py").write_text(f"{RULE}@plugin.command('peek WHO', 'Peek.')\ndef peek(game, who): {body}")
    assert Table("oeil-noir", folder / "own.py").run("hero Alf dexterity=13\npeek Alf") == "ab13"


def test_a_table_says_what_it_cant_be_made_of(folder):
    with pytest.raises(Refusal, match="can't be read"):
        Table("dh2", folder / "missing.toml")
    with pytest.raises(Refusal, match="Did you mean"):
        Table.from_toml('system = "dh2"\ntitel = "Typo"')
    with pytest.raises(AssertionError, match="was refused"):
        Table("dh2").run("fight")
