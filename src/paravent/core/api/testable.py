"""Which stats of a creature a test makes sense for. Systems don't declare them, so they are worked out."""

from __future__ import annotations

from contextlib import suppress

from paravent.core.api.game import trial_transaction
from paravent.core.combat import roster
from paravent.core.combat.stat_tests import roll_test
from paravent.core.model.fields import MONEY
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.secret_stats import kept_from_seat
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import PluginFault, Refusal


def testable_stats(tx: Transaction, creature: Creature) -> list[str]:
    """The keys, in sheet order, of a creature's own scores that the system agrees to test."""
    if not tx.chains["roll_test"] or not tx.visibility.knows_numbers(creature.side):
        return []
    # A system that declares options of `test` refuses by itself what can't be tested.
    preset = set() if tx.rules.system.manifest.test_options else _preset_stats(tx)
    left_out = preset | kept_from_seat(tx, creature)
    keys = [key for key in tx.rules.stats_of(tx.sheet(creature)) if type(creature.base(key)) is int]
    return [key for key in keys if key not in left_out and _can_test(tx, creature, key)]


def is_testable(tx: Transaction, key: str) -> bool:
    """Whether the system agrees to test a stat, of a creature that has it. With nobody to try, it may."""
    trial = _trial(tx)
    try:
        for creature in list(trial.creatures.values())[:1]:
            roll_test(trial, creature, key, 0)
    except (MissingStat, PluginFault):
        pass
    except Refusal:
        return False
    return True


def _trial(tx: Transaction) -> Transaction:
    return trial_transaction(tx.campaign, tx.rules, tx.seat)


def _preset_stats(tx: Transaction) -> set[str]:
    """The stats that the rules start alike for every hero, such as money or level: these are no scores.

    In a system that presets every number, that tells nothing, and none is left out.
    """
    preset = {"life", "max_life", *tx.rules.stats.defaults}
    with suppress(Refusal, PluginFault):
        preset.update(roster.complete(_trial(tx), "hero", {}, ()))
    has_scores = any(
        field.kind == "number" and field.key not in (*preset, MONEY.key) for field in tx.rules.stats
    )
    return preset if has_scores else set()


def _can_test(tx: Transaction, creature: Creature, key: str) -> bool:
    trial = _trial(tx)
    try:
        roll_test(trial, trial.creatures[creature.id], key, 0)
    except Refusal:
        return False
    except PluginFault:
        pass  # The real test will report it.
    return True
