"""What terminals really send, played through the parser."""

import pytest

from paravent.tui.keys.actions import ACTIONS
from paravent.tui.terminal.input_parser import InputParser
from tests.tui.driver import ALF_AND_ORKS, make_table, seated

FIGHT = ALF_AND_ORKS + "fight"
DOWN, F2 = "\x1b[B", "\x1bOQ"


async def send(screen, *chunks):
    parser = InputParser()
    for chunk in chunks:
        for event in parser.feed(chunk) + parser.flush():
            screen.app.post_message(event)
        await screen.settle()


@pytest.mark.parametrize(
    ("chunks", "command"),
    [
        ([DOWN, "d", "\x1bn"], "next"),  # Escape, then a letter at once.
        ([DOWN, "d", "\x1b[110;3u"], "next"),  # The same, as Alt+N.
        (["end\r", DOWN, "d", "\x1bf"], "fight"),  # Which is also what Option+Right sends.
        (["note un deux", "\x1bb", "x\r"], "note un xdeux"),
        (["note a\x1b[13;2u"], "note a"),  # Shift+Enter.
        (["note ab\x1b[127;2u\r"], "note a"),  # Shift+Backspace.
        (["note \x1b[57441;2uA\r"], "note A"),  # Shift alone.
        (["note fe\u0302te\r"], "note fête"),  # A dead key.
        (["note\xa0oui\u202f!\r"], "note oui !"),  # No-break spaces.
        ([DOWN, "\xa0"], "next"),
    ],
)
async def test_keys_do_what_was_meant(chunks, command):
    async with seated(make_table(FIGHT)) as screen:
        await send(screen, *chunks)
        assert screen.commands()[-1] == command


async def test_a_bare_shift_leaves_a_refusal_on_the_screen():
    async with seated(make_table(FIGHT)) as screen:
        await send(screen, "damage Zed 1\r", "\x1b[57441;2u")
        assert "No creature" in screen.text


async def test_one_burst_goes_through_a_menu_a_form_and_the_palette():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await send(screen, f"fight\rnext\r{F2}{DOWN}\rCid{DOWN}12{DOWN * 2}9\r\x10undo\r\x10heal\r3\rundo\r")
        assert [line.split()[0] for line in screen.commands()[-6:]] == [
            *("fight", "next", "hero", "undo", "heal", "undo")
        ]


def test_no_action_depends_on_a_function_key_alone():
    for action in ACTIONS.values():
        others = [key for key in action.keys if not (key.startswith("f") and key[1:].isdigit())]
        assert others or not action.keys, action.id
        if action.anywhere:
            assert any(key.startswith("ctrl+") for key in others), f"{action.id} must work in a text field"


async def test_a_menus_other_keys_need_no_function_key():
    async with seated(make_table("bestiary Loup life=9")) as screen:
        await screen.press("'monsters", "enter", "'loup", "ctrl+e", "'12", "enter")
        assert screen.table.campaign.bestiary[0].stats == {"life": 9, "max_life": 12}
        await screen.press("delete")
        assert screen.table.campaign.bestiary == ()


async def test_every_action_runs_from_the_palette():
    async with seated(make_table(FIGHT)) as screen:
        for name in (
            action.id
            for action in screen.app.allowed_actions()
            if action.id not in ("campaigns", "palette", "quit")
        ):
            before = (screen.text, screen.app.theme)
            await screen.press("ctrl+p", f"'{screen.app.typed_name(ACTIONS[name])}", "enter")
            assert (screen.text, screen.app.theme) != before, name
            await screen.press("escape", "escape")
            if screen.session.in_players_view:
                await screen.press("f7")
