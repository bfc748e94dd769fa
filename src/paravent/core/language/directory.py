"""Finding the creatures that a command names, among those that the seat may know."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import TypeVar

from paravent.core.model.state import FRENCH_SIDES
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import life
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import ambiguous, matching_names, split_number, unquote
from paravent.core.text.messages import Text
from paravent.core.text.spelling import fold, hint, quote, shorten

_LIST_ITEM = re.compile(r'(?:"[^"]*"|[^,"])+')
T = TypeVar("T")


def _remembered(index: Callable[[Directory], T]) -> cached_property[T]:
    """An index that the directories of one seat share, until the table changes."""

    def find(directory: Directory) -> T:
        tx = directory._tx
        return tx.remembered((index, tx.seat.role, tx.seat.hero), partial(index, directory))

    return cached_property(find)


class Directory:
    """The creatures that a seat can name."""

    def __init__(self, tx: Transaction, *, any_scene: bool = False, spares_dead: bool = False) -> None:
        """With `spares_dead`, the name of a side leaves out its dead."""
        self._tx = tx
        self._spares_dead = spares_dead
        self._any_scene = any_scene and tx.seat.is_gm
        self._found: dict[str, Creature] = {}
        # Looking for a likely typo is slow on a large table, so it is off while the parser tries splits.
        self.suggests = True

    @_remembered
    def _here(self) -> dict[str, Creature]:
        """By folded name. If several have one name, the seat's own wins, then one who isn't down."""
        tx, index = self._tx, dict[str, Creature]()
        for creature in tx.here:
            if tx.visibility.sees(tx.sheet(creature)):
                name = fold(self._name(creature))
                namesake = index.setdefault(name, creature)
                if namesake is not creature:
                    index[name] = max(
                        namesake, creature, key=lambda c: (tx.visibility.controls(c.id), not c.is_down)
                    )
        return index

    @_remembered
    def _elsewhere(self) -> dict[str, list[Creature]]:
        """By folded name, which monsters of different scenes may share."""
        tx, index = self._tx, dict[str, list[Creature]]()
        for creature in tx.creatures.values() if tx.seat.is_gm else ():
            if tx.sheet(creature).scene != tx.scene:
                index.setdefault(fold(creature.name), []).append(creature)
        return index

    @_remembered
    def _by_side(self) -> dict[str, list[Creature]]:
        sides: dict[str, list[Creature]] = {}
        for creature in self._here.values():
            sides.setdefault(fold(creature.side), []).append(creature)
        return sides

    def _name(self, creature: Creature) -> str:
        return self._tx.visibility.name(self._tx.sheet(creature))

    def folded_names(self) -> Collection[str]:
        return self._here.keys()

    def names(self) -> list[str]:
        return [self._name(creature) for creature in self._here.values()]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(creature.side for creature in self._here.values()))

    def _find_here(self, typed: str) -> Creature | None:
        found = [self._here[name] for name in matching_names(fold(typed), self._here)]
        if len(found) > 1:
            raise ambiguous(typed, [self._name(creature) for creature in found])
        return found[0] if found else None

    def _find_elsewhere(self, typed: str) -> Creature | None:
        tx, names = self._tx, matching_names(fold(typed), self._elsewhere)
        found = [creature for name in names for creature in self._elsewhere[name]]
        scenes = list(dict.fromkeys(tx.sheet(creature).scene for creature in found))
        if len(names) == 1 and len(scenes) > 1:
            raise Refusal(
                '"{name}" is in several other scenes: {scenes}. Go to one with: scene NAME',
                name=found[0].name,
                scenes=shorten(scenes),
            )
        if len(found) > 1:
            raise ambiguous(typed, list(dict.fromkeys(creature.name for creature in found)))
        return found[0] if found else None

    def _is_named_elsewhere(self, typed: str) -> bool:
        """An exact name elsewhere wins over a longer one here, unless this scene has its own copies."""
        found, stem = self._elsewhere.get(fold(typed)), split_number(fold(typed))[0]
        if not found:
            return False
        return not (found[0].is_monster and any(split_number(name)[0] == stem for name in self._here))

    def creature(self, typed: str) -> Creature:
        if typed not in self._found:
            self._found[typed] = self._here.get(fold(typed)) or self._search_once(typed)
        return self._found[typed]

    def _search_once(self, typed: str) -> Creature:
        def outcome() -> Creature | Text:
            try:
                return self._search(typed)
            except Refusal as refusal:
                return refusal.text

        seat = self._tx.seat
        found = self._tx.remembered((typed, seat.role, seat.hero, self._any_scene, self.suggests), outcome)
        if isinstance(found, Text):
            raise Refusal(found)
        return found

    def _search(self, typed: str) -> Creature:
        tx = self._tx
        if not self._is_named_elsewhere(typed) and (found := self._find_here(typed)):
            return found
        if found := self._find_elsewhere(typed):
            if self._any_scene:
                return found
            scene = quote(tx.sheet(found).scene)
            raise Refusal("{who} is in another scene. Go there with: scene {scene}", who=found, scene=scene)
        advice = hint(typed, self.names()) if self.suggests else ""
        raise Refusal('No creature is called "{name}". {hint}', name=typed, hint=advice)

    def _side(self, name: str) -> list[Creature] | None:
        members = self._by_side.get(name) or self._by_side.get(FRENCH_SIDES.get(name, ""))
        if not (members and self._spares_dead):
            return members
        if living := [creature for creature in members if not life.is_dead(creature)]:
            return living
        raise Refusal("All of them are dead. To bring one back, name it: {names}.", names=members)

    def creatures(self, raw: str) -> list[Creature]:
        """A name, a side, or a list of these. `raw` still has its quotes."""
        whole = fold(unquote(raw))
        is_one = whole in self._here or whole in self._elsewhere or whole in self._by_side
        pieces = [raw] if is_one else _LIST_ITEM.findall(raw) or [raw]
        found: dict[Creature, None] = {}
        for typed in dict.fromkeys(unquote(piece).strip() for piece in pieces):
            side = None if fold(typed) in self._here else self._side(fold(typed))
            found |= dict.fromkeys(side or [self.creature(typed)])
        return list(found)
