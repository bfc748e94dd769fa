"""The sheets of an .xlsx file, as the texts that their cells show."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any

import openpyxl

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.storage import limits
from paravent.storage.exchange.spreadsheet import Grids, Rows, trimmed
from paravent.storage.toml.report import ProblemReport

_LAST_ROW = 2**20


@contextmanager
def _reading(report: ProblemReport) -> Iterator[None]:
    """The library raises errors of many kinds for a damaged file, and warns of the styles that it skips."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Exception as error:
        problem = tr("It is no .xlsx workbook, or it is damaged or has a password. Save it again, or as CSV.")
        raise report.failure(problem) from error


def workbook_grids(report: ProblemReport, content: bytes) -> Grids:
    with _reading(report):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # A member is never unpacked past the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_SIZE:
                limit = limits.WORKBOOK_SIZE // 2**20
                raise report.failure(tr("Unpacked, it is too large: the limit is {limit} MB.", limit=limit))
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
            for data_only in (True, False)
        )
        shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        return {sheet.title: partial(_rows, report, sheet, formulas[sheet.title]) for sheet in shown}


def _rows(report: ProblemReport, values: Any, formulas: Any) -> Rows:
    with _reading(report):
        # The size that a sheet declares is often wrong.
        values.reset_dimensions()
        formulas.reset_dimensions()
        read = 0
        for line, (row, written) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=False), 1):
            read += len(row)
            if read > 4 * limits.CELLS or line > _LAST_ROW:
                raise report.failure(
                    tr("It has too many cells: the limit is {limit}.", limit=limits.CELLS), line
                )
            for cell, own in zip(row, written, strict=False):
                if cell.value is None and own.data_type == "f" and cell.data_type != "str":
                    problem = tr(
                        "The formula in {cell} has no result. Open the workbook, and save it again.",
                        cell=own.coordinate,
                    )
                    raise report.failure(problem, line)
            if cells := trimmed([_text(cell) for cell in row]):
                yield line, cells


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
