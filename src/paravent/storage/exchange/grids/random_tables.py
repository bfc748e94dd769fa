"""The random tables of a spreadsheet: rows under a header that has a die."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import Any

from paravent.core import limits
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.storage.exchange.grids.rows import TITLE_ROWS, Grid, GridProblem, GridRow
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.markdown.text.tables import die_in, grid_of, random_table
from paravent.storage.exchange.text_cells import unescape_cell
from paravent.storage.toml.report import ProblemReport


def _cells(row: GridRow, columns: range) -> list[str]:
    return [" ".join(unescape_cell(row.cells.get(at, "")).split()) for at in columns]


def _is_header(row: GridRow, headings: Headings) -> bool:
    """A header that has stats beside its die is that of creatures."""
    cells = [cell for cell in row.cells.values() if len(cell) <= limits.NAME_LENGTH]
    has_die = len(row.cells) > 1 and any(die_in(cell, is_alone=True) for cell in cells)
    return has_die and not {"name", "life"} <= set(map(headings.key, cells))


def read_random_table(
    report: ProblemReport, grid: Grid, name: str, headings: Headings
) -> dict[str, Any] | None:
    """None without such a header. It is named by a title above the header, by `name`, or by its column."""
    rows, title, header = grid.rows(), "", None
    with suppress(GridProblem):
        for row in islice(rows, TITLE_ROWS):
            if _is_header(row, headings):
                header = row
            elif len(row.cells) == 1:
                title = title or " ".join(next(iter(row.cells.values())).split())
                continue
            break
    if header is None:
        return None
    try:
        if grid.problem:
            raise grid.problem
        body = [row for row in islice(rows, 2 * limits.DIE_SIDES) if row.cells != header.cells]
    except GridProblem as error:
        raise report.failure(error.problem, error.line) from error
    first = min(header.cells)
    cells = [_cells(row, range(first, max(row.cells) + 1)) for row in (header, *body)]
    if not body:
        raise report.failure(tr("This table has a die, and no rows."), header.line)
    if (found := grid_of(cells)) is None:
        return None
    try:
        return random_table((title or name or found.subject or found.dice)[: limits.NAME_LENGTH], found)
    except Refusal as refusal:
        raise report.failure(refusal.text, header.line) from refusal
