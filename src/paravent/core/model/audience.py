"""Who was there when something happened. The log records it with each line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from paravent.core.model.state import FIRST_PARTY


class Attendance(NamedTuple):
    """One hero, at the moment of an event."""

    hero: int
    side: str
    is_hidden: bool
    is_there: bool


class Audience(Struct, frozen=True, array_like=True):
    """The heroes who witnessed an event. An empty audience leaves the event to the GM."""

    heroes: tuple[int, ...] = ()
    # The sides that had a hero there who wasn't hidden.
    sides: tuple[str, ...] = ()
    # The sides that had a hero in another scene.
    sides_away: tuple[str, ...] = ()
    # The heroes who were in another scene.
    away: tuple[int, ...] = ()
    # The party of these heroes, then its guests of a joint evening. Empty while there is only one party.
    parties: tuple[str, ...] = ()

    def has_party(self, name: str) -> bool:
        return name in (self.parties or (FIRST_PARTY,))


def audience_of(heroes: Iterable[Attendance], parties: tuple[str, ...] = ()) -> Audience:
    heroes = list(heroes)
    return Audience(
        tuple(one.hero for one in heroes if one.is_there),
        tuple(sorted({one.side for one in heroes if one.is_there and not one.is_hidden})),
        tuple(sorted({one.side for one in heroes if not one.is_there})),
        tuple(one.hero for one in heroes if not one.is_there),
        parties,
    )
