"""The odds of one attack or other action, found by running it for every result of its dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.actions import listing, playing
from paravent.core.api.game import new_transaction
from paravent.core.combat import attack
from paravent.core.dice.chances import Distribution, faces, totals
from paravent.core.dice.expression import Dice
from paravent.core.dice.sources import DieOwner, InputSource, Question, RandomSource
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Interruption, Refusal

SAMPLES = 10_000
_FEWEST_SAMPLES = 100
# Work is counted, not timed, so that every machine gives the same answer. A unit is about a microsecond.
_BUDGET = 750_000
_COST_OF_RUN, _COST_OF_DIE = 25, 1
# If the rolls of one run multiply to more paths than this, sample instead. It also stops endless rerolls.
_MOST_PATHS = 10**7

# For the target, then the attacker: the life that it loses, and whether it goes down.
Losses = tuple[tuple[int, bool], tuple[int, bool]]


class Risk(NamedTuple):
    """What one creature stands to lose. A loss below 0 is life that it gains."""

    losses: dict[int, Fraction]
    dropped: Fraction

    @property
    def hurt(self) -> Fraction:
        return sum((chance for loss, chance in self.losses.items() if loss > 0), Fraction())

    @property
    def mean(self) -> Fraction:
        return sum((loss * chance for loss, chance in self.losses.items()), Fraction())


class Odds(NamedTuple):
    target: Risk
    attacker: Risk
    # How many attacks were played at random, or 0 if the odds are exact.
    sampled: int
    # Whether they rest on the default answer to some question.
    asked: bool


class _TooManyDice(Interruption):
    pass


class _EveryFace:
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
            raise _TooManyDice
        if self.rolled == len(self._path):
            self._path.append(0)
            self._choices.append(len(distribution.values))
        if self._choices[self.rolled] != len(distribution.values):
            raise _TooManyDice  # The same earlier rolls led to another die: a plugin keeps state.
        index = self._path[self.rolled]
        self.rolled += 1
        self.ways *= distribution.ways[index]
        self.out_of *= distribution.out_of
        return distribution.values[index]

    def die(self, sides: int, who: DieOwner | None, purpose: str) -> int:
        if sides > limits.DIE_SIDES:
            raise _TooManyDice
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


class _CountingSource(RandomSource):
    rolled = 0

    def die(self, sides: int, who: DieOwner | None = None, purpose: str = "") -> int:
        self.rolled += 1
        if self.rolled > limits.DICE_PER_COMMAND:
            raise Refusal("One command rolls {limit} dice at most.", limit=limits.DICE_PER_COMMAND)
        return super().die(sides)


def work_out(
    tx: Transaction, attacker: Creature, target: Creature, using: str, options: Mapping[str, Any]
) -> Generator[None, None, Odds]:
    """`using` names an action or a weapon. It yields after each run, so that a caller can pause."""
    campaign, asked = tx.result(), False
    action = listing.find_attack(tx, attacker, using, or_other=True)

    def run(source: InputSource) -> Losses:
        nonlocal asked
        trial = new_transaction(campaign, tx.rules, tx.seat, source)
        actor, aimed = trial.creatures[attacker.id], trial.creatures[target.id]
        # What a plugin puts in an action may belong to the table that it was listed for.
        is_plain = action.run is None and action.data is None and isinstance(action.targets, str)
        own = action if is_plain else listing.find_attack(trial, actor, using, or_other=True)
        playing.take(trial, actor, own, [aimed], attack.options_in(trial, options), force=True)
        asked |= trial.has_asked
        losses = _loss(target, aimed), _loss(attacker, actor)
        for fault in trial.faults.values():
            raise fault
        return losses

    cost = _COST_OF_RUN + len(campaign.creatures)
    try:
        chances, sampled = (yield from _enumerate(run, cost)), 0
    except _TooManyDice:
        counts = yield from _sample(run, cost)
        sampled = counts.total()
        chances = [(losses, Fraction(count, sampled)) for losses, count in counts.items()]
    return Odds(_risk(chances, 0), _risk(chances, 1), sampled, asked)


def odds_of(
    tx: Transaction, attacker: Creature, target: Creature, using: str, options: Mapping[str, Any]
) -> Odds:
    work = work_out(tx, attacker, target, using, options)
    while True:
        try:
            next(work)
        except StopIteration as end:
            odds: Odds = end.value
            return odds


def _enumerate(
    run: Callable[[InputSource], Losses], cost: int
) -> Generator[None, None, list[tuple[Losses, Fraction]]]:
    source, ways, spent = _EveryFace(), Counter[tuple[Losses, int]](), 0
    while spent < _BUDGET:
        losses = run(source)
        ways[losses, source.out_of] += source.ways
        spent += cost + source.rolled * _COST_OF_DIE
        if not source.next_path():
            return [(losses, Fraction(count, out_of)) for (losses, out_of), count in ways.items()]
        yield
    raise _TooManyDice


def _sample(run: Callable[[InputSource], Losses], cost: int) -> Generator[None, None, Counter[Losses]]:
    source, counts, spent = _CountingSource(Random(0)), Counter[Losses](), 0
    for done in range(SAMPLES):
        if spent > _BUDGET and done % _FEWEST_SAMPLES == 0:
            break
        source.rolled = 0
        counts[run(source)] += 1
        spent += cost + source.rolled * _COST_OF_DIE
        yield
    return counts


def _loss(before: Creature, after: Creature) -> tuple[int, bool]:
    return before._sheet.life - after._sheet.life, after.is_down and not before.is_down


def _risk(chances: list[tuple[Losses, Fraction]], index: int) -> Risk:
    own: dict[int, Fraction] = {}
    for losses, chance in chances:
        own[losses[index][0]] = own.get(losses[index][0], 0) + chance
    dropped = sum((chance for losses, chance in chances if losses[index][1]), Fraction())
    return Risk(dict(sorted(own.items())), dropped)
