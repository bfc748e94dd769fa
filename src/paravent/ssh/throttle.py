"""Sits between a client's socket and asyncssh, and limits the bytes that pass in each direction."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import cast

from paravent.network import limits
from paravent.seats.sharing.rate_limit import TokenBucket

# Small, because asyncssh handles all that it is given before any other client is served.
_READ_SIZE = 2048


class Throttle(asyncio.BufferedProtocol):
    """It reads nothing until it is opened, so a connection that waits costs no key exchange."""

    def __init__(self, arrived: Callable[[Throttle], object], left: Callable[[Throttle], object]) -> None:
        self.address = ""
        self._arrived, self._left = arrived, left
        self._inner: asyncio.Protocol | None = None
        self._buffer = bytearray(_READ_SIZE)
        self._bucket = TokenBucket(*limits.BYTES_IN)
        self._received = 0

    @property
    def is_open(self) -> bool:
        return self._inner is not None

    def open(self, inner: asyncio.Protocol) -> None:
        self._inner = inner
        inner.connection_made(self._transport)
        self._transport.resume_reading()

    def abort(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.BYTES_UNSENT)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        # The transport starts to read just after this call, whatever it was told during it.
        asyncio.get_running_loop().call_soon(self._arrive)

    def _arrive(self) -> None:
        self._transport.pause_reading()
        self._arrived(self)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._received += nbytes
        if self._inner is None or self._received > limits.BYTES_IN_ALL:
            self.abort()
            return
        self._inner.data_received(bytes(self._buffer[:nbytes]))
        self._bucket.spend(nbytes)
        if delay := self._bucket.delay():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(delay, self._transport.resume_reading)

    def pause_writing(self) -> None:
        self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._inner is not None:
            self._inner.connection_lost(exc)
        self._left(self)
