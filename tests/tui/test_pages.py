"""Pages, and notes that play, in the app at 80×24."""

from paravent.core.model.seat import Seat
from tests.tui.driver import make_table, play, seated

MILL = """hero Ana life=30
hero Bo life=30
page Maud text="The aunt of [[Miller]]. %% She lies. %%"
page Miller text="He [red]sold[/red] the wheel for 2d6 gp."
scene main notes="Three **bandits**. A DC 13 Dexterity check, or 2d6 fire damage. Ask [[Maud]]." """


async def test_the_notes_are_played_with_keys_and_clicks():
    async with seated(make_table(MILL, "5e")) as screen:
        assert "[2]DC 13 Dexterity check" in screen.pane("place")
        await screen.press_slowly("down", "2", "b")
        assert screen.commands()[-1] == "test Bo dex dc=13"
        await screen.press("'2d6", "enter")
        assert screen.commands()[-1] == "2d6"
        await screen.click("fire")
        await screen.press("*")
        assert screen.commands()[-1] == "damage Ana,Bo 2d6 type=fire"
        await screen.run("1")
        assert screen.sheet("Bandit 3")
        await screen.run("1")
        assert "already has Bandit ×3" in screen.text
        await screen.press("escape")
        await screen.click("Maud")
        await screen.press("1")
        assert "He [red]sold[/red] the wheel" in screen.text and "Linked from: [2]Maud" in screen.text
        await screen.press("left", "P")
        assert "The aunt of Miller." in screen.pane("box") and "lies" not in screen.pane("box")


async def test_a_page_is_written_revealed_renamed_and_found():
    async with seated(make_table(MILL, "5e")) as screen:
        await screen.press_slowly("down", "K", "'new", "enter", "'Letter", "enter", "'Come alone", "ctrl+s")
        await screen.press_slowly("'lett", "ctrl+o", "ctrl+r", "'Letter 2", "enter", "escape")
        assert screen.table.campaign.parties["main"].handouts == ("Letter 2",)
        await screen.press_slowly("ctrl+f", "'the", "down", "enter")
        assert screen.dialogs[-1].heading == "Miller"


async def test_a_page_arrives_on_a_shared_screen_and_makes_way_for_a_fight():
    table = make_table(MILL, "5e")
    async with seated(table, Seat("spectator"), remote=True) as screen:
        play(table, "page Maud reveal")
        await screen.until("The aunt of Miller.")
        assert "lies" not in screen.text and "Linked" not in screen.text
        play(table, "add Wolf\nfight")
        await screen.until("Round 1")
        await screen.press_slowly("K", "enter")
        assert [dialog.heading for dialog in screen.dialogs] == ["Pages", "Maud"]
