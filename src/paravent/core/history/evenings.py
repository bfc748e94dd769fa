"""Cutting a party's log into evenings."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from paravent.core.history.entries import Store
from paravent.core.history.knowledge import KnownEntry, known_entries
from paravent.core.model.visibility import Visibility
from paravent.core.text.errors import Refusal

# A longer pause in the play, in seconds, ends an evening.
PAUSE = 6 * 3600
_MOST_PREPARATION = 500
# The commands that set things up or only roll dice. A day that has no others is no evening.
_PREPARATION = frozenset(
    """hero create add npc remove set rename hide lurk give item wield loot scene move forget bestiary author
    encounter roll draw rule table party absent present page remind unremind clock reset""".split()  # noqa: SIM905
)

# The steps of one evening that weren't undone, in the order of play.
Evening = list[KnownEntry]


def is_preparation(command: str) -> bool:
    """`command` is an English name."""
    return command in _PREPARATION


def evenings(store: Store, visibility: Visibility) -> Iterator[Evening]:
    """Those that a seat knows, the latest first. Talk and preparation go with the play near them."""
    steps: list[KnownEntry] = []
    # The time of the earliest play among `steps`.
    began: int | None = None
    for entry in known_entries(store, visibility):
        if began is not None and began - entry.time > PAUSE:
            yield steps[::-1]
            steps, began = [], None
        if entry.is_play:
            if began is None:
                steps = [step for step in steps if step.time - entry.time <= PAUSE]
            began = entry.time
        if entry.is_step and (entry.lines or entry.levels):
            steps.append(entry)
    if began is not None:
        yield steps[::-1]


def nth_evening(store: Store, visibility: Visibility, number: int) -> Evening:
    """1 is the latest. Raises a `Refusal` if there are fewer."""
    count = 0
    for count, evening in enumerate(islice(evenings(store, visibility), number), 1):
        if count == number:
            return evening
    if count or number > 1:
        raise Refusal(
            "There is no evening {number}. Evenings played so far: {count}.", number=number, count=count
        )
    return _before_any_play(store, visibility)


def _before_any_play(store: Store, visibility: Visibility) -> Evening:
    """Until an evening has been played, the latest steps may still hold a note or a gift to tell."""
    steps: Evening = []
    for entry in (entry for entry in known_entries(store, visibility) if entry.is_step and entry.lines):
        if steps and steps[-1].time - entry.time > PAUSE:
            break
        steps.append(entry)
    return steps[::-1]


def began_at(evening: Evening) -> int:
    return next((step for step in evening if step.is_play), evening[0]).time


def evening_at(store: Store, visibility: Visibility, moment: int) -> Evening:
    """The evening that was on at a moment, as a seat knows it. Raises a `Refusal` if it knows none of it."""
    for evening in evenings(store, visibility):
        played = [step.time for step in evening if step.is_play]
        if played[-1] + PAUSE < moment:
            break
        if played[0] - PAUSE <= moment:
            return evening
    raise Refusal("The players know nothing of that evening.")


def last_played_at(store: Store, visibility: Visibility) -> int:
    """The time of the party's last step of play, or 0. It gives up behind a great deal of preparation."""
    entries = islice(known_entries(store, visibility), _MOST_PREPARATION)
    return next((entry.time for entry in entries if entry.is_play), 0)
