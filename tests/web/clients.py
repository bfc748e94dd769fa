"""A table that is served to browsers on loopback, and a bare client of its socket."""

import asyncio
import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from paravent.core.model.seat import Seat
from paravent.folders import state_folder
from paravent.seats.sharing.guests import NO_HERO
from paravent.seats.sharing.host import Host
from paravent.web.transport import WebTransport
from tests.ssh.clients import PATIENCE, Venue
from tests.tui.driver import make_table, play

DUEL = """
hero Alf courage=13 life=30 money=50
hero Bert courage=9 life=30
give Alf épée
add Ork x2 pa=0
"""


class Socket:
    def __init__(self, connection):
        self.connection = connection
        # Every message so far, and the latest as data.
        self.received, self.last = [], {}

    async def send(self, **message):
        await self.connection.send(json.dumps(message))

    async def until(self, is_it=lambda message: True):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.received.append(await self.connection.recv())
                self.last = json.loads(self.received[-1])
                if is_it(self.last):
                    return self.last

    async def sees(self, text):
        return await self.until(lambda message: text in json.dumps(message, ensure_ascii=False))

    async def play(self, line):
        ticket = self.last["ticket"]
        await self.send(type="play", line=line, ticket=ticket, turn=self.last.get("turn", 0))
        return await self.until(lambda message: message["ticket"] > ticket)


class WebVenue(Venue):
    def __init__(self, host):
        super().__init__(host)
        self.port, self.sockets = host.servers["web"].port, []

    def invite(self, who):
        return self.host.invite(Seat("player", NO_HERO)) if who == "New" else super().invite(who)

    def play(self, script):
        play(self.table, script)

    def link(self, guest):
        return self.host.servers["web"].join_line(self.invite(guest) if isinstance(guest, str) else guest)

    async def dial(self, **options):
        options = {"origin": f"http://127.0.0.1:{self.port}", "proxy": None} | options
        self.sockets.append(socket := Socket(await connect(f"ws://127.0.0.1:{self.port}/socket", **options)))
        return socket

    async def join(self, guest, language="en", **options):
        token = (self.invite(guest) if isinstance(guest, str) else guest).token
        socket = await self.dial(**options)
        await socket.send(type="hello", token=token, language=language)
        await socket.until()
        return socket


@asynccontextmanager
async def served(script=DUEL, system="oeil-noir", *, table=None, port=0, url=""):
    host = Host(
        table or make_table(script, system), state_folder().parent / "campaign.toml", "en", attended=True
    )
    host.open(WebTransport(url), "127.0.0.1", port)
    venue = WebVenue(host)
    try:
        yield venue
    finally:
        host.close()
        await asyncio.wait_for(host.wait_closed(), PATIENCE)
        for socket in venue.sockets:
            await socket.connection.close()
