"""A plugin's pane, as each seat gets it and as each screen draws it."""

import pytest

from paravent.core.model.seat import Seat, player_seat
from paravent.seats.views.replies import state_json
from paravent.testing import Table
from tests.plugins.table.night_shift import heist, registry_in
from tests.ssh.clients import eventually
from tests.tui.driver import play, seated
from tests.web.browser import TELEVISION, browsing, needs_browser, sees, tap
from tests.web.clients import served
from tests.web.test_page import MISFITS

PANE = "from paravent import *\n@plugin.pane('More', public=True)\ndef more(game): return {}"
TAKINGS = PANE.format("[PaneRow('<b>Gold</b>', 340, 1000), PaneRow('Wave', command=['say', 'hello there'])]")


def rows_for(table, seat):
    return {pane["title"]: pane["rows"] for pane in state_json(table.look(seat))["panes"]}


def test_each_seat_gets_its_own_rows_and_commands(tmp_path):
    table = heist(tmp_path, TAKINGS)
    gm, ana = rows_for(table, Seat()), rows_for(table, player_seat(table.campaign, "Ana"))
    mole = {"text": "The mole talks", "value": 0, "maximum": 4, "command": 'tick "The mole talks"'}
    assert gm["Clocks"][2] == mole | {"secret": True}
    assert [row["text"] for row in ana["Clocks"]] == ["Alarm", "[b]Dawn[/b] comes"]
    assert ana["Clocks"][0] == {"text": "Alarm", "value": 2, "maximum": 6}
    assert ana["More"][1] == {"text": "Wave", "command": "say hello there"}
    assert rows_for(table, Seat("spectator"))["More"][1] == {"text": "Wave"}


@pytest.mark.parametrize(
    ("row", "read"),
    [
        ("PaneRow(foe, command=['show', foe])", {"text": "Shape", "command": "show Shape"}),
        ("PaneRow(foe, 1, 2)", None),
        ("tr('{who}: {count}', who=foe, count=1)", None),
        ("PaneRow(foe, 1, 2, public=True)", {"text": "Shape", "value": 1, "maximum": 2}),
        ("tr('{who}: {count}', who=friend, count=friend.stat('suspicion'))", {"text": "Bo: 0"}),
    ],
)
def test_a_row_about_a_creature_keeps_its_secrets(tmp_path, row, read):
    table = heist(tmp_path, PANE.format(f"[{row} for friend, foe in [game.creatures[1:]]]"))
    play(table, "set Watchman alias=Shape\nset Bo suspicion=3")
    assert rows_for(table, player_seat(table.campaign, "Ana")).get("More") == (read and [read])


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("[PaneRow('a', 0.5, 1)]", "whole numbers"),
        ("[PaneRow('a', 3)]", "needs a maximum"),
        ("[PaneRow('a', command='tick a')]", "a list of words"),
        ("[PaneRow('a', command=['tock'])]", "there is no 'tock'"),
        ("3", "not iterable"),
    ],
)
def test_a_pane_that_fails_is_reported_and_the_others_stay(tmp_path, rows, problem):
    tx = heist(tmp_path, PANE.format(rows)).look(Seat())
    assert [pane["title"] for pane in state_json(tx)["panes"]] == ["Clocks"]
    assert problem in str(tx.faults["night-shift"].text)


def test_an_endless_pane_is_cut(tmp_path):
    table = heist(tmp_path, PANE.format("iter(lambda: 'again', None)"))
    assert len(rows_for(table, Seat())["More"]) == 100


def test_a_pane_with_the_wrong_function_does_not_load(tmp_path):
    [error] = registry_in(tmp_path, "@plugin.pane('More')\ndef more(): return []").broken()
    assert 'pane "More"' in str(error.text) and "def more(game)" in str(error.text)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_app_draws_a_pane_and_sends_its_commands(tmp_path, size):
    async with seated(heist(tmp_path, TAKINGS), size=size) as screen:
        drawn = screen.pane("panes")
        assert all(part in drawn for part in ("●●○○○○", "[b]Dawn[/b]", "(GM) The mole", "More", "340/1000"))
        await screen.click("▸ Alarm")
        await screen.press_slowly("down", "t", "a", "=", "enter")
        assert screen.commands().count("tick Alarm") == 5
        assert "●●●●●○" in screen.pane("box")
        await screen.press("escape", "f7")
        assert "●●●●●○" in screen.pane("panes") and "mole" not in screen.text


async def test_a_remote_player_reads_a_pane_on_a_narrow_screen(tmp_path):
    table = heist(tmp_path)
    async with seated(table, player_seat(table.campaign, "Ana"), remote=True, size=(45, 20)) as screen:
        await screen.run("panes")
        assert "●●○○○○" in screen.pane("box") and "mole" not in screen.text


@needs_browser
async def test_the_pages_draw_a_pane(tmp_path):
    async with served(table=heist(tmp_path, TAKINGS)) as venue, browsing() as browser:
        phone = await browser.open(venue.link("Ana"))
        television = await browser.open(venue.link("Spectator"), TELEVISION)
        venue.play("tick Alarm")
        for page in (phone, television):
            await page.get_by_role("img", name="3/6").wait_for()
            await sees(page, "<b>Gold</b>")
            assert "mole" not in await page.content()
            assert await page.locator(".figure .bar").count() == 0
        assert await phone.locator("#life").inner_text() == "" and await phone.evaluate(MISFITS) == []
        await tap(phone, "Wave")
        await eventually(lambda: venue.log()[-1] == ("Ana", "say hello there"))


async def test_a_pane_leaves_a_long_order_its_rows(tmp_path):
    (tmp_path / "doom.py").write_text(
        "from paravent import *\nplugin = HouseRule('doom', 'Doom')\n" + PANE.format("['Soon']"), "utf-8"
    )
    table = Table("oeil-noir", tmp_path / "doom.py")
    table.run("hero Alf courage=12\nadd Ork x7\nfight")
    async with seated(table._table) as screen:
        assert "Ork 7" in screen.pane("order") and "Soon" in screen.pane("panes")
