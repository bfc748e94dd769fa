"""One browser's connection, from its first byte to the opening of its WebSocket."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol, cast

from websockets.asyncio.connection import Connection
from websockets.asyncio.server import Server, ServerConnection
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from paravent.network import limits

# The library would log the frames, which hold tokens.
_NO_LOG = logging.Logger("paravent.web.frames")
_NO_LOG.disabled = True


class Reception(Protocol):
    """What a visitor needs of the server that accepted it."""

    def is_serving(self) -> bool: ...

    def arrived(self, visitor: Visitor) -> None: ...

    def leave_queue(self, visitor: Visitor) -> None: ...


class Visitor(ServerConnection):
    """A connection that `network.accepting` has accepted, in place of the library's own server."""

    def __init__(self, reception: Reception) -> None:
        super().__init__(
            ServerProtocol(max_size=limits.MESSAGE_BYTES, logger=_NO_LOG),
            cast(Server, reception),  # The handshake asks its server for `is_serving` alone.
            max_queue=4,
            close_timeout=limits.GRACE_SECONDS,
            ping_interval=limits.KEEPALIVE_SECONDS,
            ping_timeout=limits.KEEPALIVE_SECONDS * limits.KEEPALIVES_MISSED,
        )
        self._reception = reception
        self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # `ServerConnection` would hand the connection to the library's server.
        Connection.connection_made(self, transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._reception.arrived(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._reception.leave_queue(self)

    async def open_socket(self, answer: Callable[[Request], Response | None]) -> bool:
        """Answer the browser's request, and say whether that has opened a WebSocket."""
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            await self.handshake(lambda connection, request: answer(request), server_header=None)
        if self.state is State.OPEN:
            self.start_keepalive()
        return self.state is State.OPEN
