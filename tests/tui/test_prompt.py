import pytest
from textual import events

from tests.tui.driver import ALF_AND_ORKS, make_table, seated


async def test_a_blow_shows_its_sum_and_the_panes_follow():
    table = make_table(
        "hero Alf courage=12 life=30 damage=1d6+3\nhero Bert side=rivals courage=11 pr=4 life=30"
    )
    async with seated(table, size=(140, 40)) as screen:
        await screen.run("fight", "attack Bert dice=5,13,2")
        blow = "Alf      → Bert      −1  29/30    5 ≤ AT 10 · Parry 13 > PA 8, fails · 1d6+3 = 5, less PR 4"
        assert blow in screen.text
        assert "29/30 10  8  4     0" in screen.pane("heroes")
        assert [line.split() for line in screen.pane("order").splitlines()[1:]] == [
            ["▶", "●", "Alf", "✓"],
            ["■", "Bert", "next"],
        ]


async def test_an_error_shows_beside_the_prompt_and_keeps_the_line():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("damage Alff 3")
        assert screen.pane("bar").splitlines()[:2] == [
            '✗ No creature is called "Alff". Did you mean Alf?',
            "› damage Alff 3",
        ]
        await screen.press("left", "left", "backspace", "enter")
        assert screen.sheet("Alf").life == 27
        assert "✗" not in screen.pane("bar")


async def test_lines_that_arrive_in_one_packet_are_played_apart():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("damage Alf 1", "damage Alf 2")
        assert screen.commands()[-2:] == ["damage Alf 1", "damage Alf 2"]


async def test_a_pasted_script_stops_at_its_first_refusal():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        screen.app.post_message(events.Paste("damage Alf 1\r\ndamage Zed 2\r\ndamage Alf 4\r\n"))
        await screen.settle()
        assert screen.sheet("Alf").life == 29
        assert "› damage Zed 2" in screen.text


async def test_history_brings_lines_back_and_keeps_the_draft():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("damage Alf 1", "heal Alf 1")
        await screen.press("'not", "up", "up")
        assert "› damage Alf 1" in screen.text
        await screen.press("down", "down")
        assert screen.lines[-2] == " › not"


async def test_completion_is_blind_to_case_and_accents_and_shows_the_usage():
    async with seated(make_table(ALF_AND_ORKS, rules=["poison-halving"])) as screen:
        await screen.press("'poi", "tab", "'ELO", "tab", "'r", "tab")
        assert screen.lines[-3].startswith(" poison WHO… [rounds=N]")
        assert screen.lines[-2] == " › poison Éloïse rounds="


async def test_tab_goes_through_several_completions():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.press("'damage o", "tab", "tab", "' 4", "enter")
        assert screen.commands()[-1] == "damage Ork 2 4"


@pytest.mark.parametrize(
    "name", ["Orc [/]", "[bold red]x", "Chef d'escouade", "{who} 100%", 'Le "Grand"', "竜王"]
)
async def test_names_show_and_work_as_typed(name):
    quoted = '"' + name.replace('"', '""') + '"'
    async with seated(
        make_table(f"hero Alf courage=12 life=30\nadd {quoted} from=Ork\nfight"), size=(140, 40)
    ) as screen:
        await screen.press("down", "d", "3", "enter", "s")
        assert screen.sheet(name).life == 12
        assert all(name in screen.pane(pane) for pane in ("enemies", "order", "log", "box"))


async def test_one_key_each_for_next_undo_and_redo():
    async with seated(make_table(ALF_AND_ORKS + "fight")) as screen:
        await screen.press("ctrl+n")
        assert "▶ ● Éloïse" in screen.pane("order")
        await screen.press("ctrl+z")
        assert "▶ ● Alf" in screen.pane("order")
        assert "Undone: next" in screen.pane("log")
        await screen.press("ctrl+y")
        assert "▶ ● Éloïse" in screen.pane("order")


async def test_a_long_answer_opens_in_a_window_and_a_short_one_in_the_log():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("help roll")
        assert "roll DICE [secret]" in screen.pane("log")
        await screen.run("show")
        assert "Ork 2" in screen.pane("box")


async def test_the_apps_actions_can_be_typed():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("sheet elo")
        assert screen.pane("box").startswith("Éloïse")
        await screen.press("escape")
        await screen.run("theme")
        assert screen.app.theme == "light"
        await screen.run("quit")
        assert screen.app.return_code == 0


async def test_a_refused_line_takes_an_ending_but_a_new_command_replaces_it():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("damage Alf", " 1", "damage Zed 2", "damage Alf 4")
        assert screen.commands()[-2:] == ["damage Alf 1", "damage Alf 4"]


async def test_a_french_gm_reads_french_placeholders_and_can_type_what_the_screen_shows():
    async with seated(make_table(ALF_AND_ORKS), language="fr") as screen:
        await screen.run("attaque ork")
        assert "attaquer ?" in screen.pane("bar")
        await screen.press("'damage ennemis 1")
        assert "blesser QUI… QUANTITÉ" in screen.pane("bar")
        await screen.press("enter")
        assert screen.sheet("Ork 2").life == 14


async def test_an_item_that_nearly_has_a_known_name_says_so():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.run("give Alf corde", "give Alf cotte")
        log = " ".join(screen.pane("log").split())
        assert log.count("It is no weapon.") == 1
        assert "Did you mean cotte de mailles?" in log
