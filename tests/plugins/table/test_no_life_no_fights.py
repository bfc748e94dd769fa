"""A game without life or without fights shows neither, and refuses what needs them."""

import json
import re

import msgspec
import pytest

from paravent.cli.main import main
from paravent.core.model.seat import Seat, player_seat
from paravent.seats.page.snapshot import table_snapshot
from paravent.seats.session import Session
from paravent.seats.sharing import newcomers
from paravent.seats.views.replies import state_json
from paravent.storage import open_table
from paravent.testing import Table
from tests.plugins.table.night_shift import HEIST, heist, registry_in
from tests.secrets.outputs import reply_to
from tests.tui.driver import play, seated

ABSENT = re.compile(
    r"\b(life|max_?life|hp|\w*hurt|heal\w*|damage|fights?|attack\w*|initiative|rounds?|order|forecast|1/1)\b",
    re.IGNORECASE,
)
PREPARED = (
    "bestiary Guard like=Watchman\nbestiary Dog wits=2\nadd Dog x2\nencounter save Patrol\ngive Ana rope"
)


def test_no_answer_json_or_page_has_life_or_fights(tmp_path):
    table = heist(tmp_path)
    play(table, PREPARED)
    for seat in (Seat(), player_seat(table.campaign, "Ana"), Seat("spectator")):
        found = [reply_to(table, seat, table.execute(line, seat)) for line in ("help", "show", "show Ana")]
        found.append(msgspec.json.encode(table_snapshot(Session(table, seat, "en"))).decode())
        assert "Watchman" in found[1]
        assert set(ABSENT.findall(" ".join(found).replace('"health":""', ""))) == set()


async def test_no_screen_has_life_or_fights(tmp_path):
    table = heist(tmp_path)
    play(table, PREPARED)
    async with seated(table, size=(140, 120)) as screen:
        await screen.press("down")
        for key in "?psmebBGRcx":
            await screen.press(key)
            assert screen.app.screen is not screen.app.table_screen, key
            assert set(ABSENT.findall(screen.text)) == set(), key
            await screen.press("escape")
        before = screen.commands()
        await screen.press("f5", "ctrl+n", "f11")
        assert screen.commands() == before and not screen.dialogs


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("heal Ana 3", "This game has no life."),
        ("blesser Ana 3", "This game has no life."),
        ("next", "This game has no fights."),
        ("odds Watchman", "This game has no fights."),
        ("rule on morale", "This game has no fights."),
        ("set Ana life=3", 'There is no "life" here.'),
        ("effect Ana dazed rounds=2", "rounds"),
        ("wound Ana", "This game has no life."),
    ],
)
def test_what_needs_them_is_refused(tmp_path, line, refusal):
    table = heist(tmp_path, "@plugin.command('wound WHO', 'Wound.')\ndef wound(game, who): game.hurt(who, 1)")
    assert refusal in str(table.execute(line, Seat()).error)


def test_the_file_has_no_life_and_opens_whole(tmp_path, capsys):
    registry, path = registry_in(tmp_path), tmp_path / "museum.toml"
    path.write_text('system = "night-shift"\nheroes = ["Cy"]\nbestiary = [{ name = "Cat" }]\n', "utf-8")
    with open_table(path, registry) as opened:
        assert not opened.warnings
        play(opened.table, f"{HEIST}\n{PREPARED}\nadd Cat\nencounter Patrol")
        played = opened.table.campaign
    assert "life" not in path.read_text("utf-8")
    with open_table(path, registry) as opened:
        assert not opened.warnings and opened.table.campaign == played
    assert main(["forecast", str(path), "--plugins", str(tmp_path)]) != 0
    assert "This game has no fights." in capsys.readouterr().err


def test_a_newcomer_needs_only_a_name(tmp_path):
    table = heist(tmp_path)
    assert [field.key for field in newcomers.hero_fields(table)] == ["nerve", "wits", "money"]
    assert newcomers.make_hero(table, "Cy", {}).name == "Cy"


def game_with(tmp_path, lack):
    (tmp_path / "half.py").write_text(
        f"from paravent import *\nplugin = System('half', 'Half', {lack}=False)"
    )
    return Table(tmp_path / "half.py")


async def test_a_game_may_have_turns_and_no_life(tmp_path):
    table = game_with(tmp_path, "has_life")
    table.run("hero Ana\nadd Judge\nfight\neffect Ana dazed rounds=2\nnext")
    assert table.state["turn"] == "Judge" and "life" not in json.dumps(table.state)
    assert table.refuses("attack Ana") == "This game has no life."
    async with seated(table._table) as screen:
        await screen.press_slowly("down", "n")
        assert "Round 2" in screen.pane("order") and "Strike" not in screen.text
    session = Session(table._table, player_seat(table._table.campaign, "Ana"), "en")
    assert table_snapshot(session).actions == []


def test_a_game_may_have_life_and_no_fights(tmp_path):
    table = game_with(tmp_path, "has_fights")
    table.run("hero Ana life=9\ndamage Ana 4")
    assert state_json(table._table.look(Seat()))["creatures"]["Ana"]["life"] == 5
    assert "round" not in table.state
    assert table.refuses("fight") == "This game has no fights."
