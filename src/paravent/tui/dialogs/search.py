"""Searching the log, however long, without holding up the table."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from paravent.core.text.spelling import fold
from paravent.seats.views.log import LogLine, read_log
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.base import MOVES, Dialog
from paravent.tui.editor import Editor, Key
from paravent.tui.history import date_of, rows_of
from paravent.tui.spans import Row, Span, rule, spread

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

_LINES_AT_A_TIME = 200
_PAUSE = 0.005


def open_search(cockpit: Cockpit) -> None:
    cockpit.open(Search(cockpit, cockpit.keymap.argument))


class Search(Dialog):
    """The latest match comes first."""

    width = 120

    def __init__(self, cockpit: Cockpit, text: str) -> None:
        super().__init__(cockpit, cockpit.words("Search the log"))
        session = desk_of(cockpit).session
        self._editor = Editor(text)
        self._older = read_log(session.table.store, session.tx.visibility, session.words)
        self._read: list[tuple[str, LogLine]] = []
        self._found: list[LogLine] = []
        self._done = False
        self._top = 0
        self._read_more()

    def _matches(self, lines: list[tuple[str, LogLine]]) -> list[LogLine]:
        wanted = fold(self._editor.text).split()
        return [line for text, line in lines if all(word in text for word in wanted)]

    def _read_more(self) -> None:
        lines = list(islice(self._older, _LINES_AT_A_TIME))
        self._done = len(lines) < _LINES_AT_A_TIME
        fresh = [(fold(line.plain()), line) for line in lines if line.style != "turn"]
        self._read += fresh
        self._found += self._matches(fresh)
        if not self._done:
            self.cockpit.app.set_timer(_PAUSE, self._go_on)

    def _go_on(self) -> None:
        if self in self.cockpit.dialogs:
            self.cockpit.handle(self._read_more)

    def body(self, width: int, height: int) -> list[Row]:
        words = self.cockpit.words
        count = words("{count} {count:line|lines}", count=len(self._found)) + ("" if self._done else "…")
        typing = (Span("› ", "key"), *self._editor.draw(width - len(count) - 3, words("Type to search")))
        rows, day = [spread(typing, [Span(count, "muted")], width)], ""
        self._top = max(0, min(self._top, len(self._found) - 1))
        for line in self._found[self._top : self._top + height]:
            if (date := date_of(line.time, words)) != day:
                rows.append(rule([Span(date, "muted")], width))
                day = date
            rows += rows_of(line._replace(style="") if line.style == "heading" else line, width, words("GM"))
        blank: list[Row] = [()]
        return (rows + blank * height)[:height]

    def press(self, key: Key) -> None:
        if key.name in MOVES:
            self._top = max(0, self._top + MOVES[key.name])
        elif self._editor.press(key):
            self._found, self._top = self._matches(self._read), 0
        else:
            super().press(key)
