"""Tests of a stat, which the system rolls."""

from collections.abc import Mapping
from contextlib import nullcontext

from paravent.core.combat import rerolls
from paravent.core.rules.chains import Chain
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
    chain, given = _rerolled(tx, creature, stat), dict(options)
    is_secret = tx.log is not None and stat in secret_keys(tx, creature)
    with tx.rolling(), tx.log.keeping_secret() if tx.log and is_secret else nullcontext():
        return hooks.pass_value(tx, "roll_test", False, creature, stat, modifier, after=(given,), chain=chain)


def _rerolled(tx: Transaction, creature: Creature, stat: str) -> Chain | None:
    """A system that publishes the rolls of its tests offers their rerolls through `game.check` instead."""
    is_published = tx.rules.roll_types.keys() - {"attack"}
    impl = None if is_published else rerolls.rolling_function(tx, "roll_test", "test", creature)
    if impl is None:
        return None

    def trial(copy: Transaction, args: tuple[object, ...]) -> object:
        return hooks.run(copy, impl, (copy.game, copy.creatures[creature.id], *args[2:]))

    return rerolls.with_rerolls(tx, impl, "test", creature, trial, stat=stat)
