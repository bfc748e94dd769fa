"""A question takes its default answer after a while, if nobody who may answer it is connected."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.seats.sharing import limits


class DefaultAnswerTimer:
    def __init__(self, table: Table, is_unattended: Callable[[], bool]) -> None:
        self._table = table
        self._is_unattended = is_unattended
        self._timer: asyncio.TimerHandle | None = None

    def update(self, *, restart: bool = False) -> None:
        """Start or stop the timer as needed. `restart` gives a new question its full time."""
        is_unattended = self._is_unattended()
        if self._timer is not None and (restart or not is_unattended):
            self._timer.cancel()
            self._timer = None
        if self._timer is None and is_unattended:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(limits.UNATTENDED_SECONDS, self._answer, context=Context())

    def _answer(self) -> None:
        self._timer = None
        while self._is_unattended():
            if (error := self._table.answer("", Seat()).error) is not None:
                logging.getLogger("paravent").error("a default answer was refused: %s", error)
                self._table.cancel(Seat())
