"""Reading a number, a flag, a text or a choice, typed at the prompt or found in a file."""

from __future__ import annotations

import re
from collections.abc import Iterable

from paravent.core import limits
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import clean, fold, fold_key, hint, plain_signs

_YES, _NO = ("yes", "y", "true", "oui", "o", "vrai"), ("no", "n", "false", "non", "faux")

_NUMBER = re.compile(r"[+-]?\d{1,30}", re.ASCII)
# Thousands, as in 18,000, 1.600 or 1 200.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3}){0,3}", re.ASCII)


def check_size(number: int) -> None:
    if abs(number) > limits.NUMBER:
        raise Refusal("That number is too large: the limit is {limit}.", limit=limits.NUMBER)


def read_number(key: str, raw: object, minimum: int | None = None, maximum: int | None = None) -> int:
    text = plain_signs(raw).strip() if isinstance(raw, str) else ""
    if _NUMBER.fullmatch(text) or _GROUPED.fullmatch(text):
        raw = int(re.sub("[,. ']", "", text))
    elif isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    if type(raw) is not int:
        raise Refusal('{key} takes a whole number, not "{value}".', key=key, value=str(raw)[:40])
    check_size(raw)
    if maximum is not None and not (minimum or 0) <= raw <= maximum:
        raise Refusal(
            "{key} goes from {low} to {high}, not {value}.",
            key=key,
            low=minimum or 0,
            high=maximum,
            value=raw,
        )
    if minimum is not None and raw < minimum:
        raise Refusal("{key} can't go below {low}: it would be {value}.", key=key, low=minimum, value=raw)
    return raw


def read_flag(key: str, raw: object) -> bool:
    word = fold(str(raw))
    if word not in _YES + _NO:
        raise Refusal('{key} takes yes or no, not "{value}".', key=key, value=str(raw)[:40])
    return word in _YES


def read_text(key: str, raw: object, limit: int = limits.TEXT_LENGTH) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise Refusal("{key} takes text in double quotes.", key=key)
    # Unicode normalisation can lengthen a text, so the limit applies to the cleaned one.
    if len(str(raw)) > 4 * limit or len(text := clean(str(raw)).strip()) > limit:
        raise Refusal("{key} is too long: the limit is {limit} characters.", key=key, limit=limit)
    return text


def read_name(raw: object, key: str = "name") -> str:
    name = " ".join(read_text(key, raw, limits.NAME_LENGTH).split())
    if not fold(name):
        raise Refusal("{key} can't be empty.", key=key)
    return name


def read_choice(key: str, raw: str, choices: Iterable[str]) -> str:
    known = {fold_key(choice): choice for choice in choices}
    if fold_key(raw) not in known:
        raise Refusal(
            '{key} can\'t be "{value}". {hint}', key=key, value=raw[:40], hint=hint(raw, known.values())
        )
    return known[fold_key(raw)]


def guess_value(key: str, raw: object) -> int | str | bool:
    """The value of a stat that no plugin declares."""
    if isinstance(raw, bool) or (isinstance(raw, str) and fold(raw) in ("yes", "no", "oui", "non")):
        return read_flag(key, raw)
    if isinstance(raw, str) and not _NUMBER.fullmatch(raw.strip()):
        return read_text(key, raw)
    return read_number(key, raw)
