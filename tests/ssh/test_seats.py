import asyncio
import re
import sys

import pytest

from paravent.seats.session import Session
from paravent.seats.sharing import limits
from paravent.tui.remote.driver import RESTORE_TERMINAL
from tests.ssh.clients import BASTON, F7, F9, F10, F12, eventually, hosted
from tests.tui.driver import ALF_AND_ORKS, play


async def test_every_seat_sees_a_command_and_whose_it_was():
    async with hosted() as venue:
        seats = gm, alf, _ = [await venue.sit(who) for who in ("GM", "Alf", "Spectator")]
        alf.send("note we run\r")
        gm.send("damage Alf 7\r")
        for seat in seats:
            await seat.sees("Alf> ")
            await seat.sees("‹GM›")
            await seat.sees("23/30")


async def test_rights_are_the_seats():
    async with hosted() as venue:
        before = venue.table.campaign
        alf, screen = await venue.sit("Alf"), await venue.sit("Spectator")
        alf.send("\x1aundo\r")
        screen.send("\troll d6\r")
        await alf.sees("undo is for the GM")
        await screen.sees("This seat only watches")
        assert venue.table.campaign is before


async def test_a_remote_gm_reaches_nothing_beyond_the_table(home):
    async with hosted() as venue:
        gm = await venue.sit("GM")
        files = sorted(home.rglob("*"))
        for action in ("campaigns", "import", "export", "backups", "reload", "screenshot"):
            gm.send(f"\x15{action}\r")
            await gm.sees(f'"{action}"')
        gm.send(f"\x15{F9}\x12note done\r")
        await gm.sees("GM> ")
        assert sorted(home.rglob("*")) == files


async def test_two_seats_that_act_at_once_lose_nothing():
    async with hosted() as venue:
        seats = {"Alf": await venue.sit("Alf"), "Éloïse": await venue.sit("Éloïse")}
        for name, seat in seats.items():
            seat.send("".join(f"note {name} {n}\r" for n in range(8)))
        await eventually(lambda: len(venue.log()) == 3 + 16)
        for name in seats:
            assert [line for who, line in venue.log() if who == name] == [
                f"note {name} {n}" for n in range(8)
            ]


async def test_a_seat_has_its_own_size():
    async with hosted() as venue:
        gm, alf = await venue.sit("GM"), await venue.sit("Alf")
        alf.resize(140, 40)
        await eventually(
            lambda: "^G Help" in alf.text.splitlines()[39] and "Alf" in alf.text.splitlines()[0][120:]
        )
        assert "^G Help" in gm.text.splitlines()[23]


@pytest.mark.parametrize(
    ("asked", "given"),
    [((1, 1), limits.SMALLEST_WINDOW), ((2**32 - 1, 60_000), limits.LARGEST_WINDOW), ((0, 0), (80, 24))],
)
async def test_a_window_keeps_within_the_limits(asked, given):
    async with hosted() as venue:
        alf = await venue.sit("Alf", size=(90, 30))
        alf.channel.change_terminal_size(*asked)
        alf.send("\x1b[48;9999;9999;1;1tnote still here\r")  # A size, reported in band.
        await eventually(lambda: len(venue.log()) == 4)
        assert tuple(venue.host.presence.windows[0]._app.size) == given


async def test_a_seat_has_its_own_language():
    async with hosted(language="fr") as venue:
        french, english = await venue.sit("Alf"), await venue.sit("Éloïse", env={"LANG": "en_GB.UTF-8"})
        assert "Journal" in french.text
        assert "Enemies" in english.text
        french.send(F12)
        await french.sees("Enemies")


