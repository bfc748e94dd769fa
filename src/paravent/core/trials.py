"""Tests of a stat, which the system rolls."""

from paravent.core import hooks
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Play


def roll_test(play: Play, creature: Creature, stat: str, modifier: int) -> bool:
    if not play.chains["roll_test"]:
        raise Refusal("This game has no tests. Use roll.")
    return hooks.fold(play, "roll_test", False, creature, stat, modifier)
