from textual import events

from paravent.core.model.seat import Seat
from tests.tui.driver import ALF_AND_ORKS, NOON, make_table, play, seated

DAY = 24 * 3600


async def test_the_log_is_marked_by_date_and_shows_where_play_stopped():
    now = [NOON - 7 * DAY]
    table = make_table("note first evening", clock=lambda: now[0])
    now[0] = NOON
    async with seated(table) as screen:
        await screen.run("note second evening")
        assert screen.pane("log").splitlines()[1:] == [
            "20 September 2026",
            "first evening",
            "Play stopped here on 20 September 2026",
            "27 September 2026",
            "second evening",
        ]


async def test_it_scrolls_back_to_the_start_and_returns_on_a_command():
    async with seated(make_table("\n".join(f"note line {n}." for n in range(100)))) as screen:
        await screen.press(*["pageup"] * 30)
        assert "line 0." in screen.pane("log")
        await screen.run("note last")
        assert screen.pane("log").endswith("last")


async def test_each_line_shows_once_and_an_undone_one_is_named():
    async with seated(make_table("hero Alf life=9"), size=(140, 40)) as screen:
        await screen.run("note one", "note two", "undo", "note three")
        assert screen.pane("log").splitlines()[-4:] == ["one", "Undone: note two", "↶ two", "three"]


async def test_a_long_line_wraps_and_rewraps():
    async with seated(make_table("note " + "mot " * 45 + "fin")) as screen:
        assert sum("mot" in line for line in screen.lines) == 3
        await screen.pilot.resize_terminal(110, 24)
        await screen.settle()
        assert sum("mot" in line for line in screen.lines) == 2
        assert "fin" in screen.text


async def test_search_reaches_the_oldest_line_whatever_its_accents():
    table = make_table("note La clé est sous l'évier" + ALF_AND_ORKS)
    play(table, "note bla\n" * 450)
    async with seated(table) as screen:
        await screen.press("ctrl+f", "'EVIER cle")
        while "…" in screen.pane("box").splitlines()[1]:
            await screen.pilot.pause(0.01)
        assert "La clé est sous l'évier" in screen.pane("box")
        assert "bla" not in screen.pane("box")


async def test_a_blow_has_its_outcome_first_and_in_colour_and_names_a_rule_by_its_title():
    script = ALF_AND_ORKS + "fight\nattack Ork 1 dice=2,4\nnext\nattack Ork 2 dice=19"
    async with seated(make_table(script, rules=["coup-de-maitre"]), size=(140, 40)) as screen:
        hit, miss = screen.pane("log").splitlines()[-3:-1]
        assert hit.startswith("Alf      → Ork 1     −7  8/15     2 ≤ AT 10 · Coup de maître")
        assert miss == "Éloïse   → Ork 2     miss         19 > AT 10"
        assert "coup-de-maitre" not in screen.text
        colours = {
            text: screen.app.screen.get_style_at(*screen.place_of(text)).color.name for text in ("−7", "19 >")
        }
        variables = screen.app.current_theme.variables
        assert colours == {"−7": variables["bad"], "19 >": variables["muted"]}


async def test_each_scenes_lines_stand_under_its_name():
    table = make_table(ALF_AND_ORKS + "move Alf to cave\nnote en haut")
    async with seated(table, size=(140, 40)) as screen:
        table.execute("note en bas", Seat(scene="cave"))
        await screen.run("note encore")
        assert screen.pane("log").splitlines()[-9:] == [
            *("Scene: cave", "Alf arrives in cave.", "Scene: main", "en haut"),
            "Play stopped here on 27 September 2026",
            *("Scene: cave", "en bas", "Scene: main", "encore"),
        ]


async def test_text_is_selected_with_the_mouse_and_copied():
    async with seated(make_table("\n".join(f"note ligne [{n}] é" for n in range(50)))) as screen:
        (x, y), (end_x, end_y) = screen.place_of("[47]"), screen.place_of("[48]")
        await screen.mouse(events.MouseDown, x, y)
        await screen.mouse(events.MouseMove, end_x + 3, end_y)
        await screen.mouse(events.MouseUp, end_x + 3, end_y)
        await screen.press("ctrl+c")
        assert screen.app.clipboard == "[47] é\nligne [48]"


async def test_a_drag_that_arrives_in_one_burst_selects_too():
    async with seated(make_table("note first [1]\nnote second [2]")) as screen:
        (x, y), (end_x, end_y) = screen.place_of("[1]"), screen.place_of("[2]")
        for kind, at in ((events.MouseDown, (x, y)), (events.MouseMove, (end_x + 3, end_y))):
            screen.app.post_message(kind(None, *at, 0, 0, 1, False, False, False, *at))
        await screen.mouse(events.MouseUp, end_x + 3, end_y)
        await screen.press("ctrl+c")
        assert screen.app.clipboard == "[1]\nsecond [2]"


async def test_another_seats_command_does_not_move_a_log_that_is_scrolled_back():
    table = make_table("\n".join(f"note line {n}." for n in range(300)))
    async with seated(table) as screen:
        await screen.press(*["pageup"] * 12)
        before = screen.pane("log")
        play(table, "note more")
        await screen.settle()
        assert screen.pane("log") == before and "line 299." not in before
