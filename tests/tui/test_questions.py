from paravent.core.model.seat import Seat, player_seat
from tests.tui.driver import ALF_AND_ORKS, make_table, seated

BASTON = """hero Ysane combat=1 dexterity=2 life=8 armour=1
add Brute difficulty=9 damage=2 life=12
fight dice=6,6,1,1"""


async def test_a_question_takes_one_key():
    async with seated(make_table(BASTON, "baston")) as screen:
        await screen.run("attack Brute dice=2,3")
        assert "Use armour" in screen.pane("bar")
        assert "miss" in screen.pane("log")
        await screen.press("n")
        assert screen.sheet("Ysane").life == 6


async def test_in_french_yes_is_o():
    async with seated(make_table(BASTON, "baston"), language="fr") as screen:
        await screen.run("attack Brute dice=2,3")
        await screen.press("o")
        assert (screen.sheet("Ysane").life, screen.sheet("Ysane").stats["armour"]) == (8, 0)


async def test_escape_cancels_the_whole_command():
    async with seated(make_table(BASTON, "baston")) as screen:
        before = screen.table.campaign
        await screen.run("attack Brute dice=2,3")
        await screen.press("escape")
        assert screen.table.campaign == before
        assert "miss" not in screen.text


async def test_real_dice_are_asked_for_heroes_one_at_a_time():
    async with seated(make_table(ALF_AND_ORKS + "set Ork 1 pa=0\nfight")) as screen:
        await screen.press("f8", "down", "a")
        assert "Alf attacks: d20?" in screen.text
        await screen.press("'25", "enter")
        assert "no face 25" in screen.text
        await screen.press("(", "enter")  # A 5 on AZERTY, without shift.
        assert "d6?" in screen.text
        await screen.press("enter")
        dice = next(screen.table.store.backwards())[1].dice
        assert [(die.sides, die.real) for die in dice] == [(20, True), (20, False), (6, False)]
        assert dice[0].face == 5


async def test_a_new_heros_dice_are_real_but_roll_always_rolls():
    async with seated(make_table("table real-dice=heroes", "dh2")) as screen:
        await screen.run("create Pip", "2", "6", "3", "table real-dice=all", "roll 2d6")
        assert screen.sheet("Pip").life == 60
        assert screen.commands()[-1] == "roll 2d6"


async def test_a_players_question_does_not_swallow_the_gms_keys():
    table = make_table(BASTON + "\ntable player-dice=yes", "baston")
    async with seated(table) as screen:
        table.execute("attack Brute dice=2,3", player_seat(table.campaign, "Ysane", interactive=True))
        await screen.run("note nothing")
        assert "Waiting for Ysane: Ysane is about to lose" in screen.text
        await screen.press("tab", "n")
        assert screen.sheet("Ysane").life == 6


async def test_a_player_is_asked_about_their_own_hero():
    table = make_table(BASTON + "\nnext", "baston")
    async with seated(table, player_seat(table.campaign, "Ysane", interactive=True), remote=True) as screen:
        table.execute("attack Ysane dice=2,3", Seat(interactive=True))
        await screen.press("y")
        assert screen.sheet("Ysane").stats["armour"] == 0


async def test_the_n_of_next_turn_does_not_refuse_an_armour_unread(monkeypatch):
    table = make_table(BASTON.replace("difficulty=9", "difficulty=99"), "baston")
    async with seated(table) as screen:
        monkeypatch.setattr("paravent.tui.table.screen._TIME_TO_READ", 60)
        await screen.press("down", "a", "n")
        assert "Use armour" in screen.pane("bar")
        monkeypatch.setattr("paravent.tui.table.screen._TIME_TO_READ", 0)
        await screen.press("n")
        assert screen.sheet("Ysane").life < 8


async def test_a_player_is_told_what_to_do_on_their_turn():
    table = make_table(ALF_AND_ORKS + "fight")
    async with seated(table, player_seat(table.campaign, "Éloïse"), remote=True) as screen:
        assert "Your turn" not in screen.pane("bar")
        table.execute("next", Seat())
        await screen.until("Your turn, Éloïse! ↓ a attacks, ^N passes.")
        await screen.press("down", "a")
        assert "Éloïse has acted. n passes the turn." in screen.text
