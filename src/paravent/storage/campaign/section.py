"""One table of a file, read key by key. A bad value is reported, and reading goes on."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import tomli_w

from paravent.core import limits
from paravent.core.model.nested import read_nested
from paravent.core.model.state import Stat, Value
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, closest, fold
from paravent.core.text.values import read_flag, read_name, read_number
from paravent.files.toml_outline import KeyPath
from paravent.storage.campaign.keys import TOP, KeyNames
from paravent.storage.toml.report import ProblemReport

T = TypeVar("T")
_NAME = re.compile(r"[^,;\s][^,;\n]*")


class TomlSection:
    def __init__(
        self, raw: dict[str, Any], keys: KeyNames, report: ProblemReport, path: KeyPath = (), about: str = ""
    ) -> None:
        self.keys = keys
        self.report = report
        self.path = path
        # The name of the entry, which its messages start with.
        self.about = about
        # The keys that aren't among `keys`, as they were written.
        self.rest: dict[str, Any] = {}
        self._raw = raw
        self._written: dict[str, str] = {}
        for written, value in raw.items():
            key = keys.find(written)
            if key is None:
                self.rest[written] = value
            elif self._written.setdefault(key, written) != written:
                self.twice(self._written[key], written)

    def __contains__(self, key: str) -> bool:
        return key in self._written

    def place(self, key: str) -> KeyPath:
        return (*self.path, self._written.get(key, key))

    def error(self, problem: Text, key: str = "") -> None:
        self.report.error(problem, self.place(key), self.about)

    def warn(self, problem: Text, key: str = "") -> None:
        self.report.warn(problem, self.place(key), self.about)

    def warn_once(self, problem: Text, key: str) -> None:
        """For a key that many entries of a list may share. The first one gets the warning."""
        if (topic := (self.path[:1], key)) not in self.report.warned:
            self.report.warned.add(topic)
            self.warn(problem, key)

    def twice(self, first: str, second: str) -> None:
        problem = tr("{first} and {second} are the same key. Keep one.", first=first[:80], second=second[:80])
        self.report.error(problem, (*self.path, second), self.about)

    def raw(self, key: str, default: Any = None) -> Any:
        return self._raw[self._written[key]] if key in self._written else default

    def read(self, key: str, reader: Callable[[str, Any], T], default: T) -> T:
        if key not in self._written:
            return default
        try:
            return reader(key, self.raw(key))
        except Refusal as refusal:
            self.error(refusal.text, key)
            return default

    def number(self, key: str, default: int = 0, minimum: int = 0) -> int:
        return self.read(key, lambda key, raw: read_number(key, raw, minimum), default)

    def flag(self, key: str) -> bool:
        return self.read(key, read_flag, False)

    def word(self, key: str, default: str = "") -> str:
        return self.read(key, lambda key, raw: read_name(raw, key), default)

    def listed(self, key: str) -> list[str]:
        return self.read(key, lambda key, raw: [read_name(word, key) for word in _listed(key, raw)], [])

    def name(self) -> str:
        """Its name, which later messages start with. It is empty after an error."""
        if "name" not in self:
            self.error(tr('This entry has no name. Add: name = "…"'))
        name = self.word("name")
        self.about = f"{self.about}, {name}" if self.about and name else name or self.about
        return name

    def table(self, key: str) -> dict[str, Any]:
        return self.read(key, _table, {})

    def section(self, key: str, keys: KeyNames) -> TomlSection:
        return TomlSection(self.table(key), keys, self.report, self.place(key), self.about)

    def values(self, key: str) -> dict[str, Value]:
        """A table of numbers, texts and flags, just as they are."""
        return self.read(key, _values, {})

    def memory(self, key: str) -> dict[str, Stat]:
        """A table of what plugins remember."""
        return self.read(key, read_memory, {})

    def exact(self) -> dict[str, Any]:
        """The values that would be misread as flat keys."""
        return self.read("exact", _exact, {})

    def sections(self, key: str, keys: KeyNames, limit: int = limits.ENTRIES) -> Iterator[TomlSection]:
        """The tables of a list, in which a text stands for `{ name = … }`. `[key.NAME]` works too."""
        raw, path = self.raw(key, []), self.place(key)
        raw = _split(raw, limit) if isinstance(raw, str) else raw
        entries: list[tuple[KeyPath, Any]]
        if isinstance(raw, list):
            entries = [((*path, index), entry) for index, entry in enumerate(raw[: limit + 1])]
        elif isinstance(raw, dict) and all(isinstance(entry, dict) for entry in raw.values()):
            entries = [((*path, name), {"name": name} | entry) for name, entry in raw.items()]
        else:
            entries = [(path, raw)]
        if len(entries) > limit:
            self.error(tr("{key} has too many entries: the limit is {limit}.", key=key, limit=limit), key)
            return
        for place, entry in entries:
            if isinstance(entry, str | dict):
                table = {"name": entry} if isinstance(entry, str) else entry
                yield TomlSection(table, keys, self.report, place, self.about)
            else:
                self.error(tr("{key} takes a list of tables, each with a name.", key=key), key)

    def unknown(self, key: str, known: Iterable[str] = ()) -> None:
        """Warn of a key that means nothing here."""
        if not self.report.takes_warnings or (self.path[:1], key) in self.report.warned:
            return
        if self.path and TOP.find(key) in ("format", "title", "system", "house_rules"):
            advice = tr("If it is the campaign's, move it to the top of the file.")
        elif guess := closest(key, [*known, *self.keys.names]):
            advice = tr("Did you mean {word}?", word=guess)
        else:
            advice = tr("It is kept as it is.")
        self.warn_once(tr('The key "{key}" is unknown. {hint}', key=key[:80], hint=advice), key)

    def new_stat(self, key: str, suggestion: str) -> None:
        """Warn of a key that makes a stat of its own, though it looks like one of the system's."""
        self.warn_once(
            tr('The key "{key}" makes a new stat. Did you mean {word}?', key=key[:80], word=suggestion), key
        )

    def extra(self) -> str:
        """The keys that nobody has read, as TOML text."""
        for key in self.rest:
            self.unknown(key)
        return as_extra(self.rest)


