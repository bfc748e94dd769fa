"""The rows of a text whose cells have a separator between them."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from functools import partial

from paravent.core.text.messages import tr
from paravent.files.toml_limits import LINES
from paravent.storage import limits
from paravent.storage.exchange.grids.rows import (
    TOO_MANY_COLUMNS,
    Grid,
    GridProblem,
    GridRow,
    Grids,
    filled_cells,
)

_SEPARATORS = ",;\t|"
# The columns of Excel, which may write a separator for each.
_WIDEST_ROW = 16_384


def csv_grids(text: str) -> Grids:
    # A spreadsheet may end its file with a million rows that hold only separators.
    end = text.find("\n", len(text.rstrip(f"{_SEPARATORS} \n")))
    text = text[:end] if end >= 0 else text
    return {separator: Grid(partial(_rows, text, separator)) for separator in _SEPARATORS}


def _lines(text: str, separator: str) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text), 1):
        if number > LINES:
            raise GridProblem(tr("It has too many lines: the limit is {limit}.", limit=LINES))
        if len(line) > _WIDEST_ROW and line.count(separator) > _WIDEST_ROW:
            raise GridProblem(TOO_MANY_COLUMNS, number)
        yield line


def _rows(text: str, separator: str) -> Iterator[GridRow]:
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(row):
                if any(map(str.strip, filter(None, row[limits.CSV_COLUMNS :]))):
                    raise GridProblem(TOO_MANY_COLUMNS, line)
                if cells := filled_cells(row[: limits.CSV_COLUMNS]):
                    yield GridRow(line, cells, len(row))
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            problem = tr(
                "A cell is too long, or lacks its closing quote: the limit is {limit} characters.",
                limit=csv.field_size_limit(),
            )
        else:
            problem = tr("A cell's quotes don't match ({detail}).", detail=str(error))
        raise GridProblem(problem, line) from error
