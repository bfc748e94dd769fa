"""Where plugins come from, and what becomes of a bad one."""

import json
import os
import pickle
import subprocess
import sys

import pytest

from paravent import Refusal
from paravent.cli.main import main
from paravent.core.engine.rules import load_rules
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry, plugins_folder
from paravent.loading.checks import check_module
from paravent.testing import Table

TOP = "from paravent import *\n"
RULE = TOP + 'plugin = HouseRule("bad", "Bad")\n'


def manifest(arguments):
    return f'{TOP}plugin = HouseRule("bad", "Bad", {arguments})'


def command(usage, parameters="game", more=""):
    return f'{RULE}@plugin.command("{usage}", "Do."{more})\ndef do({parameters}): pass'


def paravent(*words, cwd=None, script="", flags=()):
    program = [sys.executable, *flags, "-m", "paravent", *map(str, words)]
    return subprocess.run(program, cwd=cwd, input=script, text=True, capture_output=True)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (RULE + "def f(:\n", "file.py, line 3: SyntaxError"),
        (RULE + "import json\njson.loads('x')", "file.py, line 4: JSONDecodeError"),
        (RULE + "import sys\nsys.exit(0)", "line 4: It tries to end the program"),
        (RULE + "input()", "line 3: EOFError"),
        (RULE + "import no_such_thing", "install it beside Paravent"),
        (RULE + "from paravent import hookimp", "Did you mean hookimpl?"),
        ('plugin = HouseRule("bad", "Bad")', "add: from paravent import HouseRule"),
        (TOP + 'rule = HouseRule("bad", "Bad")', "Rename its variable rule to plugin"),
        ("plugin = 3", "It declares no plugin"),
        (TOP + 'plugin = HouseRule("Très Bad", "Bad")', 'try "tres-bad"'),
        (TOP + 'plugin = HouseRule("good", "Bad")', "a_good.py already has this id"),
        (RULE + "@hookimpl\ndef after_atack(): pass", "Did you mean after_attack?"),
        (RULE + "@hookimpl\ndef after_attack(atack): pass", "no argument atack. Did you mean attack?"),
        (RULE + "@hookimpl\ndef initiative(value=0): pass", "value would never be given"),
        (RULE + "@hookimpl\ndef initiative(*, value): pass", "value would never be given"),
        (RULE + "@hookimpl(wrapper=True)\ndef initiative(): return (yield)", "trylast=True"),
        (RULE + "@hookimpl\nasync def initiative(): pass", "Remove async"),
        (RULE + "@plugin.column\ndef luck(game, creature): pass", "needs its heading"),
        (RULE + '@plugin.column("L")\ndef luck(creature): pass', "def luck(game, creature)"),
        (command("Bless"), "in lower case"),
        (command("bless who"), "PLACEHOLDER in capitals"),
        (command("bless [WHO"), "brackets"),
        (command("bless WHO WHO", "game, who"), "give the argument who"),
        (command("bless [rounds=3]"), "[rounds=N]"),
        (command("bless [dice=N]"), "The name dice is taken"),
        (command("bless WHO TEXT", "game, who, text"), "TEXT takes the whole line"),
        (command("bless WHO", "game, target"), "def do(game, who)"),
        (command("bless WHO [rounds=N]", "game, who, rounds"), "def do(game, who, rounds=None)"),
        (command("bless", more=', players="all"'), "players can't be"),
        (command("bless GOD", "game, god", ', complete={"GODS": list}'), "Did you mean GOD?"),
        (manifest('systems="dh2"'), "systems can't be 'dh2'"),
        (manifest('systems=["oeilnoir"]'), "Did you mean oeil-noir?"),
        (manifest('stats=["luck"]'), 'Field("luck", "Luck")'),
        (manifest('stats=[Field("Luck", "L")]'), "stats, Luck: A key has lower-case"),
        (manifest('stats=[Field("life", "L")]'), "The name life is taken"),
        (manifest('options=[Field("a", "A", "numbre")]'), "Did you mean number?"),
        (manifest('options=[Field("a", "A", default=True)]'), "a takes a whole number"),
        (manifest('options=[Field("a", "A", default="3")]'), "Write it like this: 3"),
        (manifest('attack_options="aimed"'), "square brackets"),
        (manifest('translations={"Bad": "Mauvais"}'), "translations can't be"),
        (manifest('translations={"fr": {"Bad": 3}}'), "fr, Bad can't be 3"),
        (manifest('systems=["dh2"], data={"items": {"axe": {"bonuss": 1}}}'), "Did you mean bonus?"),
        (manifest('data={"bestiary": {"Rat": {"items": 3}}}'), "The data of bad is wrong"),
    ],
)
def test_a_bad_file_is_reported_and_the_others_load(folder, source, advice):
    (folder / "a_good.py").write_text(RULE.replace("bad", "good"))
    (folder / "file.py").write_text(source, "utf-8")
    registry = PluginRegistry([folder])
    [failure] = map(str, registry.failures())
    assert advice in failure and str(folder / "file.py") in failure
    assert registry.get("good").origin.endswith("a_good.py") and registry.get("dh2").built_in


