"""From the text of a spreadsheet's cell to the value that a campaign file would hold."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from paravent.core.model.fields import NESTED_KINDS, Field
from paravent.core.model.printed import split_remark
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold, plain_signs
from paravent.storage.exchange.text_cells import BLANKS, unescape_cell
from paravent.storage.problems import BadCampaign
from paravent.storage.toml.report import ProblemReport
from paravent.storage.toml.syntax import parse_toml

# One or two decimals, an exponent, or thousands between spaces.
_NUMBER = re.compile(
    r"[+-]?(?:\d{1,12}[.,]\d{1,2}|\d(?:[.,]\d{1,12})?e[+-]?\d{1,2}|\d{1,3}(?: \d{3}){1,3})", re.ASCII
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d?[- ](?:jan|fe[bv]|apr|avr|aug|aou)[a-z]*\.?")


def cell_value(key: str, field: Field | None, cell: str) -> Any:
    """None for a blank. `field` is None for a key that no plugin declares. Raises a `Refusal`."""
    if key in ("items", "exact", "stats") and cell.startswith(("[", "{")):
        return _inline_toml(key, cell)
    is_text = field is not None and field.kind in ("text", *NESTED_KINDS)
    if (
        key == "name"
        or (is_text and not (field and field.choices))
        or (unescape_cell(cell) != cell and key != "items")
    ):
        return unescape_cell(cell)
    if fold(cell) in BLANKS:
        return None
    if key == "items":
        return [name for name in re.split("[,;\n]", unescape_cell(cell)) if name.strip()]
    if field and _DATE.fullmatch(fold(cell)):
        raise Refusal(
            'In the column {key}, "{value}" is a date. Make the column text, and type it again.',
            key=key,
            value=cell,
        )
    if field and is_text:
        return _choice(field, cell) if field.kind == "text" else re.sub(r";|,? (?:and|et) ", ",", cell)
    return _number_or_text(field, cell)


def _number_or_text(field: Field | None, cell: str) -> Any:
    if _NUMBER.fullmatch(folded := fold(plain_signs(cell))):
        number = float(folded.replace(",", ".").replace(" ", ""))
        cell = (
            f"{'+' * (field is not None and folded.startswith('+'))}{int(number)}"
            if number.is_integer()
            else cell
        )
    elif field:
        cell = unicodedata.normalize("NFKC", cell)
    if field is None and re.fullmatch("-?[1-9][0-9]{0,8}|0", plain_signs(cell)):
        return int(plain_signs(cell))
    return {"true": True, "false": False}.get(fold(cell), cell) if field is None else cell


def _inline_toml(key: str, cell: str) -> Any:
    inner = ProblemReport(Path())
    with suppress(BadCampaign):
        value = parse_toml(f"value = {cell}", inner)["value"]
        if not inner.errors:
            return value
    raise Refusal("{key} takes names with commas between them, or a TOML list.", key=key)


def _choice(field: Field, cell: str) -> str:
    """`0.25` and `¼` are the choice `1/4`. A remark in brackets is left out, and an initial will do."""
    bare = fold(cell.partition(" (")[0]).replace("⁄", "/")
    if fold(cell) in map(fold, field.choices):
        return cell
    if re.fullmatch(r"\d{0,3}[.,]\d{1,4}", bare):
        bare = str(Fraction(bare.replace(",", ".")))
    words = {word.removesuffix("s") for word in re.split(r"[ ,]+", bare)} | {bare}
    found = [
        choice
        for choice in field.choices
        if fold(choice) in words or (bare.isalpha() and fold(choice)[0] == bare)
    ]
    return found[0] if len(found) == 1 else cell.partition(" (")[0]


def has_remark(field: Field, cell: str, value: object) -> bool:
    """Whether a cell says more than the value that was read from it."""
    if field.kind == "text":
        return bool(field.choices) and "(" in cell and fold(cell) != fold(str(value))
    return field.kind in ("number", "dice") and not isinstance(value, str) and bool(split_remark(cell, ())[1])
