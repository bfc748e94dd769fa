"""Accepting clients on a listening socket, whatever happens to any one of them."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Callable

_PAUSE_SECONDS = 0.01

NewProtocol = Callable[[], asyncio.BaseProtocol]


async def accept_until(closing: asyncio.Event, sock: socket.socket, new_protocol: NewProtocol) -> None:
    """Give each client a protocol until `closing` is set, and then close the listening socket.

    On Windows, asyncio's own server stops listening if a client resets before it is accepted (CPython 93821).
    """
    accepting = asyncio.create_task(_accept(sock, new_protocol))
    try:
        await closing.wait()
    finally:
        accepting.cancel()
        try:
            await asyncio.wait([accepting])
        finally:
            sock.close()


async def _accept(sock: socket.socket, new_protocol: NewProtocol) -> None:
    loop = asyncio.get_running_loop()
    sock.setblocking(False)
    while True:
        try:
            client, _ = await loop.sock_accept(sock)
            await loop.connect_accepted_socket(new_protocol, client)
        except OSError:
            # The cause may last, as a lack of file descriptors does.
            await asyncio.sleep(_PAUSE_SECONDS)
