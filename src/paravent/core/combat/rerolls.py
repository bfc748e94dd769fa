"""Rerolling the dice that a system rolls by itself, without `game.check`.

The system's function is first tried on a copy of the table, with the real dice. Plugins see how it went, and
may have dice rolled again. It then runs for good on the faces that were kept. The house rules' functions take
no part in the trial: they run once, and see only the kept faces.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from paravent.core.combat.rolls import Roll, wants_reroll
from paravent.core.dice.expression import Dice
from paravent.core.dice.sources import DieOwner, InputSource, Question
from paravent.core.rules.chains import Chain, HookFunction
from paravent.core.rules.moments import RollType
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction

KINDS = {kind: RollType(kind) for kind in ("attack", "defence", "damage", "test")}
# The hooks that only answer a question, and on which the dice of a trial may depend.
_READ_ONLY = ("stat_value", "stat_in_roll", "life_state", "turn_budget", "actions", "features")


class _KeptDie:
    """A face of 0 is one that must be rolled again."""

    __slots__ = ("face", "owner", "sides")

    def __init__(self, sides: int, owner: int) -> None:
        self.sides, self.owner, self.face = sides, owner, 0


class _Replay:
    """Gives each run of a step the dice and the answers of the last, for as long as it asks for the same."""

    def __init__(self, source: InputSource) -> None:
        self._source = source
        self.dice: list[_KeptDie] = []
        self._answers: list[tuple[Question, str]] = []
        self.rolled = self._answered = 0

    def rewound(self) -> _Replay:
        self.rolled = self._answered = 0
        return self

    def die(self, sides: int, who: DieOwner | None, purpose: str) -> int:
        if self.rolled == len(self.dice) or self.dice[self.rolled].sides != sides:
            self.dice[self.rolled :] = [_KeptDie(sides, who.id if who else 0)]
        kept = self.dice[self.rolled]
        kept.face = kept.face or self._source.die(sides, who, purpose)
        self.rolled += 1
        return kept.face

    def roll(self, dice: Dice, who: DieOwner | None, purpose: str) -> int:
        return dice.roll(lambda sides: self.die(sides, who, purpose))

    def answer(self, question: Question) -> str:
        if self._answered == len(self._answers) or self._answers[self._answered][0] != question:
            self._answers[self._answered :] = [(question, self._source.answer(question))]
        self._answered += 1
        return self._answers[self._answered - 1][1]


def rolling_function(
    tx: Transaction, hook: str, kind: str, first: Creature, second: Creature | None = None, attack: Any = None
) -> HookFunction | None:
    """The function of a hook that rolls the dice of these creatures, if a rule may want to reroll them."""
    effects = first._sheet.effects + second._sheet.effects if second else first._sheet.effects
    # Conditions are read ahead only where that can't log a stat or roll the dice of an effect.
    can_read_ahead = tx.log is None and not (effects and any(effect.dice for effect in effects))
    if not tx.chains["reroll"] or (
        can_read_ahead and not tx.rules.rulebook.may_reroll(kind, first, second, attack)
    ):
        return None
    chain = tx.chains[hook]
    return next((impl for impl in chain if impl.plugin is tx.rules.system), chain[0] if chain else None)


@lru_cache(maxsize=1)
def _trial_chains(rules: Ruleset) -> dict[str, Chain]:
    return {
        hook: chain if hook in _READ_ONLY else tuple(impl for impl in chain if impl.plugin is rules.system)
        for hook, chain in rules.chains.items()
    }


def _kept_dice(
    tx: Transaction, kind: str, creature: Creature, trial: Callable[[Transaction], object], **about: object
) -> InputSource:
    """The dice for the real run of a step. `trial` runs it on a copy, and says if `creature` succeeds."""
    replay, unused = _Replay(tx.source), list(tx.chains["reroll"])
    chains = _trial_chains(tx.rules)
    while unused:
        copy = tx.copy(replay.rewound())
        copy.chains = chains
        outcome = trial(copy)
        dice = replay.dice[: replay.rolled]
        if not dice:
            break
        roller = tx.creatures.get(dice[0].owner, creature)
        # In some games the target rolls for an attack, which fails if that roll succeeds.
        is_reversed = kind in ("attack", "defence") and roller.side != creature.side
        roll = Roll(KINDS[kind], kind, roller, **about)  # type: ignore[arg-type]
        roll.faces, roll.sides = tuple(die.face for die in dice), tuple(die.sides for die in dice)
        roll.natural = roll.total = sum(roll.faces)
        roll.degree = "success" if bool(outcome) != is_reversed else "failure"
        if not wants_reroll(tx, roll, unused):
            break
        for index in roll._again:
            dice[index].face = 0
    return replay.rewound()


def with_rerolls(
    tx: Transaction,
    impl: HookFunction,
    kind: str,
    creature: Creature,
    trial: Callable[[Transaction, tuple[object, ...]], object],
    **about: object,
) -> tuple[HookFunction, ...]:
    """The chain of `impl`'s hook, in which `impl` rolls dice that the rules could reroll first."""

    def call(*args: object) -> object:
        source = tx.source
        tx.source = _kept_dice(tx, kind, creature, lambda copy: trial(copy, args), **about)
        try:
            return impl.call(*args)
        finally:
            tx.source = source

    return tuple(
        HookFunction(impl.plugin, impl.hook, call) if other is impl else other
        for other in tx.chains[impl.hook]
    )
