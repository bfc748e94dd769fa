"""From the text of a spreadsheet's cell to the value that a campaign file would hold."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from paravent.core.model.fields import NESTED_KINDS, Field, Fields
from paravent.core.model.printed import is_bonus, split_remark
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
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
# What a spreadsheet makes of 1/2, 1/4 and 1/8: the first of a month, or a day of January.
_FRACTION_AS_DATE = re.compile(
    r"(?:\d{4}-)?(?:0?1[-/]0?([248])|0?([248])[-/]0?1)(?:/\d{2,4})?|0?([248])[- ]jan\w*\.?|jan[- ]0?([248])"
)
_FIRST_OF_MONTH = re.compile(r"0?1[- ](fe[bv]|apr|avr|aug|aou)\w*\.?")
_MOST_WORDS = 20
_MONTHS = {"feb": 2, "fev": 2, "apr": 4, "avr": 4, "aug": 8, "aou": 8}
_DECIMAL = re.compile(r"[+-]?\d*[.,](\d{1,12})")
# Besides `BLANKS`, these leave out a stat that is no text.
_NOTHING = ("?", "??", "???", "#n/a", "na", "tbd", "none", "no", "false", "aucun", "aucune", "non", "faux")
# Such as `13 natural armor`. A short word may be a unit, as in `5 k` and `3 gp`.
_FIGURE_AND_WORDS = re.compile(r"([+-]?\d+) [^\W\d]{4}\D*")
_REPEATED_DAMAGE = re.compile(r"([2-9]) ?[x×] ?(\d*[dD]\d.*)")


class StatCell(NamedTuple):
    """What a cell under the heading of a stat gives."""

    values: dict[str, Any]
    # Whether the cell says more than the values do, and so goes to the notes too.
    says_more: bool = False
    # Why the cell, or a part of it, doesn't suit the stat.
    problem: Text | None = None


def read_stat_cell(fields: Fields, field: Field, heading: str, cell: str) -> StatCell:
    """Raises a `Refusal` where a row can't do without the cell, and for a fraction of a whole number."""
    try:
        return _suited(fields, field, heading, cell)
    except Refusal as refusal:
        if field.key in ("life", "max_life") or (field.kind != "text" and _DECIMAL.fullmatch(cell)):
            raise
        if field.kind == "number" and field.key != "money" and (match := _FIGURE_AND_WORDS.fullmatch(cell)):
            with suppress(Refusal):
                return StatCell({field.key: fields.read_as(field, match[1], heading)}, True)
        words = _suited_words(fields, field, cell) if field.kind == "list" else []
        return StatCell({field.key: words} if words else {}, True, refusal.text)


def _suited(fields: Fields, field: Field, heading: str, cell: str) -> StatCell:
    if field.key == "damage" and (match := _REPEATED_DAMAGE.fullmatch(cell)):
        return _repeated_damage(fields, _suited(fields, field, heading, match[2]), int(match[1]))
    value = cell_value(field.key, field, cell)
    if value is None:
        return StatCell({})
    if field.kind == "number" and (field.minimum or 0) > 0 and is_bonus(value):
        raise Refusal('{key} takes a score, and "{value}" is a modifier.', key=field.key, value=cell[:20])
    read = fields.read_as(field, value, heading) if field.kind != "text" or field.choices else value
    if field.key == "damage":
        return _typed_damage(fields, cell, StatCell({field.key: read}, _has_remark(field, cell, read)))
    return StatCell({field.key: read}, _has_remark(field, cell, read))


def _repeated_damage(fields: Fields, one_blow: StatCell, count: int) -> StatCell:
    """`2x 1d6+2` is two attacks."""
    if attacks := fields.find("attacks"):
        return one_blow._replace(values=one_blow.values | {attacks.key: fields.read_as(attacks, count, "")})
    problem = tr("The damage is that of one attack out of {count}.", count=count)
    return one_blow._replace(says_more=True, problem=problem)


