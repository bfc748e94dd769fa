"""What a rule can see at the moment when it is read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from msgspec import Struct

from paravent.core.api.game import Game
from paravent.core.combat.rolls import Roll
from paravent.core.model.state import Item
from paravent.core.rules.moments import Moment
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.moments import Event
from paravent.core.sheets.damage import Damage, DamagePart

# The creatures that a case can name, besides the one that it is about.
ROLES = ("attacker", "target", "other", "source", "ally", "self")


class Known(Flag):
    """The facts that a condition may ask about, then those of each point of play."""

    NOTHING = 0
    OTHER = auto()
    ATTACKER = auto()
    NATURAL = auto()
    HIT = auto()
    DEFENDED = auto()
    LOSS = auto()
    DAMAGE_TYPE = auto()
    DAMAGE_TOTAL = auto()
    FAILED = auto()
    DRAWN = auto()
    ROLL = auto()
    DEGREE = auto()
    USED_ITEM = auto()

    PARTIES = OTHER | ATTACKER
    BEFORE_ROLL = PARTIES | ROLL
    AFTER_ROLL = BEFORE_ROLL | DEGREE | NATURAL | FAILED | HIT
    ATTACK_ROLLED = BEFORE_ROLL | DEGREE | NATURAL | HIT | DAMAGE_TYPE
    ATTACK_OVER = ATTACK_ROLLED | DEFENDED | LOSS
    BEFORE_DAMAGE = BEFORE_ROLL | DEGREE | DAMAGE_TYPE | DAMAGE_TOTAL
    AFTER_DAMAGE = BEFORE_DAMAGE | LOSS
    BEFORE_REROLL = BEFORE_ROLL | DEGREE | NATURAL | FAILED


class Scope(NamedTuple):
    """What is known where one part of a case applies."""

    known: Known
    moment: Moment | None = None
    # The case's `reach`, and whether it reads stats as the sheet has them.
    reach: str = ""
    from_sheet: bool = False
    # True in the `failure` and the `success` of a `test`, whose roll is then the one that is known.
    after_test: bool = False
    # True for the reading of a condition that gives `CaseStep.before_dice`.
    before_dice: bool = False


class Situation(Struct):
    game: Game
    # The creature that a case is about. That is a carried rule's bearer, or else `subject`.
    who: Creature
    # The creature on the other end of the attack, the damage, the roll or the moment.
    other: Creature | None = None
    attack: Any = None
    damage: Damage | None = None
    roll: Roll | None = None
    event: Event | None = None
    # The parts of the damage that a condition is asked about.
    parts: Sequence[DamagePart] = ()
    # The attacker of an attack, whoever takes damage, whoever rolls, or whose stat or turn it is.
    subject: Creature | None = None
    # The `HeldStep` that is being read.
    held: Any = None
    # The carried item that a condition is asked about, or the one that an action uses.
    item: Item | None = None
    # The name of that action, or of the one whose results are being played.
    action: str = ""
    # The total of the last draw at this moment.
    drawn: int | None = None

    def party(self, role: str) -> Creature | None:
        """One of `ROLES`, if there is such a creature. Damage may have no attacker, and a test has none."""
        if role in ("attacker", "target"):
            if blow := self.damage or self.attack:
                creature: Creature | None = getattr(blow, role)
                return creature
            return (self.who if role == "attacker" else self.other) if self.action else None
        if role == "source":
            return self.game._tx.creatures.get(self.held.effect.source) if self.held.effect else None
        return {"other": self.other, "ally": self.subject, "self": self.who}[role]


Predicate = Callable[[Situation], bool]
RuleAction = Callable[[Situation], object]
CreatureAction = Callable[[Situation, Creature], object]
