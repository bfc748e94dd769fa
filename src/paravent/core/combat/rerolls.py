"""Rerolling dice before any rule has acted on them.

A step that rolls is first tried on a copy of the table, with the real dice. Plugins see how it went, and may
have dice rolled again. The step then runs for good on the faces that were kept, so every rule sees only
those, and a step's other effects, such as a bullet spent, happen once.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from paravent.core.dice.expression import Dice
from paravent.core.dice.sources import DieOwner, InputSource, Question
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction

RollKind = Literal["attack", "defence", "damage", "test"]
T = TypeVar("T", bool, int)


class Roll:
    """The dice of an attack, a defence, damage or a test, as they first fell."""

    __slots__ = ("_again", "attack", "creature", "faces", "kind", "sides", "stat", "success")

    def __init__(
        self, kind: RollKind, creature: Creature, dice: list[_KeptDie], success: bool, attack: Any, stat: str
    ) -> None:
        self.kind = kind
        self.creature = creature
        self.faces = tuple(die.face for die in dice)
        self.sides = tuple(die.sides for die in dice)
        self.success = success
        self.attack = attack
        self.stat = stat
        self._again: set[int] = set()

    def reroll(self, *indexes: int) -> None:
        """Have dice rolled again, by their places in `faces`. With none given, all of them are."""
        places = range(len(self.faces))
        self._again |= {places[index] for index in indexes or places}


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


def run_step(
    tx: Transaction,
    kind: RollKind,
    creature: Creature,
    step: Callable[[Transaction], T],
    attack: Any = None,
    stat: str = "",
) -> T:
    """`step` gives whether the roll succeeds for `creature`. Each `reroll` function may reroll it once."""
    replay, unused = _Replay(tx.source), list(tx.chains["reroll"])
    while unused:
        outcome = step(tx.copy(replay.rewound()))
        dice = replay.dice[: replay.rolled]
        if not dice:
            break
        roller = tx.creatures.get(dice[0].owner, creature)
        # In some games the target rolls for an attack, which fails if that roll succeeds.
        is_reversed = kind in ("attack", "defence") and roller.side != creature.side
        roll = Roll(kind, roller, dice, bool(outcome) != is_reversed, attack, stat)
        for impl in unused:
            hooks.fire_one(tx, impl, roll)
            if roll._again:
                break
        else:
            break
        unused.remove(impl)
        faces = [roll.faces[index] for index in sorted(roll._again)]
        tx.say("{who} rerolls {faces}.", public="{who} rerolls.", who=roller, faces=faces)
        if tx.log is not None:
            tx.log.credit(impl.plugin)
        for index in roll._again:
            dice[index].face = 0
    source, tx.source = tx.source, replay.rewound()
    try:
        return step(tx)
    finally:
        tx.source = source
