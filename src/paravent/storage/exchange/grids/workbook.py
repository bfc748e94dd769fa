"""The sheets of an .xlsx file, as the texts that their cells show."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any

import openpyxl

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.storage import limits
from paravent.storage.exchange.grids.rows import Grid, GridProblem, GridRow, Grids, filled_cells
from paravent.storage.exchange.grids.workbook_parts import lean_workbook
from paravent.storage.toml.report import ProblemReport


@contextmanager
def _reading(report: ProblemReport) -> Iterator[None]:
    """The library raises errors of many kinds for a damaged file, and warns of the styles that it skips."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except GridProblem as error:
        raise report.failure(error.problem, error.line) from error
    except Exception as error:
        problem = tr("It is no .xlsx workbook, or it is damaged or has a password. Save it again, or as CSV.")
        raise report.failure(problem) from error


def workbook_grids(report: ProblemReport, content: bytes) -> Grids:
    with _reading(report):
        file, problems = lean_workbook(content)
        if all(problems.values()) and (first := next(iter(problems.values()), None)):
            raise first
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        shown: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        # The library has no public name for the part that holds a sheet.
        return {s.title: Grid(partial(_rows, report, s), problems.get(s._worksheet_path)) for s in shown}


def _rows(report: ProblemReport, sheet: Any) -> Iterator[GridRow]:
    with _reading(report):
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        for row in sheet.iter_rows():
            if cells := filled_cells([_text(cell) for cell in row]):
                yield GridRow(row[min(cells)].row, cells, limits.CSV_COLUMNS)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    # A bonus is often a number in a format that shows its +.
    sign = "+" if "+" in cell.number_format.partition(";")[0].replace("E+", "") and value >= 0 else ""
    # A fraction gets four decimals, so that 1.125 is never taken for 1,125.
    text = str(int(value)) if value == int(value) else f"{value:.10g}"
    return sign + text + "0" * (len(text.partition(".")[2]) == 3)
