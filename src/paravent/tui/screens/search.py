"""Searching scenes, creatures, notes and the log, however long, without holding up the table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from paravent.core.text.spelling import fold
from paravent.seats.feed import date_of
from paravent.seats.session import Session
from paravent.seats.views.log import LogLine, read_entries
from paravent.seats.views.prepared import prepared_lines
from paravent.tui.dialogs.base import Dialog
from paravent.tui.dialogs.reader import SCROLL_BINDINGS, scroll
from paravent.tui.render.cells import rule
from paravent.tui.render.log import log_rows
from paravent.tui.widgets.line_input import LineInput
from paravent.tui.widgets.lines import TextView
from paravent.tui.widgets.paragraph import Paragraph
from paravent.tui.widgets.timers import call_after

_ENTRIES_AT_A_TIME = 200
_PAUSE = 0.005


class _Results(TextView):
    """Lines are drawn only a little further than someone has scrolled."""

    def __init__(self, session: Session) -> None:
        super().__init__("results")
        self._session = session
        self.found: list[LogLine] = []
        self._drawn, self._width, self._heading = 0, 0, ""

    def start_again(self, found: list[LogLine]) -> None:
        self.found, self._width = found, 0
        self.scroll_to(y=0, animate=False)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.call_later(self.redraw)

    def lay_out(self) -> tuple[int, int]:
        session = self._session
        if self._width != self.line_width:
            self.lines, self._drawn, self._width, self._heading = [], 0, self.line_width, ""
        has_scenes = len(session.scene_names()) > 1
        while self._drawn < len(self.found) and len(self.lines) < self.top + 2 * self.size.height:
            line = self.found[self._drawn]
            heading = (
                date_of(line.time, session.translate) if line.time else session.translate("The adventure")
            )
            heading += f" · {session.scene_title(line.scene)}" if has_scenes and line.scene else ""
            if heading != self._heading:
                self._heading = heading
                self.lines.append(rule(Content.styled(heading, "$muted"), self._width))
            self.lines += log_rows(
                session, line._replace(style="") if line.style == "heading" else line, self._width
            )
            self._drawn += 1
        return len(self.lines), self.top


class SearchScreen(Dialog):
    """What the GM has prepared comes first, then the log from its latest line."""

    AUTO_FOCUS = "#filter"
    BINDINGS: ClassVar[list[BindingType]] = [*SCROLL_BINDINGS]

    def __init__(self, session: Session, text: str) -> None:
        super().__init__(session.translate("Search"), width=120)
        self._search = LineInput(text, session.translate("Type to search"), id="filter")
        self.body = self._results = _Results(session)
        self._count = Paragraph("count")
        self._older = read_entries(session.table.store, session.tx.visibility, session.translate)
        # Each line read so far, after the words by which it is found.
        self._read = [(fold(line.text), line) for line in prepared_lines(session)]
        self._prepared = len(self._read)
        self._is_done = False

    def on_mount(self) -> None:
        self._results.found = self._all_matches()
        self._read_more()

    def parts(self) -> Sequence[Widget]:
        return self._search, self._count, self._results

    def fill(self, width: int, height: int) -> tuple[int, int]:
        count = self.app.translate("{count} {count:line|lines}", count=len(self._results.found))
        self._count.show([Content.styled(count + ("" if self._is_done else "…"), "$muted")])
        self._results.redraw()
        return height, 2

    def _matches(self, lines: list[tuple[str, LogLine]]) -> list[LogLine]:
        wanted = fold(self._search.value).split()
        return [line for text, line in lines if all(word in text for word in wanted)]

    def _all_matches(self) -> list[LogLine]:
        """With nothing typed, the log alone."""
        return self._matches(self._read if self._search.value.strip() else self._read[self._prepared :])

    def _read_more(self) -> None:
        entries = list(islice(self._older, _ENTRIES_AT_A_TIME))
        self._is_done = len(entries) < _ENTRIES_AT_A_TIME
        fresh = [
            (fold(" ".join([line.plain(), *line.rule_titles])), line)
            for lines in entries
            for line in lines
            if line.style != "turn"
        ]
        self._read += fresh
        self._results.found += self._matches(fresh)
        self.redraw()
        if not self._is_done:
            call_after(self, _PAUSE, self._read_more)

    def on_input_changed(self) -> None:
        self._results.start_again(self._all_matches())
        self.redraw()

    def action_scroll_body(self, step: int, by_page: bool = False) -> None:
        scroll(self.body, step, by_page)
