"""Rate limits. A client that goes too fast is made to wait, and none of its input is lost."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from paravent.seats.sharing import limits


class TokenBucket:
    """Refills at `rate` a second, up to `burst`. It can go below zero: some costs are known only later."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = self._left = burst
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    @property
    def is_full(self) -> bool:
        return self.left >= self._burst

    def spend(self, amount: float) -> None:
        self._left = self.left - amount

    def delay(self, wanted: float = 0) -> float:
        """The seconds until that much is left."""
        return max(0.0, (wanted - self.left) / self._rate)


class RateLimit:
    """The limits of one seat, shared by all its connections."""

    def __init__(self, *, is_gm: bool) -> None:
        self.commands = TokenBucket(*(limits.GM_COMMANDS if is_gm else limits.COMMANDS))
        self.logins = TokenBucket(*limits.GOOD_LOGINS)
        self._cpu = TokenBucket(*(limits.GM_CPU_SECONDS if is_gm else limits.CPU_SECONDS))
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until the seat is within its limits, then count the block's processor time against it."""
        async with self._lock:
            await asyncio.sleep(max(self._cpu.delay(), self.commands.delay(1)))
            started = time.process_time()
            try:
                yield
            finally:
                self._cpu.spend(time.process_time() - started)
