"""The odds of an attack or another action: exact if its dice allow, or else from a sample."""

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
from paravent.core.dice.sources import DieOwner, InputSource, NoDice, RandomSource
from paravent.core.odds.paths import Effort, TooManyDice, chances_of
from paravent.core.odds.steps import StepByStep
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal

SAMPLES = 10_000
_FEWEST_SAMPLES = 100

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

    def fresh(source: InputSource) -> tuple[Transaction, Creature, Creature]:
        trial = new_transaction(campaign, tx.rules, tx.seat, source)
        return trial, trial.creatures[attacker.id], trial.creatures[target.id]

    def check(trial: Transaction) -> None:
        nonlocal asked
        asked |= trial.has_asked
        for fault in trial.faults.values():
            raise fault

    def losses(trial: Transaction) -> Losses:
        found = _loss(target, trial.creatures[target.id]), _loss(attacker, trial.creatures[attacker.id])
        check(trial)
        return found

    def run(source: InputSource) -> Losses:
        trial, actor, aimed = fresh(source)
        own = action if is_plain else listing.find_attack(trial, actor, using, or_other=True)
        playing.take(trial, actor, own, [aimed], attack.options_in(trial, options), force=True)
        return losses(trial)

    trial, actor, aimed = fresh(NoDice())
    action = listing.find_attack(trial, actor, using, or_other=True)
    # What a plugin puts in an action may belong to the table that it was listed for.
    is_plain = action.is_attack and action == listing.find_attack(*fresh(NoDice())[:2], using, or_other=True)
    effort, sampled = Effort(len(campaign.creatures)), 0
    try:
        if is_plain:
            declared = playing.begin_attack(
                trial, actor, action, [aimed], attack.options_in(trial, options), force=True
            )
            chances = yield from StepByStep(losses, check, effort).chances(declared)
        else:
            chances = yield from chances_of(run, effort)
    except TooManyDice:
        counts = yield from _sample(run, Effort(len(campaign.creatures)))
        sampled = counts.total()
        chances = {found: Fraction(count, sampled) for found, count in counts.items()}
    return Odds(_risk(chances, 0), _risk(chances, 1), sampled, asked)


def _sample(run: Callable[[InputSource], Losses], effort: Effort) -> Generator[None, None, Counter[Losses]]:
    source, counts = _CountingSource(Random(0)), Counter[Losses]()
    for done in range(SAMPLES):
        if effort.is_spent and done % _FEWEST_SAMPLES == 0:
            break
        source.rolled = 0
        counts[run(source)] += 1
        effort.count_run(source.rolled)
        yield
    return counts


def _loss(before: Creature, after: Creature) -> tuple[int, bool]:
    return before._sheet.life - after._sheet.life, after.is_down and not before.is_down


def _risk(chances: dict[Losses, Fraction], index: int) -> Risk:
    own: dict[int, Fraction] = {}
    for losses, chance in chances.items():
        own[losses[index][0]] = own.get(losses[index][0], 0) + chance
    dropped = sum((chance for losses, chance in chances.items() if losses[index][1]), Fraction())
    return Risk(dict(sorted(own.items())), dropped)
