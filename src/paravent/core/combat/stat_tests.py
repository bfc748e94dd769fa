"""Tests of a stat, which the system rolls."""

from collections.abc import Mapping
from contextlib import nullcontext

from paravent.core.combat import rerolls
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import secret_keys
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

    is_secret = tx.log is not None and stat in secret_keys(tx, creature)
    with tx.rolling(), tx.log.keeping_secret() if tx.log and is_secret else nullcontext():
        return rerolls.run_step(tx, "test", creature, step, stat=stat) if tx.chains["reroll"] else step(tx)
