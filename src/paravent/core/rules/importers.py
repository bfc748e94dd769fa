"""What a plugin's importer is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from paravent.core.text.messages import Text


@dataclass(frozen=True, kw_only=True)
class ImportSource:
    """A file or a paste. Its two readers give plain data within Paravent's limits, or raise a `Refusal`."""

    # The file's name, without its ending.
    name: str
    text: str
    # What the text holds if it is JSON, or else None.
    json: Any
    read_json: Callable[[str], Any]
    read_yaml: Callable[[str], Any]


@dataclass(frozen=True)
class Imported:
    """One creature that an importer has read. `stats` has the keys of an entry of the bestiary."""

    name: str
    stats: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    hero: bool = False
    line: int = 0
    # By key of `stats`, the source's own name for it.
    headings: Mapping[str, str] = field(default_factory=dict)
    # By the source's name for it, what goes to the GM's notes.
    texts: Mapping[str, str] = field(default_factory=dict)
    # What a system with free-form stats takes, in place of `stats`.
    basics: Mapping[str, Any] = field(default_factory=dict)
    warnings: Sequence[Text] = ()
    # What such a system is told, in place of `warnings`.
    basics_warnings: Sequence[Text] = ()
    # Why it can't be imported.
    problem: Text | None = None


ReadImport = Callable[[ImportSource], Iterable[Imported]]


@dataclass(frozen=True)
class Importer:
    title: str
    read: ReadImport
