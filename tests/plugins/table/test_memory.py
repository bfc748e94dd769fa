"""A plugin's lists and tables: saved, undone, and refused where the file couldn't hold them."""

import tomllib

import pytest

from paravent.core.model.seat import Seat
from paravent.core.text.errors import Refusal
from paravent.loading import PluginRegistry
from paravent.storage import open_table
from paravent.testing import Table

KEEPER = """\
from paravent import *
plugin = HouseRule("keeper", "Keeper", stats=[Field("wounds", "Wounds", "list")])
LOOP = []
LOOP.append(LOOP)

@plugin.command("keep TEXT", "Remember an expression.")
def keep(game, text):
    value, *rest = eval(f"{text},")
    game.remember("it", value, game.creatures[0] if "hero" in rest else None,
                  span="fight" if "fight" in rest else "campaign")

@plugin.command("tell [WHO]", "Recall it, and spoil the copy.")
def tell(game, who=None):
    game.recall("it", who, default=[]).clear()
    return repr(game.recall("it", who))
"""
VALUES = [
    {"z": [1, True, "é [b]"], 'a "b".c': {"deep": [{"x": 1}, {}]}, "m": 3, "none": {}},
    [{"name": "Alarm"}, {"name": "Alarm"}],
    [[], [1, [2]]],
    {},
    [],
]


@pytest.fixture
def keeper(tmp_path):
    (tmp_path / "keeper.py").write_text(KEEPER, "utf-8")
    return tmp_path / "keeper.py"


def play(path, *lines):
    """Open the campaign afresh, and give the last line's result."""
    with open_table(path, PluginRegistry([path.parent])) as opened:
        assert not opened.warnings
        for line in lines:
            reply = opened.table.execute(line, Seat())
            assert reply.ok, str(reply.error)
    return reply.result


@pytest.fixture
def campaign(keeper):
    path = keeper.with_name("campaign.toml")
    path.write_text('system = "generic"\nhouse_rules = ["keeper"]\n', "utf-8")
    play(path, "hero Ana life=9", "add Rat life=9", "fight")
    return path


@pytest.mark.parametrize("where", ["campaign", "hero", "fight"])
def test_a_value_comes_back_from_the_file_and_from_undo_in_its_order(campaign, where):
    tell = "tell Ana" if where == "hero" else "tell"
    values = [*VALUES, {"a": 1, "b": 2, "c": 3}, {"b": 2, "c": 3}, {"c": 3, "b": 2}, {"c": 3, "b": 2, "d": 4}]
    play(campaign, *(f"keep {value!r}, {where!r}" for value in values))
    for value in reversed(values):
        assert play(campaign, tell) == repr(value)
        play(campaign, "undo", "undo")
    assert play(campaign, tell) == "None"


def test_the_file_holds_plain_toml_and_a_bad_edit_is_named(campaign):
    play(campaign, "keep {'Alarm': {'size': 6}}")
    text = campaign.read_text("utf-8")
    assert tomllib.loads(text)["memory"]["keeper/it"] == {"Alarm": {"size": 6}}
    campaign.write_text(text.replace("size = 6", "size = 6.5"), "utf-8")
    with pytest.raises(Refusal, match="keeper/it takes a whole number"):
        play(campaign, "tell")


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("{'a': [1, 0.5]}", r"'it'\['a'\]\[1\] is 0.5"),
        ("[None]", r"'it'\[0\] is None"),
        ("{1: 2}", "has the key 1"),
        ("game.creatures", "is <Creature Ana>"),
        ("{'a'}", "is {'a'}"),
        ("LOOP", "8 levels at most"),
    ],
)
def test_a_value_that_no_file_could_hold_is_the_plugin_s_fault(keeper, value, problem):
    table = Table("generic", keeper)
    with pytest.raises(AssertionError, match=problem):
        table.run(f"hero Ana life=9\nkeep {value}")


def test_a_value_that_is_too_large_is_refused(keeper):
    assert "the limit is 5000 values" in Table("generic", keeper).refuses("keep [0] * 5000")


def test_a_list_stat_keeps_its_repeats(keeper):
    table = Table("generic", keeper)
    table.run("hero Ana life=9 wounds=cut,bruise,cut")
    assert table["Ana"].words("wounds") == ("cut", "bruise", "cut")
