"""The odds of one attack, found by playing it over every face of its dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.api.game import begin
from paravent.core.combat import attack, turns
from paravent.core.dice.notation import Dice, Spread, faces, totals
from paravent.core.dice.sources import Chance, Question, Roller, Source
from paravent.core.model.state import Item
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Interruption, Refusal

SAMPLES = 10_000
_FEWEST_SAMPLES = 100
# Work is counted, not timed, so that every machine gives the same answer. A unit is about a microsecond.
_BUDGET = 750_000
_COST_OF_RUN, _COST_OF_DIE = 25, 1
# A path as unlikely as one in this many shows that the dice are too many, or have no end.
_NARROWEST = 10**7

# The life that the target and the attacker lose.
Losses = tuple[int, int]


class Risk(NamedTuple):
    """What one creature stands to lose. A loss below 0 is life that it gains."""

    life: int
    losses: dict[int, Fraction]

    @property
    def hurt(self) -> Fraction:
        return self._at_least(1)

    @property
    def dropped(self) -> Fraction:
        return self._at_least(self.life)

    @property
    def mean(self) -> Fraction:
        return sum((loss * chance for loss, chance in self.losses.items()), Fraction())

    def _at_least(self, least: int) -> Fraction:
        return sum((chance for loss, chance in self.losses.items() if loss >= least), Fraction())


class Odds(NamedTuple):
    target: Risk
    attacker: Risk
    # How many attacks were played at random, or 0 if the odds are exact.
    sampled: int
    # Whether they rest on the default answer to some question.
    asked: bool


class _TooMany(Interruption):
    pass


class _EveryFace:
    """Dice that take each path in turn, like an odometer that grows a wheel whenever one more is rolled."""

    def __init__(self) -> None:
        self._path: list[int] = []
        self._wheels: list[int] = []
        self._rewind()

    def _rewind(self) -> None:
        self.rolled = 0
        # The chance of the path so far is `ways` out of `out_of`.
        self.ways = self.out_of = self._breadth = 1

    def _take(self, spread: Spread) -> int:
        self._breadth *= len(spread.values)
        if self._breadth > _NARROWEST or self.rolled >= limits.DICE:
            raise _TooMany
        if self.rolled == len(self._path):
            self._path.append(0)
            self._wheels.append(len(spread.values))
        if self._wheels[self.rolled] != len(spread.values):
            raise _TooMany  # The rules keep something between runs, so there is no tree to walk.
        index = self._path[self.rolled]
        self.rolled += 1
        self.ways *= spread.ways[index]
        self.out_of *= spread.out_of
        return spread.values[index]

    def die(self, sides: int, who: Roller | None, purpose: str) -> int:
        if sides > limits.DIE_SIDES:
            raise _TooMany
        return self._take(faces(sides))

    def roll(self, dice: Dice, who: Roller | None, purpose: str) -> int:
        """The rules see only a roll's total, so faces that add up alike are one path."""
        spread = totals(dice)
        return self._take(spread) if spread else dice.roll(lambda sides: self.die(sides, who, purpose))

    def answer(self, question: Question) -> str:
        return question.default

    def turn(self) -> bool:
        """Go on to the next path, if there is one."""
        del self._path[self.rolled :], self._wheels[self.rolled :]
        self._rewind()
        while self._path and self._path[-1] + 1 == self._wheels[-1]:
            self._path.pop()
            self._wheels.pop()
        if self._path:
            self._path[-1] += 1
        return bool(self._path)


class _CountedChance(Chance):
    rolled = 0

    def die(self, sides: int, who: Roller | None = None, purpose: str = "") -> int:
        self.rolled += 1
        if self.rolled > limits.DICE_PER_COMMAND:
            raise Refusal("One command rolls {limit} dice at most.", limit=limits.DICE_PER_COMMAND)
        return super().die(sides)


def work_out(
    tx: Transaction, attacker: Creature, target: Creature, weapon: Item | None, options: Mapping[str, Any]
) -> Generator[None, None, Odds]:
    """Yields after each run of the attack, so that a caller can pause. `tx` is left as it is."""
    campaign, asked = tx.result(), False

    def run(source: Source) -> Losses:
        nonlocal asked
        trial = begin(campaign, tx.rules, tx.seat, source)
        cast = trial.creatures
        own = {key: cast[v.id] if isinstance(v, Creature) else v for key, v in options.items()}
        declared = attack.declare(trial, cast[attacker.id], cast[target.id], weapon, own)
        turns.spend_action(trial, declared.attacker, force=True)
        attack.resolve(trial, declared)
        asked |= trial.has_asked
        return target.life - cast[target.id].life, attacker.life - cast[attacker.id].life

    cost = _COST_OF_RUN + len(campaign.creatures)
    try:
        chances, sampled = (yield from _enumerate(run, cost)), 0
    except _TooMany:
        counts = yield from _sample(run, cost)
        sampled = counts.total()
        chances = [(losses, Fraction(count, sampled)) for losses, count in counts.items()]
    return Odds(_risk(target, chances, 0), _risk(attacker, chances, 1), sampled, asked)


def odds_of(
    tx: Transaction, attacker: Creature, target: Creature, weapon: Item | None, options: Mapping[str, Any]
) -> Odds:
    work = work_out(tx, attacker, target, weapon, options)
    while True:
        try:
            next(work)
        except StopIteration as end:
            odds: Odds = end.value
            return odds


def _enumerate(
    run: Callable[[Source], Losses], cost: int
) -> Generator[None, None, list[tuple[Losses, Fraction]]]:
    source, ways, spent = _EveryFace(), Counter[tuple[Losses, int]](), 0
    while spent < _BUDGET:
        losses = run(source)
        ways[losses, source.out_of] += source.ways
        spent += cost + source.rolled * _COST_OF_DIE
        if not source.turn():
            return [(losses, Fraction(count, out_of)) for (losses, out_of), count in ways.items()]
        yield
    raise _TooMany


def _sample(run: Callable[[Source], Losses], cost: int) -> Generator[None, None, Counter[Losses]]:
    source, counts, spent = _CountedChance(Random(0)), Counter[Losses](), 0
    for done in range(SAMPLES):
        if spent > _BUDGET and done % _FEWEST_SAMPLES == 0:
            break
        source.rolled = 0
        counts[run(source)] += 1
        spent += cost + source.rolled * _COST_OF_DIE
        yield
    return counts


def _risk(creature: Creature, chances: list[tuple[Losses, Fraction]], index: int) -> Risk:
    own: dict[int, Fraction] = {}
    for losses, chance in chances:
        own[losses[index]] = own.get(losses[index], 0) + chance
    return Risk(creature.life, dict(sorted(own.items())))
