"""Runs Python's garbage collector between repaints, while a table is shared.

With its default settings it takes a quarter of each repaint's time, and the apps of closed seats stay in
memory for long.
"""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from contextvars import Context

# Collect garbage while idle, once this many new objects are waiting.
_IDLE_THRESHOLD = 5_000
# With this many, Python collects at once, idle or not.
_BUSY_THRESHOLD = 50_000
_PARTIAL_COLLECTIONS_BEFORE_FULL = 30
# The server is idle when no key has come and no frame has gone for this long.
_IDLE_SECONDS = 0.05
# The time that a closed seat's app takes to stop.
_STOPPING_SECONDS = 0.5


def _later(seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle:
    """In an empty context: the current one refers to an app, which the timer would keep alive."""
    return asyncio.get_running_loop().call_later(seconds, work, context=Context())


class GcTuning:
    def __init__(self) -> None:
        self._thresholds = gc.get_threshold()
        self._idle_timer: asyncio.TimerHandle | None = None
        self._full_timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        gc.freeze()
        gc.set_threshold(_BUSY_THRESHOLD)

    def collect_when_idle(self) -> None:
        if self._idle_timer is not None:
            self._idle_timer.cancel()
        self._idle_timer = _later(_IDLE_SECONDS, self._collect_recent)

    def collect_closed_apps(self) -> None:
        if self._full_timer is None:
            self._full_timer = _later(_STOPPING_SECONDS, self._collect_all)

    def _collect_recent(self) -> None:
        waiting, _, partial_collections = gc.get_count()
        if waiting > _IDLE_THRESHOLD:
            gc.collect(2 if partial_collections >= _PARTIAL_COLLECTIONS_BEFORE_FULL else 1)

    def _collect_all(self) -> None:
        self._full_timer = None
        gc.collect()

    def stop(self) -> None:
        for timer in filter(None, (self._idle_timer, self._full_timer)):
            timer.cancel()
        gc.set_threshold(*self._thresholds)
        gc.unfreeze()
