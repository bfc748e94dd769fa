from __future__ import annotations

from typing import TYPE_CHECKING

from paravent.tui.canvas import Canvas
from paravent.tui.spans import Row, Span

if TYPE_CHECKING:
    from paravent.tui.desk import Desk


class Pane(Canvas):
    """A canvas that has something to draw only at a table."""

    def draw(self, width: int, height: int) -> list[Row]:
        rows = self.draw_desk(self.cockpit.desk, width, height) if self.cockpit.desk else []
        # The table fades behind a dialog.
        return (
            [tuple(Span(span.text, "rule") for span in row) for row in rows] if self.cockpit.dialogs else rows
        )

    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        raise NotImplementedError


def off_screen(top: int, shown: int, count: int) -> Row:
    """How many rows lie above and below those shown."""
    above, below = top, count - top - shown
    return (Span(f" ↑{above}" if above > 0 else "", "key"), Span(f" ↓{below}" if below > 0 else "", "key"))
