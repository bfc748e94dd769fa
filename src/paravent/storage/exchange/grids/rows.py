"""What the readers of CSV and of workbooks give: grids of rows, and the problem at which a grid ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from paravent.core.limits import ENTRIES
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean_lines
from paravent.files.decoding import MEGABYTES
from paravent.storage import limits

TOO_MANY_COLUMNS = tr("It has too many columns: the limit is {limit}.", limit=limits.CSV_COLUMNS)
TOO_MANY_ROWS = tr("It has too many rows: the limit is {limit}.", limit=ENTRIES)
TOO_MANY_CELLS = tr("It has too many cells: the limit is {limit}.", limit=limits.CELLS)
TOO_MUCH_TEXT = tr("Its cells hold too much text: the limit is {limit} MB.", limit=MEGABYTES)
# The header is among this many of the first rows.
TITLE_ROWS = 50


class GridProblem(Exception):
    """A grid can't be read past this line."""

    def __init__(self, problem: Text, line: int = 0) -> None:
        self.problem, self.line = problem, line


class GridRow(NamedTuple):
    # The number of its first line.
    line: int
    # The cells that aren't empty, by the index of their column.
    cells: dict[int, str]
    # How many cells it has, with the empty ones.
    width: int


class Grid(NamedTuple):
    # Reads the rows that aren't empty, from the first. It may raise `GridProblem`.
    rows: Callable[[], Iterator[GridRow]]
    # A problem that is known before any row is read. `rows` then gives only enough to find the header.
    problem: GridProblem | None = None


# The ways to read a file, by name: a CSV's separators, or a workbook's sheets.
Grids = Mapping[str, Grid]


def filled_cells(texts: Sequence[str]) -> dict[int, str]:
    return {index: cell for index, text in enumerate(texts) if text and (cell := clean_lines(text))}
