import re
import socket
from contextlib import asynccontextmanager

import pytest

from paravent.loading import PluginRegistry
from paravent.network import addresses
from paravent.storage import open_table
from tests.ssh.clients import Venue, eventually, hosted
from tests.ssh.programs import write_campaign
from tests.tui.driver import running


@pytest.fixture
def opened(tmp_path):
    with open_table(write_campaign(tmp_path), PluginRegistry()) as opened:
        yield opened


@asynccontextmanager
async def local_app(opened):
    async with running(lambda app: app.sit_at_file(opened)) as screen:
        yield screen
    await screen.app.sharing.wait_stopped()


async def share(screen, port=0):
    await screen.run("share")
    await screen.press("down", f"'{port}", "enter")
    return screen.app.sharing.host


async def test_the_gm_opens_the_table_invites_revokes_and_stops(opened):
    async with local_app(opened) as screen:
        venue = Venue(await share(screen))
        assert venue.host.servers["ssh"].fingerprint in screen.text
        await screen.press("enter", "enter")
        token = re.search(rf"ssh -p {venue.host.servers['ssh'].port} (\w+)@127\.0\.0\.1", screen.text)[1]
        await screen.press("c", "escape")
        assert screen.app.clipboard == f"ssh -p {venue.host.servers['ssh'].port} {token}@127.0.0.1"
        alf = await venue.sit(venue.host.guests.by_token(token))
        await eventually(lambda: re.search("Alf .* connected from 127.0.0.1", screen.text))
        await screen.press("escape")
        await screen.run("damage Alf 7")
        await alf.sees("−7  23/30    ‹GM›")
        await screen.run("share")
        await screen.press("down", "delete", "down", "enter")
        assert await alf.closed() == 1
        assert "invitation" not in screen.pane("box")
        other = await venue.sit("Éloïse")
        port = venue.host.servers["ssh"].port
        await screen.press("'stop", "enter", "down", "enter")
        assert await other.closed() == 1
        await venue.host.wait_closed()
        assert (await share(screen, port)).servers["ssh"].port == port


async def test_leaving_the_campaign_closes_the_seats(opened):
    async with local_app(opened) as screen:
        alf = await Venue(await share(screen)).sit("Alf")
        await screen.press("escape")
        await screen.run("campaigns")
        assert "These seats are taken, and will close: Alf." in screen.text and not alf.is_closed
        await screen.press("down", "enter")
        assert await alf.closed() == 1
        assert b"The GM has closed the table." in alf.raw


async def test_a_port_that_is_taken_or_wrong_keeps_the_form_open(opened):
    async with local_app(opened) as screen:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            assert await share(screen, taken.getsockname()[1]) is None
        assert "Can't listen on 127.0.0.1" in screen.text
        await screen.press("ctrl+u", "'70000", "enter")
        assert "A port is a number" in screen.text


async def test_a_remote_gm_manages_invitations_but_not_the_server():
    async with hosted() as venue:
        gm = await venue.sit("GM")
        gm.send("share\r")
        await gm.sees("connected from 127.0.0.1")
        assert "Stop sharing" not in gm.text
        gm.send("\r\x1b[A\r\r")
        await gm.sees("Whoever has this line")
        await venue.run(re.search(r"(\w+)@127", gm.text)[1], "note hello")
        assert venue.log()[-1] == ("GM 2", "note hello")
        gm.send("\r\x1b[B\x1b[3~\x1b[B\r")  # Their own invitation.
        assert await gm.closed() == 1


def test_an_ssh_line_never_gives_the_address_that_means_any(monkeypatch):
    assert addresses.advertised("127.0.0.1") == "127.0.0.1"
    assert addresses.advertised("0.0.0.0") in (*addresses.own_addresses(), socket.gethostname())
    monkeypatch.setattr(addresses, "own_addresses", list)
    assert addresses.advertised("::") == socket.gethostname()
