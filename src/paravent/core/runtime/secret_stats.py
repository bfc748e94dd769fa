"""The stats that only the GM may know: those whose field is `secret`, and those that a hook names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from paravent.core.model.fields import FEATURES
from paravent.core.model.state import Sheet
from paravent.core.rules.states import LifeState
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal

T = TypeVar("T")

_LIFE_KEYS = frozenset(("life", "max_life"))


def secret_keys(tx: Transaction, creature: Creature) -> frozenset[str]:
    """The keys of a creature's secret stats. If a plugin fails to name its own, every stat is secret."""
    keys, rulebook = tx.rules.stats.secret_keys, tx.rules.rulebook
    if rulebook.has_secrets and any(rulebook.is_secret("feature", n) for n in creature.words(FEATURES.key)):
        keys |= {FEATURES.key}
    if not tx.chains["secret_stats"]:
        return keys
    named = hooks.guarded(tx, lambda: _named_by_hooks(tx, creature), None)
    if named is None:
        return frozenset([*tx.rules.plain_stats, *creature._sheet.stats])
    return keys | named


def _named_by_hooks(tx: Transaction, creature: Creature) -> set[str]:
    keys: set[str] = set()
    for impl in tx.chains["secret_stats"]:
        names = hooks.run(tx, impl, (tx.game, creature)) or ()
        if isinstance(names, str) or not isinstance(names, Iterable):
            raise hooks.unusable(impl, names)
        names = hooks.call(tx, impl.plugin, impl.hook, lambda _, lazy: list(lazy), names)
        if not all(isinstance(name, str) and creature._key(name) not in _LIFE_KEYS for name in names):
            raise hooks.unusable(impl, names)
        keys.update(map(creature._key, names))
    return keys


def kept_from_seat(tx: Transaction, creature: Creature) -> frozenset[str]:
    """The keys of the stats of a creature that the transaction's seat may not know."""
    return frozenset() if tx.seat.is_gm else secret_keys(tx, creature)


def check_known(tx: Transaction, creature: Creature, stats: Iterable[str]) -> None:
    """Refuse a player's roll with a secret stat, whose result would give that stat away."""
    if not kept_from_seat(tx, creature).isdisjoint(map(creature._key, stats)):
        raise Refusal("Only the GM can roll with that stat.")


def _without(creature: Creature, keys: frozenset[str]) -> Sheet:
    """Its sheet without these stats, nor what its effects add to them. Its open features stay."""
    sheet, rules = creature._sheet, creature._tx.rules

    def kept(values: Mapping[str, T]) -> dict[str, T]:
        return {key: value for key, value in values.items() if key not in keys}

    stats, listed = kept(sheet.stats), creature.words(FEATURES.key) if FEATURES.key in keys else ()
    if any(rules.rulebook.is_secret("feature", name) for name in listed):
        stats[FEATURES.key] = [name for name in listed if not rules.rulebook.is_secret("feature", name)]
    effects = tuple(replace(e, modifiers=kept(e.modifiers), dice=kept(e.dice)) for e in sheet.effects)
    return replace(sheet, stats=stats, effects=effects)


def public_state(creature: Creature) -> LifeState:
    """The state that players are told: what the system makes of the sheet without its secret stats.

    Whether a creature is down is never a secret, so a state that would mislead about that isn't used.
    """
    tx, state = creature._tx, creature.state
    keys = secret_keys(tx, creature) if tx.chains["life_state"] else frozenset()
    if keys.isdisjoint(creature._sheet.stats):
        return state
    public = Creature(tx, _without(creature, keys)).state
    return public if public.is_down == state.is_down else state


def known_state(creature: Creature) -> LifeState:
    """The state that the transaction's seat is told."""
    return creature.state if creature._tx.seat.is_gm else public_state(creature)


def as_seat_knows(tx: Transaction) -> Transaction:
    """The table for a plugin's drawing functions. For a player, its sheets lack their secret stats.

    A column that shows a stat then keeps a secret that another plugin has made of that stat.
    """
    if tx.seat.is_gm or not (
        tx.rules.stats.secret_keys or tx.chains["secret_stats"] or tx.rules.rulebook.has_secrets
    ):
        return tx
    return tx.remembered(("without secret stats", tx.seat), lambda: _copy_without_secrets(tx))


def _copy_without_secrets(tx: Transaction) -> Transaction:
    copy = tx.copy(tx.source)
    copy.faults = tx.faults
    for creature in tx.creatures.values():
        twin = copy.creatures[creature.id]
        twin._sheet, twin._state = (
            _without(creature, secret_keys(tx, creature)),
            public_state(creature),
        )
    return copy
