"""What the GM's app and a player's terminal do about seats."""

import re

import pytest

from paravent.core.model.seat import Seat, player_seat
from paravent.loading import PluginRegistry
from paravent.seats.session import Session
from paravent.seats.sharing.guests import NO_HERO
from paravent.seats.sharing.qr_code import qr_lines
from paravent.storage import open_table
from paravent.tui.screens.sharing import codes
from tests.ssh.clients import eventually, hosted
from tests.ssh.programs import write_campaign
from tests.ssh.test_share import local_app
from tests.tui.driver import make_table
from tests.web.clients import DUEL, WebVenue


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(codes, "DEFAULT_WEB_PORT", 0)
    return write_campaign(tmp_path)


async def test_one_key_shows_a_code_for_each_seat_and_the_gm_sees_who_comes(path):
    with open_table(path, PluginRegistry()) as opened:
        async with local_app(opened) as screen:
            await screen.press("ctrl+o")
            venue = WebVenue(screen.app.sharing.host)
            guests = list(venue.host.guests)
            assert venue.host.servers["web"].is_loopback
            for guest, label in zip(guests, ("Alf", "Éloïse", "Shared screen", "New player"), strict=True):
                assert all(line in screen.text for line in (label, *qr_lines(venue.link(guest))))
                await screen.press("right")
            assert "Enemies" not in screen.text
            await screen.press("n")
            assert "over plain HTTP" in " ".join(screen.pane("box").split())
            await screen.press("enter")
            assert venue.host.servers["web"].is_loopback
            await venue.join(guests[0])
            await screen.until("connected from 127.0.0.1")
            await screen.press("escape")
            assert "● Alf" in screen.lines[0]
            new = await venue.join(guests[3])
            await new.send(type="propose", ticket=1, name="Zoé", values={})
            await screen.until("1 to accept")
            await screen.run("share")
            await screen.press("enter")
            assert "Courage" in screen.text
            await screen.press("enter", "escape", "ctrl+q")
            await new.sees('"player"')
            assert "will close: Alf, Zoé" in screen.text


async def test_sharing_comes_back_on_its_port_only_if_the_gm_agrees(path):
    ports = []
    for keys in (("ctrl+o",), ("down", "enter"), ("enter",), ()):
        with open_table(path, PluginRegistry()) as opened:
            async with local_app(opened) as screen:
                if "enter" in keys:
                    await screen.until("Share the table again?")
                    assert screen.app.sharing.host is None
                await screen.press(*keys)
                host = screen.app.sharing.host
                ports.append(host and host.servers["web"].port)
                assert bool(screen.dialogs) == (keys == ("ctrl+o",))
    assert ports == [ports[0], ports[0], None, None]


async def test_a_newcomer_makes_a_hero_in_a_terminal():
    async with hosted(DUEL) as venue:
        guest = venue.host.invite(Seat("player", NO_HERO))
        client = await venue.sit(guest, wait="Make your hero")
        client.send("Zoé\r")
        await client.sees("The GM is reading your hero.")
        assert "Ork" not in client.text
        venue.host.propose(guest, None)
        await client.sees("was not kept")
        client.send("Ilse\r")
        await eventually(lambda: guest.proposal)
        venue.host.accept(guest, guest.proposal, Seat())
        await client.sees("Ork 2")
        client.send("say hello\r")
        await client.sees("Ilse: hello")


async def test_a_terminal_rings_for_its_turn_and_all_see_whose_answer_is_awaited():
    async with hosted(DUEL + "table real-dice=heroes player-dice=yes") as venue:
        alf, bert, gm = [await venue.sit(who) for who in ("Alf", "Bert", "GM")]
        gm.send("fight\r")
        await alf.sees("Your turn")
        alf.send("attack Ork 1\r")
        await bert.sees("Waiting for the answer of Alf")
        await eventually(lambda: re.search(r"Waiting for Alf: .*d20", gm.text))
        # That character also ends some escape sequences.
        rings = [re.sub(rb"\x1b\][^\a]*\a", b"", client.raw).count(b"\a") for client in (alf, bert, gm)]
        assert rings == [1, 0, 0]


def test_an_answer_that_crosses_the_gms_does_not_settle_the_next_question(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("paravent.seats.question.time.monotonic", lambda: now[0])
    table = make_table(DUEL + "table real-dice=heroes player-dice=yes\nfight")
    session = Session(table, player_seat(table.campaign, "Alf", interactive=True), "en")
    session.send("attack Ork 1")
    table.answer("5", Seat())
    session.answer("4")
    assert (session.question.question.sides, "new question" in session.notice.text) == (6, True)
    now[0] = 2.0
    session.answer("4")
    assert not table.waiting
