"""A campaign's random tables: dice, and a text for each of their totals."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.dice.chances import possible_totals
from paravent.core.dice.expression import Dice
from paravent.core.dice.notation import parse_dice
from paravent.core.model.schema import BadData
from paravent.core.model.state import Campaign
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold_key, hint
from paravent.core.text.values import read_name, read_text

_KEYS = {"name": "name", "nom": "name", "dice": "dice", "des": "dice", "rows": "rows", "lignes": "rows"}
_KEPT = 256
_RANGE = re.compile(r"(-?\d{1,9}) *(?:(\+)|(?:[-‐‑–—−]|\.\.) *(-?\d{1,9}))?", re.ASCII)


class TableRow(NamedTuple):
    low: int
    high: int
    text: str


class RandomTable(NamedTuple):
    name: str
    dice: Dice
    rows: tuple[TableRow, ...]

    def text_for(self, total: int) -> str:
        return next(row.text for row in self.rows if row.low <= total <= row.high)


def table_keys(raw: Mapping[str, Any]) -> dict[str, str]:
    """How a table spells each of `name`, `dice` and `rows` that it has."""
    return {_KEYS[fold_key(key)]: key for key in raw if fold_key(key) in _KEYS}


def table_name(raw: Mapping[str, Any]) -> str:
    return str(raw.get(table_keys(raw).get("name", "name"), ""))


def table_names(campaign: Campaign) -> list[str]:
    return [name for name in map(table_name, campaign.tables) if name]


# By the id of a campaign's tables and a name: those tables, which keeps the id theirs, and the one found.
_found: dict[tuple[int, str], tuple[object, RandomTable]] = {}


def find_table(campaign: Campaign, name: str) -> RandomTable:
    """A table is read once, since a rule may draw on it at every blow of a forecast."""
    key = id(campaign.tables), name
    if (known := _found.get(key)) is None:
        if len(_found) >= _KEPT:
            _found.clear()
        known = _found[key] = campaign.tables, _read_named(campaign, name)
    return known[1]


def _read_named(campaign: Campaign, name: str) -> RandomTable:
    names = table_names(campaign)
    found = pick(name, names)
    if found is None:
        raise Refusal('No random table is called "{name}". {hint}', name=name, hint=hint(name, names))
    try:
        return read_table(next(raw for raw in campaign.tables if table_name(raw) == found))
    except Refusal as refusal:
        raise Refusal("{name}: {problem}", name=found, problem=refusal.text) from refusal


def read_table(raw: Mapping[str, Any]) -> RandomTable:
    """Raises `BadData`, with the key at fault."""
    keys, key = table_keys(raw), "name"
    try:
        if "name" not in keys:
            raise Refusal('This entry has no name. Add: name = "…"')
        name, key = read_name(raw[keys["name"]]), "rows"
        rows, key = _read_rows(raw.get(keys.get("rows", "rows"))), "dice"
        sides = rows[-1].high if rows[-1].high < limits.NUMBER else rows[-1].low
        dice, key = parse_dice(str(raw[keys["dice"]]) if "dice" in keys else f"1d{sides}"), "rows"
        if not dice.terms:
            raise BadData(tr('dice takes dice such as "1d6", not {value}.', value=str(dice)), (keys["dice"],))
        _check_cover(dice, rows)
    except BadData:
        raise
    except Refusal as refusal:
        raise BadData(refusal.text, (keys.get(key, key),)) from refusal
    return RandomTable(name, dice, rows)


def _read_rows(raw: object) -> tuple[TableRow, ...]:
    """A list has one row for each number from 1."""
    rows = dict(enumerate(raw, 1)) if isinstance(raw, list) else raw
    if not isinstance(rows, dict) or not rows:
        raise Refusal('It needs rows, as in: rows = { 1-5 = "Nothing", 6 = "An ogre" }')
    if len(rows) > limits.DIE_SIDES:
        raise Refusal("{key} has too many entries: the limit is {limit}.", key="rows", limit=limits.DIE_SIDES)
    return tuple(
        sorted(TableRow(*_read_range(str(key)), read_text(str(key), text)) for key, text in rows.items())
    )


def _read_range(text: str) -> tuple[int, int]:
    """`4`, `1-3`, or `12+`. Percentile dice write 100 as 00."""
    if match := _RANGE.fullmatch(text.strip()):
        low, high = (100 if number == "00" else int(number) for number in (match[1], match[3] or match[1]))
        if low <= high:
            return low, limits.NUMBER if match[2] else high
    raise Refusal('"{text}" is no row. Write a number, a range such as 1-3, or "12+".', text=text[:40])


def _check_cover(dice: Dice, rows: tuple[TableRow, ...]) -> None:
    for row, following in pairwise(rows):
        if following.low <= row.high:
            raise Refusal("Two rows have {number}. Keep it in one.", number=following.low)
    left = list(rows)
    for total in possible_totals(dice):
        while left and left[0].high < total:
            del left[0]
        if not left or total < left[0].low:
            raise Refusal(
                "{dice} can give {number}, which has no row. Add one.", dice=dice.value, number=total
            )