def test_the_built_in_plugins_pass_the_checks_that_they_are_spared():
    registry = PluginRegistry()
    assert registry.failures() == []
    for plugin in registry.all():
        if plugin.bind is None:
            check_module(plugin.hooks, plugin.manifest)


def test_asking_for_a_broken_plugin_says_why(folder):
    (folder / "other_name.py").write_text(RULE + "1 / 0")
    with pytest.raises(Refusal, match="ZeroDivisionError"):
        PluginRegistry([folder]).get("bad")


def test_two_of_a_users_plugins_cant_both_have_a_command(folder):
    (folder / "bad.py").write_text(command("bless"))
    (folder / "worse.py").write_text(worse := command("bless").replace('"bad"', '"worse"'))
    registry = PluginRegistry([folder])
    assert ["bad has a command bless too" in str(failure) for failure in registry.failures()] == [True]
    with pytest.raises(Refusal) as refusal:
        load_rules(registry, Campaign("oeil-noir", house_rules=("bad", "worse")))
    assert str(refusal.value.text).startswith(f"worse ({folder / 'worse.py'}) and bad both")
    (folder / "bad.py").write_text(command("bless").replace('"Bad"', '"Bad", systems=["dh2"]'))
    (folder / "worse.py").write_text(worse.replace('"Bad"', '"Bad", systems=["baston"]'))
    assert registry.reloaded().failures() == []


@pytest.mark.parametrize(
    ("name", "files", "advice"),
    [
        ("bad", {}, "ModuleNotFoundError"),
        ("other", {"__init__.py": RULE}, "Its id is bad"),
        ("bad", {"__init__.py": RULE, "data.toml": "a = b"}, "data.toml is not TOML"),
        ("bad", {"__init__.py": RULE, "locale/fr.toml": '"Bad" = '}, "fr.toml is not TOML"),
        ("bad", {"__init__.py": "", "rule.toml": "damge = 1"}, "Did you mean damage?"),
        (
            "bad",
            {"__init__.py": RULE + "from . import part", "part.py": TOP + "@hookimpl\ndef award(): pass"},
            "from a_package.part import award",
        ),
    ],
)
def test_a_bad_package_is_reported(site, name, files, advice):
    site(name, "a_package", files)
    registry = PluginRegistry()
    [failure] = map(str, registry.failures())
    assert advice in failure and "a_package" in failure
    assert registry.get("dh2").built_in


def test_a_package_of_toml_alone_plays(site):
    site("keen", "a_package", {"__init__.py": "", "rule.toml": "stats = { at = 2 }"})
    table = Table("oeil-noir", "keen")
    table.run("add Ork")
    assert table["Ork"].stat("at") == 11


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_toml_file_as_editors_save_it(folder, encoding):
    (folder / "Bénédiction.toml").write_bytes(
        'title = "Béni"\r\nstats = { expérience = 1 }\r\n'.encode(encoding)
    )
    assert PluginRegistry([folder]).get("benediction").manifest.title == "Béni"


