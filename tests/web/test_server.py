"""The web server and its seats, through a bare socket."""

import asyncio
import json
import logging
import re
import subprocess
import sys
from itertools import takewhile

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from paravent.core.model.seat import Seat
from paravent.network import limits
from paravent.seats.sharing import limits as seat_limits
from tests.ssh.clients import eventually
from tests.web.clients import DUEL, served


async def get(port, path, host=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host or f'127.0.0.1:{port}'}\r\n\r\n".encode())
    answer = (await reader.read()).decode()
    writer.close()
    return int(answer.split()[1]), answer


async def test_only_the_pages_files_are_served_and_only_under_its_own_names():
    async with served() as venue:
        status, page = await get(venue.port, "/")
        assert (status, "default-src 'none'; script-src 'self'" in page, "unsafe" in page) == (
            200,
            True,
            False,
        )
        for path in ("/../server.py", "/%2e%2e/server.py", "/static/main.js", "/campaign.toml"):
            assert (await get(venue.port, path))[0] == 404
        hosts = ("localhost:1", "[::1]", "table.example", "127.0.0.1.example", "a b")
        assert [(await get(venue.port, "/", host))[0] for host in hosts] == [200, 200, 403, 403, 403]


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:1"])
async def test_no_other_page_gets_a_socket(origin):
    async with served() as venue:
        with pytest.raises(InvalidStatus, match="403"):
            await venue.dial(origin=origin)


async def test_a_reverse_proxy_is_named_in_links_and_let_in():
    async with served(url="https://table.example/") as venue:
        assert venue.link("Alf").startswith("https://table.example/#")
        assert (await get(venue.port, "/", "table.example"))[0] == 200
        assert (await venue.join("Alf", origin="https://table.example")).last["role"] == "player"


async def test_a_wrong_token_and_a_gms_get_no_seat_and_no_token_is_logged(caplog):
    caplog.set_level(logging.DEBUG)
    async with served() as venue:
        gm, alf = venue.invite("GM"), venue.invite("Alf")
        assert "doesn't open in a browser" in (await venue.join(gm)).last["reason"]
        await venue.join(alf)
        socket = await venue.dial()
        await socket.send(type="hello", token="", language="fr")
        assert (await socket.until())["next"] == "forget"
        assert [window.guest for window in venue.host.presence.windows] == [alf]
    ours = [record.getMessage() for record in caplog.records if record.name != "websockets.client"]
    assert not any(guest.token[:8] in line for guest in (gm, alf) for line in ours)


async def test_wrong_tokens_make_their_address_wait(monkeypatch):
    monkeypatch.setattr(limits, "FAILED_LOGINS", (0.001, 2))
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.05)
    async with served() as venue:
        for _ in range(3):
            await venue.join("Alf")
        for _ in range(2):
            socket = await venue.dial()
            await socket.send(type="hello", token="a" * 26)
            await socket.until()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(venue.join("Bert"), 0.3)


async def test_the_limits_of_connections_and_messages(monkeypatch):
    monkeypatch.setattr(limits, "LOGINS", 2)
    async with served() as venue:
        alf = venue.invite("Alf")
        first, *_, last = [await venue.join(alf) for _ in range(seat_limits.WINDOWS_PER_SEAT + 1)]
        assert (await first.sees("too many places"))["next"] == "wait"
        silent = [await venue.dial() for _ in range(3)]
        await last.send(type="play", line="x" * limits.MESSAGE_BYTES, ticket=1)
        for socket in (silent[0], last):
            with pytest.raises(ConnectionClosed):
                await socket.sees("never")


@pytest.mark.parametrize(
    "message", ["", "[]", '{"type": "play"}', '{"type": "language", "language": "../x"}', b"\xff"]
)
async def test_a_message_that_makes_no_sense_closes_only_its_page(message):
    async with served() as venue:
        socket = await venue.join("Alf")
        await socket.connection.send(message)
        await socket.sees("Load the page again")
        await eventually(lambda: not venue.host.presence.windows)
        assert len(venue.table.listeners) == 1


