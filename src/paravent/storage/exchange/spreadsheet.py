"""A bestiary as a spreadsheet's CSV, in and out."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from paravent.core.limits import ENTRIES
from paravent.core.model.fields import NESTED_KINDS
from paravent.core.model.state import Item, Template
from paravent.core.text.messages import LANGUAGES, tr
from paravent.core.text.spelling import clean_lines, fold, fold_key
from paravent.seats.translator import Translator
from paravent.storage import limits
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_sheets import read_templates
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection
from paravent.storage.campaign.writer import Writer
from paravent.storage.exchange.text_cells import BLANKS, escape_cell, unescape_cell
from paravent.storage.problems import BadCampaign
from paravent.storage.toml import emit
from paravent.storage.toml.report import ProblemReport, read_source
from paravent.storage.toml.syntax import parse_toml

_NAMES = ("name", "nom", "monster", "monstre", "creature")
_TITLE_ROWS = 50
# One or two decimals, an exponent, or thousands between spaces. `1,200` and `1.200` are ambiguous.
_NUMBER = re.compile(
    r"[+-]?(?:\d{1,12}[.,]\d{1,2}|\d(?:[.,]\d{1,12})?e[+-]?\d{1,2}|\d{1,3}(?: \d{3}){1,3})", re.ASCII
)
_AMBIGUOUS = re.compile(r"[+-]?\d{1,3}[.,]\d{3}", re.ASCII)
# These are read as life only in a sheet that has no other column for it.
_LIFE = ("hp", "hit_points", "health", "pdv")
_TOTALS = ("total", "totals", "totaux", "somme", "sum")

Rows = Iterator[tuple[int, list[str]]]


def _rows(text: str, delimiter: str) -> Rows:
    """The rows that aren't empty, each with the number of its first line."""
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for row in reader:
            cells = [clean_lines(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _BadRow(line, str(error)) from error


class _BadRow(Exception):
    pass


class _CsvReader:
    def __init__(self, report: ProblemReport, schema: SheetSchema) -> None:
        self._report = report
        self._schema = schema
        self._fields = schema.rules.sheet_fields
        translators = [Translator(language, schema.rules.plugins) for language in LANGUAGES]
        self._labels = {
            fold_key(translate(label)): field.key
            for field in self._fields
            for label in filter(None, (field.short, field.label))
            for translate in translators
        }

    def _key(self, header: str) -> str | None:
        """A header may be a key, an alias, or a label in any language, with a remark in brackets."""
        for word in (header, header.partition("(")[0].strip(" :*")):
            field = self._fields.find(word)
            key = keys.TEMPLATE.find(word) or (field.key if field else self._labels.get(fold_key(word)))
            if key := key or ("name" if fold(word) in _NAMES else None):
                return key
        return None

    def _header(self, text: str) -> tuple[int, list[str], Rows]:
        """Of all separators and first rows, the pair that gives a name and the most known columns."""
        best = (0, 0, "")
        for delimiter in ",;\t|":
            with suppress(_BadRow):
                for index, (_, cells) in enumerate(islice(_rows(text, delimiter), _TITLE_ROWS)):
                    known = set(map(self._key, cells[: limits.CSV_COLUMNS])) - {None}
                    if "name" in known:
                        best = max(best, (len(known) * 2 + (len(cells) > 1), -index, delimiter))
        if not best[0]:
            raise self._report.failure(tr("It has no header. Start with a row such as: name,life"))
        rows = islice(_rows(text, best[2]), -best[1], None)
        return *next(rows), rows

    def _columns(self, line: int, headers: list[str]) -> list[str]:
        if len(headers) > limits.CSV_COLUMNS:
            problem = tr("It has too many columns: the limit is {limit}.", limit=limits.CSV_COLUMNS)
            raise self._report.failure(problem, line)
        columns, section = list[str](), TomlSection({}, keys.TEMPLATE, self._report, (line,))
        lacks_life = "life" not in map(self._key, headers)
        for header in map(unescape_cell, headers):
            is_life = lacks_life and fold_key(header.partition("(")[0].strip(" :*")) in _LIFE
            known = self._key(header) or ("life" if is_life else None)
            key = known or header
            if key and fold_key(key) in map(fold_key, columns):
                section.twice(headers[[*map(fold_key, columns)].index(fold_key(key))], header)
            elif key and not known and not self._schema.stats.read(key, 1).is_known:
                section.unknown(key, (field.key for field in self._fields))
            elif not known and (suggestion := self._schema.stats.suggestion(key)):
                section.new_stat(key, suggestion)
            columns.append(key)
        return columns

    def sections(self, text: str) -> Iterator[TomlSection]:
        line, headers, rows = self._header(text)
        columns = self._columns(line, headers)
        for count, (line, cells) in enumerate(row for row in rows if row[1] != headers):
            if count == ENTRIES:
                problem = tr("It has too many rows: the limit is {limit}.", limit=ENTRIES)
                raise self._report.failure(problem, line)
            if row := self._row(line, columns, cells):
                yield _Row(row, keys.TEMPLATE, self._report, (line,))

    def _row(self, line: int, columns: list[str], cells: list[str]) -> dict[str, Any] | None:
        headed = [(key, cell) for key, cell in zip(columns, cells, strict=False) if key and cell]
        filled = dict(headed)
        name = filled.get("name", "")
        if len(headed) < sum(map(bool, cells)):
            problem = tr(
                "A cell has no header. Add one, or put quotes round a text that holds the separator."
            )
            self._report.error(problem, line)
        elif len(filled) == 1 or fold(name) in _TOTALS:
            text = next(filter(None, cells))[:40]
            self._report.warn(tr('The row "{text}" is no monster, and is skipped.', text=text), line)
        elif not name:
            self._report.error(tr("This row has no name. Give it one, or delete it."), line)
        else:
            values = {key: self._value(key, cell, line) for key, cell in filled.items()}
            return {key: value for key, value in values.items() if value is not None}
        return None

    def _value(self, key: str, cell: str, line: int) -> Any:
        field = self._fields.find(key)
        if key in ("items", "exact", "stats") and cell.startswith(("[", "{")):
            inner = ProblemReport(self._report.file)
            with suppress(BadCampaign):
                value = parse_toml(f"value = {cell}", inner)["value"]
                if not inner.errors:
                    return value
            self._report.error(
                tr("{key} takes names with commas between them, or a TOML list.", key=key), line
            )
            return None
        if (
            key == "name"
            or (field and field.kind in ("text", *NESTED_KINDS))
            or (unescape_cell(cell) != cell and key != "items")
        ):
            return unescape_cell(cell)
        if fold(cell) in BLANKS:
            return None
        if key == "items":
            return [name for name in re.split("[,;\n]", unescape_cell(cell)) if name.strip()]
        if (field or self._fields.is_open) and _AMBIGUOUS.fullmatch(cell):
            problem = tr(
                'In the column {key}, "{value}" is ambiguous. Write {whole} or {part}.',
                key=key,
                value=cell,
                whole=int(cell[:-4] + cell[-3:]),
                part=int(cell[:-4]),
            )
            self._report.error(problem, line)
            return None
        if _NUMBER.fullmatch(fold(cell)):
            number = float(fold(cell).replace(",", ".").replace(" ", ""))
            cell = str(int(number)) if number.is_integer() else cell
        elif field:
            cell = unicodedata.normalize("NFKC", cell)
        if field is None and re.fullmatch("-?[1-9][0-9]{0,8}|0", cell):
            return int(cell)
        return {"true": True, "false": False}.get(fold(cell), cell) if field is None else cell


class _Row(TomlSection):
    def unknown(self, key: str, known: Iterable[str] = ()) -> None:
        """The warning was given once, for the column's header."""

    def new_stat(self, key: str, suggestion: str) -> None:
        """The warning was given once, for the column's header."""


def read_bestiary(report: ProblemReport, schema: SheetSchema) -> tuple[Template, ...]:
    """Raises `BadCampaign` with every row's problem."""
    _, text = read_source(report)
    try:
        bestiary = read_templates(_CsvReader(report, schema).sections(text), schema)
    except _BadRow as error:
        problem = tr("A cell's quotes don't match, or it is too long ({detail}).", detail=error.args[1])
        raise report.failure(problem, error.args[0]) from error
    if report.errors:
        raise report.failure()
    return bestiary


def _cell(value: object) -> str:
    if isinstance(value, str):
        return escape_cell(clean_lines(value))
    return emit.inline(value)


def _items(items: tuple[Item, ...], schema: SheetSchema) -> str | None:
    """The items' names, if each can be read back whole from its name alone."""
    for item in items:
        if item != schema.known_items.get(fold(item.name), Item(item.name)):
            return None
        if re.search(r"[,;\[{]", item.name) or fold(item.name) in BLANKS or schema.suggestion(item):
            return None
    return ", ".join(item.name for item in items)


def bestiary_csv(bestiary: Iterable[Template], writer: Writer, delimiter: str) -> bytes:
    rows = []
    words = [field.key for field in writer.schema.rules.stats if field.kind == "list"]
    for entry in bestiary:
        row = writer.template(entry)
        row |= {key: ", ".join(row[key]) for key in words if isinstance(row.get(key), list)}
        if names := _items(entry.items, writer.schema):
            row["items"] = names
        rows.append(row)
    used = dict.fromkeys(key for row in rows for key in row)
    stats = [field.key for field in writer.schema.rules.stats if field.key in used]
    columns = list(dict.fromkeys(["name", "life", *stats, *used]))
    out = io.StringIO()
    sheet = csv.writer(out, delimiter=delimiter)
    sheet.writerow(map(_cell, columns))
    sheet.writerows([_cell(row.get(key, "")) for key in columns] for row in rows)
    # The byte-order mark tells Excel that it is UTF-8.
    return out.getvalue().encode("utf-8-sig")
