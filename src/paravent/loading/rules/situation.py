"""What a rule can see at the moment when it is read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from paravent.core.api.game import Game
from paravent.core.combat.rerolls import Roll
from paravent.core.model.state import Item
from paravent.core.runtime.creature import Creature
from paravent.core.sheets.damage import Damage, DamagePart


class Known(Flag):
    """The facts that a condition may ask about, then those of each moment."""

    NOTHING = 0
    PARTIES = auto()
    NATURAL = auto()
    HIT = auto()
    DEFENDED = auto()
    LOSS = auto()
    DAMAGE_TYPE = auto()
    DAMAGE_TOTAL = auto()
    FAILED = auto()
    DRAWN = auto()

    ATTACK_ROLLED = PARTIES | NATURAL | HIT | DAMAGE_TYPE
    ATTACK_OVER = ATTACK_ROLLED | DEFENDED | LOSS
    BEFORE_DAMAGE = PARTIES | DAMAGE_TYPE | DAMAGE_TOTAL
    AFTER_DAMAGE = BEFORE_DAMAGE | LOSS
    BEFORE_REROLL = PARTIES | NATURAL | FAILED


class Situation(NamedTuple):
    game: Game
    # The attacker of an attack, whoever takes damage, whoever rolls, or whose stat or turn it is.
    who: Creature
    attack: Any = None
    damage: Damage | None = None
    # The parts of the damage that a condition is asked about.
    parts: Sequence[DamagePart] = ()
    roll: Roll | None = None
    # The carried item that a condition is asked about.
    item: Item | None = None
    # The totals of the rule's draws so far, at this moment.
    drawn: list[int] | None = None

    def party(self, role: str) -> Creature | None:
        """The "attacker" or the "target". Damage may have no attacker, and a test has neither."""
        creature: Creature | None = getattr(self.damage or self.attack, role, None)
        return creature


Predicate = Callable[[Situation], bool]
RuleAction = Callable[[Situation], object]
CreatureAction = Callable[[Situation, Creature], object]
