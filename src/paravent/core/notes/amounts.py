"""The dice and the damage that notes give."""

from __future__ import annotations

import re
from collections.abc import Iterator

from paravent.core.dice.notation import parse_dice
from paravent.core.notes.checks import any_of
from paravent.core.notes.flat import FlatText
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold, quote

_THROW = r"(?:\d{0,3}d(?:\d{1,4}|%)(?:k[hl]\d{1,2})?|\d{1,2}(?:w\d{1,2}|d(?!')| (?:des|dice|die)\b))"
_DICE = rf"(?<![\w/]){_THROW}(?: ?[+-] ?(?:{_THROW}|\d{{1,4}})){{0,5}}(?: ?[x×] ?\d{{1,4}}(?:,000)?)?(?!\w)"
_AMOUNT = rf"(?:\b\d{{1,4}} ?\((?P<rolled>{_DICE})\)|(?P<dice>{_DICE})|(?<![\w+/,.-])(?P<flat>\d{{1,4}}))"
_LOSS = re.compile(
    rf"\b(?:loses?|losing|perd(?:s|ez|ent|re)?) {_AMOUNT} "
    r"(?:hit points?|life(?: points?)?|hp|pv|points? (?:de vie|of life|d'energie vitale))\b"
)
_ALONE = re.compile(_DICE)


def _dice(flat: FlatText, match: re.Match[str], group: int | str) -> str:
    """As a command takes them, or "" for what only looks like dice: "2 des gardes", or the room D4."""
    written, text = flat.written(*match.span(group)), match[group]
    if (" des" in text and "é" not in written.lower()) or re.fullmatch(r"D(?!6$|20$|100$)\d+", written):
        return ""
    try:
        return str(parse_dice(text.replace(",000", "000")).value)
    except Refusal:
        return ""


def read_dice(flat: FlatText) -> Iterator[tuple[int, int, str]]:
    """Each roll's place in `flat.text`, and its command. The notes are the GM's, and so is the roll."""
    for match in _ALONE.finditer(flat.text):
        if dice := _dice(flat, match, 0):
            yield *match.span(), f"roll {dice} secret"


class DamageReader:
    def __init__(self, rules: Ruleset) -> None:
        self._types = {fold(word): name for name in rules.damage_types for word in rules.spellings(name)}
        field = rules.stats.find("damage")
        words = {
            fold(word): word
            for word in ("damage", "dégâts", "dégât", "dommages", *(field.aliases if field else ()))
        }
        self._pattern = re.compile(
            rf"{_AMOUNT} (?:points? (?:of|de) )?(?:(?!to |and |or )(?P<before>[a-z]+) )??"
            rf"(?:{any_of(words)})\b"
            rf"(?: (?:de |d')?(?P<after>{any_of(self._types)})e?s?\b)?"
        )

    def read(self, flat: FlatText) -> Iterator[tuple[int, int, str]]:
        """The place in `flat.text` of each damage or loss of life, and its command."""
        for match in (*self._pattern.finditer(flat.text), *_LOSS.finditer(flat.text)):
            words = match.groupdict()
            amount = words["flat"] or _dice(flat, match, "rolled" if words["rolled"] else "dice")
            kind = self._types.get(words.get("before") or "") or self._types.get(words.get("after") or "")
            if amount:
                yield *match.span(), f"damage WHO {amount}" + (f" type={quote(kind)}" if kind else "")
