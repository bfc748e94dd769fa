"""A forecast's tables, its histogram, and the curve of a balance."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from textual.content import Content

from paravent.forecast import report
from paravent.forecast.balance import Balance
from paravent.forecast.columns import in_columns
from paravent.forecast.details import Grid
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Tally
from paravent.seats.translator import Translator
from paravent.tui.render.cells import KEY, spread

_EIGHTHS = " ▁▂▃▄▅▆▇█"
# Of the forecast that was asked for, and of the campaign's own beside it.
_STYLES = ("$primary", "$muted")
_CELL = 13


def _cells(texts: Sequence[str], styles: Sequence[str]) -> Content:
    return Content.assemble(*((text.rjust(_CELL), style) for text, style in zip(texts, styles, strict=False)))


def figures(
    stage: Stage, tallies: Sequence[Tally], translate: Translator, width: int, height: int
) -> list[Content]:
    heads = [translate("changed"), translate("campaign")] if len(tallies) > 1 else []
    rows: list[Content] = []
    for figure in report.figures(stage, tallies):
        label = translate.render(figure.label)
        if figure.cells:
            cells = _cells([translate.render(cell) for cell in figure.cells], ("bold", "$muted"))
            rows.append(spread(Content(f" {label}"), cells, width))
        else:
            rows.append(spread(Content.styled(label, KEY), _cells([] if rows else heads, _STYLES), width))
    if len(rows) > max(height, 4):
        hidden = len(rows) - max(height, 4) + 1
        rows[-2 - hidden : -2] = [Content.styled(" " + translate("and {count} more", count=hidden), "$muted")]
    return rows


def histogram(tallies: Sequence[Tally], width: int, height: int) -> list[Content]:
    """Upright bars over their numbers of rounds. With two tallies, their bars stand side by side."""
    # Pairs are set apart, so that they can be told without colour.
    gap = len(tallies) - 1
    bars = report.histogram(tallies, max(1, width // (len(tallies) + gap)))
    if height < 2 or not bars:
        return []
    thickness = max(1, min(3, (width // len(bars) - gap) // len(tallies)))
    tallest = max(share for bar in bars for share in bar.shares)
    rows = []
    for level in reversed(range(height - 1)):
        row = []
        for bar in bars:
            for share, style in zip(bar.shares, _STYLES, strict=False):
                eighths = ceil(share / tallest * (height - 1) * 8) - level * 8
                row.append((_EIGHTHS[max(0, min(eighths, 8))] * thickness, style))
            row.append((" " * gap, ""))
        rows.append(Content.assemble(*row))
    axis = ""
    for index, bar in enumerate(bars):
        place, label = index * (thickness * len(tallies) + gap), bar.label.partition("–")[0]
        if (not axis or place > len(axis) + 1) and place + len(label) <= width:
            axis = axis.ljust(place) + label
    return [*rows, Content.styled(axis, "$muted")]


def curve(balance: Balance, translate: Translator, width: int, height: int) -> list[Content]:
    """A bar for each number of copies that was tried, as near the answer as fit. A tick marks the target."""
    points, room = balance.curve(), max(1, width - _CELL - 10)
    answer, _ = balance.bounds(points)
    rows = []
    for count in sorted(sorted(points, key=lambda count: abs(count - answer - 0.4))[:height]):
        wins, tick = points[count], min(room - 1, int(balance.target * room))
        bar = ("█" * round(wins.value * room)).ljust(room)
        style = "$primary" if wins.value >= balance.target else "$muted"
        label = (
            f"{'▶' * (count == answer):1}{f'×{count}':>4}{translate(report.with_margin(wins)):>{_CELL + 2}} "
        )
        head = Content.styled(label, "bold" * (count == answer))
        rows.append(Content.assemble(head, (bar[:tick], style), "│", (bar[tick + 1 :], style)))
    return rows


def grid(cells: Grid, translate: Translator, width: int) -> list[list[Content]]:
    """Its blocks, as `in_columns` makes them."""
    return [
        [Content.styled(head, KEY), *map(Content, rows)]
        for head, *rows in in_columns(cells, translate, width)
    ]
