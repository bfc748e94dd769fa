"""Adventures from the app's keys."""

from paravent.folders import campaigns_folder
from paravent.storage import read_campaign
from tests.adventures.tools import CLEAR_THE_RACE, HEROES, MILL, edited, monsters
from tests.markdown.tools import TOWER
from tests.storage.tools import REGISTRY, play, session
from tests.tui.driver import running


async def test_an_adventure_is_started_played_exported_and_stocked_again(tmp_path):
    (mill := tmp_path / "mill.toml").write_text(MILL, "utf-8")
    async with running() as screen:
        await screen.press("'from an adv", "enter", f"'{mill}", "enter", "escape")
        play(screen.table, f"{HEROES}\n{CLEAR_THE_RACE}")
        await screen.run("export")
        await screen.press(*["tab"] * 4, "space", "enter")
        exported = read_campaign(campaigns_folder() / "the-mill-adventure.toml", REGISTRY)
        assert (len(exported.creatures), screen.table.campaign.house_rules) == (4, ("lucky",))
        await screen.run("adventure")
        assert "s Stock it again" in screen.text
        await screen.press("s")
        assert len(monsters(screen.table.campaign, "1 Race")) == 2


async def test_markdown_is_previewed_before_its_campaign_starts(tmp_path):
    (tower := tmp_path / "tower.md").write_text(TOWER, "utf-8")
    async with running() as screen:
        await screen.press("'from an adv", "enter", f"'{tower}", "enter", "enter")
        await screen.press("'Background", "enter", "'Left", "enter")
        assert not list(campaigns_folder().glob("*.toml"))
        await screen.press("ctrl+u", "enter")
        assert [page.name for page in screen.table.campaign.pages] == ["Tilda"]
        await screen.press("down", "enter")
        assert "Ivy holds the door shut." in screen.text and not screen.dialogs


async def test_an_update_is_previewed_and_its_texts_are_settled(tmp_path, cli):
    (mill := tmp_path / "mill.toml").write_text(MILL, "utf-8")
    cli("new", own := campaigns_folder() / "own.toml", "--from", mill)
    session(own, 'scene "2 Loft" notes=Mine.')
    mill.write_text(edited(MILL, "A rotten plank.", "[b]Theirs.", "Damp.", "Wet."), "utf-8")
    async with running() as screen:
        await screen.press("'add an adv", "enter", f"'{mill}", "enter")
        assert "Import: 2 changes" in screen.text
        await screen.press("down", "down")
        assert "Mine." in screen.text and "[b]Theirs." in screen.text
        assert screen.table.campaign.scenes["3 Cellar"].text == "Damp."
        await screen.press("enter", "enter")
        assert (screen.table.campaign.scenes["3 Cellar"].text, screen.dialogs) == ("Wet.", [])
        await screen.run("adventure")
        await screen.press("a", "down", "enter")
        assert screen.table.campaign.scenes["2 Loft"].notes == "[b]Theirs."
