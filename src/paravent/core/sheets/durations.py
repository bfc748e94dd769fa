"""Ending effects at the right point of the turn order."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import partial

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.state import Effect, Slot
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects

# What `_deadlines` gives while no effect is timed. The turn order then skips this module.
NO_DEADLINES: tuple[set[int], set[int]] = (set(), set())


def _deadlines(tx: Transaction) -> tuple[set[int], set[int]]:
    """The slots and the creatures at which an effect of this scene ends. Cached, as every turn asks."""
    if tx.deadlines is None:
        timed = [effect for creature in tx.here for effect in tx.sheet(creature).effects if effect.timed]
        found = {e.slot for e in timed if not e.who}, {e.who for e in timed if e.who}
        tx.deadlines = found if timed else NO_DEADLINES
    return tx.deadlines


def _ends_any(tx: Transaction, slot: Slot) -> bool:
    keys, anchors = tx.deadlines or _deadlines(tx)
    return slot.key in keys or slot.who in anchors


def _rewrite_all(tx: Transaction, change: Callable[[Effect], Effect | None]) -> None:
    if any(_deadlines(tx)):
        for creature in tx.each(c for c in tx.here if tx.sheet(c).effects):
            effects.rewrite(tx, creature, change)


def _waits_for(effect: Effect, slot: Slot) -> bool:
    return bool(effect.edge) and (effect.who == slot.who if effect.who else effect.slot == slot.key)


def _tick(effect: Effect, key: int) -> Effect | None:
    if not effect.rounds or effect.slot != key:
        return effect
    return replace(effect, rounds=effect.rounds - 1) if effect.rounds > 1 else None


def on_round_start(tx: Transaction) -> None:
    _rewrite_all(tx, lambda effect: _tick(effect, 0))


def on_slot_reached(tx: Transaction, slot: Slot, *, played: bool = False) -> None:
    """The turn comes to a slot. If its creature has already `played` this round, no new turn starts."""
    if _ends_any(tx, slot):
        if slot.who and not played:
            effects.rewrite(tx, tx.creatures[slot.who], partial(_keep_for_last_turn, slot))
        _rewrite_all(tx, partial(_reached, slot, played))


def _keep_for_last_turn(slot: Slot, effect: Effect) -> Effect:
    """An effect of N rounds hurts or heals N times, even if it ends just as its bearer's turn starts."""
    if (effect.hurt or effect.heal) and effect.rounds == 1 and effect.slot == slot.key:
        return replace(effect, rounds=0, slot=0, edge="start", who=slot.who, due=True)
    return effect


def _reached(slot: Slot, played: bool, effect: Effect) -> Effect | None:
    if _waits_for(effect, slot) and not played:
        return replace(effect, due=True) if effect.edge == "end" or effect.due else None
    return _tick(effect, slot.key)


def on_slot_left(tx: Transaction, slot: Slot) -> None:
    if _ends_any(tx, slot):
        _rewrite_all(tx, lambda effect: None if effect.due and _waits_for(effect, slot) else effect)


def anchor_to_slots(tx: Transaction, keys: Mapping[int, int]) -> None:
    """Creatures leave the fight. An effect that ended on the turn of one now ends at its slot, in `keys`."""
    _rewrite_all(tx, lambda e: replace(e, who=0, slot=keys[e.who]) if e.who in keys else e)


def drop_anchors(tx: Transaction, gone: Collection[int]) -> None:
    """Creatures outside the fight leave the scene. An effect that ended on their turn lasts one round."""
    here = effects.current_slot(tx)
    _rewrite_all(tx, lambda e: _one_round(e, here) if e.who in gone else e)


def adapt_to_new_scene(tx: Transaction, creature: Creature) -> None:
    """A creature comes from another scene. Its effects now count by this scene's order."""
    here = effects.current_slot(tx)

    def change(effect: Effect) -> Effect:
        if effect.edge:
            return _one_round(effect, here)
        return replace(effect, slot=here) if effect.rounds else effect

    effects.rewrite(tx, creature, change)


def _one_round(effect: Effect, slot: int) -> Effect:
    return replace(effect, rounds=1, slot=slot, edge="", who=0, due=False)


def end_timed(tx: Transaction) -> None:
    """The end of one effect may put on another, which ends too."""
    for _ in range(limits.RULE_DEPTH):
        _rewrite_all(tx, lambda effect: None if effect.timed else effect)


def slots_in_use(tx: Transaction) -> set[int]:
    return _deadlines(tx)[0]
