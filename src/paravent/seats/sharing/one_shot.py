"""A command that a guest sends without opening a window, as in `ssh … COMMAND`."""

from __future__ import annotations

from typing import NamedTuple

from paravent.core import limits
from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.seats.slices import finished
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_error, reply_lines


class OneShotResult(NamedTuple):
    log: list[str]
    problems: list[str]
    failed: bool


async def run_one_shot(table: Table, seat: Seat, line: str, language: str) -> OneShotResult:
    reply = await finished(_execute(table, seat, line))
    translate = Translator(language, table.rules.translated)
    problems = [] if reply.ok else [reply_error(table, seat, reply, translate)]
    if seat.is_gm:
        problems += map(translate, reply.warnings)
    question = pending.question if (pending := table.pending_for(seat)) else None
    if question and table.may_answer(seat) and (reply.question or not reply.ok):
        advice = tr(
            "Waiting: {question} Send answer with one of {choices}, or alone for the default, or cancel.",
            question=question.text,
            choices=f"1–{question.sides}" if question.sides else list(question.choices),
        )
        problems.append(translate.render(advice, Visibility(table.campaign, seat)))
    unsaved = seat.is_gm and reply.recorded and table.store.unsaved
    return OneShotResult(reply_lines(table, seat, reply, translate), problems, not reply.ok or unsaved)


def _execute(table: Table, seat: Seat, line: str) -> Reply:
    """`answer` and `cancel` do what keys do in a window, so that a question never blocks a script."""
    first, _, rest = line.partition(" ")
    if fold(first) not in table.rules.verbs and len(line) <= limits.LINE_LENGTH:
        if fold(first) == "answer":
            return table.answer(rest, seat)
        if fold(line) == "cancel":
            return (
                table.cancel(seat)
                if table.pending_for(seat)
                else Reply(tr("No question is waiting for you."))
            )
    # Use the guest's own seat, not a copy, so that `scene` also applies to its windows and later commands.
    seat.interactive = False
    try:
        return table.begin(line, seat)
    finally:
        seat.interactive = True
