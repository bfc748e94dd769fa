"""A GM's own plugin, at the table."""

import pytest

from paravent.core.commands import COMMANDS
from paravent.core.engine.table import Table
from paravent.core.model.seat import player_seat
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.seats.page.snapshot import table_snapshot
from paravent.seats.session import Session
from paravent.tui.keys.actions import ACTIONS
from tests.tui.driver import ALF_AND_ORKS, play, seated

RULE = """from paravent import HouseRule, hookimpl
plugin = HouseRule("mine", "Mine")

@hookimpl
def stat_value(stat, value):
    return {body} if stat == "at" else None

@plugin.command("cheer WHO [times=N]", "Cheer someone.")
def cheer(game, who, times=1):
    game.heal(who, 6 // times)
"""


@pytest.fixture
def write(tmp_path):
    return lambda body: (tmp_path / "mine.py").write_text(RULE.format(body=body))


def with_the_rule(folder):
    registry = PluginRegistry([folder])
    table = Table(Campaign("oeil-noir", house_rules=("mine",)), registry)
    play(table, ALF_AND_ORKS)
    return seated(table, registry=registry)


async def test_a_plugin_is_reloaded_at_the_table_and_a_broken_one_changes_nothing(tmp_path, write):
    write("value + 1")
    async with with_the_rule(tmp_path) as screen:
        assert "30/30 11" in screen.pane("heroes")
        write("value + 5")
        await screen.press("ctrl+r")
        assert "30/30 15" in screen.pane("heroes")
        write("value + (")
        await screen.press("ctrl+r")
        assert "mine.py" in screen.pane("bar")
        assert "30/30 15" in screen.pane("heroes")


async def test_a_plugins_command_has_a_form_and_its_fault_offers_to_switch_it_off(tmp_path, write):
    write("value")
    async with with_the_rule(tmp_path) as screen:
        await screen.press("down", "m", "'cheer", "enter", "0", "enter")
        assert "ZeroDivisionError" in screen.pane("box")
        await screen.press("enter")
        assert screen.table.campaign.house_rules == ()


async def test_a_plugin_that_fails_while_the_table_is_drawn_is_reported_once(tmp_path, write):
    write("value // 0")
    async with with_the_rule(tmp_path) as screen:
        await screen.press("end")
        assert "Switch Mine off" in screen.pane("box")
        await screen.press("escape")
        await screen.run("damage Alf 1")
        assert not screen.dialogs
        assert "29/30 10" in screen.pane("heroes")


async def test_the_rules_screen_tells_what_failed_to_load(tmp_path, write):
    write("value")
    (tmp_path / "other.py").write_text("import nothing_like_this")
    async with with_the_rule(tmp_path) as screen:
        await screen.run("rules")
        await screen.press("up", "enter")
        assert "nothing_like_this" in screen.pane("box")


async def test_the_gm_learns_of_a_fault_in_a_players_command(tmp_path):
    (tmp_path / "mine.py").write_text(
        RULE.format(body="value") + "@hookimpl\ndef roll_test(creature): creature.courage"
    )
    async with with_the_rule(tmp_path) as screen:
        assert not screen.table.execute("test Alf courage", player_seat(screen.table.campaign, "Alf")).ok
        await screen.settle()
        told = " ".join(screen.pane("log").split())
        assert all(words in told for words in ("line 12", "creature.stat", "rule off mine"))


async def test_a_refusal_from_a_rules_hook_names_the_rule(tmp_path):
    (tmp_path / "mine.py").write_text(
        RULE.format(body="value") + "@hookimpl\ndef life_changed(game): game.roll('2d6?')"
    )
    async with with_the_rule(tmp_path) as screen:
        await screen.run("damage Alf 1")
        assert "[Mine]" in screen.pane("bar")


async def test_every_key_and_the_page_work_where_a_plugin_replaces_every_command(tmp_path):
    replaced = (
        f'plugin.command("{name}", "Mine.", players="always")(lambda game: game.say("Mine {name}."))'
        for name in (command.name for command in COMMANDS)
        if name != "rule"
    )
    (tmp_path / "mine.py").write_text("\n".join([RULE.format(body="value"), *replaced]))
    registry = PluginRegistry([tmp_path])
    table = Table(Campaign("oeil-noir"), registry, seed=1)
    play(table, f"{ALF_AND_ORKS.strip()}\ngive Alf épée\nloot dague\nfight\nrule on mine")
    async with seated(table, registry=registry) as screen:
        for action in (
            action for action in ACTIONS.values() if action.verb and action.keys and action.id != "notes"
        ):
            await screen.press("escape", "escape", "down")
            await screen.press_slowly(action.keys[-1], "enter")
        assert {"next", "undo", "roll"} <= set(screen.commands())
    for hero in ("Alf", "Éloïse"):
        assert table_snapshot(Session(table, player_seat(table.campaign, hero), "en")).sheets
