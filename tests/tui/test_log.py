from tests.tui.driver import ALF_AND_ORKS, NOON, make_table, play, seated

DAY = 24 * 3600


async def test_the_log_is_marked_by_date_and_shows_where_play_stopped():
    now = [NOON - 7 * DAY]
    table = make_table("note first evening", clock=lambda: now[0])
    now[0] = NOON
    async with seated(table) as screen:
        await screen.run("note second evening")
        assert [line.strip("· ") for line in screen.pane("log").splitlines()[1:]] == [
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
    async with seated(make_table(), size=(140, 40)) as screen:
        await screen.run("note one", "note two", "undo", "note three")
        assert screen.pane("log").splitlines()[2:] == ["one", "(GM) Undone: note two", "↶ two", "three"]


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
        while "…" in screen.pane("overlay").splitlines()[1]:
            await screen.pilot.pause(0.01)
        assert "La clé est sous l'évier" in screen.pane("overlay")
        assert "bla" not in screen.pane("overlay")
