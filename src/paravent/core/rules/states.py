"""What a plugin says of a creature: whether it is down, and the conditions and features that it can have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from paravent.core.text.spelling import fold


@dataclass(frozen=True)
class LifeState:
    """Whether a creature is down, in which word, and what is left to it if so."""

    word: str
    _: KW_ONLY
    is_down: bool = True
    takes_turns: bool = False
    can_be_attacked: bool = False


STANDING = LifeState("", is_down=False)


@dataclass(frozen=True)
class Condition:
    """An effect that the rules know by name."""

    name: str
    description: str = ""
    _: KW_ONLY
    modifiers: Mapping[str, int] = field(default_factory=dict)
    implies: Sequence[str] = ()
    aliases: Sequence[str] = ()
    cases: Sequence[Mapping[str, Any]] = ()
    # False makes it a plain effect that has rules, such as a spell's: no list offers it.
    listed: bool = True


@dataclass(frozen=True)
class Feature:
    """Rules that a sheet carries by name, such as a trait or a class feature."""

    name: str
    description: str = ""
    _: KW_ONLY
    cases: Sequence[Mapping[str, Any]] = ()
    uses: int = 0
    recovers: str | Sequence[str] | Mapping[str, int | str] = ()
    action: Mapping[str, Any] | None = None


class Conditions:
    """The conditions of a campaign's plugins. `spellings` gives a name in every language."""

    def __init__(self, declared: Iterable[Condition], spellings: Callable[[str], Iterable[str]]) -> None:
        self.declared = {fold(condition.name): condition for condition in declared if condition.listed}
        self._spellings = spellings
        self._implied: dict[str, dict[str, Condition]] = {}

    @cached_property
    def by_spelling(self) -> dict[str, Condition]:
        others = {
            fold(spelling): condition
            for condition in self.declared.values()
            for spelling in (*self._spellings(condition.name), *condition.aliases)
        }
        return others | self.declared

    def find(self, name: str) -> Condition | None:
        return self.declared.get(key := fold(name)) or self.by_spelling.get(key)

    def key(self, name: str) -> str:
        """The same for every spelling of an effect's name."""
        condition = self.find(name) if self.declared else None
        return fold(condition.name if condition else name)

    def implied_by(self, name: str) -> dict[str, Condition]:
        """By key: the condition of this name, if it is one, and all that it implies."""
        if (first := self.find(name)) is None:
            return {}
        if first.name not in self._implied:
            found, left = dict[str, Condition](), [first]
            while left:
                if fold((condition := left.pop()).name) not in found:
                    found[fold(condition.name)] = condition
                    left += filter(None, map(self.find, condition.implies))
            self._implied[first.name] = found
        return self._implied[first.name]
