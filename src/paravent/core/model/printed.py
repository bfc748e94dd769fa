"""Numbers and dice as books print them: `7 (2d6)`, `15 (leather)`, `18, contact 18`, `+2`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from paravent.core.dice.notation import NotDice, has_die, is_simple_sum, parse_roll
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold_key, plain_signs
from paravent.core.text.values import read_number

_FIGURE = re.compile(
    r"([+-]? ?\d+(?:[,. ']\d{3})*)( ?[(\[].*|[,;] ?[^\W\d].*| ?[*†]+| [^\W\d].*)?", re.DOTALL
)
_IN_BRACKETS = re.compile(r"\(([^()]*)\)")


def split_remark(text: str, names: Iterable[str]) -> tuple[str, str]:
    """A figure, and the remark after it. Bare words may be a unit: only the stat's `names` will do."""
    match = _FIGURE.fullmatch(plain_signs(text).strip())
    if match is None:
        return text, ""
    remark = (match[2] or "").strip()
    if remark[:1].isalpha() and fold_key(remark) not in map(fold_key, names):
        return text, ""
    return re.sub(r"(?<=[+-]) ", "", match[1]), remark.lstrip(",; ")


def read_dice_cell(key: str, text: str, names: Iterable[str]) -> int | str:
    """`5 (1d6 + 2)` is its dice, unless it is life, which is the same for every copy of a monster."""
    if is_simple_sum(text):
        return parse_roll(text).value
    figure, remark = split_remark(text, names)
    if key != "life" and (inner := _IN_BRACKETS.match(remark)) and has_die(inner[1]):
        return parse_roll(inner[1]).value
    with suppress(Refusal):
        return read_number(key, figure)
    try:
        dice = parse_roll(text)
    except NotDice:
        # Such as `2d8+2 (11)`, or `1d8 (bite)`.
        before, bracket, _ = text.partition(" (")
        if not (bracket and has_die(before)) or not re.fullmatch(r"[^()]* \([^()]*\)\s*", text):
            raise
        dice = parse_roll(before)
    # 12/20 is no division, and "5 silver" is not 5.
    if not dice.terms or (key == "life" and dice.stats):
        raise NotDice(text)
    return dice.value


def is_bonus(raw: object) -> bool:
    """Whether it is a number written with its +."""
    return isinstance(raw, str) and plain_signs(raw).lstrip().startswith("+") and not has_die(raw)
