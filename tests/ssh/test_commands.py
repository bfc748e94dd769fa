import asyncio

from paravent.core import limits
from tests.ssh.clients import BASTON, hosted


async def test_a_command_prints_its_log_and_exits_0_or_1():
    async with hosted() as venue:
        gm, alf = venue.invite("GM"), venue.invite("Alf")
        done = await venue.run(gm, "damage Alf 7")
        assert (done.exit_status, done.stderr, venue.sheet("Alf").life) == (0, "", 23)
        assert "Alf" in done.stdout
        refused = await venue.run(alf, "heal Alf 7")
        assert (refused.exit_status, refused.stdout, venue.sheet("Alf").life) == (1, "", 23)
        assert "heal is for the GM" in refused.stderr


async def test_a_command_speaks_the_clients_language_and_suits_its_terminal():
    async with hosted() as venue:
        done = await venue.run(venue.invite("Alf"), "undo", env={"LC_ALL": "fr_FR.UTF-8"}, term_type="xterm")
        assert "MJ" in done.stdout
        assert done.stdout.endswith("\r\n")


async def test_a_session_with_no_terminal_and_no_command_is_told_what_would_work():
    async with hosted() as venue:
        done = await venue.run(venue.invite("GM"), None)
        assert (done.exit_status, "ssh -t" in done.stderr) == (1, True)


async def test_a_line_that_is_too_long_is_refused():
    async with hosted() as venue:
        done = await venue.run(venue.invite("GM"), "note " + "a" * limits.LINE_LENGTH)
        assert (done.exit_status, str(limits.LINE_LENGTH) in done.stderr) == (1, True)


async def test_the_scene_holds_from_one_command_to_the_next():
    async with hosted() as venue:
        gm = venue.invite("GM")
        await venue.run(gm, "scene cellar")
        await venue.run(gm, "add Rat life=3")
        assert venue.sheet("Rat").scene == "cellar"


async def test_a_command_takes_the_default_answer():
    async with hosted(BASTON, "baston") as venue:
        assert (await venue.run(venue.invite("Ysane"), "attack Brute dice=2,3")).exit_status == 0
        assert (venue.table.waiting, venue.sheet("Ysane").stats["armour"]) == ({}, 0)


async def test_a_gm_without_a_window_can_settle_a_players_question():
    async with hosted(BASTON, "baston") as venue:
        gm, ysane = venue.invite("GM"), await venue.sit("Ysane")
        ysane.send("attack Brute dice=2,3\r")
        await ysane.sees("Use armour")
        assert "Use armour" in (await venue.run(gm, "next")).stderr
        assert (await venue.run(venue.invite("Spectator"), "answer no")).exit_status == 1
        assert (await venue.run(gm, "answer no")).exit_status == 0
        assert venue.sheet("Ysane").life == 6
        assert (await venue.run(gm, "cancel")).exit_status == 1


async def test_many_logins_at_once_are_all_served():
    async with hosted() as venue:
        guests = [venue.invite("GM") for _ in range(4)]
        done = await asyncio.gather(*(venue.run(guest, "damage Alf 1") for guest in guests * 6))
        assert ([result.exit_status for result in done], venue.sheet("Alf").life) == ([0] * 24, 6)
