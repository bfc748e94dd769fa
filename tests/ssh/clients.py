"""A hosted table on loopback, and clients that read their screen as a terminal would."""

import asyncio
from contextlib import asynccontextmanager

import asyncssh
import pyte

from paravent.core.model.seat import Seat, player_seat
from paravent.folders import state_folder
from paravent.seats.sharing.host import Host
from paravent.ssh.transport import SshTransport
from paravent.tui.remote.window import RemoteWindow
from tests.tui.driver import ALF_AND_ORKS, make_table

PATIENCE = 15
F7, F9, F10, F12 = "\x1b[18~", "\x1b[20~", "\x1b[21~", "\x1b[24~"
BASTON = """hero Ysane combat=1 dexterity=2 life=8 armour=1
add Brute difficulty=9 damage=2 life=12
table player-dice=yes
fight dice=6,6,1,1"""


async def eventually(check):
    async with asyncio.timeout(PATIENCE):
        while not check():
            await asyncio.sleep(0.005)


def connect(port, user, keys=None, **options):
    """With nothing of this machine's own: no config, no agent, no default key."""
    options = {"known_hosts": None, "config": None, "agent_path": None, "gss_host": None} | options
    return asyncssh.connect("127.0.0.1", port, username=user, client_keys=keys, **options)


class Client(asyncssh.SSHClientSession):
    def __init__(self, size):
        self.raw = b""
        self.screen = pyte.Screen(*size)
        self.is_closed = False
        self._stream = pyte.ByteStream(self.screen)
        self._read = 0

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.raw += data

    def connection_lost(self, exc):
        self.is_closed = True

    @property
    def text(self):
        self._stream.feed(self.raw[self._read :])
        self._read = len(self.raw)
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    def drop(self):
        self.channel.get_connection().abort()

    async def sees(self, text):
        try:
            await eventually(lambda: text in self.text)
        except TimeoutError:
            raise AssertionError(f"{text!r} never came:\n{self.text}") from None

    async def closed(self):
        await eventually(lambda: self.is_closed)
        return self.channel.get_exit_status()


class Venue:
    def __init__(self, host):
        self.host, self.table = host, host.table
        self._connections = []

    def invite(self, who):
        if who in ("GM", "Spectator"):
            return self.host.invite(Seat(who.lower(), name=who))
        return self.host.invite(player_seat(self.table.campaign, who))

    def sheet(self, name):
        return next(sheet for sheet in self.table.campaign.creatures.values() if sheet.name == name)

    def log(self):
        return [(entry.author, entry.command) for _, entry in self.table.store.backwards()][::-1]

    async def connect(self, guest, keys=None):
        user = guest if isinstance(guest, str) else guest.user
        self._connections.append(connection := await connect(self.host.servers["ssh"].port, user, keys))
        return connection

    async def sit(self, guest, *, size=(80, 24), term="xterm-256color", env=(), wait="Test", **options):
        connection = await self.connect(self.invite(guest) if isinstance(guest, str) else guest)
        _, client = await connection.create_session(
            lambda: Client(size), term_type=term, term_size=size, env=dict(env), encoding=None, **options
        )
        await client.sees(wait)
        return client

    async def run(self, guest, command, keys=None, **options):
        async with await self.connect(guest, keys) as connection:
            return await connection.run(command, **options)


@asynccontextmanager
async def hosted(script=ALF_AND_ORKS, system="oeil-noir", *, table=None, language="en"):
    host = Host(table or make_table(script, system), state_folder().parent / "campaign.toml", language)
    host.open(SshTransport(RemoteWindow), "127.0.0.1", 0)
    venue = Venue(host)
    try:
        yield venue
    finally:
        for connection in venue._connections:
            connection.abort()
        host.close()
        await asyncio.wait_for(host.wait_closed(), PATIENCE)
