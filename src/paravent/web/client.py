"""One browser that has given a good token: its requests, and the snapshots that it is sent."""

from __future__ import annotations

import asyncio
from contextlib import suppress

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from paravent.core.text.messages import Text, tr
from paravent.network import limits
from paravent.seats.page.messages import Closed, Ping, Request
from paravent.seats.page.seat import PageSeat
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.rate_limit import TokenBucket
from paravent.seats.translator import Translator

_decode = msgspec.json.Decoder(Request).decode
_PONG = b'{"type":"pong"}'
# What a message counts for at least, against the limit of input.
_LEAST_BYTES = 256


async def say_goodbye(connection: ServerConnection, closed: Closed) -> None:
    with suppress(ConnectionClosed, TimeoutError):
        async with asyncio.timeout(limits.GRACE_SECONDS):
            await connection.send(msgspec.json.encode(closed), text=True)
            await connection.close()
    connection.transport.abort()


class WebClient:
    """A `Connection` and a `Window` to the host."""

    def __init__(
        self, host: Host, guest: Guest, connection: ServerConnection, address: str, language: str
    ) -> None:
        self.guest, self.address = guest, address
        self._host, self._connection = host, connection
        self._has_news, self._closing = asyncio.Event(), asyncio.Event()
        self._page = PageSeat(host, guest, language, self._has_news.set)
        self._closed: Closed | None = None
        self._sent = b""
        self._is_pinged = False

    async def run(self) -> None:
        tasks = [asyncio.create_task(work) for work in (self._read(), self._write(), self._closing.wait())]
        try:
            self._host.presence.add_connection(self, self.guest)
            if not self._closing.is_set():
                self._host.presence.add_window(self)
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(ConnectionClosed):
                done.pop().result()
        finally:
            self._leave()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._closed:
            await say_goodbye(self._connection, self._closed)

    async def _read(self) -> None:
        allowed, total = TokenBucket(*limits.BYTES_IN), 0
        async for message in self._connection:
            total += len(message)
            allowed.spend(max(len(message), _LEAST_BYTES))
            try:
                request = _decode(message)
            except (msgspec.DecodeError, UnicodeError):
                self.close(tr("The page and the table don't understand each other. Load the page again."))
                return
            if total > limits.BYTES_IN_ALL:
                return
            if isinstance(request, Ping):
                self._is_pinged = True
                self._has_news.set()
            else:
                await self._handle(request)
            await asyncio.sleep(allowed.delay())

    async def _handle(self, request: Request) -> None:
        async with self.guest.rate_limit.turn():
            if not self._closing.is_set():
                self._page.handle(request)
                self._sent = b""  # The page waits for an answer, even if nothing has changed.
                await asyncio.sleep(0)  # The snapshot is then made, and counted, within this turn.

    async def _write(self) -> None:
        """A page that is slow to read gets only the latest snapshot. One that changes nothing isn't sent."""
        while await self._has_news.wait() and not self._closing.is_set():
            self._has_news.clear()
            is_pinged, self._is_pinged = self._is_pinged, False
            if self._page.is_stale and (snapshot := msgspec.json.encode(self._page.snapshot())) != self._sent:
                self._sent = snapshot
                await self._connection.send(snapshot, text=True)
            elif is_pinged:
                await self._connection.send(_PONG, text=True)

    def _leave(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._page.close()
            self._host.presence.remove_connection(self)
            self._host.presence.remove_window(self)

    # Called by the host and the server

    def close(self, reason: Text) -> None:
        if not self._closing.is_set():
            is_revoked = self.guest not in self._host.guests
            is_served = self._host.is_open and "web" in self._host.servers
            text = Translator(self._page.language)(reason)
            self._closed = Closed(text, "forget" if is_revoked else "wait" if is_served else "retry")
            self._leave()

    def save_bookmark(self) -> None:
        """A page keeps its own."""