def as_extra(values: dict[str, Any]) -> str:
    """Equal values give the same text, however the file ordered or nested them."""
    return tomli_w.dumps(values) if values else ""


def named(
    sections: Iterable[TomlSection], taken: set[str] | None = None
) -> Iterator[tuple[str, TomlSection]]:
    """Each section with its name. A missing or repeated name is an error, but the section is still given."""
    taken = set() if taken is None else taken
    for section in sections:
        name = section.name()
        if name and fold(name) in taken:
            section.error(tr("Another entry has this name. Rename one of the two."), "name")
        taken.add(fold(name))
        yield name, section


def _split(text: str, limit: int) -> list[str]:
    """Split a text such as `a, b` into names. It stops one past the limit, so the caller can refuse it."""
    return [match[0] for match in islice(_NAME.finditer(text), limit + 1)]


def _listed(key: str, raw: object) -> list[object]:
    raw = _split(raw, limits.ENTRIES) if isinstance(raw, str) else raw
    if not isinstance(raw, list):
        raise Refusal('{key} takes a list, as in ["…", "…"].', key=key)
    if len(raw) > limits.ENTRIES:
        raise Refusal("{key} has too many entries: the limit is {limit}.", key=key, limit=limits.ENTRIES)
    return raw


def _table(key: str, raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise Refusal("{key} takes a table of keys and values.", key=key)
    return raw


def _values(key: str, raw: object) -> dict[str, Value]:
    values = _table(key, raw)
    for name, value in values.items():
        if not isinstance(value, Value):
            raise Refusal("{key} takes a whole number, a text, true or false.", key=name[:80])
    return values


def read_memory(key: str, raw: object) -> dict[str, Stat]:
    return {
        name: read_nested(name[:80], value, None)
        if isinstance(value, list | dict)
        else _values(key, {name: value})[name]
        for name, value in _table(key, raw).items()
    }


def _exact(key: str, raw: object) -> dict[str, Any]:
    def read(name: str, value: Any) -> Any:
        if isinstance(value, list | dict):
            return read_nested(name[:80], value, None)
        return clean(value) if isinstance(value, str) else _values(key, {name: value})[name]

    return {clean(name): read(name, value) for name, value in _table(key, raw).items()}
