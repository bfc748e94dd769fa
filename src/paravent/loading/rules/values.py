"""The values of a rule's keys: changes to a number, and texts in several languages."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from paravent.core import limits
from paravent.core.dice.expression import Dice
from paravent.core.dice.notation import has_die, parse_dice
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import FIELD
from paravent.core.text.spelling import hint, plain_signs
from paravent.core.text.values import read_number, read_text
from paravent.loading.errors import within
from paravent.loading.rules.situation import Situation

# In any one table of a rule.
MOST_STATS = 20
_SCALING = re.compile(r"([x×*/=])\s*([+-]?\d+)", re.IGNORECASE)


class Adjustment(NamedTuple):
    apply: Callable[[Situation, int], int]
    # Whether it multiplies, divides or sets, which comes after every rule has added.
    is_late: bool = False


def read_dice(key: str, raw: object) -> Dice:
    with within(key):
        return parse_dice(read_number(key, raw) if isinstance(raw, int | float) else str(raw)[:400])


def read_stat_table(key: str, raw: object) -> dict[str, object]:
    if not isinstance(raw, dict) or not 0 < len(raw) <= MOST_STATS:
        raise Refusal(
            "{key} takes 1 to {limit} changes, as in: {key} = { STAT = -2 }", key=key, limit=MOST_STATS
        )
    return raw


def is_adjustment(raw: object) -> bool:
    """Rather than a text or a flag."""
    return (
        bool(re.match(r"\s*[-+x×*/=dw(\[]*\s*[\d%]", plain_signs(raw), re.IGNORECASE))
        if isinstance(raw, str)
        else type(raw) is not bool
    )


def read_adjustment(key: str, raw: object, *, dice: bool) -> Adjustment:
    if isinstance(raw, str) and (match := _SCALING.fullmatch(raw.strip())):
        number = read_number(key, match[2], {"=": None, "/": 1}.get(match[1], 0))
        if match[1] == "=":
            return Adjustment(lambda situation, value: number, True)
        if match[1] == "/":
            return Adjustment(lambda situation, value: -(-value // number), True)
        return Adjustment(
            lambda situation, value: max(-limits.NUMBER, min(value * number, limits.NUMBER)), True
        )
    try:
        amount = read_dice(key, raw)
    except Refusal as refusal:
        if dice and has_die(str(raw)):
            raise
        raise _bad_adjustment(key, raw) from refusal
    if not amount.terms:
        return Adjustment(lambda situation, value: value + amount.constant)
    if not dice:
        raise _bad_adjustment(key, raw)
    text = str(amount)
    return Adjustment(lambda situation, value: value + situation.game.roll(text, situation.who))


def _bad_adjustment(key: str, raw: object) -> Refusal:
    return Refusal(
        '{key} takes a change such as 2, -1, "x2", "/2" or "=0", not "{value}".', key=key, value=str(raw)[:40]
    )


class RuleTexts:
    """Reads a text, or a table of texts by language, and keeps the translations."""

    def __init__(self) -> None:
        self.translations: dict[str, dict[str, str]] = {}

    def read(self, key: str, raw: object, limit: int = limits.NAME_LENGTH, names: Iterable[str] = ()) -> str:
        versions = raw if isinstance(raw, dict) and raw else {"en": raw}
        if not all(re.fullmatch("[a-z]{2}", language) for language in versions):
            raise Refusal('{key} takes a text, or one for each language: { en = "…", fr = "…" }', key=key)
        texts = {language: read_text(key, text, limit) for language, text in versions.items()}
        known = [f"{{{name}}}" for name in names]
        for field in (match[0] for text in texts.values() for match in FIELD.finditer(text) if known):
            if field not in known:
                with within(key):
                    raise Refusal('There is no "{name}" here. {hint}', name=field, hint=hint(field, known))
        english = texts.pop("en" if "en" in texts else next(iter(texts)))
        if not english and key != "description":
            raise Refusal("{key} can't be empty.", key=key)
        for language, text in texts.items():
            self.translations.setdefault(language, {})[english] = text
        return english
