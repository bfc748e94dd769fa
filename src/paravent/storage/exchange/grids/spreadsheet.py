"""Finding the header and the rows of a spreadsheet, in CSV or in a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from paravent.core.limits import ENTRIES
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, shorten
from paravent.files.decoding import FILE_SIZE
from paravent.storage import limits
from paravent.storage.exchange.grids.rows import (
    TITLE_ROWS,
    TOO_MANY_CELLS,
    TOO_MANY_ROWS,
    TOO_MUCH_TEXT,
    Grid,
    GridProblem,
    GridRow,
    Grids,
)
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.records import Column, Records, SourceRow
from paravent.storage.exchange.text_cells import unescape_cell
from paravent.storage.toml.report import ProblemReport

_TOTALS = ("total", "totals", "totaux", "subtotal", "sous-total", "somme", "sum", "average", "moyenne")
# Under the header of a table in Markdown.
_RULE = re.compile(r":?-{2,}:?")
_LONGEST_HEADING = 200
# What a header's score loses if it has neither a name column nor a column of life.
_PENALTY = 2 * limits.CSV_COLUMNS + 2


def _find_header(grid: Grid, headings: Headings) -> tuple[int, int]:
    """How well the best row does as a header, then its index, negated. With no name and no life, below 1."""
    best = (-_PENALTY, 0)
    try:
        for index, row in enumerate(islice(grid.rows(), TITLE_ROWS)):
            known = {headings.key(cell) for cell in row.cells.values() if len(cell) <= _LONGEST_HEADING} - {
                None
            }
            score = len(known) * 2 + (len(row.cells) > 1)
            is_header = "name" in known or ("life" in known and max(row.cells) > 0)
            best = max(best, (score if is_header else score - _PENALTY, -index))
    except GridProblem:
        # With another separator the whole line is one cell. This one's problem says more.
        best = max(best, (1 - _PENALTY, 1))
    return best


def is_spreadsheet(grids: Grids, headings: Headings) -> bool:
    """Whether a text of no known kind has a header of two columns or more that mean something."""
    return any(_find_header(grid, headings)[0] % _PENALTY > 4 for grid in grids.values())


def read_spreadsheet(report: ProblemReport, title: Text, grids: Grids, headings: Headings) -> Records:
    """Reads the grid that has the best header. `Records.sheets` is left for the caller."""
    scores = {name: _find_header(grid, headings) for name, grid in grids.items()}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    grid, (score, place) = grids[ranked[0]], scores[ranked[0]]
    try:
        # Where no sheet has a header, one that is past a limit is the likeliest to be meant.
        for suspect in [grid] if score > 0 else grids.values():
            if suspect.problem:
                raise suspect.problem
        rows = islice(grid.rows(), max(0, -place), None)
        if (header := next(rows, None)) is None:
            raise report.failure(tr("It is empty."))
        records = list(_records(header, rows))
    except GridProblem as error:
        raise report.failure(error.problem, error.line) from error
    width = 1 + max([*header.cells, *(max(row.cells, default=0) for row in records)])
    columns = [Column(unescape_cell(header.cells.get(index, ""))) for index in range(width)]
    sheets = [ranked[0], *(name for name in ranked[1:] if scores[name][0] > 0)]
    return Records(title, columns, records, header.line, sheets)


def _records(header: GridRow, rows: Iterator[GridRow]) -> Iterator[SourceRow]:
    total = characters = 0
    for count, (line, cells, _) in enumerate(row for row in rows if row.cells != header.cells):
        total += len(cells)
        characters += sum(map(len, cells.values()))
        if count == ENTRIES:
            raise GridProblem(TOO_MANY_ROWS, line)
        if total > limits.CELLS or characters > FILE_SIZE:
            raise GridProblem(TOO_MANY_CELLS if total > limits.CELLS else TOO_MUCH_TEXT, line)
        if max(cells) >= header.width:
            problem = tr(
                "A cell has no header. Add one, or put quotes round a text that holds the separator."
            )
            yield SourceRow(line, {n: cell for n, cell in cells.items() if n < header.width}, problem=problem)
        elif count or not all(map(_RULE.fullmatch, cells.values())):
            yield SourceRow(line, cells)


def is_no_creature(record: SourceRow, name: str) -> bool:
    """Such as a subtitle, a total, or a row of units with no name and no number."""
    is_caption = not name and not any(re.search(r"\d", cell) for cell in record.cells.values())
    return record.problem is None and (len(record.cells) == 1 or is_caption or fold(name) in _TOTALS)


def no_name_column(records: Records) -> Text:
    found = shorten([column.heading[:40] for column in records.columns if column.heading])
    return tr('It has no name column. Its header has: {headings}. Head one of them "name".', headings=found)
