"""Finding the header and the rows of a spreadsheet, in CSV or in a workbook."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice

from paravent.core.limits import ENTRIES
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean_lines, fold, shorten
from paravent.storage import limits
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.records import Column, Records, SourceRow
from paravent.storage.exchange.text_cells import unescape_cell
from paravent.storage.toml.report import ProblemReport

_TITLE_ROWS = 50
_TOTALS = ("total", "totals", "totaux", "somme", "sum")
# Under the header of a table in Markdown.
_RULE = re.compile(r"(?::?-{2,}:?)?")

# The rows that aren't empty, each with the number of its first line.
Rows = Iterator[tuple[int, list[str]]]
# The ways to read a file, by name: a CSV's separators, or a workbook's sheets.
Grids = Mapping[str, Callable[[], Rows]]


class _BadRow(Exception):
    pass


def trimmed(row: list[str]) -> list[str]:
    cells = [clean_lines(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _csv_rows(text: str, delimiter: str) -> Rows:
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for row in reader:
            if cells := trimmed(row):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _BadRow(line, str(error)) from error


def csv_grids(text: str) -> Grids:
    return {delimiter: partial(_csv_rows, text, delimiter) for delimiter in ",;\t|"}


def find_header(rows: Rows, headings: Headings) -> tuple[int, int]:
    """How well the best row does as a header, then its index, negated. With no name column, below 1."""
    best = (-2 * limits.CSV_COLUMNS, 0)
    with suppress(_BadRow):
        for index, (_, cells) in enumerate(islice(rows, _TITLE_ROWS)):
            known = set(map(headings.key, cells[: limits.CSV_COLUMNS])) - {None}
            score = len(known) * 2 + (len(cells) > 1)
            best = max(best, (score if "name" in known else score - 2 * limits.CSV_COLUMNS, -index))
    return best


def is_spreadsheet(grids: Grids, headings: Headings) -> bool:
    """Whether a text of no known kind has a header of two columns or more that mean something."""
    return any(find_header(grid(), headings)[0] % (2 * limits.CSV_COLUMNS) > 4 for grid in grids.values())


def read_spreadsheet(report: ProblemReport, title: Text, grids: Grids, headings: Headings) -> Records:
    """Reads the grid that has the best header. `Records.sheets` is left for the caller."""
    scores = {name: find_header(grid(), headings) for name, grid in grids.items()}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    try:
        rows = islice(grids[ranked[0]](), -scores[ranked[0]][1], None)
        line, header = next(rows, (0, []))
        if not header:
            raise report.failure(tr("It is empty."))
        if len(header) > limits.CSV_COLUMNS:
            raise report.failure(
                tr("It has too many columns: the limit is {limit}.", limit=limits.CSV_COLUMNS), line
            )
        records = list(_records(report, header, (row for row in rows if row[1] != header)))
    except _BadRow as error:
        problem = tr("A cell's quotes don't match, or it is too long ({detail}).", detail=error.args[1])
        raise report.failure(problem, error.args[0]) from error
    columns = [Column(unescape_cell(heading)) for heading in header]
    return Records(title, columns, records, line, [ranked[0], *(n for n in ranked[1:] if scores[n][0] > 0)])


def _records(report: ProblemReport, header: list[str], rows: Rows) -> Iterator[SourceRow]:
    total = 0
    for count, (line, cells) in enumerate(rows):
        filled = {index: cell for index, cell in enumerate(cells) if cell}
        total += len(filled)
        if count == ENTRIES:
            raise report.failure(tr("It has too many rows: the limit is {limit}.", limit=ENTRIES), line)
        if total > limits.CELLS:
            raise report.failure(tr("It has too many cells: the limit is {limit}.", limit=limits.CELLS), line)
        headed = {index: cell for index, cell in filled.items() if index < len(header) and header[index]}
        if len(headed) < len(filled):
            problem = tr(
                "A cell has no header. Add one, or put quotes round a text that holds the separator."
            )
            yield SourceRow(line, headed, problem=problem)
        elif count or not all(map(_RULE.fullmatch, cells)):
            yield SourceRow(line, headed)


def is_no_creature(record: SourceRow, name: str) -> bool:
    """Such as a subtitle, or a total."""
    return record.problem is None and (len(record.cells) == 1 or fold(name) in _TOTALS)


def no_name_column(records: Records) -> Text:
    found = shorten([column.heading[:40] for column in records.columns if column.heading])
    return tr('It has no name column. Its header has: {headings}. Head one of them "name".', headings=found)
