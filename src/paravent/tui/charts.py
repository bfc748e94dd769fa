"""A forecast's table, histogram and progress bar, as rows."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from paravent.forecast import report
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Tally
from paravent.seats.translator import Translator
from paravent.tui.spans import Row, Span, fit, spread

_EIGHTHS = " ▁▂▃▄▅▆▇█"
# Of the forecast that was asked for, and of the campaign's own beside it.
_STYLES = ("accent", "muted")
_CELL = 13


def table(
    stages: Sequence[Stage], tallies: Sequence[Tally], words: Translator, width: int, height: int
) -> list[Row]:
    heads = [words("changed"), words("campaign")] if len(tallies) > 1 else []
    rows: list[Row] = []
    for figure in report.figures(stages[0], tallies):
        label = words.render(figure.label)
        if figure.cells:
            cells = map(Span, [words.render(cell).rjust(_CELL) for cell in figure.cells], ("bold", "muted"))
            rows.append(spread([Span(f" {label}")], cells, width))
        else:
            cells = map(Span, [head.rjust(_CELL) for head in ([] if rows else heads)], _STYLES)
            rows.append(spread([Span(label, "key")], cells, width))
    if len(rows) > max(height, 4):
        hidden = len(rows) - max(height, 4) + 1
        rows[-2 - hidden : -2] = [(Span(" " + words("and {count} more", count=hidden), "muted"),)]
    return rows


def histogram(tallies: Sequence[Tally], width: int, height: int) -> list[Row]:
    """Upright bars over their numbers of rounds. With two tallies, their bars stand side by side."""
    # Pairs are set apart, so that they can be told without colour.
    gap = len(tallies) - 1
    bars = report.histogram(tallies, max(1, width // (len(tallies) + gap)))
    if height < 2 or not bars:
        return []
    thickness = max(1, min(3, (width // len(bars) - gap) // len(tallies)))
    tallest = max(share for bar in bars for share in bar.shares)
    rows: list[Row] = []
    for level in reversed(range(height - 1)):
        row = []
        for bar in bars:
            for share, style in zip(bar.shares, _STYLES, strict=False):
                eighths = ceil(share / tallest * (height - 1) * 8) - level * 8
                row.append(Span(_EIGHTHS[max(0, min(eighths, 8))] * thickness, style))
            row.append(Span(" " * gap))
        rows.append(tuple(row))
    axis = ""
    for index, bar in enumerate(bars):
        place, label = index * (thickness * len(tallies) + gap), bar.label.partition("–")[0]
        if (not axis or place > len(axis) + 1) and place + len(label) <= width:
            axis = axis.ljust(place) + label
    return [*rows, (Span(axis, "muted"),)]


def progress(share: float, label: str, width: int) -> Row:
    label = fit(f" {label}", min(width, max(18, cell_len(label) + 1)))
    room = width - cell_len(label)
    done = int(share * room)
    return Span("━" * done, "accent"), Span("─" * (room - done), "rule"), Span(label, "muted")
