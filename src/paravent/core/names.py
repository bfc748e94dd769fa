"""Finding what a typed name stands for, among the things that the seat may know."""

from __future__ import annotations

import re
from collections.abc import Iterable

from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Play
from paravent.core.spelling import fold, hint, quote, shorten

_NUMBERED = re.compile(r"(.*\D) ?(\d{1,9})", re.ASCII)
_LIST_ITEM = re.compile(r'(?:"[^"]*"|[^,"])+')


def _matches(typed: str, folded: list[str]) -> list[str]:
    """The names that fit: the exact one, else `gob2` for `gobelin 2`, else those that start so."""
    if typed in folded:
        return [typed]
    if match := _NUMBERED.fullmatch(typed):
        stem, ending = match[1].strip(), f" {int(match[2])}"
        found = [name for name in folded if name.startswith(stem) and name.endswith(ending)]
        if found := [name for name in found if name == stem + ending] or found:
            return found
        if ending == " 1" and (found := [n for n in folded if n.startswith(stem) and not n[-1].isdigit()]):
            return found
        # `gobelin 1` must not reach `gobelin 12`.
        return [n for n in folded if n.startswith(typed) and not n[len(typed)].isdigit()]
    return [name for name in folded if typed and name.startswith(typed)]


def _ambiguous(typed: str, names: list[str]) -> Refusal:
    return Refusal('"{name}" fits several: {names}. Type more of it.', name=typed, names=shorten(names))


def pick(typed: str, names: Iterable[str]) -> str | None:
    """The one name that fits, None if none does, or a refusal if several do."""
    by_fold = {fold(name): name for name in names}
    found = [by_fold[name] for name in _matches(fold(typed), list(by_fold))]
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
        self._here = self._index(play.here)

    def _index(self, creatures: Iterable[Creature]) -> dict[str, Creature]:
        play, index = self._play, dict[str, Creature]()
        for creature in creatures:
            if play.sight.sees(play.sheet(creature)):
                index.setdefault(fold(play.sight.name(play.sheet(creature))), creature)
        return index

    def _name(self, creature: Creature) -> str:
        return self._play.sight.name(self._play.sheet(creature))

    def names(self) -> list[str]:
        return [self._name(creature) for creature in self._here.values()]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(creature.side for creature in self._here.values()))

    def _find(self, typed: str, index: dict[str, Creature]) -> Creature | None:
        found = [index[name] for name in _matches(fold(typed), list(index))]
        if len(found) > 1:
            raise _ambiguous(typed, [self._name(creature) for creature in found])
        return found[0] if found else None

    def creature(self, typed: str) -> Creature:
        play = self._play
        if fold(typed) in self._here:
            return self._here[fold(typed)]
        away = self._index(c for c in play.creatures.values() if play.sheet(c).scene != play.scene)
        away = away if play.seat.is_gm else {}
        # An exact name in another scene must not fall through to the start of a name in this one.
        if fold(typed) not in away and (found := self._find(typed, self._here)):
            return found
        if found := self._find(typed, away):
            if self._any_scene:
                return found
            scene = quote(play.sheet(found).scene)
            raise Refusal("{who} is in another scene. Go there with: scene {scene}", who=found, scene=scene)
        raise Refusal('No creature is called "{name}". {hint}', name=typed, hint=hint(typed, self.names()))

    def creatures(self, raw: str) -> list[Creature]:
        """A name, a side, or a list of these. `raw` still has its quotes."""
        whole = fold(unquote(raw))
        pieces = [raw] if whole in self._here else _LIST_ITEM.findall(raw) or [raw]
        found: dict[Creature, None] = {}
        for typed in dict.fromkeys(unquote(piece).strip() for piece in pieces):
            side = [c for c in self._here.values() if fold(c.side) == fold(typed)]
            found |= dict.fromkeys(side if side and fold(typed) not in self._here else [self.creature(typed)])
        return list(found)
