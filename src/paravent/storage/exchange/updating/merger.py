"""What the merges of scenes, creatures, loot and lists have in common."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from paravent.core import limits
from paravent.core.model.state import AdventurePart, Campaign, PartKind
from paravent.core.model.tables import table_keys
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import Text
from paravent.core.text.spelling import clean_lines, fold
from paravent.storage.exchange.updating.changes import DisputedText, ImportChange, Outcome
from paravent.storage.exchange.updating.pieces import FlatFields, Piece, merge, prints_less_texts


@dataclass
class Merger:
    """One import as it is worked out. Each of its stages takes `campaign` a little further."""

    campaign: Campaign
    adventure: Campaign
    rules: Ruleset
    # The parts of the version that was last brought in. There are none at a first import.
    last: tuple[AdventurePart, ...]
    replaces: bool
    # Whether the campaign was started from this adventure, whose settings are then its own.
    is_main: bool = False
    parts: list[AdventurePart] = field(default_factory=list)
    changes: list[ImportChange] = field(default_factory=list)
    # The names that the campaign has for something else, and the settings that would change its rules.
    clashes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    # The creatures to take off the table. `campaign` still has them.
    leaving: set[int] = field(default_factory=set)

    def last_parts(self, kind: PartKind) -> list[AdventurePart]:
        return [part for part in self.last if part.kind == kind]

    def tell(self, outcome: Outcome, about: Piece | AdventurePart, **details: Any) -> None:
        self.changes.append(ImportChange(outcome, about.kind, about.name, about.scene, **details))

    def record(self, piece: Piece, **links: Any) -> None:
        """Remember a piece of the new version, and what it is in the campaign."""
        self.parts.append(AdventurePart(piece.kind, piece.name, piece.scene, piece.prints, **links))

    def record_deleted(self, part: AdventurePart | None, piece: Piece) -> None:
        """What the GM has deleted stays deleted."""
        if part is not None and part.prints != piece.prints:
            self.tell("deleted", piece)
        self.record(piece)

    def last_prints(self, part: AdventurePart | None, own: Piece) -> str:
        """A namesake that no earlier version brought is all the GM's, unless it is to be replaced."""
        return part.prints if part else prints_less_texts(own) if self.replaces else ""

    def merged(
        self, part: AdventurePart | None, own: Piece, piece: Piece, remark: Text | None = None
    ) -> tuple[FlatFields, dict[str, str]]:
        """The fields that the GM's piece now has, and the author's texts to show beside them."""
        result = merge(self.last_prints(part, own), own.fields, piece.fields, replaces=self.replaces)
        if result.taken:
            texts = _texts(result.taken, own, piece)
            self.tell("changed", own, fields=tuple(result.taken), remark=remark, texts=texts)
        if result.disputed:
            self.tell(
                "disputed", own, fields=tuple(result.disputed), texts=_texts(result.disputed, own, piece)
            )
        waiting = [
            key for key in (part.texts if part else ()) if result.fields.get(key) != piece.fields.get(key)
        ]
        texts = _texts([*waiting, *result.disputed], own, piece)
        return result.fields, {text.field: text.theirs for text in texts if text.theirs}


def _texts(keys: Iterable[str], own: Piece, piece: Piece) -> tuple[DisputedText, ...]:
    return tuple(
        DisputedText(key, _as_text(own.fields.get(key, "")), _as_text(piece.fields.get(key, "")))
        for key in keys
        if key.rpartition(".")[2] in ("text", "notes", "rows")
    )


def _as_text(value: object) -> str:
    """A random table is shown by its rows."""
    if isinstance(value, dict):
        rows = value.get(table_keys(value).get("rows", "rows"))
        numbered = (
            rows.items() if isinstance(rows, dict) else enumerate(rows if isinstance(rows, list) else (), 1)
        )
        value = "\n".join(f"{numbers} {text}" for numbers, text in numbered)
    return clean_lines(str(value))


def possible_renames(wanted: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    """The renames whose new name is free, or is freed by another of them."""
    renames, taken = dict(wanted), {fold(name) for name in names if name not in wanted}
    by_new_name = {fold(new): old for old, new in wanted.items()}
    blocked = [old for old, new in wanted.items() if fold(new) in taken]
    while blocked:
        if renames.pop(old := blocked.pop(), None) is not None and fold(old) in by_new_name:
            blocked.append(by_new_name[fold(old)])
    return renames


def free_name(name: str, taken: set[str]) -> str:
    """The name, with a number if `taken` has it, folded. It is then taken too."""
    found, number = name, 1
    while fold(found) in taken:
        number += 1
        found = f"{name[: limits.NAME_LENGTH - 8]} ({number})"
    taken.add(fold(found))
    return found


def find_own(
    parts: Iterable[AdventurePart], own: Mapping[str, Piece], *, by_fields: bool = True
) -> dict[int, Piece]:
    """By the `id` of a part, what it is in the campaign: by its name there, or else by its fields.

    `own` is by folded name. The fields find what was renamed in the file, or in a list of the app.
    """
    parts = [part for part in parts if part.here]
    found = {id(part): own[fold(part.here)] for part in parts if fold(part.here) in own}
    if by_fields and (lost := [part for part in parts if id(part) not in found and part.prints]):
        claimed = {fold(piece.name) for piece in found.values()}
        others = {piece.prints: piece for name, piece in own.items() if name not in claimed}
        found |= {id(part): others.pop(part.prints) for part in lost if part.prints in others}
    return found
