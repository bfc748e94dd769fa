"""The web server of one shared table: its socket, and the browsers that have not given a token yet."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from contextvars import Context
from functools import partial
from ipaddress import ip_address
from socket import socket
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from paravent.core.text.messages import tr
from paravent.network import addresses, limits
from paravent.seats.page.messages import Closed, Hello
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.rate_limit import TokenBucket
from paravent.seats.sharing.tasks import disable_eager_tasks
from paravent.seats.translator import Translator, language_for
from paravent.web.client import WebClient, say_goodbye
from paravent.web.site import Site

# The library would log the frames, which hold tokens.
_NO_LOG = logging.Logger("paravent.web.frames")
_NO_LOG.disabled = True


class _Visitor(ServerConnection):
    """It is in `anonymous`, oldest first, until it has a seat."""

    def __init__(self, anonymous: list[_Visitor], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._anonymous = anonymous
        self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._anonymous.append(self)
        if len(self._anonymous) > limits.LOGINS:
            counts = Counter(other.address for other in self._anonymous)
            oldest = max(self._anonymous, key=lambda other: counts[other.address])
            oldest.leave_queue()
            oldest.transport.abort()

    def leave_queue(self) -> None:
        if self in self._anonymous:
            self._anonymous.remove(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.leave_queue()


class WebServer:
    fingerprint = ""

    def __init__(self, host: Host, address: str, port: int, public_name: str, public_url: str) -> None:
        sock = self._socket = addresses.listen(address, port)
        bound, self.port = sock.getsockname()[:2]
        self.listens_on, self.address = address, public_name or addresses.advertised(bound)
        self.is_loopback = ip_address(bound).is_loopback
        name = f"[{self.address}]" if ":" in self.address else self.address
        self._url = public_url.rstrip("/") or f"http://{name}:{self.port}"
        self._host, self._site = host, Site(self.address, public_url)
        self._anonymous: list[_Visitor] = []
        self._clients: set[WebClient] = set()
        # The tries that each address has left.
        self._attempts: dict[str, TokenBucket] = {}
        self._closing = asyncio.Event()
        self._listener: asyncio.Server | None = None
        disable_eager_tasks()
        self._serving = asyncio.create_task(self._serve(sock), context=Context())

    def join_line(self, guest: Guest) -> str:
        return f"{self._url}/#{guest.token}"

    def close(self) -> None:
        self._closing.set()
        (self._listener or self._socket).close()
        for client in list(self._clients):
            client.close(tr("The GM has closed the table."))
        for visitor in list(self._anonymous):
            visitor.transport.abort()

    async def wait_closed(self) -> None:
        await self._serving

    async def _serve(self, sock: socket) -> None:
        if self._closing.is_set():
            return
        server = await serve(
            self._welcome,
            sock=sock,
            create_connection=partial(_Visitor, self._anonymous),  # type: ignore[arg-type]
            process_request=lambda connection, request: self._site.answer(request),
            compression=None,
            server_header=None,
            logger=_NO_LOG,
            max_size=limits.MESSAGE_BYTES,
            max_queue=4,
            open_timeout=limits.REQUEST_SECONDS,
            close_timeout=limits.GRACE_SECONDS,
            ping_interval=limits.KEEPALIVE_SECONDS,
            ping_timeout=limits.KEEPALIVE_SECONDS * limits.KEEPALIVES_MISSED,
            start_serving=False,
        )
        self._listener = server.server
        with suppress(OSError):  # It was closed in the meantime.
            await server.start_serving()
        await self._closing.wait()
        server.close(close_connections=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * limits.GRACE_SECONDS)

    async def _welcome(self, connection: ServerConnection) -> None:
        assert isinstance(connection, _Visitor)
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                hello = msgspec.json.decode(await connection.recv(), type=Hello)
            await self._seat(connection, hello)
        except (ConnectionClosed, TimeoutError, msgspec.DecodeError, UnicodeError):
            connection.transport.abort()
        except Exception:
            logging.getLogger("paravent").exception("a browser's seat failed")

    async def _seat(self, connection: _Visitor, hello: Hello) -> None:
        attempts = await self._take_attempt(connection)
        if attempts is None or self._closing.is_set():
            return
        guest, language = self._host.guests.by_token(hello.token), language_for(hello.language)
        if guest is None or guest.seat.is_gm:
            reason = tr("This invitation is wrong, or has been revoked. Ask the GM for a new one.")
            reason = tr("A GM's seat doesn't open in a browser. Use ssh.") if guest else reason
            await say_goodbye(connection, Closed(Translator(language)(reason), "forget"))
            return
        if not guest.rate_limit.logins.delay(1):
            guest.rate_limit.logins.spend(1)
            attempts.spend(-1)
        connection.leave_queue()
        client = WebClient(self._host, guest, connection, connection.address, language)
        self._clients.add(client)
        try:
            await client.run()
        finally:
            self._clients.discard(client)

    async def _take_attempt(self, visitor: _Visitor) -> TokenBucket | None:
        """Wait until its address may try a token. None if it has left by then."""
        while visitor in self._anonymous:
            self._attempts = {address: left for address, left in self._attempts.items() if not left.is_full}
            attempts = self._attempts.setdefault(visitor.address, TokenBucket(*limits.FAILED_LOGINS))
            if not attempts.delay(1):
                attempts.spend(1)
                return attempts
            await asyncio.sleep(attempts.delay(1))
        return None
