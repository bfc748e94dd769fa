"""Random tables: rows whose header has a die, in Markdown or in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from paravent.core.dice.notation import parse_dice
from paravent.core.model.tables import read_table
from paravent.core.notes.counts import folded
from paravent.core.text.errors import Refusal
from paravent.storage.exchange.markdown.text.blocks import ITEM, Block, mark
from paravent.storage.exchange.markdown.text.plain import escaped, plain_line, section

Rows = Sequence[Sequence[str]]

_THROW = r"\d{0,2}[dw](?:\d{1,4}|%)"
_DIE = re.compile(rf"(?<![\w.]){_THROW}(?: ?\+ ?(?:{_THROW}|\d{{1,2}})){{0,3}}(?![\w.%])")
# What a header may say beside its die.
_BESIDE = re.compile(r"(?:\W|roll|dice|die|des?|jet|lancer|result(?:at)?|table|on|a|un|sur|total|score)*")
_RANGE = re.compile(
    r"(\d{1,4})(?: ?(?:-{1,2}|to|a|\.\.) ?(\d{1,4})| ?(\+| or (?:more|higher)| (?:ou|et) plus))?\.?"
)
_LISTED = re.compile(r"\d{1,4}(?: ?(?:,|ou|or) ?\d{1,4}){1,9}")
_MONTHS = (
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "janv fevr mars avr mai juin juil aout sept oct nov dec",
)
_MONTH = {name: number for names in _MONTHS for number, name in enumerate(names.split(), 1)}
_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)(?:[ t]00:00:00)?|(\d\d?)/(\d\d?)/\d{2,4}|(\d\d?)-([a-z]{3,4})\.?")


class DieTable(NamedTuple):
    """A table that has a die, before its rows are checked."""

    dice: str
    # The header of its results, which may name it.
    subject: str
    rows: list[tuple[str, str]]
    # True if it was written as a list, which a campaign keeps as one.
    is_list: bool = False


def cells_of(table: Block) -> list[list[str]]:
    """The Markdown of each cell, by row. The row of dashes is left out."""
    lines = table.inside.split("\n")
    bars = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
    trimmed = (re.sub(r"^\||(?<!\\)\|$", "", line.strip()) for line in (lines[0], *lines[2:]))
    return [[cell.strip() for cell in bars.split(line)] for line in trimmed]


def die_in(heading: str, *, is_alone: bool = False) -> str:
    """The dice that a heading names, or "". With `is_alone`, it may say little else: "Roll (d6)"."""
    words = re.sub(r"dice: ?|\[\[.*\]\]", " ", folded(heading[:200]))
    found = _DIE.search(words)
    if not found or (is_alone and not _BESIDE.fullmatch(words[: found.start()] + words[found.end() :])):
        return ""
    try:
        return str(parse_dice(found[0]).value)
    except Refusal:
        return ""


def grid_of(rows: Rows, title: str = "") -> DieTable | None:
    """Cells are plain text. The die is in the header, or else in the `title` above a column of numbers."""
    header, body = rows[0], [row for row in rows[1:] if any(row)]
    starts = [at for at, cell in enumerate(header) if die_in(cell, is_alone=True)]
    dice = die_in(header[starts[0]]) if starts else die_in(header[0]) or die_in(title)
    # Several columns of one die are a long table that was folded. Any other die is a result.
    starts = [at for at in starts if die_in(header[at]) == dice] or [0]
    firsts = [row[starts[0]] for row in body if len(row) > starts[0]]
    if not dice or len(header) < 2 or 2 * sum(cell[:1].isdigit() for cell in firsts) <= len(firsts):
        return None
    found, subject = [], ""
    for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
        columns = [at for at in range(start if start > starts[0] else 0, end) if at != start]
        subject = subject or next((header[at] for at in columns), "")
        for row in (row for row in body if len(row) > start and any(row[start:end])):
            cells = [(header[at], row[at]) for at in columns if at < len(row) and row[at]]
            named = [f"{name}: {cell}" if name and at else cell for at, (name, cell) in enumerate(cells)]
            found.append((row[start], "; ".join([*named, *filter(None, row[len(header) :])])))
    return DieTable(dice, subject, found)


def grid_in(table: Block, title: str) -> DieTable | None:
    header, *body = cells_of(table)
    if not (any(map(die_in, header)) or die_in(title)):
        return None
    return grid_of([[plain_line(cell) for cell in row] for row in (header, *body)], title)


def listed_grid(items: list[Block], title: str) -> DieTable:
    """Each item of a list is one row."""
    rows = [(str(at), plain_line(ITEM.sub("", item.inside, count=1))) for at, item in enumerate(items, 1)]
    return DieTable(die_in(title) or f"1d{len(rows)}", "", rows, is_list=True)


def _ranges(written: str) -> list[str]:
    """A spreadsheet takes 1-3 for a date. Either way round, the lower number comes first."""
    words = folded(written)
    if (date := _DATE.fullmatch(words)) and (date[6] is None or date[6] in _MONTH):
        low, high = sorted(_MONTH.get(part) or int(part) for part in date.groups() if part)
        return [f"{low}-{high}"]
    if _LISTED.fullmatch(words):
        return re.findall(r"\d+", words)
    if not (found := _RANGE.fullmatch(words)):
        return [written]
    low, high = (100 if number == "00" else int(number) for number in (found[1], found[2] or found[1]))
    return [f"{low}+" if found[3] else str(low) if low == high else f"{low}-{high}"]


def random_table(name: str, grid: DieTable) -> dict[str, Any]:
    """The table as a campaign holds it. Raises a `Refusal` for rows that miss a total or share one."""
    rows: dict[str, str] = {}
    for written, text in grid.rows:
        for key in _ranges(written):
            if key in rows:
                raise Refusal("Two rows have {number}. Keep it in one.", number=key)
            rows[key] = text
    table = {"name": name, "dice": grid.dice, "rows": rows}
    read_table(table)
    is_plain = grid.is_list and grid.dice == f"1d{len(rows)}"
    return {"name": name, "rows": list(rows.values())} if is_plain else table


def table_markdown(table: dict[str, Any], *, is_marked: bool = True) -> str:
    """A table that `random_table` has given, under its heading."""
    rows = (f"| {escaped(key)} | {escaped(text)} |" for key, text in table["rows"].items())
    grid = "\n".join([f"| {table['dice']} | {escaped(table['name'])} |", "|---|---|", *rows])
    return section(table["name"], mark("table") * is_marked, grid)
