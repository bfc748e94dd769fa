"""Python's collector, made to run between repaints while a table is shared.

Left alone, it takes a quarter of the time that the seats wait, and lets the apps of closed seats pile up.
"""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from contextvars import Context

# Past the first, a lull is used to collect. Past the second, Python doesn't wait for one.
_WORTH_IT, _TOO_MANY = 5_000, 50_000
_YOUNG_SWEEPS = 30
_LULL_SECONDS = 0.05
_LEAVING_SECONDS = 0.5


def _later(seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle:
    """The current context holds an app, which the timer would keep alive."""
    return asyncio.get_running_loop().call_later(seconds, work, context=Context())


class Sweeper:
    def __init__(self) -> None:
        self._thresholds = gc.get_threshold()
        self._lull: asyncio.TimerHandle | None = None
        self._leaving: asyncio.TimerHandle | None = None

    def start(self) -> None:
        gc.freeze()
        gc.set_threshold(_TOO_MANY)

    def painted(self) -> None:
        if self._lull is not None:
            self._lull.cancel()
        self._lull = _later(_LULL_SECONDS, self._sweep_young)

    def seat_left(self) -> None:
        if self._leaving is None:
            self._leaving = _later(_LEAVING_SECONDS, self._sweep_all)

    def _sweep_young(self) -> None:
        young, _, sweeps = gc.get_count()
        if young > _WORTH_IT:
            gc.collect(2 if sweeps >= _YOUNG_SWEEPS else 1)

    def _sweep_all(self) -> None:
        self._leaving = None
        gc.collect()

    def stop(self) -> None:
        for timer in filter(None, (self._lull, self._leaving)):
            timer.cancel()
        gc.set_threshold(*self._thresholds)
        gc.unfreeze()
