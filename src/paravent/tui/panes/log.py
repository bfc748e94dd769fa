"""The log's pane."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paravent.seats.views.log import word_lines
from paravent.tui.history import rows_of
from paravent.tui.panes.base import Pane
from paravent.tui.spans import Row, Span, paragraph, restyle, rule

if TYPE_CHECKING:
    from paravent.tui.desk import Desk


class LogPane(Pane):
    def scrolled(self, steps: int) -> None:
        if desk := self.cockpit.desk:
            desk.history.scroll = max(0, desk.history.scroll - steps * 2)

    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        session, words = desk.session, desk.session.words
        desk.page = max(1, height - 2)
        rows = desk.history.rows(width, height - 1)
        if (pending := session.table.pending) and not desk.history.scroll:
            # What the command that waits has rolled so far.
            for line in word_lines(pending.lines, session.tx.visibility, words, mark_names=True):
                rows += [restyle(row, "italic") for row in rows_of(line._replace(secret=False), width, "")]
        if not rows:
            welcome = words(
                "Nothing has happened yet. For help, press {key}.", key=self.cockpit.keymap.key_of("keys")
            )
            rows = paragraph(welcome, width, "muted")
        more = f" {words('↓ {count} more: PgDn', count=desk.history.scroll)} " if desk.history.scroll else ""
        return [
            rule([Span(words("Log"), "bold")], width, [Span(more, "key")]),
            *rows[max(0, len(rows) - height + 1) :],
        ]