def _typed_damage(fields: Fields, cell: str, dice: StatCell) -> StatCell:
    """A sheet has one type of damage, so a cell that gives its dice several types is reported."""
    field, types = fields.find("damage_type"), dict[object, None]()
    words = re.findall(r"[^\W\d]{3,}", cell)
    for word in words[:_MOST_WORDS]:
        for spelling in (word, word.removesuffix("s")):
            with suppress(Refusal):
                types |= {fields.read_as(field, spelling, ""): None} if field else {}
                break
    if not (field and types):
        return dice._replace(says_more=dice.says_more or any(len(word) > 3 for word in words))
    # In `2d6 + 1d4 fire`, the type may be that of the last dice alone.
    rolls = len(re.findall(r"d\d", cell))
    values = dice.values | ({field.key: next(iter(types))} if rolls < 2 or len(words) > 1 else {})
    if len(types) == 1 and (rolls < 2 or len(words) > 1):
        return dice._replace(values=values, says_more=dice.says_more or len(words) > 1)
    problem = tr(
        '"{value}" is played as damage of one type. For several, import a stat block.', value=cell[:80]
    )
    return StatCell(values, True, problem)


def _suited_words(fields: Fields, field: Field, cell: str) -> list[str]:
    """A part between semicolons is taken whole or not at all, as in `fire; cold and acid from spells`."""
    words: list[str] = []
    for part in cell.split(";"):
        with suppress(Refusal):
            read = fields.read_as(field, cell_value(field.key, field, part.strip()) or [], "")
            words += read if isinstance(read, list) else []
    return words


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
    if fold(cell) in BLANKS or (field and _is_nothing(field, fold(cell))):
        return None
    if key == "hidden" or (field and field.kind == "flag"):
        return True if fold(cell) in ("x", "✓", "✔") else cell
    if field and (fraction := _dated_fraction(fold(cell))) in field.choices:
        return fraction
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


def _is_nothing(field: Field, folded: str) -> bool:
    is_answer = field.kind == "flag" and folded in ("no", "false", "non", "faux")
    return folded in _NOTHING and not is_answer and folded not in map(fold, field.choices)


def _dated_fraction(folded: str) -> str:
    if match := _FRACTION_AS_DATE.fullmatch(folded):
        return f"1/{match[match.lastindex or 0]}"
    return f"1/{_MONTHS[match[1]]}" if (match := _FIRST_OF_MONTH.fullmatch(folded)) else ""


def _number_or_text(field: Field | None, cell: str) -> Any:
    cell = cell.lstrip("~≈ ") if field else cell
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
    """`0.25` and `¼` are the choice `1/4`. A remark in brackets is left out, and a word's start will do."""
    bare = fold(cell.partition(" (")[0]).replace("⁄", "/").rstrip("*†")
    if fold(cell) in map(fold, field.choices):
        return cell
    if "e" in bare and _NUMBER.fullmatch(bare):
        bare = f"{float(bare.replace(',', '.')):.4f}"
    if decimal := _DECIMAL.fullmatch(bare[:20]):
        # A spreadsheet shows 1/8 as 0.13, 0.12 or 0.1.
        number, error = Fraction(decimal[0].replace(",", ".")), Fraction(1, 2 * 10 ** len(decimal[1]))
        numbers = [choice for choice in field.choices if re.fullmatch(r"\d+(?:/[1-9]\d*)?", choice)]
        near = [choice for choice in numbers if abs(Fraction(choice) - number) <= error]
        return near[0] if len(near) == 1 else cell
    words = {word.removesuffix("s") for word in re.split(r"[ ,]+", bare)} | {bare}
    start = bare.removesuffix(".")
    found = [
        choice
        for choice in field.choices
        if fold(choice) in words or (start.isalpha() and fold(choice).startswith(start))
    ]
    return found[0] if len(found) == 1 else cell.partition(" (")[0]


def _has_remark(field: Field, cell: str, value: object) -> bool:
    """Whether a cell says more than the value that was read from it."""
    if field.kind == "text":
        return bool(field.choices) and "(" in cell and fold(cell) != fold(str(value))
    return field.kind in ("number", "dice") and not isinstance(value, str) and bool(split_remark(cell, ())[1])
