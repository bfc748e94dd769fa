"""The history of a table: an append-only list of entries that holds both the log and undo."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, Protocol

import msgspec
from msgspec import Struct

from paravent.core.errors import Refusal
from paravent.core.events import Change, Die, Line
from paravent.core.state import Campaign
from paravent.core.text import Text

if TYPE_CHECKING:
    from paravent.core.ruleset import Ruleset


class Edit(Struct, frozen=True, array_like=True):
    """One value of a campaign, before and after a step. None is absent."""

    path: tuple[str, ...]
    before: Any
    after: Any


class Entry(Struct, frozen=True, omit_defaults=True):
    """The stacks of undo and redo are linked through entries, so the last one is all that opening reads.

    A `step` is itself the top of the undo stack, and its `undo` is the step below. In other entries `undo`
    is the top. An `undo` entry is itself the top of the redo stack, and its `redo` is the one below; in a
    `redo` entry that is the top. A `barrier` stands for a change made outside, which ends both stacks.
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


class Store(Protocol):
    """Where a table keeps its campaign and its history. An entry's ref is a number that grows."""

    @property
    def unsaved(self) -> bool:
        """Whether the last commit failed to reach the disk."""

    def commit(self, entry: Entry, campaign: Campaign, rules: Ruleset) -> list[Text]:
        """Add an entry and save the campaign. It never fails: it returns what the GM must be told."""

    def get(self, ref: int) -> Entry:
        """Raises a `Refusal` if the entry can't be read."""

    def backwards(self) -> Iterator[tuple[int, Entry]]:
        """Entries with their refs, from the last one back, read as they are needed."""


class MemoryStore:
    unsaved = False

    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def commit(self, entry: Entry, campaign: Campaign, rules: Ruleset) -> list[Text]:
        self._entries.append(entry)
        return []

    def get(self, ref: int) -> Entry:
        return self._entries[ref]

    def backwards(self) -> Iterator[tuple[int, Entry]]:
        return ((ref, self._entries[ref]) for ref in reversed(range(len(self._entries))))


def tops(store: Store) -> tuple[int | None, int | None]:
    """The refs of the step that `undo` would take back, and of the undo that `redo` would cancel."""
    for ref, entry in store.backwards():
        return (ref if entry.kind == "step" else entry.undo, ref if entry.kind == "undo" else entry.redo)
    return None, None


def standing(store: Store) -> Iterator[Entry]:
    """The entries of the log, from the last one back, less the steps that were undone."""
    undone: dict[int | None, bool] = {}
    for ref, entry in store.backwards():
        if entry.kind in ("undo", "redo"):
            undone.setdefault(entry.target, entry.kind == "undo")
        if not undone.pop(ref, False):
            yield entry


def diff(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    if before is after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        for name in before.__struct_fields__:
            yield from diff(getattr(before, name), getattr(after, name), (*path, name))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if before.get(key) is not after.get(key):
                yield from diff(before.get(key), after.get(key), (*path, str(key)))
    # To Python 1 is True, however deep it lies.
    elif before != after or msgspec.msgpack.encode(before) != msgspec.msgpack.encode(after):
        yield Edit(path, _plain(before), _plain(after))


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)


def patch(campaign: Campaign, edits: tuple[Edit, ...], *, forward: bool) -> Campaign:
    plain = _plain(campaign)
    try:
        for edit in edits:
            *parents, last = edit.path
            holder, value = plain, edit.after if forward else edit.before
            for key in parents:
                holder = holder[key]
            if value is None:
                del holder[last]
            else:
                holder[last] = value
        patched = msgspec.convert(plain, Campaign, str_keys=True)
        changes = {edit.path[0]: getattr(patched, edit.path[0]) for edit in edits}
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Refusal("The history doesn't fit this campaign any more, so it can't go that way.") from error
    if "creatures" in changes:
        changes["creatures"] = dict(sorted(patched.creatures.items()))
    return msgspec.structs.replace(campaign, **changes)
