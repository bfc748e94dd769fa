"""A question takes its default answer after a while, if nobody who may answer it is connected."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

from paravent.core.dice.sources import Question
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.seats.sharing import limits


class DefaultAnswerTimer:
    def __init__(self, table: Table, is_unattended: Callable[[str], bool]) -> None:
        """`is_unattended` is asked about a party whose question waits."""
        self._table = table
        self._is_unattended = is_unattended
        # By party: the question that is being timed, and its timer.
        self._timers: dict[str, tuple[Question | None, asyncio.TimerHandle]] = {}

    def update(self) -> None:
        """Start or stop the timers as needed. Each new question gets its full time."""
        questions = {
            p: pending.question for p, pending in self._table.waiting.items() if self._is_unattended(p)
        }
        for party, (question, timer) in list(self._timers.items()):
            if questions.get(party) is not question:
                timer.cancel()
                del self._timers[party]
        for party in questions.keys() - self._timers.keys():
            loop = asyncio.get_running_loop()
            timer = loop.call_later(limits.UNATTENDED_SECONDS, self._answer, party, context=Context())
            self._timers[party] = questions[party], timer

    def _answer(self, party: str) -> None:
        del self._timers[party]
        while party in self._table.waiting and self._is_unattended(party):
            if (error := self._table.answer("", seat := Seat(party=party)).error) is not None:
                logging.getLogger("paravent").error("a default answer was refused: %s", error)
                self._table.cancel(seat)
