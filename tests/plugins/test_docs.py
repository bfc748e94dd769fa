"""Every example of docs/plugins runs, and the pages list exactly what there is."""

import inspect
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import paravent
import paravent.testing
from paravent.cli.main import main
from paravent.core.api.hookspecs import HOOKS
from paravent.core.cases.case import KEYS
from paravent.core.rules.moments import COMMON_MOMENTS
from paravent.loading.rules.rule import HEADER
from tests.plugins.pages import PAGES, blocks, play, read_page, steps, write

# Storage's own: the keys of a file that Paravent doesn't know.
NOT_FOR_PLUGINS = {
    "Item": {"extra", "props", "ordinal", "twin", "gm_label", "shop", "cases"},
    "Effect": {
        "modifiers",
        "edge",
        "who",
        "slot",
        "due",
        "term",
        "extra",
        "dice",
        "hurt",
        "heal",
        "damage_type",
        "unnamed",
        "timed",
        "ends",
        "party",
        "has_cause_of",
    },
}
NOT_CLASSES = {
    "read_seconds",
    "time_text",
    "hookimpl",
    "from_sheet",
    "mean_roll",
    "read_dice",
    "secret",
    "tr",
    "Refusal",
    "Value",
    "Kind",
}


def section(page, heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^##+ |\Z)", read_page(page), re.MULTILINE | re.DOTALL)[1]


def listed(text):
    """The names in the first cell of each row of a table."""
    return [
        name for cell in re.findall(r"^\| (`.*?) \|", text, re.MULTILINE) for name in cell.split("`")[1::2]
    ]


# No example has a slip, and no check for slips fails on one.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize("page", sorted(file.stem for file in PAGES.glob("*.md") if file.stem != "api"))
def test_the_examples_run(page, tmp_path, monkeypatch, capsys, caplog, site):
    monkeypatch.chdir(tmp_path)

    def shell(program, *words):
        if program == "cd":
            monkeypatch.chdir(*words)
        elif program == "pip":  # .ci/run uses the real one.
            project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
            site(*project["entry-points"]["paravent"].popitem())
            monkeypatch.syspath_prepend(Path.cwd())
        elif program == "pytest":
            alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
            ran = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True, env=alone)
            assert ran.returncode == 0, ran.stdout
        else:
            assert (program, main(words)) == ("paravent", 0)

    examples = blocks(read_page(page))
    assert {"text", "console"} & {block.language for block in examples}
    for block in examples:
        if block.language == "text":
            play(block)
        elif block.language == "console":
            for command, shown in steps(block.text, "$"):
                shell(*shlex.split(command))
                assert set(shown) <= set(capsys.readouterr().out.splitlines())
        else:
            write(block)
    assert "can't be checked" not in caplog.text


def test_the_hook_reference_has_each_hook_and_no_other():
    assert sorted(re.findall(r"^### (\w+)", read_page("hooks"), re.MULTILINE)) == sorted(HOOKS)


@pytest.mark.parametrize("hook", HOOKS)
def test_each_hook_has_its_signature_and_an_example_that_needs_it(hook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = section("hooks", hook)
    assert f"`{hook}({', '.join(inspect.signature(HOOKS[hook]).parameters)})`" in text
    code, *sessions = blocks(text)
    assert re.findall(r"def (\w+)", code.text) == [hook]
    if f"### {hook}" in read_page("hooks").partition("\n## Forecasts")[2]:  # tests/forecast plays these.
        return
    [session] = sessions
    for block in blocks(section("hooks", "The examples")):
        write(block)
    with pytest.raises(AssertionError):
        play(session)
    write(code)
    play(session)


def test_an_attack_calls_its_hooks_in_the_documented_order(tmp_path):
    order = re.findall(r"^\| \d+ \| `(\w+)`", read_page("hooks"), re.MULTILINE)
    lines = ["from paravent import *", "plugin = HouseRule('spy', 'Spy')"]
    lines += [f"@hookimpl\ndef {hook}(game): game.say('<{hook}>')" for hook in order]
    (tmp_path / "spy.py").write_text("\n".join(lines))
    table = paravent.testing.Table("oeil-noir", tmp_path / "spy.py")
    table.run("hero Alf courage=12\nadd Ork\nfight\nattack Ork dice=5,20,6")
    assert re.findall(r"<(\w+)>", " ".join(table.log)) == order
    assert {name for name in HOOKS if "attack" in inspect.signature(HOOKS[name]).parameters} <= set(order)


@pytest.mark.parametrize(
    ("page", "language", "limit"),
    [("recipes", "python", 40), ("recipes", "toml", 15), ("two-pools", "python", 50)],
)
def test_examples_stay_short(page, language, limit):
    assert max(b.text.count("\n") for b in blocks(read_page(page)) if b.language == language) < limit


def test_the_toml_page_has_each_key_and_moment():
    assert set(listed(section("toml", "Keys"))) == {*HEADER, *KEYS}
    assert set(listed(section("toml", "Moments"))) == set(COMMON_MOMENTS)


def test_the_public_names_are_those_listed():
    assert sorted(listed(section("api", "paravent"))) == sorted(paravent.__all__)
    assert paravent.testing.__all__ == ["Table"]


@pytest.mark.parametrize("name", sorted({*paravent.__all__, "Table"} - NOT_CLASSES))
def test_the_public_members_are_those_listed(name):
    made = {
        "HouseRule": paravent.HouseRule("a", "A"),
        "System": paravent.System("a", "A"),
        "Field": paravent.Field("a", "A"),
        "Condition": paravent.Condition("a"),
        "Feature": paravent.Feature("a"),
        "Moment": paravent.Moment("a"),
        "RollType": paravent.RollType("a"),
        "LifeState": paravent.LifeState("a"),
        "PaneRow": paravent.PaneRow("a"),
        "Imported": paravent.Imported("a"),
        "ImportSource": paravent.ImportSource(name="", text="", json=None, read_json=None, read_yaml=None),
        "Table": paravent.testing.Table("generic"),
    }
    thing = made[name] if name in made else getattr(paravent, name)
    members = {member for member in dir(thing) if not member.startswith("_")} - NOT_FOR_PLUGINS.get(
        name, set()
    )
    documented = {entry.partition("(")[0]: entry for entry in listed(section("api", name))}
    assert set(documented) == members
    for member, entry in documented.items():
        if inspect.isroutine(function := getattr(thing, member)):
            parameters = [name for name in inspect.signature(function).parameters if name != "self"]
            assert re.findall(r"\w+", entry.partition("(")[2]) == parameters, member
