"""Searching pages, scenes, creatures, notes and the log, however long, without holding up the table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from textual import events, on
from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from paravent.core.text.spelling import fold
from paravent.seats.feed import date_of
from paravent.seats.session import Session
from paravent.seats.views.log import read_entries
from paravent.seats.views.prepared import Hit, prepared_lines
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
    """Lines are drawn only a little further than someone has scrolled. A cursor marks the hit to open."""

    class Clicked(Message):
        pass

    def __init__(self, session: Session) -> None:
        super().__init__("results")
        self._session = session
        self.found: list[Hit] = []
        # The index of the hit that Enter opens, and for each line the index of its hit, or -1.
        self._cursor = 0
        self._hit_of: list[int] = []
        self._drawn, self._width, self._heading = 0, 0, ""

    def start_again(self, found: list[Hit]) -> None:
        self.found, self._width, self._cursor = found, 0, 0
        self.scroll_to(y=0, animate=False)

    @property
    def chosen(self) -> Hit | None:
        return next((hit for hit in self.found[self._cursor : self._cursor + 1] if hit.source), None)

    def move_cursor(self, step: int) -> bool:
        """False if there is no hit to open that way, or if the cursor has been scrolled out of view."""
        wanted, in_view = self._cursor + step, self._hit_of[self.top : self.top + self.size.height]
        if (
            self._cursor not in in_view
            or wanted < 0
            or wanted not in self._hit_of
            or not self.found[wanted].source
        ):
            return False
        self._cursor, row = wanted, self._hit_of.index(wanted)
        last = min(row + self._hit_of.count(wanted), row + self.size.height)
        self.scroll_to(y=max(min(self.top, row - 1), last - self.size.height), animate=False)
        return True

    def _follow_view(self) -> None:
        """After a scroll, the cursor goes to the first hit in view."""
        in_view = [hit for hit in self._hit_of[self.top : self.top + self.size.height] if hit >= 0]
        if in_view and self._cursor not in in_view:
            self._cursor = in_view[0]

    def draw(self, top: int, height: int) -> list[Content]:
        lit = self._cursor if self.chosen else None
        rows = zip(super().draw(top, height), self._hit_of[top : top + height], strict=True)
        return [line.stylize("bold on $highlight") if hit == lit else line for line, hit in rows]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        for hit in self._hit_of[self.top + offset.y :][:1] if offset is not None else ():
            if hit >= 0:
                self._cursor = hit
                self.post_message(self.Clicked())

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.call_later(self.redraw)

    def lay_out(self) -> tuple[int, int]:
        session = self._session
        if self._width != self.line_width:
            self.lines, self._drawn, self._width, self._heading = [], 0, self.line_width, ""
            self._hit_of = []
        has_scenes = len(session.scene_names()) > 1
        while self._drawn < len(self.found) and len(self.lines) < self.top + 2 * self.size.height:
            line, source = self.found[self._drawn]
            heading = (
                date_of(line.time, session.translate) if line.time else session.translate("The adventure")
            )
            heading = session.translate("Pages") if source and source.kind == "page" else heading
            heading += f" · {session.scene_title(line.scene)}" if has_scenes and line.scene else ""
            if heading != self._heading:
                self._heading = heading
                self.lines.append(rule(Content.styled(heading, "$muted"), self._width))
                self._hit_of.append(-1)
            self.lines += log_rows(
                session, line._replace(style="") if line.style == "heading" else line, self._width
            )
            self._hit_of += [self._drawn] * (len(self.lines) - len(self._hit_of))
            self._drawn += 1
        self._follow_view()
        return len(self.lines), self.top


class SearchScreen(Dialog):
    """Pages and what the GM has prepared come first, then the log from its latest line."""

    AUTO_FOCUS = "#filter"
    BINDINGS: ClassVar[list[BindingType]] = [*SCROLL_BINDINGS]

    def __init__(self, session: Session, text: str) -> None:
        super().__init__(session.translate("Search"), width=120)
        self._search = LineInput(text, session.translate("Type to search"), id="filter")
        self.body = self._results = _Results(session)
        self._count = Paragraph("count")
        self._older = read_entries(session.table.store, session.tx.visibility, session.translate)
        # Each line read so far, after the words by which it is found.
        self._read = [(fold(hit.line.text), hit) for hit in prepared_lines(session)]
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

    def _matches(self, lines: list[tuple[str, Hit]]) -> list[Hit]:
        wanted = fold(self._search.value).split()
        return [line for text, line in lines if all(word in text for word in wanted)]

    def _all_matches(self) -> list[Hit]:
        """With nothing typed, the log alone."""
        return self._matches(self._read if self._search.value.strip() else self._read[self._prepared :])

    def _read_more(self) -> None:
        entries = list(islice(self._older, _ENTRIES_AT_A_TIME))
        self._is_done = len(entries) < _ENTRIES_AT_A_TIME
        fresh = [
            (fold(" ".join([line.plain(), *line.rule_titles])), Hit(line))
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
        if by_page or not self._results.move_cursor(step):
            scroll(self.body, step, by_page)
        self.redraw()

    def keys(self) -> list[tuple[str, str]]:
        return [("enter", self.app.translate("Open"))] * bool(self._results.chosen) + super().keys()

    @on(Input.Submitted)
    @on(_Results.Clicked)
    def open_hit(self) -> None:
        from paravent.tui.screens.pages.reader import open_reader

        if (hit := self._results.chosen) and hit.source:
            with self.app.reporting():
                open_reader(self.app, hit.source, hit.line.text)
