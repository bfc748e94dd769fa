"""Choosing some of an adventure by name, with the features, conditions and items with rules that it needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from paravent.core.model.state import Campaign, Sheet
from paravent.core.model.tables import table_name
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.spelling import fold, fold_key, hint

_NAMED = ("bestiary", "encounters", "items", "pages")


def names_of(table: dict[str, Any]) -> tuple[str, ...]:
    """The name of a feature or a condition in each language, the English one first."""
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
        yield value


def words_in(things: object) -> set[str]:
    """Every text in sheets, scenes or definitions, folded. They need a definition that they name."""
    return set(map(fold, set(_texts(msgspec.to_builtins(things, str_keys=True)))))


def names_in(adventure: Campaign) -> list[str]:
    """What can be imported by name."""
    sheets = adventure.creatures.values()
    return [
        *(entry.name for key in _NAMED for entry in getattr(adventure, key)),
        *dict.fromkeys([*adventure.scenes, *(sheet.scene for sheet in sheets if not sheet.is_npc)]),
        *(sheet.name for sheet in sheets if sheet.is_npc),
        *map(table_name, adventure.tables),
        *(names_of(table)[0] for table in (*adventure.features, *adventure.conditions)),
    ]


def wanted_names(typed: Sequence[str], names: list[str]) -> set[str]:
    """The folded names that the typed ones stand for."""
    wanted = set()
    for name in typed:
        if (found := pick(name, names)) is None:
            raise Refusal('There is no "{name}" here. {hint}', name=name[:80], hint=hint(name, names))
        wanted.add(fold(found))
    return wanted


def excerpt(adventure: Campaign, wanted: set[str], heroes: Sequence[Sheet]) -> Campaign:
    """What has these folded names, and what it and the heroes name, at any remove. Scenes bring the data."""
    people = {
        key for key, sheet in adventure.creatures.items() if sheet.is_npc and fold(sheet.name) in wanted
    }
    chosen = Campaign(
        adventure.system,
        adventure.title,
        creatures={
            key: sheet
            for key, sheet in adventure.creatures.items()
            if fold(sheet.scene) in wanted or people & {key, sheet.leader}
        },
        scenes={name: scene for name, scene in adventure.scenes.items() if fold(name) in wanted},
        tables=tuple(table for table in adventure.tables if fold(table_name(table)) in wanted),
    )
    named = {key: tuple(one for one in getattr(adventure, key) if fold(one.name) in wanted) for key in _NAMED}
    chosen = replace(chosen, **named)
    while True:
        lists = [getattr(chosen, key) for key in ("creatures", "scenes", "features", "conditions", *_NAMED)]
        words = wanted | words_in((lists, heroes))
        more = replace(
            chosen,
            items=tuple(i for i in adventure.items if fold(i.name) in (words if i.cases else wanted)),
            features=_named_in(adventure.features, words),
            conditions=_named_in(adventure.conditions, words),
        )
        if more == chosen:
            data = adventure.data if chosen.scenes or chosen.creatures else {}
            return replace(
                chosen, memory=adventure.memory, data={k: data[k] for k in data.keys() & {chosen.system}}
            )
        chosen = more


def _named_in(tables: Sequence[dict[str, Any]], words: set[str]) -> tuple[dict[str, Any], ...]:
    return tuple(table for table in tables if not words.isdisjoint(map(fold, names_of(table))))
