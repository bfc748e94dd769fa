"""The listening socket, and the connections that have not logged in yet."""

from __future__ import annotations

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from functools import partial

import asyncssh

from paravent.network import limits
from paravent.network.accepting import accept_until
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.rate_limit import TokenBucket
from paravent.ssh.connection import OnLogin
from paravent.ssh.throttle import Throttle

_RETRY_SECONDS = 0.1
# Anyone can ask for a key exchange, and the classic Diffie-Hellman ones are slow enough to stall the table.
_KEY_EXCHANGES = "-diffie-hellman-*,rsa*"


class Listener:
    def __init__(
        self,
        sock: socket.socket,
        key: asyncssh.SSHKey,
        new_connection: Callable[[Throttle, OnLogin], asyncssh.SSHServer],
    ) -> None:
        self._socket = sock
        self._new_connection = new_connection
        self._closing = asyncio.Event()
        self._clients: set[Throttle] = set()
        # The clients that have not logged in, oldest first.
        self._anonymous: list[Throttle] = []
        # The login attempts that each address has left.
        self._attempts: dict[str, TokenBucket] = {}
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
            window=limits.BYTES_UNREAD,
        )

    async def serve(self) -> None:
        """Accept clients until `close` is called, then wait for all of them to be gone."""
        loop = asyncio.get_running_loop()
        try:
            await accept_until(self._closing, self._socket, partial(Throttle, self._arrived, self._left))
        finally:
            for client in list(self._anonymous):
                client.abort()
        # Those who had logged in have been told why, and hang up once they have read it.
        deadline = loop.time() + limits.GRACE_SECONDS
        while self._clients:
            if loop.time() > deadline:
                for client in list(self._clients):
                    client.abort()
            await asyncio.sleep(0.01)

    def close(self) -> None:
        self._closing.set()

    def _arrived(self, client: Throttle) -> None:
        if self._closing.is_set():
            client.abort()
            return
        self._clients.add(client)
        self._anonymous.append(client)
        if len(self._anonymous) > limits.LOGINS:
            counts = Counter(other.address for other in self._anonymous)
            oldest = max(self._anonymous, key=lambda other: counts[other.address])
            self._anonymous.remove(oldest)
            oldest.abort()
        self._start_logins()

    def _start_logins(self) -> None:
        """Each client uses one of its address's attempts, which is given back if it logs in."""
        if self._retry is not None:
            self._retry.cancel()
        self._attempts = {address: left for address, left in self._attempts.items() if not left.is_full}
        loop = asyncio.get_running_loop()
        # Newest first: after a flood, most of those that wait have already hung up.
        for client in [client for client in reversed(self._anonymous) if not client.is_open]:
            attempts = self._attempts.setdefault(client.address, TokenBucket(*limits.FAILED_LOGINS))
            if not attempts.delay(1):
                attempts.spend(1)
                factory = partial(self._new_connection, client, self._logged_in)
                options = asyncssh.SSHServerConnectionOptions(self._options, server_factory=factory)
                client.open(asyncssh.SSHServerConnection(loop, options))
        if not all(client.is_open for client in self._anonymous):
            self._retry = loop.call_later(_RETRY_SECONDS, self._start_logins)

    def _logged_in(self, client: Throttle, guest: Guest) -> None:
        if client in self._anonymous:
            self._anonymous.remove(client)
        if client.address in self._attempts and not guest.rate_limit.logins.delay(1):
            guest.rate_limit.logins.spend(1)
            self._attempts[client.address].spend(-1)
        self._start_logins()

    def _left(self, client: Throttle) -> None:
        self._clients.discard(client)
        if client in self._anonymous:
            self._anonymous.remove(client)
