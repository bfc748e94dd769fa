"""Finding what a typed name stands for, among the things that the seat may know."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Play
from paravent.core.spelling import fold, hint, quote, shorten
from paravent.core.state import FRENCH_SIDES

_NUMBERED = re.compile(r"(.*\D) ?(\d{1,9})", re.ASCII)
_LIST_ITEM = re.compile(r'(?:"[^"]*"|[^,"])+')


def _matches(typed: str, folded: Collection[str]) -> list[str]:
    """The names that fit: the exact one, else `gob2` for `gobelin 2`, else those that start so."""
    if typed in folded:
        return [typed]
    if match := _NUMBERED.fullmatch(typed):
        stem, ending = match[1].strip(), f" {int(match[2])}"
        if stem + ending in folded:
            return [stem + ending]
        if found := [name for name in folded if name.endswith(ending) and name.startswith(stem)]:
            return found
        if ending == " 1" and (found := [n for n in folded if n.startswith(stem) and not n[-1].isdigit()]):
            return [stem] if stem in found else found
        # `gobelin 1` must not reach `gobelin 12`.
        return [n for n in folded if n.startswith(typed) and not n[len(typed)].isdigit()]
    return [name for name in folded if typed and name.startswith(typed)]


def _ambiguous(typed: str, names: list[str]) -> Refusal:
    return Refusal('"{name}" fits several: {names}. Type more of it.', name=typed, names=shorten(names))


def pick(typed: str, names: Iterable[str]) -> str | None:
    """The one name that fits, None if none does, or a refusal if several do."""
    by_fold = {fold(name): name for name in names}
    found = [by_fold[name] for name in _matches(fold(typed), by_fold)]
    if len(found) > 1:
        raise _ambiguous(typed, found)
    return found[0] if found else None


def unquote(raw: str) -> str:
    return re.sub(r'"((?:[^"]|"")*)"', lambda match: match[1].replace('""', '"'), raw)


class Directory:
    """The creatures that a seat can name."""

    def __init__(self, play: Play, *, any_scene: bool = False) -> None:
        self._play = play
        self._any_scene = any_scene and play.seat.is_gm
        self._found: dict[str, Creature] = {}
        # Looking for a likely typo is slow in a crowd, and of no use while the parser only tries a reading.
        self.suggests = True

    @cached_property
    def _here(self) -> dict[str, Creature]:
        """Of those who go by the same name, it means the seat's own, or else one who stands."""
        play, index = self._play, dict[str, Creature]()
        for creature in play.here:
            if play.sight.sees(play.sheet(creature)):
                name = fold(self._name(creature))
                rival = index.setdefault(name, creature)
                if rival is not creature:
                    index[name] = max(
                        rival, creature, key=lambda c: (play.sight.controls(c.id), not c.is_down)
                    )
        return index

    @cached_property
    def _away(self) -> dict[str, Creature]:
        play = self._play
        everyone = play.creatures.values() if play.seat.is_gm else ()
        return {fold(c.name): c for c in everyone if play.sheet(c).scene != play.scene}

    @cached_property
    def _by_side(self) -> dict[str, list[Creature]]:
        sides: dict[str, list[Creature]] = {}
        for creature in self._here.values():
            sides.setdefault(fold(creature.side), []).append(creature)
        return sides

    def _name(self, creature: Creature) -> str:
        return self._play.sight.name(self._play.sheet(creature))

    def names(self) -> list[str]:
        return [self._name(creature) for creature in self._here.values()]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(creature.side for creature in self._here.values()))

    def _find(self, typed: str, index: dict[str, Creature]) -> Creature | None:
        found = [index[name] for name in _matches(fold(typed), index)]
        if len(found) > 1:
            raise _ambiguous(typed, [self._name(creature) for creature in found])
        return found[0] if found else None

    def creature(self, typed: str) -> Creature:
        if typed not in self._found:
            self._found[typed] = self._here.get(fold(typed)) or self._search(typed)
        return self._found[typed]

    def _search(self, typed: str) -> Creature:
        play, away = self._play, self._away
        # An exact name in another scene must not fall through to the start of a name in this one.
        if fold(typed) not in away and (found := self._find(typed, self._here)):
            return found
        if found := self._find(typed, away):
            if self._any_scene:
                return found
            scene = quote(play.sheet(found).scene)
            raise Refusal("{who} is in another scene. Go there with: scene {scene}", who=found, scene=scene)
        advice = hint(typed, self.names()) if self.suggests else ""
        raise Refusal('No creature is called "{name}". {hint}', name=typed, hint=advice)

    def _side(self, name: str) -> list[Creature] | None:
        return self._by_side.get(name) or self._by_side.get(FRENCH_SIDES.get(name, ""))

    def creatures(self, raw: str) -> list[Creature]:
        """A name, a side, or a list of these. `raw` still has its quotes."""
        whole = fold(unquote(raw))
        is_one = whole in self._here or whole in self._away or whole in self._by_side
        pieces = [raw] if is_one else _LIST_ITEM.findall(raw) or [raw]
        found: dict[Creature, None] = {}
        for typed in dict.fromkeys(unquote(piece).strip() for piece in pieces):
            side = None if fold(typed) in self._here else self._side(fold(typed))
            found |= dict.fromkeys(side or [self.creature(typed)])
        return list(found)
