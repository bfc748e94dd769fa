"""The listening socket, and the connections that have not logged in yet."""

from __future__ import annotations

import asyncio
import socket
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

import asyncssh

from paravent.ssh import limits
from paravent.ssh.guests import Guest
from paravent.ssh.link import Link
from paravent.ssh.pace import Allowance
from paravent.ssh.valve import Valve

if TYPE_CHECKING:
    from paravent.ssh.host import Host

_RETRY_SECONDS = 0.1
# Anyone can ask for a key exchange, and the classic Diffie-Hellman ones would hold up the table.
_KEY_EXCHANGES = "-diffie-hellman-*,rsa*"


class Door:
    def __init__(self, host: Host, sock: socket.socket, key: asyncssh.SSHKey) -> None:
        self._host = host
        self._socket = sock
        self._valves: set[Valve] = set()
        # Oldest first.
        self._strangers: list[Valve] = []
        self._tries: dict[str, Allowance] = {}
        self._retry: asyncio.TimerHandle | None = None
        self._options = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_host_keys=[key],
            server_version="Paravent",
            kex_algs=_KEY_EXCHANGES,
            compression_algs=None,
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.KEEPALIVES_MISSED,
            gss_host=None,
            x509_trusted_certs=None,
            password_auth=False,
            kbdint_auth=False,
            host_based_auth=False,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            window=limits.PASTE,
        )

    async def keep(self, until: asyncio.Event) -> None:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(partial(Valve, self._arrived, self._left), sock=self._socket)
        try:
            await until.wait()
        finally:
            server.close()
            for valve in list(self._strangers):
                valve.abort()
        # The others have been told, and hang up once their terminal has it all.
        deadline = loop.time() + limits.GRACE_SECONDS
        while self._valves:
            if loop.time() > deadline:
                for valve in list(self._valves):
                    valve.abort()
            await asyncio.sleep(0.01)

    def _arrived(self, valve: Valve) -> None:
        if not self._host.is_open:
            valve.abort()
            return
        self._valves.add(valve)
        self._strangers.append(valve)
        if len(self._strangers) > limits.LOGINS:
            counts = Counter(stranger.address for stranger in self._strangers)
            oldest = max(self._strangers, key=lambda stranger: counts[stranger.address])
            self._strangers.remove(oldest)
            oldest.abort()
        self._let_in()

    def _let_in(self) -> None:
        """Each connection takes one of its address's tries, which it gets back if it logs in."""
        if self._retry is not None:
            self._retry.cancel()
        self._tries = {address: tries for address, tries in self._tries.items() if not tries.is_full}
        loop = asyncio.get_running_loop()
        # Newest first: after a flood, most of those that wait have long since hung up.
        for valve in [valve for valve in reversed(self._strangers) if not valve.is_open]:
            tries = self._tries.setdefault(valve.address, Allowance(*limits.FAILED_LOGINS))
            if not tries.delay(1):
                tries.spend(1)
                link = partial(Link, self._host, valve, self._logged_in)
                options = asyncssh.SSHServerConnectionOptions(self._options, server_factory=link)
                valve.open(asyncssh.SSHServerConnection(loop, options))
        if not all(valve.is_open for valve in self._strangers):
            self._retry = loop.call_later(_RETRY_SECONDS, self._let_in)

    def _logged_in(self, valve: Valve, guest: Guest) -> None:
        if valve in self._strangers:
            self._strangers.remove(valve)
        if valve.address in self._tries and not guest.pace.logins.delay(1):
            guest.pace.logins.spend(1)
            self._tries[valve.address].spend(-1)
        self._let_in()

    def _left(self, valve: Valve) -> None:
        self._valves.discard(valve)
        if valve in self._strangers:
            self._strangers.remove(valve)