async def test_a_seat_has_its_own_colours(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with hosted() as venue:
        guest = venue.invite("Spectator")

        async def depths(term, **env):
            codes = b";".join(
                re.findall(rb"\x1b\[([\d;]*)m", (await venue.sit(guest, term=term, env=env)).raw)
            )
            found = re.findall(rb"(?<!\d)(?:[34]8;(2);\d+;\d+;\d+|[34]8;(5);\d+|([349])\d(?!\d))", codes)
            return {"true" if true else "256" if eight else "16" for true, eight, _ in found}

        assert await depths("xterm-256color") == {"256"}
        assert await depths("xterm-256color", COLORTERM="truecolor") == {"true"}
        assert await depths("linux") == {"16"}
        assert await depths("xterm-256color", NO_COLOR="1") == set()


async def test_a_seat_has_its_own_scene():
    async with hosted(ALF_AND_ORKS + "move Éloïse to cellar") as venue:
        first, second = await venue.sit("GM"), await venue.sit("GM")
        first.send("scene cellar\r")
        await first.sees("Scene: cellar 2/2")
        second.send("add Rat life=3\r")
        await second.sees("3/3")
        assert (venue.sheet("Rat").scene, venue.table.campaign.scene) == ("main", "main")


@pytest.mark.parametrize("leaving", ["drop", "quit", "stay"])
async def test_a_seat_that_reconnects_is_where_it_was(leaving):
    async with hosted(ALF_AND_ORKS + "move Éloïse to cellar") as venue:
        guest = venue.invite("GM")
        before = await venue.sit(guest)
        before.send(f"scene cellar\r{F9}{F12}note half a thou")
        await before.sees("half a thou")
        if leaving != "stay":
            before.drop() if leaving == "drop" else before.send(F10)
            await eventually(lambda: not venue.host.presence.windows)
        after = await venue.sit(guest, wait="note half a thou")
        assert "Scène : cellar" in after.text
        assert venue.host.presence.windows[-1]._app.theme == "light"


async def test_a_screen_turned_to_the_players_comes_back_turned():
    async with hosted(ALF_AND_ORKS + "add Dragon hidden life=90") as venue:
        guest = venue.invite("GM")
        before = await venue.sit(guest)
        before.send(F7)
        await before.sees("Players' view (F7)")
        before.drop()
        assert b"Dragon" not in (await venue.sit(guest, wait="Players' view (F7)")).raw


async def test_a_second_login_plays_beside_the_first_and_too_many_close_the_oldest(monkeypatch):
    monkeypatch.setattr(limits, "WINDOWS_PER_SEAT", 2)
    async with hosted() as venue:
        guest = venue.invite("Alf")
        first, second = await venue.sit(guest), await venue.sit(guest)
        second.send("note twice\r")
        await first.sees("twice")
        await venue.sit(guest)
        assert await first.closed() == 1
        assert b"too many places" in first.raw
        assert not second.is_closed


async def test_quitting_gives_the_terminal_and_the_process_their_own_back():
    streams = sys.stdout, sys.stderr
    async with hosted() as venue:
        listeners = list(venue.table.listeners)
        first, second = await venue.sit("Alf"), await venue.sit("GM")
        first.send(F10)
        assert await first.closed() == 0
        second.channel.write_eof()
        assert await second.closed() == 0
        assert first.raw.endswith(RESTORE_TERMINAL.encode())
        assert venue.table.listeners == listeners
    assert (sys.stdout, sys.stderr) == streams
    assert asyncio.get_running_loop().get_task_factory() is None


async def test_keys_survive_any_packet_and_a_lone_escape_arrives():
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        alf.send(b"\x1b[99999999999u")
        await asyncio.sleep(0.05)
        alf.send("typo")
        await alf.sees("› typo")
        alf.send("\x1b")
        await alf.sees("Type a command")
        for byte in "note é\r".encode():
            alf.send(bytes([byte]))
        await eventually(lambda: venue.log()[-1] == ("Alf", "note é"))


async def test_a_paste_stops_at_its_first_refusal():
    async with hosted() as venue:
        gm = await venue.sit("GM")
        gm.send("\x1b[200~note one\r\n\r\nnote two\ndamage Nobody 3\nnote never\n\x1b[201~!")
        await gm.sees("› damage Nobody 3!")
        assert [line for _, line in venue.log()[3:]] == ["note one", "note two"]


async def test_a_seat_follows_its_hero_through_a_renaming():
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        play(venue.table, "rename Alf to Ulf")
        alf.send("test Ulf courage\r")
        await eventually(lambda: venue.log()[-1] == ("Ulf", "test Ulf courage"))


async def test_a_seat_does_not_pass_to_the_hero_who_gets_its_id():
    async with hosted(ALF_AND_ORKS + "hero Bert life=9") as venue:
        guest = venue.invite("Bert")
        play(venue.table, "undo\nhero Carl life=9\nnote secret the butler")
        bert = await venue.sit(guest)
        bert.send("note hello\r")
        await bert.sees("Your hero is no longer at the table")
        assert b"butler" not in bert.raw
        play(venue.table, "hero Bert life=9")
        assert (await venue.run(guest, "note back")).exit_status == 0


async def test_a_seat_that_fails_is_told_and_the_others_play_on(monkeypatch, no_failure_is_logged):
    async with hosted() as venue:
        gm = await venue.sit("GM")
        with monkeypatch.context() as patch:
            patch.setattr(Session, "_follow_question", lambda self: 1 / 0)
            alf = await venue.sit("Alf", wait="Paravent failed on this seat")
        assert await alf.closed() == 1
        gm.send("note unharmed\r")
        await gm.sees("GM> ")
    assert {record.exc_info[0] for record in no_failure_is_logged} == {ZeroDivisionError}
    no_failure_is_logged.clear()


# Questions


async def test_a_question_goes_to_the_player_concerned():
    async with hosted(BASTON + "\nnext", "baston") as venue:
        gm, ysane = await venue.sit("GM"), await venue.sit("Ysane")
        gm.send("attack Ysane dice=2,3\r")
        await ysane.sees("Use armour")
        ysane.send("n")
        await gm.sees("6/8")


async def test_after_a_drop_in_mid_question_the_gm_answers():
    async with hosted(BASTON, "baston") as venue:
        gm, ysane = await venue.sit("GM"), await venue.sit("Ysane")
        ysane.send("attack Brute dice=2,3\r")
        await ysane.sees("Use armour")
        ysane.drop()
        await eventually(lambda: len(venue.host.presence.windows) == 1)
        gm.send("\tn")
        await gm.sees("6/8")
        assert venue.log()[-1] == ("Ysane", "attack Brute dice=2,3")


async def test_after_a_drop_in_mid_question_the_player_finds_it_again():
    async with hosted(BASTON, "baston") as venue:
        guest = venue.invite("Ysane")
        before = await venue.sit(guest)
        before.send("attack Brute dice=2,3\r")
        await before.sees("Use armour")
        before.drop()
        after = await venue.sit(guest, wait="Use armour")
        after.send("n")
        await after.sees("6/8")


async def test_a_question_that_nobody_is_there_to_answer_takes_its_default(monkeypatch):
    monkeypatch.setattr(limits, "UNATTENDED_SECONDS", 0.05)
    async with hosted(BASTON, "baston") as venue:
        ysane = await venue.sit("Ysane")
        ysane.send("attack Brute dice=2,3\r")
        await ysane.sees("Use armour")
        await asyncio.sleep(0.1)
        assert venue.table.waiting
        ysane.drop()
        await eventually(lambda: not venue.table.waiting)
        assert venue.sheet("Ysane").stats["armour"] == 0


# Secrets


@pytest.mark.parametrize("who", ["Alf", "Spectator"])
async def test_no_byte_sent_to_a_player_holds_a_secret(who):
    secrets = [b"Zmeu", b"7331", b"Xanthe", b"4217", b"butler", b"Wyvern", b"lair"]
    async with hosted(ALF_AND_ORKS + "add Zmeu hidden life=7331 courage=2") as venue:
        guest = venue.invite(who)
        gm, player = await venue.sit("GM", size=(140, 60)), await venue.sit(guest, size=(140, 40))
        script = """add Xanthe hidden life=4217 courage=3
        set Xanthe alias=Stranger
        reveal Xanthe
        note secret the butler
        scene lair
        add Wyvern life=20
        scene main
        fight
        damage Zmeu 1
        undo
        show Xanthe"""
        gm.send("\x1b[200~" + script + "\n\x1b[201~")
        await gm.sees("↶")
        await eventually(lambda: all(secret in gm.raw for secret in secrets))
        player.send("\t" * (who == "Spectator"))
        tries = ["show\r", "show Stranger\r", "show Zm\r", "show Xan\t\r", "scene l\t\r", "help\r", "share\r"]
        for keys in [*tries, "\x06", "\x10", "\x1b[B\x1b[As", F7]:
            player.send(keys)
            await asyncio.sleep(0.04)
            player.send("\x03\x03")
        player.send(F10)
        await player.closed()
        results = [await venue.run(guest, line) for line in ("show", "show Zm", "show Stranger", "scene la")]
        sent = player.raw + "".join(result.stdout + result.stderr for result in results).encode()
        assert b"Stranger" in player.raw
        assert [secret for secret in [*secrets, guest.token.encode()] if secret in sent] == []
