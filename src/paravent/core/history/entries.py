"""The history of a table: an append-only list of entries that holds both the log and undo."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from paravent.core.dice.sources import Die
from paravent.core.history.edits import Edit
from paravent.core.history.events import Change, Line
from paravent.core.model.state import FIRST_PARTY, Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import Text


class Entry(Struct, frozen=True, omit_defaults=True):
    """One command in the history. Entries refer to each other, so opening a campaign reads only the last.

    - `step`: a command that can be undone. Its `undo` is the step to undo after it.
    - `undo`: its `undo` is the next step to undo, and its `redo` is the undo entry to redo after it.
    - `redo`: its `undo` is the next step to undo, and its `redo` is the next undo entry to redo.
    - `barrier`: the file was changed outside Paravent. Nothing before it can be undone or redone, unless the
      file is that of one step ago: its `undo` is then the step before, and its `redo` a barrier whose
      `target` is that step.
    """

    kind: Literal["step", "undo", "redo", "barrier"]
    time: int
    command: str = ""
    author: str = ""
    # The hero of the player who sent it, who may read its secrets.
    hero: int = 0
    lines: tuple[Line, ...] = ()
    edits: tuple[Edit, ...] = ()
    dice: tuple[Die, ...] = ()
    changes: tuple[Change, ...] = ()
    undo: int | None = None
    redo: int | None = None
    # The step that an `undo` or a `redo` is about.
    target: int | None = None
    # A step that is only talk. `undo` passes over it: its `undo` and `redo` are those that stood before it.
    is_aside: bool = False
    # In a journal: the heroes' names by id after it. An edit of the file may give an id to another hero.
    heroes: dict[int, str] = {}
    # The party's time before and after a step, in milliseconds, unless that step turns to another party.
    game_time: tuple[int, int] | None = None
    # The parties in whose logs it is, that of its sender first.
    parties: tuple[str, ...] = (FIRST_PARTY,)
    # For every other party: the ref before which its log goes on, or 0 if that is just before this entry.
    # A party's log is thus read without the evenings of the others.
    skips: dict[str, int] = {}
    # True of a step that sets things up. Such steps alone make no evening.
    is_preparation: bool = False


class Store(Protocol):
    """Where a table keeps its campaign and its history. An entry's ref is a number that grows."""

    @property
    def unsaved(self) -> bool:
        """Whether the last commit failed to reach the disk."""

    def prepare(self, campaign: Campaign, rules: Ruleset) -> None:
        """Take the campaign that the next commit saves. Raises a `Refusal` if it would not open again."""

    def commit(self, entry: Entry) -> list[Text]:
        """Add an entry and save that campaign. It never fails: it returns what the GM must be told."""

    def get(self, ref: int) -> Entry:
        """Raises a `Refusal` if the entry can't be read."""

    def backwards(self, before: int | None = None) -> Iterator[tuple[int, Entry]]:
        """Entries with their refs, from the last one or the one `before` a ref, read back as needed."""


class MemoryStore:
    unsaved = False

    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def prepare(self, campaign: Campaign, rules: Ruleset) -> None:
        """Memory holds a campaign of any size."""

    def commit(self, entry: Entry) -> list[Text]:
        self._entries.append(entry)
        return []

    def get(self, ref: int) -> Entry:
        return self._entries[ref]

    def backwards(self, before: int | None = None) -> Iterator[tuple[int, Entry]]:
        return ((ref, self._entries[ref]) for ref in reversed(range(len(self._entries))[:before]))


def undo_and_redo_refs(store: Store) -> tuple[int | None, int | None]:
    """The refs of the step that `undo` would take back, and of the undo that `redo` would cancel."""
    for ref, entry in store.backwards():
        if entry.is_aside:
            return entry.undo, entry.redo
        return (ref if entry.kind == "step" else entry.undo, ref if entry.kind == "undo" else entry.redo)
    return None, None


def with_skips(entry: Entry, store: Store) -> Entry:
    """An entry that is about to be added to a store."""
    for ref, last in store.backwards():
        if last.kind == "barrier":
            skips = dict.fromkeys((*last.skips, *last.parties), 0)
        else:
            skips = {party: skip or ref for party, skip in last.skips.items()} | dict.fromkeys(
                last.parties, 0
            )
        return replace(entry, skips={name: skip for name, skip in skips.items() if name not in entry.parties})
    return entry


def entries_of(store: Store, party: Callable[[], str | None]) -> Iterator[tuple[int, Entry]]:
    """The entries of a party, and the barriers. The party may change on the way, and None ends the log."""
    entries = store.backwards()
    while (name := party()) is not None and (found := next(entries, None)):
        entry = found[1]
        if name in entry.parties or entry.kind == "barrier":
            yield found
        elif name not in entry.skips:
            return
        elif entry.skips[name]:
            entries = store.backwards(entry.skips[name])


def entries_not_undone(store: Store, party: Callable[[], str | None] | None = None) -> Iterator[Entry]:
    """The entries of every party or of one, from the last one back, less the steps that were undone."""
    undone: dict[int | None, bool] = {}
    for ref, entry in entries_of(store, party) if party else store.backwards():
        if entry.kind in ("undo", "redo"):
            undone.setdefault(entry.target, entry.kind == "undo")
        if not undone.pop(ref, False):
            yield entry
