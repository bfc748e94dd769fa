import pytest
from textual import events

from paravent.tui.widgets.hints import KeyHints
from tests.tui.driver import ALF_AND_ORKS, make_table, seated

FIGHT = ALF_AND_ORKS + "fight"


async def test_an_attack_and_the_next_turn_take_three_keys():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "a", "n")
        assert screen.commands()[-2:] == ['attack "Ork 1"', "next"]


async def test_the_cursor_goes_to_a_foe_and_remembers_each_ones_target():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "down", "a", "n", "n", "a", "n", "n", "a")
        attacks = [command for command in screen.commands() if command.startswith("attack")]
        assert attacks == ['attack "Ork 2"', "attack Éloïse", 'attack "Ork 2"']


async def test_hurt_heal_and_effect_can_be_typed_ahead_of_the_screen():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "d", "7", "down", "right", "enter", "h", "2", "enter")
        await screen.press("e", "'sonné", "down", "1", "enter")
        assert screen.commands()[-3:] == [
            'damage "Ork 1" 7 armour=yes',
            'heal "Ork 1" 2',
            'effect "Ork 1" sonné rounds=1',
        ]
        assert "12/15" in screen.pane("enemies")
        assert "sonné" in screen.pane("enemies")


async def test_a_form_stays_open_on_a_refusal():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "d", "enter")
        assert "Fill in: Amount" in screen.pane("box")
        await screen.press("'-5", "enter")
        assert "0 or more" in screen.pane("box")


async def test_a_fireball_on_a_side_is_one_step():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "d", "5", "up", "'enemies", "enter")
        assert [screen.sheet(name).life for name in ("Ork 1", "Ork 2")] == [10, 10]
        await screen.press("u")
        assert [screen.sheet(name).life for name in ("Ork 1", "Ork 2")] == [15, 15]


async def test_the_mouse_picks_opens_and_presses():
    async with seated(make_table(FIGHT)) as screen:
        await screen.click("▲ Ork 2")
        await screen.click("Strike")
        assert screen.commands()[-1] == 'attack "Ork 2"'
        await screen.click("● Éloïse", times=2)
        assert screen.pane("box").startswith("Éloïse")


async def test_reordering_by_hand():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "<")
        assert [line.split()[-1] for line in screen.pane("order").splitlines()[1:]] == [
            "Alf",
            "next",
            "Éloïse",
            "2",
        ]


async def test_one_key_switches_scenes():
    async with seated(make_table(FIGHT + "\nmove Éloïse to cave")) as screen:
        await screen.press("f4")
        assert "Scene: cave 2/2" in screen.lines[0]
        assert "Alf" not in screen.pane("heroes")
        await screen.press("f4")
        assert "Round 1" in screen.pane("order")


async def test_each_side_has_its_own_mark():
    async with seated(
        make_table(FIGHT + "\nadd Troll side=trolls\nhero Bert side=rivals courage=3")
    ) as screen:
        assert [line.split()[0] for line in screen.pane("enemies").splitlines()] == [
            "Enemies",
            "▲",
            "▲",
            "trolls",
            "■",
        ]
        assert "■ Troll" in screen.pane("enemies")
        assert "◆ Bert" in screen.pane("heroes")


async def test_a_crowd_scrolls_with_the_cursor_at_any_size():
    async with seated(make_table("hero Alf courage=12\nadd Ork x60\nfight")) as screen:
        await screen.press("down", *["down"] * 49)
        for size in ((140, 40), (30, 8), (5, 2), (80, 24)):
            await screen.pilot.resize_terminal(*size)
            await screen.settle()
        assert "Ork 50" in screen.pane("enemies")
        assert screen.app.screen.query_one("#enemies").show_vertical_scrollbar
        assert all(title in screen.text for title in ("Party", "Enemies", "Round 1", "Log"))


async def test_heroes_of_several_sides_each_have_their_heading_and_none_is_an_enemy():
    script = "hero Alf courage=12\nhero Bert side=Rouges courage=3\nhero Cid side=enemies courage=4"
    async with seated(make_table(script)) as screen:
        assert [line.split()[0] for line in screen.pane("heroes").splitlines()] == [
            *("Party", "●", "Rivals", "▲", "Rouges", "■")
        ]
        assert "Enemies" not in screen.text
        await screen.press("down", "right", "right", "d", "1", "enter")
        assert screen.commands()[-1] == "damage Bert 1"


async def test_a_narrow_window_has_the_order_in_one_line():
    async with seated(make_table(FIGHT + "\nnext"), size=(45, 30)) as screen:
        assert screen.lines[1].strip() == "Round 1 ▶ Éloïse › Ork 1 › Ork 2 › Alf"


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_narrow_window_cuts_no_hint(language):
    async with seated(make_table(FIGHT), size=(45, 30), language=language) as screen:
        for keys in ([], ["down"], ["d"], ["escape", "s"], ["escape", "b"], ["escape", "f8", "a"]):
            await screen.press(*keys)
            footer = screen.app.screen.query_one(KeyHints)
            assert footer.hints
            assert all(f"{hint.key_label} {hint.label}" in screen.text for hint in footer.hints)
            assert screen.dialogs or "…" not in screen.pane("bar")


async def test_a_goblins_menu_starts_with_the_commonest_and_has_nothing_for_heroes():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "m")
        offered = [line.split()[0] for line in screen.pane("box").splitlines()[2:] if line]
        assert offered[:3] == ["attack", "damage", "heal"]
        await screen.press("'level")
        assert "Nothing fits." in screen.text


async def test_a_test_takes_two_keys():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "left")
        await screen.press("x", "c")
        assert screen.commands()[-1] == "test Alf courage"
        assert not screen.dialogs


async def test_after_a_victory_the_auto_key_offers_to_end_and_the_command_plays_on():
    async with seated(make_table(FIGHT + "\ndamage enemies 99")) as screen:
        await screen.press("ctrl+t", "ctrl+t", "ctrl+t")
        assert screen.commands()[-1] == "damage enemies 99"
        assert screen.pane("box").startswith("End the fight")
        await screen.press("escape", "'auto", "enter", "down", "t", "enter")
        assert screen.commands()[-2:] == ["auto", "end"]


async def test_the_wheel_scrolls_every_pane_and_a_list():
    script = (
        "hero Alf courage=12\n" + "".join(f"give Alf objet{n}\n" for n in range(40)) + "add Ork x60\nfight"
    )
    async with seated(make_table(script), size=(140, 40)) as screen:
        for keys, selector in [([], f"#{pane}") for pane in ("enemies", "order", "sheet", "log")] + [
            (["f1"], "#page"),
            (["escape", "ctrl+p"], "CommandList"),
        ]:
            await screen.press(*keys)
            pane, before = screen.app.screen.query_one(selector), screen.text
            assert pane.show_vertical_scrollbar
            wheel = events.MouseScrollUp if selector == "#log" else events.MouseScrollDown
            await screen.mouse(wheel, pane.region.x + 5, pane.region.y + 3)
            assert screen.text != before, selector
