"""Whose time passes for a creature.

Heroes and their companions live by their party's time. What lasts on any other creature runs by the time of
the party that put it on, until another party spends time in that creature's scene and takes it over.
"""

from __future__ import annotations

from paravent.core.model.state import FIRST_PARTY, Effect
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction


def time_of(tx: Transaction, party: str) -> int:
    return tx.time if party == tx.party_name else tx.campaign.parties[party].time


def keeper(tx: Transaction, creature: Creature, noted: str) -> str:
    """The party whose time ends something on a creature. `noted` is the party that was noted with it."""
    if hero := tx.hero_behind(creature):
        return hero.party
    return noted if noted in tx.campaign.parties else FIRST_PARTY


def new_keeper(tx: Transaction, creature: Creature) -> str:
    """The party whose time will end something that starts on a creature now."""
    if len(tx.campaign.parties) == 1:
        return FIRST_PARTY
    if hero := tx.hero_behind(creature):
        return hero.party
    place = tx.campaign.scenes.get(creature._sheet.scene)
    fight = place.fight if place else None
    return fight.party if fight and any(slot.who == creature.id for slot in fight.slots) else tx.party_name


def party_to_note(creature: Creature, party: str) -> str:
    """A hero's sheet already names its party."""
    return FIRST_PARTY if creature.is_hero else party


def time_left(tx: Transaction, creature: Creature, effect: Effect) -> int:
    """The milliseconds that are left of an effect that `ends`."""
    return max(0, effect.ends - time_of(tx, keeper(tx, creature, effect.party)))
