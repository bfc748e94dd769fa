"""The features, conditions and items with rules that go with what an import brings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from paravent.core.model.state import Item
from paravent.core.text.spelling import fold, fold_key


class PreparedDefinition(NamedTuple):
    """A table of `[[features]]` or of `[[conditions]]`."""

    # Its name in each language, the English one first.
    names: tuple[str, ...]
    table: dict[str, Any]

    @property
    def name(self) -> str:
        return self.names[0]


_Defined = TypeVar("_Defined", PreparedDefinition, Item)


def prepared_definitions(tables: Sequence[dict[str, Any]]) -> tuple[PreparedDefinition, ...]:
    return tuple(PreparedDefinition(_names(table), table) for table in tables)


def _names(table: dict[str, Any]) -> tuple[str, ...]:
    name = next(value for key, value in table.items() if fold_key(key) == "name")
    by_language = name if isinstance(name, dict) else {"en": name}
    return tuple(str(by_language[key]) for key in sorted(by_language, key=lambda key: key != "en"))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _texts(inner)
    elif isinstance(value, str):
        yield fold(value)


def words_in(things: object) -> set[str]:
    """Every text in sheets, scenes or definitions, folded. They need a definition that they name."""
    return set(_texts(msgspec.to_builtins(things, str_keys=True)))


def named_in(defined: Sequence[_Defined], words: set[str]) -> tuple[_Defined, ...]:
    def names(one: _Defined) -> Sequence[str]:
        return [one.name] if isinstance(one, Item) else one.names

    return tuple(one for one in defined if not words.isdisjoint(map(fold, names(one))))
