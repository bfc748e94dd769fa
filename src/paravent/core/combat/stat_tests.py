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

    chain, given = None, dict(options)

    def trial(copy: Transaction, args: tuple[object, ...]) -> object:
        assert impl is not None
        return hooks.run(copy, impl, (copy.game, copy.creatures[creature.id], *args[2:]))

    # A system that publishes the rolls of its tests offers their rerolls through `game.check`.
    is_published = tx.rules.roll_types.keys() - {"attack"}
    if not is_published and (impl := rerolls.rolling_function(tx, "roll_test", "test", creature)):
        chain = rerolls.with_rerolls(tx, impl, "test", creature, trial, stat=stat)
    is_secret = tx.log is not None and stat in secret_keys(tx, creature)
    with tx.rolling(), tx.log.keeping_secret() if tx.log and is_secret else nullcontext():
        return hooks.pass_value(tx, "roll_test", False, creature, stat, modifier, after=(given,), chain=chain)
