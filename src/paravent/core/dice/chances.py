"""The totals that a roll can give, and how likely each is."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from paravent.core.dice.expression import Dice, Product, Term, Throw
from paravent.core.dice.notation import parse_roll

# The limits of `totals`: the faces on all of a roll's dice, the throws of a term such as 4d6kh3, and the
# pairs of totals that one sum or product goes over.
_MOST_FACES, _MOST_THROWS, _MOST_PAIRS = 200, 6**5, 50_000
_SAMPLES = 200


class Distribution(NamedTuple):
    """The results of a roll: the chance of `values[i]` is `ways[i] / out_of`."""

    values: tuple[int, ...]
    ways: tuple[int, ...]
    out_of: int


class _TooMany(Exception):
    pass


@lru_cache(maxsize=64)
def faces(sides: int) -> Distribution:
    if sides < 1:
        raise ValueError(f"a die has at least 1 side, not {sides}")
    return Distribution(tuple(range(1, sides + 1)), (1,) * sides, sides)


@lru_cache(maxsize=256)
def totals(dice: Dice) -> Distribution | None:
    """The distribution of a roll's total. None if its dice explode, or are too many to work out quickly."""
    if sum(throw.number * throw.sides for throw in dice.throws()) > _MOST_FACES:
        return None
    try:
        ways = _ways_of_sum(dice)
    except _TooMany:
        return None
    return Distribution(tuple(ways), tuple(ways.values()), ways.total())


@lru_cache(maxsize=1024)
def mean_roll(dice: int | str) -> float:
    """The mean total of dice, with 0 for any stat that they name. Without `totals`, it is from a sample."""
    parsed = parse_roll(dice)
    parsed = parsed.with_stats(dict.fromkeys(parsed.stats, 0))
    if exact := totals(parsed):
        return sum(map(operator.mul, exact.values, exact.ways)) / exact.out_of
    rng = Random(0)
    return sum(parsed.roll(lambda sides: rng.randint(1, sides)) for _ in range(_SAMPLES)) / _SAMPLES


def possible_totals(dice: Dice) -> Sequence[int]:
    """From the lowest to the highest. Where they can't be worked out, every number between those two."""
    low, high = dice.bounds()
    has_gaps = any(not isinstance(term, Throw) or term.kind == "66" for term in dice.terms)
    exact = totals(dice) if has_gaps else None
    return sorted(exact.values) if exact else range(low, high + 1)


def _combined(left: Counter[int], right: Counter[int], of: Callable[[int, int], int]) -> Counter[int]:
    if len(left) * len(right) > _MOST_PAIRS:
        raise _TooMany
    ways = Counter[int]()
    for second, count in right.items():
        for first, old in left.items():
            ways[of(first, second)] += count * old
    return ways


def _ways_of_sum(dice: Dice) -> Counter[int]:
    ways = Counter([dice.constant])
    for term in dice.terms:
        ways = _combined(ways, _ways_of_term(term), operator.add if term.sign > 0 else operator.sub)
    return ways


def _ways_of_term(term: Term) -> Counter[int]:
    if isinstance(term, Product):
        return _combined(_ways_of_sum(term.left), _ways_of_sum(term.right), term.of)
    if not isinstance(term, Throw) or term.kind == "!":
        raise _TooMany
    if term.keep == term.number > 1 and term.kind != "66":
        # Dice that all count can be added one by one.
        return _ways_of_sum(Dice((term._replace(sign=1, number=1, keep=1),) * term.number, 0))
    if term.sides**term.number > _MOST_THROWS:
        raise _TooMany
    throws = product(range(1, term.sides + 1), repeat=term.number)
    return Counter(_total(term, list(throw)) for throw in throws)


def _total(term: Throw, throw: list[int]) -> int:
    return term.roll(lambda sides: throw.pop())
