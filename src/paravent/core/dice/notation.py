"""Dice expressions: `2d6+3`, `d20`, `2W6`, `1D+3`, `4d6kh3`, and sums of these."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from paravent.core import limits
from paravent.core.text.errors import Refusal

_TERM = re.compile(r"([+-])(?:(\d*)[dw](\d*)(?:k([hl])(\d+))?|(\d+))", re.ASCII)
_SIGN = re.compile(r"\s*([+-])\s*")
# The limits of `totals`: the faces on all of a roll's dice, and the throws of a term such as 4d6kh3.
_MOST_FACES, _MOST_THROWS = 200, 6**5


class Term(NamedTuple):
    sign: int
    number: int
    sides: int
    keep: int
    lowest: bool

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        return f"{'+' if self.sign > 0 else '-'}{self.number}d{self.sides}{keep}"


class Dice(NamedTuple):
    terms: tuple[Term, ...]
    constant: int

    def __str__(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.terms else ""
        return ("".join(map(str, self.terms)) + constant).removeprefix("+")

    @property
    def value(self) -> int | str:
        """The form that a sheet keeps: a number if nothing is rolled."""
        return str(self) if self.terms else self.constant

    def plus(self, number: int) -> Dice:
        return Dice(self.terms, self.constant + number)

    def roll(self, die: Callable[[int], int]) -> int:
        total = self.constant
        for sign, number, sides, keep, lowest in self.terms:
            if number == 1:
                total += sign * die(sides)
            else:
                faces = sorted([die(sides) for _ in range(number)], reverse=not lowest)
                total += sign * sum(faces[:keep])
        return total


class Distribution(NamedTuple):
    """The results of a roll: the chance of `values[i]` is `ways[i] / out_of`."""

    values: tuple[int, ...]
    ways: tuple[int, ...]
    out_of: int


@lru_cache(maxsize=64)
def faces(sides: int) -> Distribution:
    if sides < 1:
        raise ValueError(f"a die has at least 1 side, not {sides}")
    return Distribution(tuple(range(1, sides + 1)), (1,) * sides, sides)


@lru_cache(maxsize=256)
def totals(dice: Dice) -> Distribution | None:
    """The distribution of a roll's total, or None if it has too many dice to work out quickly."""
    if sum(term.number * term.sides for term in dice.terms) > _MOST_FACES:
        return None
    ways = Counter([dice.constant])
    for term in dice.terms:
        # Dice that all count can be added one by one.
        parts = [term] if term.keep < term.number else [term._replace(number=1, keep=1)] * term.number
        for part in parts:
            if part.sides**part.number > _MOST_THROWS:
                return None
            throws = product(range(1, part.sides + 1), repeat=part.number)
            before, ways = ways, Counter()
            for gain, count in Counter(_total(part, list(throw)) for throw in throws).items():
                ways.update({total + gain: count * old for total, old in before.items()})
    return Distribution(tuple(ways), tuple(ways.values()), ways.total())


def possible_totals(dice: Dice) -> Sequence[int]:
    """From the lowest to the highest."""
    ends = [sorted((term.sign * term.keep, term.sign * term.keep * term.sides)) for term in dice.terms]
    return range(
        dice.constant + sum(low for low, _ in ends), dice.constant + sum(high for _, high in ends) + 1
    )


def _total(term: Term, throw: list[int]) -> int:
    return Dice((term,), 0).roll(lambda sides: throw.pop())


@lru_cache(maxsize=1024)
def parse_dice(source: str | int) -> Dice:
    if isinstance(source, int):
        return Dice((), source)
    text = _SIGN.sub(r"\1", source[: limits.NAME_LENGTH * 4].strip().lower().replace("−", "-"))
    text = text if text.startswith(("+", "-")) else f"+{text}"
    matches = list(_TERM.finditer(text))
    if "".join(match[0] for match in matches) != text or len(source) > limits.NAME_LENGTH * 4:
        raise Refusal('"{text}" is not a number or dice. Write 7, 2d6+3, d20 or 4d6kh3.', text=source[:40])
    terms = tuple(_term(match) for match in matches if match[6] is None)
    constant = sum(int(match[1] + match[6]) for match in matches if match[6] is not None)
    if len(matches) > limits.DICE_TERMS or sum(term.number for term in terms) > limits.DICE:
        raise Refusal(
            "Too many dice: one roll takes {dice} dice in {terms} terms at most.",
            dice=limits.DICE,
            terms=limits.DICE_TERMS,
        )
    if abs(constant) > limits.NUMBER:
        raise Refusal("That number is too large: the limit is {limit}.", limit=limits.NUMBER)
    return Dice(terms, constant)


def _term(match: re.Match[str]) -> Term:
    number, sides = int(match[2] or 1), int(match[3] or 6)
    keep = int(match[5] or number)
    if not 1 <= sides <= limits.DIE_SIDES:
        raise Refusal("A die has 1 to {limit} sides.", limit=limits.DIE_SIDES)
    if not 1 <= keep <= number:
        raise Refusal("Roll at least one die, and keep no more than you roll, as in 4d6kh3.")
    return Term(-1 if match[1] == "-" else 1, number, sides, keep, match[4] == "l" and keep < number)
