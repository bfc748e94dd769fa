"""Effects: putting them on, and ending them at the right point of the order."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.fields import Fields
from paravent.core.model.state import Effect, Slot
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold
from paravent.core.text.values import read_number

_MODIFIER = re.compile(r"([^\s=+,-]+)\s*(?:=\s*([+-]?\d+)|([+-]\d+))[\s,]*")


def label(effect: Effect) -> Text | str:
    return tr(effect.name) if effect.term else effect.name


def describe(tx: Transaction, effect: Effect) -> Text:
    """An effect with its modifiers and what is left of it, naming nobody whom the seat doesn't see."""
    details: list[Text] = [
        tr("{stat} {shift}", stat=tx.rules.stats.label(stat), shift=f"{shift:+}")
        for stat, shift in effect.modifiers.items()
    ]
    anchor = tx.creatures.get(effect.who)
    if effect.rounds:
        details.append(tr("{count} {count:round|rounds}", count=effect.rounds))
    elif anchor and tx.visibility.sees(tx.sheet(anchor)) and not tx.sheet(anchor).hidden:
        start = effect.edge == "start"
        details.append(
            tr("until {who} plays", who=anchor) if start else tr("until {who} has played", who=anchor)
        )
    elif effect.edge:
        details.append(tr("a round at most"))
    if not details:
        return tr("{name}", name=label(effect))
    return tr("{name} ({details})", name=label(effect), details=details)


def modifier_key(stats: Fields, name: str) -> str:
    key = stats.key(name)
    field = stats.find(key)
    if key in ("life", "max_life") or (field and field.kind in ("flag", "text")):
        raise Refusal("An effect can't shift {stat}. Use set, damage or heal.", stat=key)
    return key


def read_modifiers(stats: Fields, text: str) -> dict[str, int]:
    """Read `at=+2 pa-1`."""
    matches = list(_MODIFIER.finditer(text))
    if "".join(match[0] for match in matches) != text.lstrip():
        raise Refusal('"{text}" is no effect. Write stats and numbers, as in "STAT=+2 STAT=-1".', text=text)
    return {modifier_key(stats, m[1]): read_number(m[1], m[2] or m[3]) for m in matches}


def add(tx: Transaction, creature: Creature, effect: Effect) -> None:
    """Put an effect on, in place of any of the same name. Its `rounds` count from this point."""
    if effect.rounds:
        effect = replace(effect, slot=_current_slot(tx))
    others = [old for old in tx.sheet(creature).effects if fold(old.name) != fold(effect.name)]
    if len(others) >= limits.EFFECTS:
        raise Refusal("A creature has {limit} effects at most.", limit=limits.EFFECTS)
    tx.update(creature, effects=(*others, effect))
    if tx.log is not None:
        tx.say("{who}: {effect}.", who=creature, effect=describe(tx, effect), about=[creature])


def remove(tx: Transaction, creature: Creature, name: str) -> bool:
    had = creature.has_effect(name)
    _rewrite(tx, creature, lambda effect: None if fold(effect.name) == fold(name) else effect)
    return had


def _current_slot(tx: Transaction) -> int:
    fight = tx.fight
    return fight.slots[fight.turn].key if fight and 0 <= fight.turn < len(fight.slots) else 0


def _rewrite(tx: Transaction, creature: Creature, change: Callable[[Effect], Effect | None]) -> None:
    """Replace each of a creature's effects. None ends it."""
    before = tx.sheet(creature).effects
    after = [change(effect) for effect in before]
    if tuple(after) != before:
        tx.update(creature, effects=tuple(effect for effect in after if effect))
        for old, new in zip(before, after, strict=True):
            if new is None:
                tx.say("{who}: {effect} ends.", who=creature, effect=label(old))


def _deadlines(tx: Transaction) -> tuple[set[int], set[int]]:
    """The slots and the creatures at which an effect of this scene ends. Cached, as every turn asks."""
    if tx.deadlines is None:
        timed = [effect for creature in tx.here for effect in tx.sheet(creature).effects if effect.timed]
        tx.deadlines = {e.slot for e in timed if not e.who}, {e.who for e in timed if e.who}
    return tx.deadlines


def _ends_any(tx: Transaction, slot: Slot) -> bool:
    keys, anchors = tx.deadlines or _deadlines(tx)
    return slot.key in keys or slot.who in anchors


def _rewrite_all(tx: Transaction, change: Callable[[Effect], Effect | None]) -> None:
    if any(_deadlines(tx)):
        for creature in tx.each(c for c in tx.here if tx.sheet(c).effects):
            _rewrite(tx, creature, change)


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
        _rewrite_all(tx, partial(_reached, slot, played))


def _reached(slot: Slot, played: bool, effect: Effect) -> Effect | None:
    if _waits_for(effect, slot) and not played:
        return replace(effect, due=True) if effect.edge == "end" else None
    return _tick(effect, slot.key)


def on_slot_left(tx: Transaction, slot: Slot) -> None:
    if _ends_any(tx, slot):
        _rewrite_all(tx, lambda effect: None if effect.due and _waits_for(effect, slot) else effect)


def extend_for_second_pass(tx: Transaction, keys: Collection[int]) -> None:
    """The order will pass these slots a second time in one round, which mustn't count as a round."""
    _rewrite_all(
        tx,
        lambda e: replace(e, rounds=min(e.rounds + 1, limits.NUMBER)) if e.rounds and e.slot in keys else e,
    )


def anchor_to_slots(tx: Transaction, keys: Mapping[int, int]) -> None:
    """Creatures leave the fight. An effect that ended on the turn of one now ends at its slot, in `keys`."""
    _rewrite_all(tx, lambda e: replace(e, who=0, slot=keys[e.who]) if e.who in keys else e)


def drop_anchors(tx: Transaction, gone: Collection[int]) -> None:
    """Creatures outside the fight leave the scene. An effect that ended on their turn lasts one round."""
    here = _current_slot(tx)
    _rewrite_all(tx, lambda e: _one_round(e, here) if e.who in gone else e)


def adapt_to_new_scene(tx: Transaction, creature: Creature) -> None:
    """A creature comes from another scene. Its effects now count by this scene's order."""
    here = _current_slot(tx)

    def change(effect: Effect) -> Effect:
        if effect.edge:
            return _one_round(effect, here)
        return replace(effect, slot=here) if effect.rounds else effect

    _rewrite(tx, creature, change)


def _one_round(effect: Effect, slot: int) -> Effect:
    return replace(effect, rounds=1, slot=slot, edge="", who=0, due=False)


def end_timed(tx: Transaction) -> None:
    _rewrite_all(tx, lambda effect: None if effect.timed else effect)


def slots_in_use(tx: Transaction) -> set[int]:
    return _deadlines(tx)[0]
