"""Tests of a stat, which the system rolls."""

from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal


def roll_test(tx: Transaction, creature: Creature, stat: str, modifier: int) -> bool:
    if not tx.chains["roll_test"]:
        raise Refusal("This game has no tests. Use roll.")
    return hooks.pass_value(tx, "roll_test", False, creature, stat, modifier)
