import re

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
        assert "Fill in: Amount" in screen.pane("overlay")
        await screen.press("'-5", "enter")
        assert "0 or more" in screen.pane("overlay")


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
        assert screen.pane("overlay").startswith("Éloïse")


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
        assert "Alf" not in screen.pane("party")
        await screen.press("f4")
        assert "Round 1" in screen.pane("order")


async def test_each_side_has_its_own_mark():
    async with seated(
        make_table(FIGHT + "\nadd Troll side=trolls\nhero Bert side=rivals courage=3")
    ) as screen:
        assert [line[2] for line in screen.pane("enemies").splitlines()[1:]] == ["▲", "▲", "■", "◆"]


async def test_a_crowd_scrolls_with_the_cursor_at_any_size():
    async with seated(make_table("hero Alf courage=12\nadd Ork x60\nfight")) as screen:
        await screen.press("down", *["down"] * 49)
        for size in ((140, 40), (30, 8), (5, 2), (80, 24)):
            await screen.pilot.resize_terminal(*size)
            await screen.settle()
        assert "Ork 50" in screen.pane("enemies")
        assert re.search(r"Enemies .* ↑\d+", screen.text)
        assert all(title in screen.text for title in ("Party", "Enemies", "Round 1", "Log"))


async def test_the_sheet_is_edited_in_place():
    async with seated(make_table(FIGHT + "\neffect Alf béni at=+2\ngive Alf dague")) as screen:
        await screen.run("sheet Alf")
        assert "in force: 12" in screen.pane("overlay")
        await screen.press("'99", "enter")
        assert "max_life" in screen.pane("overlay")
        await screen.press(
            "escape", "'21", "down", "down", "'14", "enter", "up", "up", "up", "'Un traître", "enter"
        )
        await screen.press("up", "up", "up", "up", "'Alfred", "enter")
        sheet = screen.sheet("Alfred")
        assert (sheet.life, sheet.stats["courage"], sheet.notes) == (21, 14, "Un traître")
        await screen.press("up", "up", "up", "enter", "up", "enter", "down", "down", "enter")
        assert screen.commands()[-2:] == ["clear Alfred béni", 'drop Alfred "dague"']
