"""Measuring the XML of a workbook as bytes, since parsing a part that is past a limit would take too long."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from openpyxl.utils import column_index_from_string

from paravent.core.limits import ENTRIES
from paravent.core.text.messages import tr
from paravent.files.decoding import FILE_SIZE
from paravent.storage import limits
from paravent.storage.exchange.grids.rows import (
    TITLE_ROWS,
    TOO_MANY_CELLS,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    TOO_MUCH_TEXT,
    GridProblem,
)

_TOO_LARGE = tr("Unpacked, it is too large: the limit is {limit} MB.", limit=limits.WORKBOOK_SIZE // 2**20)
_TOO_MANY_SHEETS = tr("It has too many sheets: the limit is {limit}.", limit=limits.SHEETS)
_TOO_MUCH_MARKUP = tr(
    "It has too much formatting: the limit is {limit} XML tags. Save it as CSV.", limit=limits.FORMATTING_TAGS
)
_PARTS_A_SHEET, _TAGS_A_CELL = 20, 8
# The parts that are parsed, besides the sheets and their shared texts.
_NEEDED = re.compile(r"Content_Types|workbook|styles|docProps|\.rels$")
_WORKSHEET = re.compile(rb"<(?:\w{1,20}:)?worksheet\b")
_SHEET_DATA = re.compile(rb"<(\w{1,20}:|)sheetData\b[^<>]*+>")
_SHARED_TEXTS = re.compile(rb"<(\w{1,20}:|)sst\b")
_SHEET_ENTRY = re.compile(rb"<(?:\w{1,20}:)?sheet\s")
_PLACE = re.compile(rb"""[^>]*?\sr=["']([A-Z]{0,3})(\d{1,9})""")


class LeanWorkbook(NamedTuple):
    """A copy that holds only what is read: no pictures, and no empty rows or cells that end a row."""

    file: io.BytesIO
    # By the name of each sheet's part: why it can't be imported. The copy has only its first rows.
    problems: dict[str, GridProblem | None]


def lean_workbook(content: bytes) -> LeanWorkbook:
    """Raises `GridProblem` for a limit of the workbook as a whole, and others for a damaged one."""
    lean = LeanWorkbook(io.BytesIO(), {})
    parts = _unpack(content)
    sizes = next((_text_sizes(xml) for xml in parts.values() if _SHARED_TEXTS.search(xml[:1000])), [])
    tags = 0
    with zipfile.ZipFile(lean.file, "w") as copy:
        while parts:
            name, xml = parts.popitem()
            if _WORKSHEET.search(xml[:1000]) and (start := _SHEET_DATA.search(xml)):
                tags += xml.count(b"<", 0, start.start())
                xml, lean.problems[name] = _SheetXml(xml, start, sizes).lean()
            elif _NEEDED.search(name):
                tags += xml.count(b"<")
            elif not _SHARED_TEXTS.search(xml[:1000]) and xml.count(b"<") > limits.FORMATTING_TAGS:
                continue
            if tags > limits.FORMATTING_TAGS:
                raise GridProblem(_TOO_MUCH_MARKUP)
            if "workbook" in name and len(_SHEET_ENTRY.findall(xml)) > limits.SHEETS:
                raise GridProblem(_TOO_MANY_SHEETS)
            copy.writestr(name, xml)
    return lean


