"""The creatures of a file of any format, as rows of cells under headings, before those get a meaning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from paravent.core.text.messages import Text


class Column(NamedTuple):
    # As the file has it.
    heading: str
    # What a plugin's importer says it is: a key, or "notes". A spreadsheet's columns have only their heading.
    key: str = ""


class SourceRow(NamedTuple):
    line: int
    # By the index of the column.
    cells: dict[int, Any]
    is_hero: bool = False
    problem: Text | None = None
    warnings: Sequence[Text] = ()


class Records(NamedTuple):
    # The name of the format.
    title: Text
    columns: list[Column]
    rows: list[SourceRow]
    # For a spreadsheet: the line of its header, which is never 0.
    header_line: int = 0
    # For a workbook: the sheet that was read, then the others that have a name column.
    sheets: Sequence[str] = ()