async def test_no_byte_holds_a_secret():
    secrets = """
        add Zorglub life=7771 courage=1 hidden
        add Xanadu life=7772 courage=1 alias=Stranger notes=poisoner
        give Xanadu stiletto
        set Alf notes=cursed
        loot rubis hidden
        note secret ambush
        whisper Bert traitor
        scene Oubliette notes=pit
        say courage
        add Wyrm life=7773
        undo
        scene main
        fight
        auto
        auto
    """
    async with served() as venue:
        sockets = [await venue.join(who) for who in ("Alf", "Spectator", "New")]
        for line in secrets.strip().splitlines():
            venue.play(line)
            await asyncio.sleep(0.01)
        venue.play("say finished")
        for socket in sockets[:2]:
            await socket.sees("finished")
        for line in ("show Stranger", "show Zorglub", "set Alf life=1", "help", "recap"):
            await sockets[0].play(line)
        sent = " ".join(message for socket in sockets for message in socket.received).replace(
            '\\"Zorglub', ""
        )
        assert "Stranger" in sent
        assert not re.findall(
            "Zorglub|Xanadu|777|poisoner|stiletto|cursed|rubis|ambush|traitor|Oubliette|Wyrm", sent
        )
        assert "Alf" not in " ".join(sockets[2].received)


async def test_a_doubled_tap_plays_once_and_a_late_one_not_at_all():
    async with served(DUEL + "hero Cy courage=12 life=9\nfight") as venue:
        alf = await venue.join("Alf")
        seen = alf.last
        for _ in range(2):
            await alf.send(type="play", line="say once", ticket=seen["ticket"])
        await alf.sees("once")
        await alf.play("say twice")
        assert [command for _, command in venue.log()][-3:] == ["fight", "say once", "say twice"]
        venue.play("next\n" * 5)
        await alf.send(type="play", line="next", ticket=alf.last["ticket"], turn=seen["turn"])
        assert (await alf.sees("The turn has changed"))["isOwnTurn"]


async def test_a_late_or_doubled_answer_never_settles_the_next_question():
    async with served(DUEL + "table real-dice=heroes player-dice=yes\nfight") as venue:
        alf = await venue.join("Alf")
        first = (await alf.play("attack Ork 1"))["question"]
        venue.table.answer("5", Seat())
        await alf.send(type="answer", question=first["id"], answer="1")
        second = (await alf.until(lambda message: message["question"]["id"] != first["id"]))["question"]
        assert [die.face for die in venue.table.waiting["main"].inputs.dice if die.real] == [5]
        assert (first["sides"], second["sides"]) == (20, 6)


async def test_a_seat_keeps_its_language_and_its_scene_across_a_restart():
    async with served(DUEL + "move Bert to Cave") as venue:
        screen = await venue.join(guest := venue.invite("Spectator"))
        await screen.play("scene Cave")
        await screen.send(type="language", language="fr")
        await screen.sees('"fr"')
    assert (await screen.sees("closed"))["next"] == "retry"
    async with served(table=venue.table, port=venue.port) as venue:
        again = (await venue.join(guest)).last
        assert (again["language"], again["scene"]) == ("fr", "Cave")


@pytest.mark.parametrize("system", ["5e", "baston", "dh2", "generic", "oeil-noir"])
async def test_a_newcomer_makes_a_hero_in_each_system(system):
    async with served("", system) as venue:
        new = await venue.join(guest := venue.invite("New"))
        values = {"side": "enemies"} | ({} if "create" in venue.table.rules.verbs else {"life": "9"})
        await new.send(type="propose", ticket=1, name='Zoé "x" a=1', values=values)
        await new.sees("reading your hero")
        assert venue.table.campaign.creatures == {}
        hero = guest.proposal
        assert venue.host.accept(guest, hero, Seat()).ok
        seated = await new.until(lambda message: message["role"] == "player")
        sheet = venue.sheet('Zoé "x" a=1')
        assert (sheet.side, sheet.stats, seated["sheets"][0]["figure"]["life"]) == (
            "party",
            hero.stats,
            hero.life,
        )


def test_serve_prints_a_link_for_each_invitation(tmp_path):
    path = tmp_path / "c.toml"
    path.write_text('system = "generic"\nheroes = [{name = "Ana", life = 9}, {name = "Bo", life = 9}]')
    command = [
        sys.executable,
        "-m",
        "paravent",
        "serve",
        path,
        "--port",
        "0",
        "--web-port",
        "0",
        "--invite",
        "bo",
    ]
    printed = []
    for _ in range(2):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            lines = list(takewhile(lambda line: "To stop" not in line, server.stdout))
            server.terminate()
        printed += re.findall(r"(\w+) +http://127\.0\.0\.1:\d+/#(\w{26})\n", "".join(lines))
    assert printed == [("Bo", printed[0][1])] * 2


def test_nothing_of_the_web_is_imported_until_sharing_starts():
    code = "import sys, json, paravent.cli.table, paravent.tui.app; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    late = (
        "websockets",
        "segno",
        "asyncssh",
        "openpyxl",
        "yaml",
        "paravent.seats.page",
        "paravent.web.server",
    )
    assert [name for name in loaded if name.startswith(late)] == []
