"""The monsters that a campaign knows. A system's own are read one at a time, when asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from paravent.core.model.state import Template
from paravent.core.model.templates import override
from paravent.core.text.spelling import fold


class SystemBestiary:
    """`read` turns an entry's name and keys into a template. `spellings` gives a name in every language."""

    def __init__(
        self,
        entries: Mapping[str, Mapping[str, Any]],
        read: Callable[[str, Mapping[str, Any]], Template],
        spellings: Callable[[str], Iterable[str]],
    ) -> None:
        self._entries, self._read, self._spellings = entries, read, spellings
        self._known: dict[str, Template] = {}

    @cached_property
    def names(self) -> dict[str, str]:
        return {fold(name): name for name in self._entries}

    @cached_property
    def translated(self) -> dict[str, tuple[str, str]]:
        """By folded translation: that translation, and the entry's own name."""
        return {
            fold(word): (word, name)
            for name in self.names.values()
            for word in self._spellings(name)
            if word != name
        }

    def get(self, key: str) -> Template | None:
        if key not in self.names:
            return None
        if key not in self._known:
            self._known[key] = self._read(self.names[key], self._entries[self.names[key]])
        return self._known[key]


class Bestiary(Mapping[str, Template]):
    """By folded name. An entry is also found under a translation of its name, which it then bears."""

    def __init__(
        self, system: SystemBestiary, plugins: Mapping[str, Template], own: Iterable[Template]
    ) -> None:
        self._system, self._plugins = system, plugins
        self._own = {fold(entry.name): entry for entry in own}

    def names(self) -> list[str]:
        """Without reading any entry."""
        written = {key: entry.name for key, entry in (*self._plugins.items(), *self._own.items())}
        return list((self._system.names | written).values())

    def names_in_any_language(self) -> list[str]:
        return list(dict.fromkeys([*self.names(), *(word for word, _ in self._system.translated.values())]))

    def written(self) -> list[Template]:
        """The entries of the campaign and of plugins' data, which are all at hand."""
        return [*self._plugins.values(), *self._own.values()]

    def __iter__(self) -> Iterator[str]:
        return map(fold, self.names())

    def __len__(self) -> int:
        return len(self.names())

    def is_system_entry(self, key: str) -> bool:
        return key in self._system.names or key in self._system.translated

    def base(self, key: str) -> Template | None:
        """What the campaign's own entry of this name would override."""
        base = self._system.get(key)
        if base is None and key in self._system.translated:
            word, name = self._system.translated[key]
            base = replace(self[fold(name)], name=word, entry=name)
        return override(base, self._plugins[key]) if key in self._plugins else base

    def __getitem__(self, key: str) -> Template:
        base = self.base(key)
        if key in self._own:
            return override(base, self._own[key])
        if base is None:
            raise KeyError(key)
        return base
