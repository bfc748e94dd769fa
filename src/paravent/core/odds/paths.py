"""Playing something once for every way in which its dice can fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Hashable
from fractions import Fraction
from typing import TypeVar

from paravent.core import limits
from paravent.core.dice.chances import Distribution, faces, totals
from paravent.core.dice.expression import Dice
from paravent.core.dice.sources import DieOwner, InputSource, Question
from paravent.core.text.errors import Interruption

T = TypeVar("T", bound=Hashable)
# Work is counted, not timed, so that every machine gives the same answer.
_BUDGET = 750_000
_COST_OF_RUN, _COST_OF_DIE = 25, 1
# If the rolls of one run multiply to more paths than this, they are too many. It also stops endless rerolls.
_MOST_PATHS = 10**7


class Effort:
    """The work done so far, on a table of so many creatures."""

    def __init__(self, creatures: int) -> None:
        self._cost, self._spent = _COST_OF_RUN + creatures, 0

    def count_run(self, dice: int) -> None:
        self._spent += self._cost + dice * _COST_OF_DIE

    @property
    def is_spent(self) -> bool:
        return self._spent >= _BUDGET


class TooManyDice(Interruption):
    pass


class EveryFace:
    """Dice that give every possible sequence of rolls (a path), one for each run of the attack.

    `_path` holds the index of the result taken at each roll, and `_choices` how many results that roll has.
    """

    def __init__(self) -> None:
        self._path: list[int] = []
        self._choices: list[int] = []
        self._rewind()

    def _rewind(self) -> None:
        self.rolled = 0
        # The chance of the path so far is `ways` out of `out_of`.
        self.ways = self.out_of = self._paths = 1

    def _take(self, distribution: Distribution) -> int:
        self._paths *= len(distribution.values)
        if self._paths > _MOST_PATHS or self.rolled >= limits.DICE:
            raise TooManyDice
        if self.rolled == len(self._path):
            self._path.append(0)
            self._choices.append(len(distribution.values))
        if self._choices[self.rolled] != len(distribution.values):
            raise TooManyDice  # The same earlier rolls led to another die: a plugin keeps state.
        index = self._path[self.rolled]
        self.rolled += 1
        self.ways *= distribution.ways[index]
        self.out_of *= distribution.out_of
        return distribution.values[index]

    def die(self, sides: int, who: DieOwner | None, purpose: str) -> int:
        if sides > limits.DIE_SIDES:
            raise TooManyDice
        return self._take(faces(sides))

    def roll(self, dice: Dice, who: DieOwner | None, purpose: str) -> int:
        """The rules see only a roll's total, so faces with the same total are one path."""
        distribution = totals(dice)
        return (
            self._take(distribution)
            if distribution
            else dice.roll(lambda sides: self.die(sides, who, purpose))
        )

    def answer(self, question: Question) -> str:
        return question.default

    def next_path(self) -> bool:
        """Go on to the next path, if there is one."""
        del self._path[self.rolled :], self._choices[self.rolled :]
        self._rewind()
        while self._path and self._path[-1] + 1 == self._choices[-1]:
            self._path.pop()
            self._choices.pop()
        if self._path:
            self._path[-1] += 1
        return bool(self._path)


def chances_of(run: Callable[[InputSource], T], effort: Effort) -> Generator[None, None, dict[T, Fraction]]:
    """The chance of each result of `run`. It yields after each run, and raises `TooManyDice`."""
    source, ways, chances = EveryFace(), Counter[tuple[T, int]](), dict[T, Fraction]()
    while True:
        if effort.is_spent:
            raise TooManyDice
        result = run(source)
        ways[result, source.out_of] += source.ways
        effort.count_run(source.rolled)
        yield
        if not source.next_path():
            break
    for (result, out_of), count in ways.items():
        chances[result] = chances.get(result, 0) + Fraction(count, out_of)
    return chances
