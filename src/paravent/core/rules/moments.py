"""What a system publishes for rules to name: its moments, its rolls, and the facts that it can tell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property
from typing import Any, Literal

from paravent.core.model.fields import Field


@dataclass(frozen=True, eq=False)
class Moment:
    """A point of play that `game.announce` tells the rules of."""

    name: str
    description: str = ""
    _: KW_ONLY
    facts: Sequence[Field] = ()
    # What the moment's amount stands for, if it has one that rules can change.
    amount: str = ""
    # What it is announced with, for conditions to ask about.
    gives: Sequence[Literal["damage", "roll"]] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class RollType(Moment):
    """A kind of roll that `game.check` makes. Its name is also that of the moment that follows it."""

    dice: str = "1d20"
    purpose: str = ""
    # True if low dice are the good ones.
    under: bool = False
    # From the worst to the best, and the first of them that is a success.
    degrees: Sequence[str] = ("failure", "success")
    success: str = "success"
    judge: Callable[[Any], str] | None = None
    # The roll type whose rules also apply to this one.
    counts_as: str = ""

    @cached_property
    def _successes(self) -> frozenset[str]:
        is_listed = self.success in self.degrees
        return frozenset(self.degrees[self.degrees.index(self.success) :] if is_listed else [self.success])

    @cached_property
    def _lone_die(self) -> int:
        """The sides of its die if its dice are one plain die, or else 0."""
        match = re.fullmatch(r"1d([1-9]\d*)", self.dice)
        return int(match[1]) if match else 0


@dataclass(frozen=True)
class Fact:
    """A word of conditions, which a function of `(game, attack)` or `(game, creature)` answers."""

    field: Field
    of: Literal["attack", "creature"]
    read: Callable[[Any, Any], Any]


# The moments that come as time passes. `first` is true for one creature of the party, and `day` is midnight.
TIME_MOMENTS = tuple(
    Moment(name, facts=[Field("first", "First", "flag")]) for name in ("day", "dawn", "dusk", "hour")
)
# The moments that every game has, besides those of an attack and of the turn order.
CORE_MOMENTS = (
    Moment("healing", facts=[Field("healing_source", "Source", "text")], amount="The life that is given."),
    Moment("down", gives=["damage"]),
    Moment("effect-start", facts=[Field("effect_name", "Effect", "text")]),
    Moment("effect-end", facts=[Field("effect_name", "Effect", "text")]),
    *TIME_MOMENTS,
)
ATTACK_MOMENTS = ("attack", "hit", "miss", "wound")
TURN_MOMENTS = ("fight-start", "round-start", "turn-start", "turn-end", "fight-end")
# Every moment that a rule can name whatever the system.
COMMON_MOMENTS = (*ATTACK_MOMENTS, "damage", *TURN_MOMENTS, *(moment.name for moment in CORE_MOMENTS))


def moment_names(published: Iterable[str]) -> list[str]:
    """Every moment that a rule can name in a system that publishes these."""
    return list(dict.fromkeys([*COMMON_MOMENTS, *published]))


@cache
def hook_name(moment: str) -> str:
    return f"on_{moment.replace('-', '_')}"
