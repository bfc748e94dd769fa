"""Keeping the time that is left, when what lasts goes from one party's time to another's."""

from __future__ import annotations

from collections.abc import Collection

from msgspec.structs import replace

from paravent.core.model.state import Effect
from paravent.core.runtime import party_time
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.timeline import timers


def hand_over(
    tx: Transaction, creatures: Collection[Creature], party: str, now: int, origin: str = ""
) -> None:
    """Have their effects and timers run by the time of `party`, which is or will be `now`.

    With `origin`, it is only those that run by that party's time. For heroes, call it before they move.
    """

    def is_moved(keeper: str) -> bool:
        return keeper == origin if origin else keeper != party

    def moved(creature: Creature, effect: Effect) -> Effect:
        if not ((effect.ends or effect.timed) and is_moved(party_time.keeper(tx, creature, effect.party))):
            return effect
        ends = effect.ends and now + max(1, party_time.time_left(tx, creature, effect))
        return replace(effect, ends=ends, party=party_time.party_to_note(creature, party))

    for timer in timers.running(tx):
        if is_moved(timer.party) and timer.creature in creatures:
            timers.keep(tx, timer._replace(ends=now + timers.time_left(tx, timer), party=party))
    for creature in creatures:
        if (new := tuple(moved(creature, e) for e in creature._sheet.effects)) != creature._sheet.effects:
            tx.update(creature, effects=new)
    tx.next_due = 0


def hand_all_over(tx: Transaction, origin: str, party: str, now: int) -> None:
    """`hand_over` for all that runs by the time of `origin`, before that party is renamed or forgotten."""
    hand_over(tx, dict.fromkeys(tx.creatures.values()), party, now, origin)


def set_time(tx: Transaction, party: str, time: int, *, has_passed: bool = False) -> None:
    """Move a party's time. All that runs by it keeps the time that it has left.

    With `has_passed`, its reminders keep their dates instead.
    """
    hand_all_over(tx, party, party, time)
    old = tx.campaign.parties[party]
    reminders = tuple(replace(one, time=time + max(0, one.time - old.time)) for one in old.reminders)
    new = replace(old, time=time, reminders=old.reminders if has_passed else reminders)
    tx.change(parties=tx.campaign.parties | {party: new})
