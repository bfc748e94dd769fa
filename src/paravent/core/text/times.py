"""Lengths of game time, in milliseconds: reading them as people write them, and wording them."""

from __future__ import annotations

import re
from functools import lru_cache

from paravent.core import limits
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.spelling import fold

SECOND = 1_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = limits.DAYS * DAY

_UNITS = {
    word: length
    for length, words in (
        (7 * DAY, "w week weeks sem semaine semaines"),
        (DAY, "d day days j jour jours"),
        (HOUR, "h hr hrs hour hours heure heures"),
        (MINUTE, "m mn min mins minute minutes"),
        (SECOND, "s sec secs second seconds seconde secondes"),
    )
    for word in words.split()
}
# The unit of a last number that has none, as in 1h30.
_NEXT_UNIT = {HOUR: MINUTE, MINUTE: SECOND}
_PART = re.compile(r"(?:([0-9]+)(?:[.,]([0-9]{1,3}))? ?|^(?:an?|one|une?) )([a-z]*)(?:,? (?:and |et )?)?")
_HOUR_OF_DAY = re.compile(r"([0-9]{1,2})(?: ?[:h] ?([0-9]{2})?)?")
_LONGEST_TEXT = 60
_NUMBERS = {
    word: str(number)
    for words in (
        "two three four five six seven eight nine ten eleven twelve",
        "deux trois quatre cinq six sept huit neuf dix onze douze",
    )
    for number, word in enumerate(words.split(), 2)
}
_PHRASES = {
    r"^(?:half an hour|(?:une )?demi[- ]heure)$": "30m",
    r"^(?:a quarter of an hour|un quart d['’]heure)$": "15m",
    r"(?<=hour) and a half$|(?<=hours) and a half$|(?<=heure) et demie$|(?<=heures) et demie$": " 30m",
    # `1d4 hours` is a roll, and not a day and four hours.
    r"^\d+d(?:4|6|8|10|12|20|100) [a-z]+$": "?",
}
_WORDINGS = ((DAY, tr("{n} d")), (HOUR, tr("{n} h")), (MINUTE, tr("{n} min")), (SECOND, tr("{n} s")))
_TIGHT = ((DAY, tr("{n}d")), (HOUR, tr("{n}h")), (MINUTE, tr("{n}m")), (SECOND, tr("{n}s")))


@lru_cache(maxsize=256)
def _length_of(text: str) -> int | None:
    """None unless the whole text is numbers with their units, from the largest unit down."""
    total, position, last = 0, 0, 0
    text = " ".join(_NUMBERS.get(word, word) for word in text.split())
    for phrase, meant in _PHRASES.items():
        text = re.sub(phrase, meant, text)
    while position < len(text) <= _LONGEST_TEXT:
        part = _PART.match(text, position)
        if part is None:
            return None
        whole, decimals, word = part.groups()
        is_last = part.end() == len(text) and not decimals and whole
        unit = _UNITS.get(word) if word else _NEXT_UNIT.get(last) if is_last else None
        # 1,000 is a thousand in English and one in French, so only seconds take three decimals.
        if unit is None or 0 < last <= unit or (len(decimals or "") == 3 and unit != SECOND):
            return None
        total += int(whole or 1) * unit + int((decimals or "").ljust(3, "0")) * unit // 1000
        position, last = part.end(), unit
    return total if position else None


def length_of(raw: object) -> int | None:
    """The length that a text such as `1h30` or `10 min` stands for, or None if it is no time."""
    return _length_of(" ".join(fold(raw[: 2 * _LONGEST_TEXT]).split())) if isinstance(raw, str) else None


def read_time(raw: object, *, may_be_zero: bool = False) -> int:
    length = length_of(raw)
    if length is None:
        raise Refusal('"{text}" is no length of time. Write 3h, 30m, 1h30 or 2d.', text=str(raw)[:40])
    if not (length or may_be_zero):
        raise Refusal('"{text}" is no time at all. Write 3h, 30m, 1h30 or 2d.', text=str(raw)[:40])
    return checked(length)


def checked(time: int) -> int:
    if time > LONGEST:
        raise Refusal("That is too long: a campaign lasts {limit} days at most.", limit=limits.DAYS)
    return time


def read_hour(key: str, raw: object) -> int:
    """The time since midnight, from `8`, `"08:30"`, `"8h30"` or TOML's `08:30:00`."""
    match = _HOUR_OF_DAY.fullmatch(re.sub(r"(?<=:\d\d):00$", "", fold(str(raw)[:20]).strip()))
    if match is None or int(match[1]) > 23 or int(match[2] or 0) > 59:
        raise Refusal(
            '{key} takes an hour from "00:00" to "23:59", not "{value}".', key=key, value=str(raw)[:40]
        )
    return int(match[1]) * HOUR + int(match[2] or 0) * MINUTE


def hour_text(time: int) -> str:
    return f"{time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}"


def written(length: int) -> str:
    """The exact length, as a file holds it: `2d 3h 10m 6.4s`."""
    numbers = {"d": length // DAY, "h": length % DAY // HOUR, "m": length % HOUR // MINUTE}
    parts = [f"{number}{unit}" for unit, number in numbers.items() if number]
    if length % MINUTE or not parts:
        parts.append(f"{length % MINUTE / SECOND:g}s")
    return " ".join(parts)


def worded(length: int, units: int = 4, *, is_tight: bool = False) -> Text:
    """A length in so many units at most, from its largest: `1 h 30 min`, or `1h30m` if it `is_tight`.

    It is rounded up, so that what still lasts is never 0.
    """
    first = next((at for at, (unit, _) in enumerate(_WORDINGS) if length >= unit), len(_WORDINGS) - 1)
    smallest = _WORDINGS[first : first + units][-1][0]
    left, parts = -(-length // smallest) * smallest, []
    for unit, wording in _TIGHT if is_tight else _WORDINGS:
        count, left = divmod(left, unit)
        if count:
            parts.append(tr(wording.template, n=count))
    return tr("{text}", text=Listing(tuple(parts or [tr("{n} s", n=0)]), "" if is_tight else " "))


def read_seconds(text: str) -> int:
    """The whole seconds of a time such as `"1h30"` or `"10 min"`. Anything else is refused."""
    return read_time(text) // SECOND


def time_text(seconds: int) -> Text:
    """Seconds as a message, in two units at most: `1 h 30 min`."""
    return worded(seconds * SECOND, 2)
