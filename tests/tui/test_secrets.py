from paravent.core.model.seat import Seat, player_seat
from tests.tui.driver import make_table, play, seated

TABLE = """hero Alf courage=12 life=30 notes=SECRET
add Ork life=4711 notes=SECRET
add SECRET from=Troll hidden
add "Comte SECRET" from=Gobelin alias=Inconnu
give Ork SECRET damage=4711
note secret SECRET
roll 4711 secret
encounter save SECRET
fight
damage Ork 1"""


def assert_discreet(screen):
    assert "SECRET" not in screen.text
    assert "471" not in screen.text


async def test_the_players_view_leaves_no_trace():
    async with seated(make_table(TABLE), size=(140, 40)) as screen:
        await screen.run("show SECRET")
        assert "SECRET" in screen.text
        await screen.press("escape", "f7")
        assert "The GM is playing." in screen.pane("order")
        assert "Ork        hurt" in screen.pane("enemies")
        assert "Inconnu" in screen.pane("enemies")
        for keys in (
            ["up"],
            ["'show ", "tab", "tab"],
            ["enter"],
            ["'damage Zed 1", "enter"],
            ["'why", "enter"],
            ["ctrl+z"],
        ):
            await screen.press(*keys)
            assert_discreet(screen)
            await screen.press("escape")
        for key in ("ctrl+f", "ctrl+p", "f3", "f1"):
            await screen.press(key)
            assert_discreet(screen)
            await screen.press("escape")


async def test_the_gm_still_plays_behind_the_players_view():
    async with seated(make_table(TABLE + "\nnext\ndamage Comte 1")) as screen:
        await screen.press("f7", "down", "a")
        assert screen.commands()[-1] == 'attack "Comte SECRET"'
        assert_discreet(screen)


async def test_a_players_seat_has_no_secret_and_nothing_beyond_the_table():
    table = make_table(TABLE)
    async with seated(table, player_seat(table.campaign, "Alf"), size=(140, 40), remote=True) as screen:
        allowed = {action.id for action in screen.app.allowed_actions()}
        assert not allowed & {
            "undo",
            "monsters",
            "campaigns",
            "import",
            "export",
            "backups",
            "reload",
            "screenshot",
        }
        for keys in (
            ["ctrl+p"],
            ["ctrl+f"],
            ["down", "s"],
            ["down", "s"],
            ["down", "m"],
            ["down", "A", "right", "right"],
        ):
            await screen.press(*keys)
            assert_discreet(screen)
            await screen.press("escape")


async def test_hiding_a_creature_takes_its_past_out_of_a_players_log():
    table = make_table("hero Alf courage=12\nadd Ork\ndamage Ork 1")
    async with seated(table, player_seat(table.campaign, "Alf"), remote=True) as screen:
        assert "Ork" in screen.pane("log")
        play(table, "hide Ork")
        await screen.settle()
        assert "Ork" not in screen.text


async def test_a_remote_gm_reaches_nothing_beyond_the_campaign():
    async with seated(make_table(TABLE), Seat(scene="main"), remote=True) as screen:
        allowed = {action.id for action in screen.app.allowed_actions()}
        assert "monsters" in allowed
        assert not allowed & {"campaigns", "import", "export", "backups", "reload", "screenshot"}
        await screen.run("screenshot")
        assert 'no command "screenshot"' in screen.text


async def test_undo_works_behind_the_players_view_and_a_withheld_refusal_is_told_afterwards():
    async with seated(make_table(TABLE)) as screen:
        await screen.press("f7", "ctrl+z")
        assert screen.sheet("Ork").life == 4711
        await screen.run("note secret SECRET")
        await screen.press("up")
        assert_discreet(screen)
        await screen.run("attack Ork by Ork")
        assert "Ork can't attack itself" in screen.text
        await screen.run("damage Zed 1")
        assert "Refused." in screen.text
        await screen.press("f7")
        assert 'No creature is called "Zed"' in screen.pane("bar")


async def test_players_read_what_a_monsters_blow_cost_them_after_armour():
    table = make_table("hero Alf courage=12 pr=4\nadd Ork\nfight\nattack Alf by Ork dice=5,20,3")
    async with seated(table, player_seat(table.campaign, "Alf"), remote=True) as screen:
        assert "Ork      → Alf       −3  27/30" in screen.pane("log")
        assert "1d6" not in screen.pane("log")
