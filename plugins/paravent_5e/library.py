"""The monsters and spells in `data/`. An entry is parsed when it is first asked for."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from paravent_5e.moves import Rider, Spell

_HEADING = re.compile(r'^\["(.+)"\]$', re.MULTILINE)


class Entries(Mapping[str, dict[str, Any]]):
    """The tables of a TOML file whose headings are all quoted, as in `["Wolf"]`."""

    def __init__(self, file: str) -> None:
        self._file = Path(__file__).parent / "data" / file

    @cached_property
    def _texts(self) -> dict[str, str]:
        _, *parts = _HEADING.split(self._file.read_text("utf-8"))
        return dict(zip(parts[::2], parts[1::2], strict=True))

    def __getitem__(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self._texts[name])

    def __contains__(self, name: object) -> bool:
        return name in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


MONSTERS = Entries("monsters.toml")
SPELLS = Entries("spells.toml")


def other_names() -> dict[str, str]:
    """The names of 2014, and French ones that aren't the rules' own, each with what it means."""
    names = tomllib.loads((Path(__file__).parent / "reader" / "data" / "names.toml").read_text("utf-8"))
    return {**names["monsters"], **names["french_monsters"], **names["french_items"]}


@cache
def listed_spell(name: str) -> Spell:
    keys = _with_tuples(SPELLS[name])
    effects = tuple(Rider(**_with_tuples(rider)) for rider in keys.pop("effects", ()))
    return Spell(name, effects=effects, **keys)


def _with_tuples(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in keys.items()}
