"""A plugin's timers. Each is on one creature, runs as that creature's effects do, and shows nowhere."""

from __future__ import annotations

from typing import NamedTuple

from paravent.core.model.state import FIRST_PARTY
from paravent.core.runtime import hooks, party_time
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.times import checked, length_of, written

# The campaign's memory holds a timer as `"timer:PLUGIN/NAME#ID" = "1h 10m @PARTY"`.
_PREFIX, _AT = "timer:", " @"


class Timer(NamedTuple):
    # "PLUGIN/NAME".
    name: str
    creature: Creature
    ends: int
    # The party whose time `ends` is in.
    party: str


def _key(name: str, creature: Creature) -> str:
    return f"{_PREFIX}{name}#{creature.id}"


def find(tx: Transaction, name: str, creature: Creature) -> Timer | None:
    """A timer whose time was spoilt by hand is over."""
    if (kept := tx.campaign.memory.get(_key(name, creature))) is None:
        return None
    time, _, party = str(kept).partition(_AT)
    return Timer(name, creature, length_of(time) or 0, party_time.keeper(tx, creature, party or FIRST_PARTY))


def running(tx: Transaction) -> list[Timer]:
    """The timers of every party."""
    found = []
    for key in [key for key in tx.campaign.memory if key.startswith(_PREFIX)]:
        name, _, number = key.removeprefix(_PREFIX).rpartition("#")
        creature = tx.creatures.get(int(number)) if number.isdecimal() and len(number) < 20 else None
        if creature and (timer := find(tx, name, creature)):
            found.append(timer)
    return found


def keep(tx: Transaction, timer: Timer) -> None:
    party = party_time.party_to_note(timer.creature, timer.party)
    tx.set_memory(
        _key(timer.name, timer.creature), written(timer.ends) + (_AT + party) * (party != FIRST_PARTY)
    )
    tx.expect(timer.ends)


def start(tx: Transaction, name: str, creature: Creature, length: int) -> None:
    party = party_time.new_keeper(tx, creature)
    keep(tx, Timer(name, creature, checked(party_time.time_of(tx, party) + length), party))


def stop(tx: Transaction, name: str, creature: Creature) -> None:
    tx.set_memory(_key(name, creature), None)


def time_left(tx: Transaction, timer: Timer) -> int:
    return max(0, timer.ends - party_time.time_of(tx, timer.party))


def ring(tx: Transaction, timer: Timer) -> None:
    """End a timer, and tell the plugin that set it."""
    stop(tx, timer.name, timer.creature)
    owner, _, name = timer.name.partition("/")
    for impl in tx.chains["timer_ended"]:
        if impl.plugin.id == owner:
            hooks.run(tx, impl, (tx.game, timer.creature, name))
