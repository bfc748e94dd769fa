"""A bestiary as CSV that a spreadsheet opens, and that `import` reads back whole."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from paravent.core.model.state import Item, Template
from paravent.core.text.spelling import clean_lines, fold
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.writer import Writer
from paravent.storage.exchange.text_cells import BLANKS, escape_cell
from paravent.storage.toml import emit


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
    columns = list(dict.fromkeys(["name", *["life"] * writer.schema.rules.has_life, *stats, *used]))
    out = io.StringIO()
    sheet = csv.writer(out, delimiter=delimiter)
    sheet.writerow(map(_cell, columns))
    sheet.writerows([_cell(row.get(key, "")) for key in columns] for row in rows)
    # The byte-order mark tells Excel that it is UTF-8.
    return out.getvalue().encode("utf-8-sig")
