"""Which piece of a new version is which part of the last one, though the author has renamed or moved it."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from paravent.core.model.state import AdventurePart
from paravent.core.text.spelling import fold
from paravent.storage.exchange.updating.pieces import Piece

_WORD = re.compile(r"[^\W\d_]{2,}")
# Names are compared two by two only while that stays quick.
_MOST_COMPARED = 10_000
# With fewer fields, loot is only a number and a hiding place, which say nothing of what it is.
_FIELDS_THAT_TELL = 3


class Pair(NamedTuple):
    """With no part, the piece is new. With no piece, the author has removed the part."""

    part: AdventurePart | None
    piece: Piece | None


_Either = AdventurePart | Piece
_Key = Callable[[_Either], Hashable]


def _stem(one: _Either) -> str:
    """A name less its numbers and letters, as in `2b. Cellar` or `Goblin A`."""
    return " ".join(_WORD.findall(fold(one.name)))


def _is_near(first: str, second: str) -> bool:
    """Whether a name has gained or lost words, or has had its spelling mended."""
    if not (first and second) or first == second:
        return False
    if f" {first} " in f" {second} " or f" {second} " in f" {first} ":
        return True
    longest = max(len(first), len(second))
    if abs(len(first) - len(second)) > (slips := min(2, longest // 5)):
        return False
    return longest - sum(b.size for b in SequenceMatcher(None, first, second).get_matching_blocks()) <= slips


class _Pairing:
    def __init__(self, parts: Sequence[AdventurePart], pieces: Sequence[Piece]) -> None:
        self._parts, self._pieces = dict(enumerate(parts)), dict(enumerate(pieces))
        self._all_pieces, self._found = pieces, dict[int, AdventurePart]()

    def _join(self, part: int, piece: int) -> None:
        self._found[piece] = self._parts.pop(part)
        del self._pieces[piece]

    def _unpaired(self) -> Sequence[Mapping[int, _Either]]:
        """The parts and the pieces that are left, unless either have run out."""
        return (self._parts, self._pieces) if self._parts and self._pieces else ()

    def _groups(self, key: _Key) -> Iterator[tuple[deque[int], deque[int]]]:
        """An empty key puts its part or piece in no group."""
        groups: dict[Hashable, tuple[deque[int], deque[int]]] = {}
        for side, left in enumerate(self._unpaired()):
            for at, one in left.items():
                if value := key(one):
                    groups.setdefault(value, (deque(), deque()))[side].append(at)
        return iter(groups.values())

    def by(self, key: _Key, *, if_alone: bool = False) -> None:
        for parts, pieces in self._groups(key):
            while parts and pieces and not (if_alone and len(parts) + len(pieces) > 2):
                self._join(parts.popleft(), pieces.popleft())

    def by_shared_field(self) -> None:
        """Join those that alone have one of their fields in common, such as a text."""
        holders: dict[str, tuple[list[int], list[int]]] = {}
        for side, left in enumerate(self._unpaired()):
            for at, one in left.items():
                for mark in one.prints.split():
                    holders.setdefault(mark, ([], []))[side].append(at)
        for parts, pieces in holders.values():
            if len(parts) == len(pieces) == 1 and parts[0] in self._parts and pieces[0] in self._pieces:
                self._join(parts[0], pieces[0])

    def by_near_names(self, key: _Key) -> None:
        for parts, pieces in self._groups(key):
            for part in parts if len(parts) * len(pieces) <= _MOST_COMPARED else ():
                stem = _stem(self._parts[part])
                near = [at for at in pieces if at in self._pieces and _is_near(stem, _stem(self._pieces[at]))]
                if len({_stem(self._pieces[at]) for at in near}) == 1:
                    self._join(part, near[0])

    def pairs(self) -> list[Pair]:
        """In the order of the new version, and then what it has removed."""
        kept = (Pair(self._found.get(at), piece) for at, piece in enumerate(self._all_pieces))
        return [*kept, *(Pair(part, None) for part in self._parts.values())]


def pair_by_name(parts: Sequence[AdventurePart], pieces: Sequence[Piece]) -> list[Pair]:
    pairing = _Pairing(parts, pieces)
    pairing.by(lambda one: fold(one.name))
    return pairing.pairs()


def pair_entries(
    parts: Sequence[AdventurePart],
    pieces: Sequence[Piece],
    contents: Callable[[_Either], Hashable] | None = None,
) -> list[Pair]:
    """For what has a name of its own in the campaign. `contents` tells what stands and lies in a scene."""
    pairing = _Pairing(parts, pieces)
    pairing.by(lambda one: (fold(one.name), one.prints))
    if contents:  # Rooms are numbered anew, and one then has the name that another had.
        pairing.by(lambda one: one.prints, if_alone=True)
    pairing.by(lambda one: fold(one.name))
    pairing.by(lambda one: one.prints, if_alone=True)
    # Where all are called `Room` and a number, that word tells nothing.
    stems = Counter(map(_stem, parts)) | Counter(map(_stem, pieces))
    pairing.by(lambda one: stems[_stem(one)] == 1 and _stem(one))
    if contents:
        pairing.by_shared_field()
        pairing.by(contents, if_alone=True)
    pairing.by_near_names(lambda one: True)
    return pairing.pairs()


def pair_contents(
    parts: Sequence[AdventurePart], pieces: Sequence[Piece], scenes: Mapping[str, str]
) -> list[Pair]:
    """For monsters and loot. `scenes` has the new version's name of each scene of the last one."""

    def scene(one: _Either) -> str | None:
        return one.scene if isinstance(one, Piece) else scenes.get(one.scene)

    pairing = _Pairing(parts, pieces)
    pairing.by(lambda one: (scene(one), fold(one.name), one.prints))
    pairing.by(lambda one: (scene(one), fold(one.name)))
    pairing.by(lambda one: _stem(one) and (scene(one), _stem(one), one.prints))
    pairing.by(lambda one: one.kind == "monster" and _stem(one) and (scene(one), _stem(one)))
    pairing.by(lambda one: len(one.prints.split()) >= _FIELDS_THAT_TELL and (scene(one), one.prints))
    pairing.by(lambda one: _stem(one) and (_stem(one), one.prints))
    pairing.by_near_names(scene)
    return pairing.pairs()
