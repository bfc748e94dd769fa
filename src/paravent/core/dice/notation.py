"""Reading dice as books print them and as other tools take them. docs/commands.md lists the forms."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple, NoReturn

from paravent.core import limits
from paravent.core.dice.expression import Dice, Product, StatTerm, Throw, sum_of
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, fold_key, plain_signs

_LONGEST = limits.NAME_LENGTH * 4
_TERM = r"(?:[0-9]*[dw][0-9]*(?:k[hl][0-9]+)?|[0-9]+)"
_SIMPLE_SUM = re.compile(rf"\s*[+−-]?\s*{_TERM}(?:\s*[+−-]\s*{_TERM})*\s*", re.IGNORECASE)
_LETTER = r"[^\W\d_]"
_THROW = re.compile(
    r"(?:(?P<number>[0-9]+) ?(?:d[ée]s?|dice|die|[dw])|(?:dé|[dw]))"
    r"(?:(?: ?| à | de )(?P<sides>[0-9]+|%|f)(?: faces)?)?"
    r"(?P<explodes>!)?(?:(?P<mode>k[hl]?|d[hl]|d(?=[0-9]))(?P<count>[0-9]*))?"
    rf"(?![0-9_]|(?!x){_LETTER})"
)
_NUMBER = re.compile(r"[0-9]+")
_STAT = re.compile(rf"@?({_LETTER}\w*)")
_OPERATOR = re.compile(r"[*×/÷]|x(?= ?(?:[0-9(]|d[0-9]))")
_SIGNS = re.compile(r"[+-](?: ?[+-])?")
# In square brackets, or words after a space.
_LABEL = re.compile(rf"\[({_LETTER}[^\[\]]*)\]|(?<= )({_LETTER}+(?:[ '’-]{_LETTER}+)*)(?![\w%!])")
# Words that would change a roll, and so are no labels.
_NO_LABELS = re.compile(
    r"\w|[kd][hl]|half|twice|double|moitie|fois|times|plus|minus|moins|(?:(?:with|avec) )?"
    r"(?:adv|dis|(?:dis)?advantage|(?:des)?avantage)"
)
_START = re.compile(r"[\s(\[+-]*(?:[0-9]+ ?[-+*x×][ (]*)?(?=[0-9]|[dw][0-9%f])")
_BRACKETS = {"(": ")", "[": "]"}


class Labelled(NamedTuple):
    dice: Dice
    label: str


class NotDice(Refusal):
    def __init__(self, text: str) -> None:
        super().__init__(
            tr('"{text}" is not a number or dice. Write 7, 2d6+3, d20 or 4d6kh3.', text=text[:40])
        )


class BadLabel(Refusal):
    """A label that was surely meant as something else."""


def is_simple_sum(text: str) -> bool:
    """True for numbers and dice joined by + and -, with no label, stat or remark that needs a check."""
    return len(text) <= _LONGEST and bool(_SIMPLE_SUM.fullmatch(text))


def has_die(text: str) -> bool:
    return bool(re.search(r"\d ?[dw]|[dw][\d%]|\bdf\b", text, re.IGNORECASE))


def starts_with_dice(line: str) -> bool:
    start = _START.match(line.lower())
    return bool(start and _THROW.match(line.lower(), start.end()))


@lru_cache(maxsize=1024)
def parse_roll(source: str | int) -> Dice:
    """Dice that may name stats of their roller. Labels are left out."""
    return Dice((), source) if isinstance(source, int) else sum_of([p.dice for p in labelled_parts(source)])


def parse_dice(source: str | int) -> Dice:
    """Dice that have no roller."""
    dice = parse_roll(source)
    if dice.stats:
        raise NotDice(str(source))
    return dice


DAMAGE_DICE: dict[str, Callable[[Throw], Dice]] = {
    "normal": lambda throw: Dice((throw,), 0),
    "double": Throw.twice,
    "max": lambda throw: Dice((), throw.highest()),
    "plus-max": lambda throw: Dice((throw,), throw.highest()),
}


@lru_cache(maxsize=1024)
def read_dice(text: str, rolled: str = "normal") -> int | str:
    """Dice in any form, as a sheet keeps them: `"1 D + 3"` gives `"1d6+3"`. Raises a `Refusal`."""
    if rolled not in DAMAGE_DICE:
        raise ValueError(f"dice are rolled in one of these ways: {list(DAMAGE_DICE)}, not {rolled!r}")
    dice = parse_roll(text)
    return (dice if rolled == "normal" else dice.with_throws(DAMAGE_DICE[rolled])).value


def parse_formula(source: str | int) -> Dice:
    """Like `parse_roll`, but it may be stats and numbers with no die, as in `10+con`."""
    return (
        parse_roll(source)
        if isinstance(source, int)
        else sum_of([p.dice for p in labelled_parts(source, False)])
    )


@lru_cache(maxsize=256)
def labelled_parts(source: str, needs_die: bool = True) -> tuple[Labelled, ...]:
    """`1d8+2[slashing]+1d6[fire]` has two parts. A label is that of all the terms since the last one."""
    if len(source) > _LONGEST:
        raise NotDice(source)
    parts = _Reader(source).read()
    whole = sum_of([part.dice for part in parts])
    if needs_die and whole.stats and not any(whole.throws()):
        raise NotDice(source)
    if sum(throw.number for throw in whole.throws()) > limits.DICE:
        raise _too_many()
    _check_size(whole.constant)
    return parts


def _negative(dice: Dice) -> Dice:
    return Dice(tuple(term._replace(sign=-term.sign) for term in dice.terms), -dice.constant, dice.stats)


def _too_many() -> Refusal:
    return Refusal(
        "Too many dice: one roll takes {dice} dice in {terms} terms at most.",
        dice=limits.DICE,
        terms=limits.DICE_TERMS,
    )


def _check_size(*numbers: int) -> None:
    if max(map(abs, numbers)) > limits.NUMBER:
        raise Refusal("That number is too large: the limit is {limit}.", limit=limits.NUMBER)


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        text, _, self._comment = " ".join(plain_signs(source).split()).partition("#")
        # A few letters grow in lower case, and must not move the others.
        self._written, self._text = text, "".join(letter.lower()[0] for letter in text)
        self._at = self._operands = self._depth = 0

    def _refuse(self) -> NoReturn:
        raise NotDice(self._source)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._at + self._text.startswith(" ", self._at))
        self._at = match.end() if match else self._at
        return match

    def _take_character(self, characters: str) -> str:
        match = self._take(re.compile(f"[{re.escape(characters)}]"))
        return match[0] if match else ""

    def read(self) -> tuple[Labelled, ...]:
        parts = self._parts()
        if self._text[self._at :].strip():
            self._refuse()
        last = parts[-1]
        return (*parts[:-1], last._replace(label=f"{last.label} {self._comment}".strip()))

    def _parts(self) -> list[Labelled]:
        parts, terms = list[Labelled](), list[Dice]()
        while (signs := self._take(_SIGNS)) or not (parts or terms):
            term = self._product()
            terms.append(_negative(term) if signs and signs[0].count("-") == 1 else term)
            if label := self._take(_LABEL):
                parts.append(Labelled(sum_of(terms), self._label(label)))
                terms = []
        return [*parts, Labelled(sum_of(terms), "")] if terms else parts

    def _label(self, match: re.Match[str]) -> str:
        label = self._written[slice(*match.span(match.lastindex or 0))]
        if _NO_LABELS.fullmatch(fold(label)):
            raise BadLabel(
                '"{word}" would change nothing here. Write it in the dice: 2d20kh, 2d20kl, 1d6*2, 1d6/2.',
                word=label,
            )
        return label

    def _product(self) -> Dice:
        left = self._operand()
        while sign := self._take(_OPERATOR):
            right = self._operand()
            operator: Literal["*", "/"] = "/" if sign[0] in "/÷" else "*"
            if operator == "/" and (right.terms or right.constant < 1):
                raise Refusal('"{text}": divide by a whole number above 0.', text=self._source[:40])
            product = Product(1, left, operator, right)
            _check_size(*product.bounds())
            if operator == "/" and product.bounds() == (0, 0):
                self._refuse()  # Such as 1/4, or the 19-20 of a critical range after a weapon's dice.
            both = sum_of([left, right])
            left = Dice((product,), 0, both.stats) if both.terms else Dice((), product.bounds()[0])
        return left

    def _operand(self) -> Dice:
        if bracket := self._take_character("(["):
            self._depth += 1
            if self._depth > limits.DICE_TERMS:
                raise _too_many()
            inner = sum_of([part.dice for part in self._parts()])
            self._depth -= 1
            return inner if self._take_character(_BRACKETS[bracket]) else self._refuse()
        self._operands += 1
        if self._operands > limits.DICE_TERMS:
            raise _too_many()
        if throw := self._take(_THROW):
            return Dice((_throw(throw),), 0)
        if number := self._take(_NUMBER):
            return Dice((), int(number[0]))
        stat = self._take(_STAT)
        # `d6x` is a slip in dice, and no stat.
        if stat is None or re.match(r"[dw][0-9]", stat[1]):
            self._refuse()
        return Dice((StatTerm(1, fold_key(stat[1])),), 0, (fold_key(stat[1]),))


def _throw(match: re.Match[str]) -> Throw:
    if match[0] == "d66":
        return Throw(1, 2, 6, 2, kind="66")
    number, written, mode = int(match["number"] or 1), match["sides"] or "6", match["mode"] or ""
    sides = {"%": 100, "f": 3}.get(written) or int(written)
    count = int(match["count"] or 1)
    keep = number - count if mode.startswith("d") else count if mode else number
    if not 1 <= sides <= limits.DIE_SIDES:
        raise Refusal("A die has 1 to {limit} sides.", limit=limits.DIE_SIDES)
    if not 1 <= keep <= number:
        raise Refusal("Roll at least one die, and keep no more than you roll, as in 4d6kh3.")
    if match["explodes"] and (sides == 1 or written == "f"):
        raise Refusal("Only a numbered die of 2 sides or more can explode.")
    kind: Literal["", "!", "F"] = "F" if written == "f" else "!" if match["explodes"] else ""
    return Throw(1, number, sides, keep, mode in ("kl", "dh") and keep < number, kind)
