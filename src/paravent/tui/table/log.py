"""The log's pane. It reads older lines as someone scrolls up to them."""

from __future__ import annotations

from textual.content import Content

from paravent.seats.session import Session
from paravent.seats.views.log import LogLine
from paravent.tui.render.cells import widest, wrap
from paravent.tui.render.log import divider, log_rows
from paravent.tui.widgets.lines import TextView
from paravent.tui.widgets.timers import call_after

# The lines read at a time, and those kept while nobody looks back.
_BATCH, _KEPT = 100, 600
# Seconds between two readings, in which every seat is served.
_PAUSE = 0.005


class LogPane(TextView):
    def __init__(self, session: Session) -> None:
        super().__init__("log")
        self._session = session
        # What it says while the log is empty.
        self.welcome = ""
        # `_rows` holds the first `_done` lines of `_source`, drawn for `_format`.
        self._rows: list[Content] = []
        self._source: list[LogLine] = []
        self._done = 0
        self._format = (0, 0)
        self._last_dated: LogLine | None = None
        self._commands_sent = session.commands_sent
        self._follows_end, self._is_reading = True, False

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._follows_end = round(new_value) >= self.max_scroll_y
        self._read_older_soon()

    def _needs_older(self) -> bool:
        feed, height = self._session.feed, self.size.height
        return feed.has_older and (len(feed.lines) <= height or (not self._follows_end and self.top < height))

    def _read_older_soon(self) -> None:
        if not self._is_reading and self._needs_older():
            self._is_reading = True
            call_after(self, _PAUSE, self._read_older)

    def _read_older(self) -> None:
        self._is_reading, feed = False, self._session.feed
        if self._needs_older():
            before = feed.lines
            feed.read_older(_BATCH)
            if feed.lines is not before or not feed.has_older:
                self.redraw()
            self._read_older_soon()

    def lay_out(self) -> tuple[int, int]:
        session, feed = self._session, self._session.feed
        if session.commands_sent != self._commands_sent:
            self._commands_sent, self._follows_end = session.commands_sent, True
        if self._follows_end and len(feed.lines) > _KEPT and self.text_selection is None:
            feed.reload()
        if feed.has_older and len(feed.lines) <= self.size.height:
            feed.read_older(self.size.height + 2)
            self._read_older_soon()
        # While lines are added above, those in view stay where they are.
        below = len(self.lines) - self.top if feed.lines is not self._source else None
        self._catch_up()
        self.lines = self._rows + self._last_rows()
        self.set_title(Content(session.translate("Log")))
        if self._follows_end:
            return len(self.lines), len(self.lines)
        return len(self.lines), self.top if below is None else len(self.lines) - below

    def _catch_up(self) -> None:
        session, lines = self._session, self._session.feed.lines
        names = widest(creature.name for creature in session.scene.rows.values())
        # Columns only widen, so that the log holds still when a creature leaves.
        wanted = (self.line_width, min(max(12, self.line_width // 6), max(names, self._format[1], 8)))
        if lines is not self._source or wanted != self._format:
            self._rows, self._source, self._done, self._format = [], lines, 0, wanted
            self._last_dated = None
            if self.text_selection is not None:
                self.screen.clear_selection()
        for line in lines[self._done :]:
            if line.time:
                self._rows += [
                    divider(text, wanted[0]) for text in session.feed.dividers(self._last_dated, line)
                ]
                self._last_dated = line
            self._rows += log_rows(session, line, *wanted)
        self._done = len(lines)

    def _last_rows(self) -> list[Content]:
        """What follows the log's own lines: where play stopped, and the rolls of a command that waits."""
        session, width = self._session, self.line_width
        stop = session.feed.stop_notice(self._last_dated) if self._last_dated else ""
        rows = [divider(stop, width)] if stop else []
        for line in session.waiting_lines():
            rows += [
                row.stylize("italic") for row in log_rows(session, line._replace(secret=False), *self._format)
            ]
        if rows or self._rows or session.feed.has_older:
            return rows
        return wrap(Content.styled(self.welcome, "$muted"), width)