def test_a_folder_may_hold_other_things(folder):
    (folder / "set.toml").write_text('[[rules]]\nid = "one"\ndamage = 1\n[[rules]]\nid = "two"\ndamage = 2')
    (folder / "campaign.toml").write_text('system = "dh2"')
    for name in ("test_one.py", "_draft.py", ".#one.py", "notes.txt"):
        (folder / name).write_text("1 / 0")
    registry = PluginRegistry([folder, folder / ".." / folder.name])
    assert [plugin.id for plugin in registry.all() if not plugin.built_in] == ["one", "two"]
    assert registry.failures() == []


def test_a_reload_sees_an_edit_of_the_same_size_and_time(folder):
    file = folder / "rule.py"
    file.write_text(RULE)
    registry, stamp = PluginRegistry([folder]), file.stat().st_mtime_ns
    assert registry.get("bad").manifest.title == "Bad"
    file.write_text(RULE.replace("Bad", "New"))
    os.utime(file, ns=(stamp, stamp))
    shelves = registry, registry.reloaded(), pickle.loads(pickle.dumps(registry))
    assert [each.get("bad").manifest.title for each in shelves] == ["Bad", "New", "New"]
    assert list(folder.iterdir()) == [file]


def test_print_leaves_the_json_whole_and_a_fault_is_rolled_back(tmp_path, home):
    plugins_folder().mkdir(parents=True)
    (plugins_folder() / "bad.py").write_text(
        f"{RULE}import sys, pprint\nprint('loading')\n@hookimpl\ndef life_changed(change):\n"
        "    sys.stdout.write('noise'); pprint.pprint('more'); assert change > -5"
    )
    (tmp_path / "c.toml").write_text('system = "oeil-noir"\nhouse_rules = ["bad"]')
    script = "add Ork\ndamage Ork 1\ndamage Ork 9\nshow"
    ran = paravent("run", tmp_path / "c.toml", "--json", "--keep-going", script=script)
    *_, failed, shown = map(json.loads, ran.stdout.splitlines())
    assert "bad.py" in failed["error"] and shown["state"]["creatures"]["Ork"]["life"] == 14
    assert "loading" in ran.stderr and "noise" in ran.stderr and "Traceback" not in ran.stderr
    assert "assert change > -5" in (home / "state" / "errors.log").read_text()


def test_nothing_is_loaded_from_the_current_folder_nor_for_nothing(tmp_path, site, monkeypatch):
    here, trap = tmp_path / "here", f"open({str(tmp_path / 'sprung')!r}, 'w')\n{RULE}"
    (here / "plugins").mkdir(parents=True)
    for name in ("bad.py", "plugins/bad.py", "paravent_dh2.py", "pluggy.py", "tomllib.py"):
        (here / name).write_text(trap)
    site("bad", "a_package", {"__init__.py": trap}, into=here)
    (here / "c.toml").write_text('system = "dh2"')
    ran = paravent("run", "c.toml", cwd=here, script="create Pip", flags=["-v"])
    assert ran.returncode == 0
    imported = {
        line.split("'")[1].split(".")[0] for line in ran.stderr.splitlines() if line.startswith("import '")
    }
    assert {name for name in imported if name.startswith("paravent_")} == {"paravent_dh2"}
    assert "No system or house rule" in paravent("run", "c.toml", cwd=here, script="rule on bad").stderr
    monkeypatch.chdir(here)
    monkeypatch.syspath_prepend("")
    assert "bad" not in [plugin.id for plugin in PluginRegistry().all()]
    assert not (tmp_path / "sprung").exists()


def test_a_missing_folder_is_an_error(tmp_path, capsys):
    assert main(["plugins", "--plugins", str(tmp_path / "nowhere")]) == 1
    assert "nowhere is not one" in capsys.readouterr().err