def _unpack(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # A member is never unpacked past the size that it declares.
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_SIZE:
            raise GridProblem(_TOO_LARGE)
        members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        if len(members) > _PARTS_A_SHEET * limits.SHEETS:
            raise GridProblem(_TOO_MANY_SHEETS)
        parts = {}
        for member in members:
            with archive.open(member) as part:
                parts[member.filename] = part.read(member.file_size)
    # No spreadsheet writes entities, which would make a part larger than it was measured to be.
    if any(b"<!ENTITY" in xml for xml in parts.values()):
        raise ValueError("an XML entity")
    # Some add-ins keep their own data in UTF-16. The parts that are read never are.
    return {name: xml for name, xml in parts.items() if b"\0" not in xml[:4]}


def _text_sizes(xml: bytes) -> list[int]:
    """About how many bytes each of the texts has that the sheets share."""
    prefix = found[1] if (found := _SHARED_TEXTS.search(xml)) else b""
    end, markup = b"</%bsi>" % prefix, len(b"<%bsi><%bt></%bt>" % ((prefix,) * 3))
    if xml.count(b"<%bsi" % prefix) > limits.CELLS:
        raise GridProblem(TOO_MANY_CELLS)
    if xml.count(b"<") - 4 * xml.count(end) > limits.FORMATTING_TAGS:
        raise GridProblem(_TOO_MUCH_MARKUP)
    return [len(text) - markup for text in xml[xml.find(b"<%bsi" % prefix) :].split(end)]


class _SheetXml:
    def __init__(self, xml: bytes, start: re.Match[bytes], text_sizes: list[int]) -> None:
        self._xml, self._start, self._prefix, self._text_sizes = xml, start, start[1], text_sizes

    def _tags(self, pattern: bytes) -> bytes:
        """A pattern or a text, with the prefix that this sheet puts before the name of each tag."""
        return re.sub(rb"</?(?=[a-z(])", lambda match: match[0] + self._prefix, pattern)

    def lean(self) -> tuple[bytes, GridProblem | None]:
        rows, problem = list[bytes](), None
        try:
            rows.extend(self._filled_rows())
            self._check_cells(b"".join(rows))
        except GridProblem as found:
            problem, rows = found.with_traceback(None), rows[:TITLE_ROWS]
        head = self._xml[: self._start.start()]
        return b"".join(
            [head, self._tags(b"<sheetData>"), *rows, self._tags(b"</sheetData></worksheet>")]
        ), problem

    def _filled_rows(self) -> Iterator[bytes]:
        """Each row that has a value, up to its last value."""
        xml, end, count = self._xml, self._start.end(), 0
        row_start, row_end, cell_end, *values = self._tags(b"<row </row> </c> </v> </is> <f").split()
        cell_starts = self._tags(b"<c ,<c>,<c/").split(b",")
        next_value = re.compile(self._tags(rb"<(?:v>|v [^<>/]*+>|is>|f[ >/])"))
        is_crowded = sum(map(xml.count, cell_starts)) > limits.CELLS
        last = xml.rfind(row_end)
        while value := next_value.search(xml, end, max(last, 0)):
            start, end = xml.rindex(row_start, end, value.start()), xml.index(row_end, value.end())
            row, count = xml[start:end], count + 1
            last_value = max(map(row.rfind, values))
            row = row[: row.index(cell_end, last_value)]
            place = _PLACE.match(row, max(row.rfind(tag) for tag in cell_starts))
            columns = sum(map(row.count, cell_starts))
            columns = max(columns, column_index_from_string(place[1].decode()) if place else 0)
            if columns > limits.CSV_COLUMNS:
                raise GridProblem(TOO_MANY_COLUMNS, _line(row))
            if row.count(b"<") > limits.FORMATTING_TAGS // TITLE_ROWS:
                raise GridProblem(_TOO_MUCH_MARKUP, _line(row))
            if count > ENTRIES + TITLE_ROWS or (is_crowded and count > TITLE_ROWS):
                raise GridProblem(TOO_MANY_CELLS if is_crowded else TOO_MANY_ROWS)
            # Without its number, a row comes straight after the last. Its cells still know their line.
            yield row_start + row[row.index(b">") :] + cell_end + row_end
        if is_crowded:
            raise GridProblem(TOO_MANY_CELLS)

    def _check_cells(self, rows: bytes) -> None:
        if rows.count(b"<") > _TAGS_A_CELL * limits.CELLS:
            raise GridProblem(_TOO_MUCH_MARKUP)
        shared = re.finditer(self._tags(rb"""t=["']s["'][^<>]*+>\s*+<v>(\d{1,9})"""), rows)
        if sum(self._text_sizes[int(found[1])] for found in shared) > FILE_SIZE:
            raise GridProblem(TOO_MUCH_TEXT)
        unsolved = rb"<f\b[^<>]*+>(?:[^<]*+</f>)?\s*+(?:<v ?/>|<v></v>)?\s*+</c>"
        for found in re.finditer(self._tags(unsolved), rows):
            cell = rows[rows.rindex(self._tags(b"<c"), 0, found.start()) : found.start()]
            if not re.search(rb"""t=["']str""", cell):
                place = _PLACE.match(cell)
                problem = tr(
                    "The formula in {cell} has no result. Open the workbook, and save it again.",
                    cell=(place[1] + place[2]).decode() if place else "?",
                )
                raise GridProblem(problem, _line(cell))


def _line(element: bytes) -> int:
    return int(place[2]) if (place := _PLACE.match(element)) else 0
