"""An adventure cut into pieces with flat fields, and the three-way merge of one piece.

A campaign keeps a fingerprint of each field of the version that it last brought in. That is enough to tell
who has changed a field since, and takes a small part of the room that a second copy would.
"""

from __future__ import annotations

from base64 import urlsafe_b64encode
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import fields as struct_fields
from msgspec.structs import replace

from paravent.core.model.state import AdventurePart, PartKind
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import fold

FlatFields = dict[str, Any]
_Entry = TypeVar("_Entry", bound=Struct)
_encode = msgspec.json.Encoder(order="sorted").encode
# The tables of a sheet or an item whose keys are merged one by one. Their fields are named `stats.ac`.
_TABLES = ("stats", "props")
_TEXTS = ("text", "notes", "props.text", "props.notes", "extra")


@dataclass
class Piece:
    """A scene, a creature, a heap of loot or an entry of a list, in an adventure or in the campaign."""

    kind: PartKind
    name: str
    fields: FlatFields
    value: Any
    # For a creature or loot: its scene.
    scene: str = ""

    @cached_property
    def prints(self) -> str:
        return " ".join(sorted(fingerprint(key, value) for key, value in self.fields.items()))


def _plain(value: Any) -> Any:
    """Empty fields are left out, so that a field which a later release adds changes no fingerprint."""
    if isinstance(value, Struct):
        return {key: _plain(inner) for key in value.__struct_fields__ if (inner := getattr(value, key))}
    return [_plain(inner) for inner in value] if isinstance(value, tuple) else value


def fingerprint(key: str, value: Any) -> str:
    return urlsafe_b64encode(blake2b(_encode((key, _plain(value))), digest_size=6).digest()).decode()


def flat_fields(entry: Struct, keys: Collection[str]) -> FlatFields:
    """An empty text or list is no field."""
    flat: FlatFields = {}
    for key in keys:
        if key in _TABLES:
            flat |= {f"{key}.{name}": value for name, value in getattr(entry, key).items()}
        elif (value := getattr(entry, key)) not in ("", (), None):
            flat[key] = value
    return flat


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    """The only field that is merged and has no default is a list."""
    return {f.name: () if f.default is msgspec.NODEFAULT else f.default for f in struct_fields(kind)}


def with_fields(entry: _Entry, keys: Collection[str], flat: Mapping[str, Any]) -> _Entry:
    """The reverse of `flat_fields`."""
    defaults = _defaults(type(entry))
    changes = {
        key: {name.partition(".")[2]: value for name, value in flat.items() if name.startswith(f"{key}.")}
        if key in _TABLES
        else flat.get(key, defaults[key])
        for key in keys
    }
    return replace(entry, **changes)


def holds_text(key: str, value: Any) -> bool:
    """Whether a field is a text, or holds items or monsters that have notes. `--replace` spares those."""
    if key in _TEXTS:
        return True
    inner = value if isinstance(value, tuple) else ()
    return any(
        holds_text(name, field)
        for entry in inner
        if isinstance(entry, Struct)
        for name, field in flat_fields(entry, entry.__struct_fields__).items()
        if name != "props.text"
    )


def prints_less_texts(piece: Piece) -> str:
    """As the last version, these make the author's fields take the place of all but the GM's texts."""
    return " ".join(fingerprint(k, value) for k, value in piece.fields.items() if not holds_text(k, value))


def is_as_it_came(part: AdventurePart, own: Piece) -> bool:
    """Whether the GM has neither changed nor renamed it. A number that it got on arrival is no new name."""
    has_its_name = fold(split_number(own.name)[0]) == fold(split_number(part.name)[0])
    return has_its_name and is_unchanged(part.prints, own)


def is_unchanged(prints: str, own: Piece) -> bool:
    """Whether the GM's piece has nothing that the last version lacked."""
    return set(own.prints.split()).issubset(prints.split())


class Merge(NamedTuple):
    fields: FlatFields
    # The fields that take the author's change, and those that both have changed, where the GM's stays.
    taken: list[str]
    disputed: list[str]


def merge(prints: str, own: FlatFields, theirs: FlatFields, *, replaces: bool) -> Merge:
    """With `replaces`, the author wins a field that both have changed, unless it holds a text."""
    last, result = set(prints.split()), Merge(dict(own), [], [])
    for key in own | theirs:
        if own.get(key) == theirs.get(key) or (key in theirs and fingerprint(key, theirs[key]) in last):
            continue
        is_untouched = key not in own or fingerprint(key, own[key]) in last
        if key not in theirs:
            if is_untouched:
                del result.fields[key]
                result.taken.append(key)
        elif is_untouched or (replaces and not holds_text(key, own[key])):
            result.fields[key] = theirs[key]
            result.taken.append(key)
        else:
            result.disputed.append(key)
    return result
