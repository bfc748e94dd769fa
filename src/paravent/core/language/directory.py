"""Finding the creatures that a command names, among those that the seat may know."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import TypeVar

from paravent.core.model.parties import party_label, party_named
from paravent.core.model.state import FRENCH_SIDES
from paravent.core.rules.manifest import Command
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

    def __init__(self, tx: Transaction, command: Command | None = None) -> None:
        """The traits of the `command` say how far its names reach."""
        self._tx = tx
        self._spares_dead = bool(command and command.spares_dead)
        self._any_scene = bool(command and command.any_scene and tx.seat.is_gm)
        self._any_party = bool(command and command.any_party and tx.seat.is_gm)
        self._names_parties = bool(command and command.turns_to == "party")
        self._finds_absent = bool(command and (command.finds_absent or self._names_parties))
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
            if tx.sheet(creature).scene != tx.scene or tx.is_of_another_party(creature):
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
        return not (
            self._tx.sheet(found[0]).has_local_name
            and any(split_number(name)[0] == stem for name in self._here)
        )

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
        key = typed, seat.role, seat.hero, self._any_scene, self._any_party, self.suggests
        found = self._tx.remembered(key, outcome)
        if isinstance(found, Text):
            raise Refusal(found)
        return found

    def _search(self, typed: str) -> Creature:
        tx = self._tx
        if not self._is_named_elsewhere(typed) and (found := self._find_here(typed)):
            return found
        if found := self._find_elsewhere(typed):
            if (hero := tx.hero_behind(found)) and hero.party != tx.party_name:
                if self._any_party:
                    return found
                raise Refusal(
                    "{who} is in the party {party}. Turn to them with: party {name}",
                    who=found,
                    party=party_label(hero.party),
                    name=quote(hero.party),
                )
            if self._any_scene:
                return found
            scene = quote(tx.sheet(found).scene)
            raise Refusal("{who} is in another scene. Go there with: scene {scene}", who=found, scene=scene)
        advice = hint(typed, self.names()) if self.suggests else ""
        raise Refusal('No creature is called "{name}". {hint}', name=typed, hint=advice)

    def _side(self, name: str) -> list[Creature] | None:
        members = self._by_side.get(name) or self._by_side.get(FRENCH_SIDES.get(name, ""))
        if members and not self._finds_absent:
            everyone, members = (
                members,
                [creature for creature in members if not self._tx.is_absent(creature)],
            )
            if not members:
                raise Refusal("All of them are absent: {names}.", names=everyone)
        if not (members and self._spares_dead):
            return members
        if living := [creature for creature in members if not life.is_dead(creature)]:
            return living
        raise Refusal("All of them are dead. To bring one back, name it: {names}.", names=members)

    def _party(self, typed: str) -> list[Creature] | None:
        """A party's name stands for its heroes, with those who are away on a joint evening."""
        tx = self._tx
        if (
            not self._names_parties
            or fold(typed) in self._elsewhere
            or not (name := party_named(tx.campaign, typed))
        ):
            return None
        sheets = [sheet for sheet in tx.campaign.creatures.values() if sheet.kind == "hero"]
        if not (heroes := [tx.creatures[s.id] for s in sheets if name in (s.party, s.guest_from)]):
            raise Refusal("The party {party} has no hero.", party=party_label(name))
        return heroes

    def creatures(self, raw: str) -> list[Creature]:
        """A name, a side, or a list of these. `raw` still has its quotes."""
        whole = fold(unquote(raw))
        is_one = whole in self._here or whole in self._elsewhere or whole in self._by_side
        pieces = [raw] if is_one else _LIST_ITEM.findall(raw) or [raw]
        found: dict[Creature, None] = {}
        for typed in dict.fromkeys(unquote(piece).strip() for piece in pieces):
            side = None if fold(typed) in self._here else self._party(typed) or self._side(fold(typed))
            found |= dict.fromkeys(side or [self.creature(typed)])
        return list(found)
