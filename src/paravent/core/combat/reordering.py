"""Changing the order in the middle of a round, so that nobody loses a turn or gets a second one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from paravent.core.combat import budget, order, turns
from paravent.core.model.state import initiative_key
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import MutableFight, Transaction


@contextmanager
def keeping_turns(tx: Transaction) -> Iterator[None]:
    """After the block has moved creatures, those that the round has passed by play next.

    Whoever has the turn keeps it if it moves up, and yields it if it moves down.
    """
    fight, current = tx.require_fight(), tx.current()
    if fight.turn < 0:
        yield
        return
    # The furthest slot that the round has reached.
    reached = fight.resume or fight.slots[fight.turn].key
    to_play = fight.waiting | {slot.who for slot in fight.slots[order.index_of_key(fight, reached) + 1 :]}
    yield
    if current is not None and current is not tx.current():
        _follow_current(tx, fight, current)
        to_play |= {current.id} - fight.acted
    passed = fight.slots[: order.index_of_key(fight, reached) + 1]
    fight.waiting = (to_play & {slot.who for slot in passed}) - {0, fight.slots[fight.turn].who}
    fight.resume = reached if fight.waiting or fight.slots[fight.turn].key != reached else 0


def _follow_current(tx: Transaction, fight: MutableFight, current: Creature) -> None:
    slots, index = fight.slots, order.index_of(fight, current)
    if index < fight.turn:
        fight.turn = index
    elif not any(slot.who for slot in slots[fight.turn : index]):
        # It has passed nobody, so it stays where it was.
        slots[fight.turn] = replace(slots[index], key=slots[fight.turn].key)
        del slots[index]
    elif current.has_acted:
        turns.end_turn(tx, fight, current)


def move(tx: Transaction, creature: Creature, other: Creature, *, after: bool) -> None:
    with keeping_turns(tx):
        order.move(tx, creature, other, after=after)


def set_score(tx: Transaction, creature: Creature, score: int) -> None:
    """Place a creature by a score. If it is in no fight, the score stands for its next roll."""
    if not creature.in_fight:
        tx.set_memory(initiative_key(creature.id), score)
        return
    with keeping_turns(tx):
        order.place_by_score(tx, creature, score)


def reroll(tx: Transaction) -> None:
    with keeping_turns(tx):
        order.reroll(tx)


def take_turn_if_ahead(tx: Transaction, creature: Creature) -> None:
    """One who was just moved ahead of the turn takes it at once, if the current creature has done nothing."""
    fight, current = tx.require_fight(), tx.current()
    if current is None or creature.id not in fight.waiting or budget.has_spent(fight, current):
        return
    if (
        order.index_of(fight, creature) < fight.turn
        and order.takes_turns(creature)
        and not creature.has_acted
    ):
        fight.waiting.add(current.id)
        if not turns.begin_waiting_turn(tx, fight):
            turns.advance(tx)
