"""Tests of a stat, which the system rolls."""

from collections.abc import Mapping

from paravent.core.combat import rerolls
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal


def roll_test(
    tx: Transaction, creature: Creature, stat: str, modifier: int, options: Mapping[str, object] = {}
) -> bool:
    if not tx.chains["roll_test"]:
        raise Refusal("This game has no tests. Use roll.")

    def step(on: Transaction) -> bool:
        return hooks.pass_value(
            on, "roll_test", False, on.creatures[creature.id], stat, modifier, after=(dict(options),)
        )

    with tx.rolling():
        return rerolls.run_step(tx, "test", creature, step, stat=stat) if tx.chains["reroll"] else step(tx)
