"""The preview of an import."""

from textual import events

from tests.markdown.tools import TOWER
from tests.rules.fifth.test_import import PDF
from tests.tui.driver import make_table, seated

ROWS = "Name\tToughness\tAC\nOrc\t9\t13\nImp\tlots\t12\nRat\t1\t10\n"


async def paste(screen, text):
    screen.app.post_message(events.Paste(text))
    await screen.settle()


async def test_a_column_changes_its_meaning_and_rows_are_left_out_before_anything_changes():
    table = make_table(system="generic")
    async with seated(table) as screen:
        await paste(screen, ROWS)
        assert "Import 3 monsters" in screen.text
        await screen.press("'tough", "enter", "'life", "enter", "ctrl+u")
        assert "✗ Imp" in screen.text
        await screen.press("'rat", "enter", "ctrl+u", "'import")
        assert "Import 1 monster" in screen.text
        assert table.campaign.bestiary == ()
        await screen.press("enter")
        assert [(e.name, e.stats) for e in table.campaign.bestiary] == [("Orc", {"life": 9, "defence": 13})]
        assert not screen.dialogs
        assert "Toughness → Life" in " ".join(screen.pane("log").split())


async def test_a_taken_name_is_replaced_only_when_asked():
    table = make_table("hero Orc life=3", system="generic")
    async with seated(table) as screen:
        await screen.run("paste")
        await paste(screen, "Name\tHP\nOrc\t9")
        await screen.press("ctrl+s", "down", "enter", "up", "enter")
        assert "Replace them, or leave them out" in screen.text
        await screen.press("down", "down", "enter", "up", "up", "enter")
        assert (table.campaign.creatures[1].life, len(screen.dialogs)) == (9, 0)


async def test_a_stat_block_is_shown_as_its_sheet():
    table = make_table(system="5e")
    async with seated(table, size=(140, 40)) as screen:
        await paste(screen, PDF)
        await screen.press("'newt")
        assert "1d4+2 piercing" in screen.text
        assert "Sulk. It goes under a stone." in screen.text
        await screen.press("escape")
        assert table.campaign.bestiary == ()


async def test_the_gm_changes_what_a_part_of_markdown_becomes_before_the_list_of_changes():
    table = make_table(system="5e")
    async with seated(table) as screen:
        await paste(screen, TOWER)
        assert "2 scenes" in screen.text
        await screen.press("'tilda", "enter", "'a scene", "enter", "ctrl+u", "'go on", "enter")
        assert "Import: " in screen.text
        assert table.campaign.scenes == {}
        await screen.press("enter")
        assert (set(table.campaign.scenes), screen.dialogs) == ({"Tilda", "1. Porch", "2. Study"}, [])


async def test_a_second_pasted_table_does_not_take_the_first_away():
    table = make_table(system="generic")
    async with seated(table) as screen:
        for name in ("Omen", "Weather"):
            await paste(screen, f"d2\t{name}\n1\tRain\n2\tFog")
            await screen.press("enter", "enter")
        await paste(screen, "# A script\nhero Ana life=3")
        assert ([one["name"] for one in table.campaign.tables], screen.dialogs) == (["Omen", "Weather"], [])
