"""The app and its campaign file."""

import errno
import os

import pexpect
import pytest

from paravent import storage
from paravent.loading import PluginRegistry
from paravent.tui.config import note_opened
from paravent.tui.screens.start import open_campaign, open_start
from tests.benchmarks.terminal import PARAVENT, Terminal
from tests.platforms import posix_only
from tests.tui.driver import running

CAMPAIGN = """system = "oeil-noir"
[[heroes]]
name = "Alf"
courage = 12
life = 30
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.toml").write_text(CAMPAIGN)
    return tmp_path / "a.toml"


def opening(path, **options):
    def start(app):
        open_start(app)
        open_campaign(app, path)

    return running(start, **options)


@posix_only("pseudo-terminals")
def test_in_a_real_terminal_a_fight_is_left_in_mid_round_and_found_again(path):
    with Terminal([*PARAVENT, str(path)], size=(80, 24)) as terminal:
        terminal.until("Enemies")
        terminal.child.send("add Ork x2\rfight\r\x0eattack Alf dice=3,20,1\r")
        terminal.until("25/30")
        terminal.child.send("quit\r")
        terminal.child.expect(pexpect.EOF)
        assert terminal.child.wait() == 0
    with Terminal([*PARAVENT, str(path)], size=(80, 24)) as terminal:
        terminal.until("Play stopped here")
        terminal.child.send("attack Alf\r")
        assert b"Ork 1 has already acted" in terminal.until("already acted")
        terminal.child.send("\x1a")
        assert b"attack Alf dice=3,20,1" in terminal.until("dice=3,20,1")


async def test_a_sample_is_played_on_a_copy_to_its_end(home):
    async with running() as screen:
        await screen.press("enter", "f5")
        screen.table._rng.seed(1)
        while "End" not in screen.lines[-1].split()[:2]:
            await screen.press(*["ctrl+t"] * 5)
        await screen.press("f6", "enter")
        assert "31 coins" in screen.pane("loot")
    assert [copy.name for copy in (home / "campaigns").glob("*.toml")] == ["oeil-noir.toml"]


async def test_a_missing_house_rule_is_named_and_the_gm_plays_on(path):
    path.write_text('house_rules = ["lame-de-fond"]\n' + CAMPAIGN)
    async with opening(path) as screen:
        assert "Play on without lame-de-fond" in screen.text
        await screen.press("enter")
        await screen.run("damage Alf 1")
        assert screen.sheet("Alf").life == 29
    assert "lame-de-fond" in path.read_text()


async def test_a_broken_file_offers_its_last_good_backup(path):
    async with opening(path) as screen:
        await screen.run("damage Alf 1")
    path.write_text("not = toml = at all")
    async with opening(path) as screen:
        assert "Restore the last good backup" in screen.text
        await screen.press("down", "enter")
        assert "Alf" in screen.pane("heroes")


async def test_a_backup_is_restored_from_the_table(path):
    async with opening(path) as screen:
        await screen.run("damage Alf 7", "backups")
        await screen.press("up", "enter", "down", "enter")
        assert screen.sheet("Alf").life == 30


async def test_notes_keep_their_lines_and_no_control_character_is_drawn(path):
    path.write_text('title = "a\\u001b[2Jb"\n' + CAMPAIGN + 'notes = "one\\ntwo"')
    async with opening(path, size=(140, 40)) as screen:
        assert screen.pane("sheet").endswith("one\ntwo")
        await screen.press("down", "s", "up", "up")
        assert screen.sheet("Alf").notes == "one\ntwo"
        assert all(line.isprintable() for line in screen.lines)


async def test_a_second_app_on_the_same_file_is_refused(path):
    with storage.open_table(path, PluginRegistry()):
        async with opening(path) as screen:
            assert screen.session is None
            assert "another" in screen.pane("box")


async def test_a_failed_save_shows_at_once_and_quitting_asks_first(path, monkeypatch):
    def full(*args, **kwargs):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with opening(path) as screen:
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", full)
            await screen.run("damage Alf 1")
            assert "NOT SAVED" in screen.lines[0]
            await screen.press("f10")
            assert "The last save failed" in screen.text
            await screen.press("enter")
        await screen.run("damage Alf 1")
        assert "NOT SAVED" not in screen.lines[0]
    assert "life = 28" in path.read_text()


async def test_import_export_and_screenshot(path):
    path.with_name("b.csv").write_text("nom;vie;courage\nLoup;14;9\n")
    async with opening(path) as screen:
        await screen.run("import")
        await screen.press("right", "enter", "enter")
        await screen.run("add Loup", "export")
        await screen.press("enter")
        assert "Loup arrives" in path.with_suffix(".md").read_text()
        await screen.run("export")
        await screen.press("enter")
        assert "✗" in screen.pane("box"), "it never writes over a file unasked"
        await screen.press("escape")
        await screen.run("screenshot")
        await screen.pilot.pause()
    (picture,) = path.parent.glob("*.svg")
    assert "Loup" in picture.read_text("utf-8")


async def test_the_bestiary_is_searched_added_from_and_added_to(path):
    async with opening(path) as screen:
        await screen.press(
            "f3", "'write", "enter", "'Loup", "down", "down", "'2d6", "enter", "ctrl+u", "'lou"
        )
        await screen.press("f2", "down", "'9", "enter", "enter", "3", "enter")
        assert [entry.stats for entry in screen.table.campaign.bestiary] == [{"life": "2d6", "courage": 9}]
        assert "Loup 3" in screen.pane("enemies")
        assert not screen.dialogs


async def test_house_rules_are_switched_and_their_options_set(path):
    async with opening(path) as screen:
        await screen.run("rules")
        await screen.press("'poison", "enter")
        assert "[x] Poison" in screen.text
        await screen.press("f2", "space", "enter")
        assert screen.table.campaign.options == {"poison-halving": {"life": True}}
        await screen.press("enter")
        assert screen.table.campaign.house_rules == ()


async def test_the_start_screen_knows_what_other_windows_opened_and_the_players_view_lasts(path):
    other = path.with_name("b.toml")
    other.write_text('title = "Autre"\n' + CAMPAIGN)
    async with opening(path) as first:
        note_opened(other)
        await first.press("f9", "f7")
    async with running() as screen:
        assert "Autre" in screen.text
        await screen.press("down", "enter")
        assert "Players' view" in screen.lines[0]
