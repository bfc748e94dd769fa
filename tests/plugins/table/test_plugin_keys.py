"""The keys that plugins bind, and the lists that they give the adventure screen."""

import pytest

from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.model.seat import player_seat
from paravent.loading import PluginRegistry
from tests.tui.driver import play, seated
from tests.tui.test_settings import write_config

NAVY = """\
from paravent import *
plugin = HouseRule("navy", "Navy", translations={"fr": {"/salute": "saluer", "Galleys": "Galères"}})

@plugin.command("salute", "Salute the flag.", players="always")
def salute(game):
    game.say("Hurrah!")

@plugin.command("board WHO GALLEY", "Go aboard.", complete={"GALLEY": lambda game: ["Argo", "[b]Nave"]})
def board(game, who, galley):
    game.say("{who} boards {name}.", who=who, name=galley)

@plugin.command("galley GALLEY [oars=N] [forget]",
                "Write a galley.", complete={"GALLEY": lambda _: ["Argo"]})
def galley(game, galley, oars=0, forget=False):
    game.say("Written.")

plugin.key("Y", "salute")
plugin.key("Q", "board", ask="galley")
plugin.key("u", "galley")
"""


@pytest.fixture
def navy(tmp_path):
    (tmp_path / "navy.py").write_text(NAVY, "utf-8")
    registry = PluginRegistry([tmp_path])
    table = Table(new_campaign(registry, "generic", (), "Test"), registry)
    play(table, "hero Ana life=9\nrule on navy")
    return table, registry


async def test_a_key_comes_and_goes_with_its_rule_and_loses_a_clash_with_ours(navy):
    table, registry = navy
    play(table, "rule off navy")
    async with seated(table, registry=registry, size=(140, 40)) as screen:
        await screen.run("rule on navy")
        assert "galley has no key, since u is for undo" in screen.text
        await screen.press_slowly("down", "Y", "Q", "b")
        assert screen.commands()[-2:] == ["salute", 'board Ana "[b]Nave"']
        assert "Y Salute" in screen.pane("bar") and "Q Board" in screen.pane("bar")
        await screen.press("ctrl+p", "'flag")
        assert [line for line in screen.lines if "Salute the flag." in line and " Y " in line]
        await screen.press_slowly("escape", "u", "u", "u", "Y")
        assert screen.commands()[-1] == "undo" and "Salute" not in screen.pane("bar")


async def test_the_user_s_keys_win(navy):
    write_config('[keys]\ngalley = "u"\nsalute = "ctrl+y"\nroll = "Q"\nindirect = "X"')
    async with seated(navy[0], registry=navy[1]) as screen:
        assert not screen.app.config.problems and "has no key" not in screen.text
        await screen.press_slowly("ctrl+y", "down", "Q")
        assert screen.commands()[-1] == "salute" and "Roll dice" in screen.pane("box")
        await screen.press_slowly("escape", "u")
        assert "Write a galley" in screen.pane("box")


async def test_a_player_has_only_the_keys_of_their_commands(navy):
    seat = player_seat(navy[0].campaign, "Ana", interactive=True)
    async with seated(navy[0], seat, remote=True, language="fr", size=(140, 40)) as screen:
        await screen.press("down")
        assert "Y Saluer" in screen.pane("bar") and "Board" not in screen.pane("bar")
        await screen.press("f1")
        assert [line for line in screen.lines if "Y  " in line and "saluer" in line]


async def test_a_command_named_after_its_placeholder_gets_a_list(navy):
    async with seated(navy[0], registry=navy[1]) as screen:
        await screen.press_slowly("down", "G")
        await screen.click("Galleys")
        assert "Argo" in screen.pane("box") and "New galley" in screen.pane("box")
        await screen.press_slowly("enter", "'30", "enter", "delete")
        assert screen.commands()[-2:] == ["galley Argo oars=30", 'galley "Argo" forget']


@pytest.mark.parametrize(
    ("binding", "problem"),
    [
        ('"f5", "salute"', "one letter"),
        ('"Y", "salute"', "Y is given twice"),
        ('"E", "salut"', "Did you mean salute?"),
        ('"E", "board", ask="galey"', "Did you mean galley?"),
        ('"E", "salute", name="Hi there"', "lower-case letters"),
    ],
)
def test_a_mistake_in_a_binding_is_named(tmp_path, binding, problem):
    (tmp_path / "navy.py").write_text(f"{NAVY}plugin.key({binding})", "utf-8")
    [error] = PluginRegistry([tmp_path]).broken()
    assert problem in str(error.text)
