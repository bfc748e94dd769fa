"""The rows of the panes that plugins add."""

from __future__ import annotations

from textual.content import Content

from paravent.core.api.panes import RowView
from paravent.seats.seat_view import SeatView
from paravent.tui.render.cells import BLANK, spread, wrap

# The cells of a bar that has too many steps for segments.
_STROKE = 8


def row_bar(row: RowView) -> Content:
    """Segments, or a stroke and its numbers. A stroke is full or empty only when its value is."""
    value = max(0, min(row.value, row.maximum))
    if row.has_segments:
        return Content.assemble(("●" * value, "$primary"), ("○" * (row.maximum - value), "$muted"))
    if not row.maximum:
        return BLANK
    filled = _STROKE if value == row.maximum else min(_STROKE - 1, -(-value * _STROKE // row.maximum))
    stroke = ("━" * filled, "$primary"), ("─" * (_STROKE - filled), "$rule")
    return Content.assemble(*stroke, f" {row.value}/{row.maximum}")


def row_text(view: SeatView, row: RowView) -> Content:
    """A row that only the GM reads says so, as a line of the log does."""
    return Content.assemble((f"({view.translate('GM')}) " * row.is_secret, "$muted"), view.render(row.text))


def row_lines(view: SeatView, row: RowView, width: int) -> list[Content]:
    """`▸` marks a row that has a command. Its bar ends its last line, or takes one more."""
    lines = wrap(row_text(view, row), width, Content.styled("▸ " * bool(row.command), "$muted"))
    bar = row_bar(row)
    if bar and lines[-1].cell_length + bar.cell_length >= width:
        lines.append(BLANK)
    return [*lines[:-1], spread(lines[-1], bar, width)]
