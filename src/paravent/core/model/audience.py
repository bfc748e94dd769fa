"""Who was there when something happened. The log records it with each line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct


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


def audience_of(heroes: Iterable[Attendance]) -> Audience:
    heroes = list(heroes)
    return Audience(
        tuple(one.hero for one in heroes if one.is_there),
        tuple(sorted({one.side for one in heroes if one.is_there and not one.is_hidden})),
        tuple(sorted({one.side for one in heroes if not one.is_there})),
        tuple(one.hero for one in heroes if not one.is_there),
    )
