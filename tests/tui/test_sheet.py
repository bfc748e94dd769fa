from paravent.core.model.seat import player_seat
from tests.tui.driver import ALF_AND_ORKS, make_table, play, seated

EQUIPPED = ALF_AND_ORKS + "fight\neffect Alf béni at=+2\ngive Alf dague\ngive Alf cuir\ngive Alf corde"


async def test_the_sheet_is_compact_and_its_items_are_in_sight():
    async with seated(make_table(EQUIPPED)) as screen:
        await screen.run("sheet Alf")
        lines = screen.pane("box").splitlines()
        assert "Life" in lines[1] and "AT now 12" in screen.pane("box")
        assert any("Courage" in line and len(line.split()) >= 6 for line in lines), "stats are in columns"
        assert all(item in screen.text for item in ("† dague", "cuir", "corde", "béni", "Hidden"))
        assert "Experience" not in screen.text and "Silver" not in screen.text


async def test_it_is_edited_in_place():
    async with seated(make_table(EQUIPPED)) as screen:
        await screen.run("sheet Alf")
        await screen.press("'99", "enter")
        assert "max_life" in screen.pane("box")
        await screen.press("escape", "'21", "down", "down", "'14", "enter", *["up"] * 7, "'Alfred", "enter")
        sheet = screen.sheet("Alfred")
        assert (sheet.life, sheet.stats["courage"]) == (21, 14)
        await screen.press(*["up"] * 4, "enter", "up", "enter", "down", "down", "enter")
        assert screen.commands()[-2:] == ["clear Alfred béni", 'drop Alfred "corde"']


async def test_a_stat_at_zero_can_be_set_and_then_shows():
    async with seated(make_table(EQUIPPED)) as screen:
        await screen.run("sheet Alf")
        await screen.click("Set another stat")
        await screen.press("'silver", "down", "'40", "enter")
        assert screen.sheet("Alf").stats["money"] == 40
        assert "Silver" in screen.pane("box")


async def test_a_click_places_the_cursor_and_keeps_what_was_typed_elsewhere():
    async with seated(make_table(EQUIPPED)) as screen:
        await screen.run("sheet Alf")
        await screen.press("'25")
        await screen.click("+3")
        await screen.press("delete", "-", "enter")
        assert screen.commands()[-2:] == ["set Alf life=25", "set Alf damage=1d6-3"]


async def test_it_follows_the_table_without_disturbing_what_is_typed():
    table = make_table(EQUIPPED)
    async with seated(table) as screen:
        await screen.run("sheet Alf")
        await screen.press("down", "'4")
        play(table, "damage Alf 7")
        await screen.press("0", "enter")
        assert (screen.sheet("Alf").life, screen.sheet("Alf").max_life) == (23, 40)
        assert "23" in screen.pane("box")
        play(table, "remove Alf")
        await screen.settle()
        assert not screen.dialogs


async def test_notes_are_edited_in_several_lines_and_shown_as_markdown():
    async with seated(make_table(EQUIPPED), size=(140, 40)) as screen:
        await screen.run("sheet Alf")
        await screen.press("up", "'Un **traître** <b> [red]", "enter", "enter", "'- doit 3 écus", "ctrl+s")
        assert screen.sheet("Alf").notes == "Un **traître** <b> [red]\n\n- doit 3 écus"
        await screen.until("• doit 3 écus")
        assert "Un traître <b> [red]" in screen.pane("box")
        await screen.press("escape")
        assert "Un traître <b> [red]\n\n• doit 3 écus" in screen.pane("sheet")
        await screen.press("ctrl+z")
        assert screen.sheet("Alf").notes == ""


async def test_notes_are_not_lost_to_escape_or_to_a_refusal():
    async with seated(make_table(EQUIPPED)) as screen:
        await screen.run("sheet Alf")
        await screen.press("up", "'secret", "escape", "enter")
        assert "secret" in screen.pane("box")
        screen.app.screen.query_one("TextArea").insert("x" * 2000)
        await screen.press("ctrl+s")
        assert "too long" in screen.pane("box")
        await screen.press("escape", "down", "enter")
        assert (len(screen.dialogs), screen.sheet("Alf").notes) == (1, "")


async def test_a_player_gets_their_own_sheet_whoever_is_picked():
    table = make_table(EQUIPPED)
    async with seated(table, player_seat(table.campaign, "Alf"), remote=True) as screen:
        for keys in (["'sheet", "enter"], ["down", "s"]):
            assert screen.session.picker.creature.name == "Ork 1"
            await screen.press(*keys)
            assert screen.pane("box").startswith("Alf") and "dague" in screen.pane("box")
            await screen.press("escape")
