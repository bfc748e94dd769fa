"""The web server of one shared table: its socket, and the browsers that have not given a token yet."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from contextvars import Context
from functools import partial
from ipaddress import ip_address

import msgspec
from websockets.exceptions import ConnectionClosed

from paravent.core.text.messages import tr
from paravent.network import addresses, limits
from paravent.network.accepting import accept_until
from paravent.seats.page.messages import Closed, Hello
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.rate_limit import TokenBucket
from paravent.seats.sharing.tasks import disable_eager_tasks
from paravent.seats.translator import Translator, language_for
from paravent.web.client import WebClient, say_goodbye
from paravent.web.site import Site
from paravent.web.visitor import Visitor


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
        # The visitors that have no seat yet, oldest first.
        self._anonymous: list[Visitor] = []
        self._visits: set[asyncio.Task[None]] = set()
        self._clients: set[WebClient] = set()
        # The tries that each address has left.
        self._attempts: dict[str, TokenBucket] = {}
        self._closing = asyncio.Event()
        disable_eager_tasks()
        self._serving = asyncio.create_task(self._serve(), context=Context())

    def join_line(self, guest: Guest) -> str:
        return f"{self._url}/#{guest.token}"

    def close(self) -> None:
        self._closing.set()
        for client in list(self._clients):
            client.close(tr("The GM has closed the table."))
        for visitor in list(self._anonymous):
            visitor.transport.abort()

    async def wait_closed(self) -> None:
        await self._serving

    async def _serve(self) -> None:
        await accept_until(self._closing, self._socket, partial(Visitor, self))
        if self._visits:
            await asyncio.wait(self._visits, timeout=2 * limits.GRACE_SECONDS)

    def is_serving(self) -> bool:
        return not self._closing.is_set()

    def arrived(self, visitor: Visitor) -> None:
        if self._closing.is_set():
            visitor.transport.abort()
            return
        self._visits.add(visit := asyncio.create_task(self._visit(visitor)))
        visit.add_done_callback(self._visits.discard)
        self._anonymous.append(visitor)
        if len(self._anonymous) > limits.LOGINS:
            counts = Counter(other.address for other in self._anonymous)
            oldest = max(self._anonymous, key=lambda other: counts[other.address])
            self.leave_queue(oldest)
            oldest.transport.abort()

    def leave_queue(self, visitor: Visitor) -> None:
        if visitor in self._anonymous:
            self._anonymous.remove(visitor)

    async def _visit(self, visitor: Visitor) -> None:
        with suppress(Exception):  # A request may be broken in many ways, and costs only its own connection.
            if await visitor.open_socket(self._site.answer):
                await self._welcome(visitor)
                await visitor.close()
        visitor.transport.abort()

    async def _welcome(self, connection: Visitor) -> None:
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                hello = msgspec.json.decode(await connection.recv(), type=Hello)
            await self._seat(connection, hello)
        except (ConnectionClosed, TimeoutError, msgspec.DecodeError, UnicodeError):
            connection.transport.abort()
        except Exception:
            logging.getLogger("paravent").exception("a browser's seat failed")

    async def _seat(self, connection: Visitor, hello: Hello) -> None:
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
        self.leave_queue(connection)
        client = WebClient(self._host, guest, connection, connection.address, language)
        self._clients.add(client)
        try:
            await client.run()
        finally:
            self._clients.discard(client)

    async def _take_attempt(self, visitor: Visitor) -> TokenBucket | None:
        """Wait until its address may try a token. None if it has left by then."""
        while visitor in self._anonymous:
            self._attempts = {address: left for address, left in self._attempts.items() if not left.is_full}
            attempts = self._attempts.setdefault(visitor.address, TokenBucket(*limits.FAILED_LOGINS))
            if not attempts.delay(1):
                attempts.spend(1)
                return attempts
            await asyncio.sleep(attempts.delay(1))
        return None
