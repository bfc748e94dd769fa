"""Merging an adventure's lists: its pages, tables, bestiary, items, encounters and rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.parties import is_handed_out, with_handouts_renamed
from paravent.core.model.state import AdventurePart, Campaign, PartKind
from paravent.core.model.tables import table_keys, table_name
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, fold_key
from paravent.storage.exchange.definitions import names_of, words_in
from paravent.storage.exchange.updating.merger import Merger, find_own, free_name, possible_renames
from paravent.storage.exchange.updating.pairing import Pair, pair_by_name, pair_entries
from paravent.storage.exchange.updating.pieces import (
    FlatFields,
    Piece,
    flat_fields,
    is_as_it_came,
    is_unchanged,
    with_fields,
)

_IS_READ = tr("It is revealed, so players read the new text.")


class Shelf(NamedTuple):
    """One of a campaign's lists."""

    kind: PartKind
    # Its field in `Campaign`.
    key: str
    name_of: Callable[[Any], str]
    fields_of: Callable[[Any], FlatFields]
    # An entry with these fields and this name.
    rebuilt: Callable[[Any, FlatFields, str], Any]
    # A rule is known by its name alone, since other rules refer to it so.
    follows_renames: bool = True
    most: int = limits.ENTRIES

    def pieces(self, campaign: Campaign) -> list[Piece]:
        entries = getattr(campaign, self.key)
        return [Piece(self.kind, self.name_of(entry), self.fields_of(entry), entry) for entry in entries]


def _structs(kind: PartKind, key: str, fields: Sequence[str], most: int = limits.ENTRIES) -> Shelf:
    return Shelf(
        kind,
        key,
        lambda entry: entry.name,
        lambda entry: flat_fields(entry, fields),
        lambda entry, flat, name: replace(with_fields(entry, fields, flat), name=name),
        most=most,
    )


def _rules(kind: PartKind, key: str, name_of: Callable[[Any], str]) -> Shelf:
    """A rule is merged whole, since half of each version might make no sense."""
    return Shelf(kind, key, name_of, lambda table: {"rule": table}, lambda _, flat, name: flat["rule"], False)


def _rule_id(table: dict[str, Any]) -> str:
    return next((str(value) for key, value in table.items() if fold_key(key) == "id"), "")


def _rows(table: dict[str, Any]) -> FlatFields:
    return {"rows": {key: value for key, value in table.items() if key != table_keys(table).get("name")}}


def _table(table: dict[str, Any], flat: FlatFields, name: str) -> dict[str, Any]:
    return {table_keys(table).get("name", "name"): name, **flat["rows"]}


_MONSTER = ("stats", "items", "side", "hidden", "alias", "notes", "extra", "entry", "replaces")
# A list comes before those that its entries may name, so that these are free to go with them.
SHELVES = (
    _structs("page", "pages", ("text", "extra"), limits.PAGES),
    _structs("encounter", "encounters", ("monsters", "extra")),
    _structs("bestiary", "bestiary", _MONSTER),
    _structs("item", "items", ("props", "shop", "cases", "extra")),
    _rules("rule", "rules", _rule_id),
    _rules("feature", "features", lambda table: names_of(table)[0]),
    _rules("condition", "conditions", lambda table: names_of(table)[0]),
    Shelf("table", "tables", table_name, _rows, _table),
)


class Uses:
    """The names that a campaign's creatures, loot and rules refer to. They are read when first asked for."""

    def __init__(self, campaign: Campaign, leaving: Iterable[int]) -> None:
        self._campaign, self._leaving = campaign, set(leaving)

    @cached_property
    def _words(self) -> set[str]:
        campaign = self._campaign
        sheets = [sheet for key, sheet in campaign.creatures.items() if key not in self._leaving]
        entries = [(entry.stats, entry.items, entry.entry) for entry in campaign.bestiary]
        loot = [(scene.loot, scene.hidden_loot) for scene in campaign.scenes.values()]
        things = (sheets, campaign.originals, campaign.encounters, entries, loot, campaign.played)
        words = words_in((things, campaign.memory, campaign.house_rules))
        return words | {split_number(word)[0] for word in words if len(word) <= limits.NAME_LENGTH}

    @cached_property
    def _rule_words(self) -> set[str]:
        """A rule may name something in the middle of a condition, so each run of its words counts."""
        campaign, runs = self._campaign, set[str]()
        rules = (
            campaign.rules,
            campaign.features,
            campaign.conditions,
            [item.cases for item in campaign.items],
        )
        for text in words_in(rules):
            words = re.findall(r"[\w'-]+", text)
            runs |= {" ".join(words[at : at + size]) for at in range(len(words)) for size in range(1, 6)}
        return runs

    def has(self, *names: str) -> bool:
        return any(fold(name) in self._words or fold(name) in self._rule_words for name in names)


class ListMerge:
    def __init__(self, merger: Merger, shelf: Shelf) -> None:
        self._merger, self._shelf = merger, shelf
        self._listed = shelf.pieces(merger.campaign)
        self._own = {fold(mine.name): mine for mine in reversed(self._listed)}
        # By the `id` of one of the GM's pieces: what takes its place, or None.
        self._replaced: dict[int, Any] = {}
        self._added: list[Any] = []
        # Entries that are renamed, as they were. What still goes by the old name must find them.
        self._former: list[Piece] = []
        # Another adventure may have brought the very same entry.
        others = (
            one for key, one in merger.campaign.adventures.items() if key != fold(merger.adventure.title)
        )
        self._shared = {fold(part.here) for one in others for part in one.parts if part.kind == shelf.kind}

    def run(self) -> None:
        merger, shelf = self._merger, self._shelf
        parts, pieces = merger.last_parts(shelf.kind), shelf.pieces(merger.adventure)
        if not (parts or pieces):
            return
        pairs = (pair_entries if shelf.follows_renames else pair_by_name)(parts, pieces)
        if shelf.kind == "page":
            pairs = list(_sparing_handouts(pairs, merger.campaign))
        found = find_own(parts, self._own, by_fields=shelf.follows_renames)
        removed = [
            (part, found[id(part)]) for part, piece in pairs if part and not piece and id(part) in found
        ]
        self._uses = self._uses_without([mine for part, mine in removed if is_as_it_came(part, mine)])
        for pair in removed:
            self._remove(*pair)
        wanted = {
            found[id(part)].name: piece.name
            for part, piece in pairs
            if part and piece and id(part) in found and found[id(part)].name == part.name != piece.name
        }
        names = [mine.name for mine in self._listed if id(mine) not in self._replaced]
        renames = possible_renames(wanted, names)
        staying = (mine.name for mine in found.values() if id(mine) not in self._replaced)
        claimed = {fold(renames.get(name, name)) for name in staying}
        self._taken = {*map(fold, (*names, *renames.values(), *(piece.name for piece in pieces)))}
        spent = {id(mine) for mine in found.values()}
        for part, piece in ((part, piece) for part, piece in pairs if piece):
            own, namesake = found.get(id(part)), self._own.get(fold(piece.name))
            if part and own:
                self._update(part, own, piece, renames.get(own.name, own.name))
            elif part:
                merger.record_deleted(part, piece)
            elif namesake and id(namesake) not in spent:
                spent.add(id(namesake))
                merger.clashes += [piece.name] * (namesake.fields != piece.fields)
                self._update(None, namesake, piece, namesake.name)
            else:
                self._add(piece, is_taken=fold(piece.name) in claimed)
        self._store()
        if shelf.kind == "page" and renames:
            merger.campaign = with_handouts_renamed(merger.campaign, renames)

    def _uses_without(self, going: list[Piece]) -> Uses:
        gone = set(map(id, going))
        left = tuple(mine.value for mine in self._listed if id(mine) not in gone)
        return Uses(replace(self._merger.campaign, **{self._shelf.key: left}), self._merger.leaving)

    def _is_used(self, mine: Piece) -> bool:
        if mine.kind in ("page", "encounter"):
            return mine.kind == "page" and is_handed_out(self._merger.campaign, mine.name)
        return self._uses.has(
            *(names_of(mine.value) if mine.kind in ("feature", "condition") else [mine.name])
        )

    def _remove(self, part: AdventurePart, mine: Piece) -> None:
        if is_as_it_came(part, mine) and not (self._is_used(mine) or fold(mine.name) in self._shared):
            self._replaced[id(mine)] = None
            self._merger.tell("removed", mine)
        else:
            self._merger.tell("kept", mine)

    def _add(self, piece: Piece, *, is_taken: bool) -> None:
        name = free_name(piece.name, self._taken) if is_taken else piece.name
        self._added.append(self._shelf.rebuilt(piece.value, piece.fields, name) if is_taken else piece.value)
        self._merger.tell("added", Piece(piece.kind, name, {}, None))
        self._merger.record(piece, here=name)

    def _update(self, part: AdventurePart | None, mine: Piece, piece: Piece, name: str) -> None:
        merger, shelf = self._merger, self._shelf
        if name != mine.name:
            merger.tell("renamed", mine, other=name)
            if mine.kind != "page" and self._is_used(mine):
                self._former.append(mine)
        is_read = mine.kind == "page" and self._is_used(mine)
        fields, texts = merger.merged(part, mine, piece, _IS_READ if is_read else None)
        if (fields, name) != (mine.fields, mine.name):
            self._replaced[id(mine)] = shelf.rebuilt(mine.value, fields, name)
        if mine.kind == "table" and fields != mine.fields and not (part and is_unchanged(part.prints, mine)):
            other = free_name(name, self._taken)
            self._added.append(shelf.rebuilt(mine.value, mine.fields, other))
            merger.tell("set aside", mine, other=other)
        merger.record(piece, here=name, texts=texts)

    def _store(self) -> None:
        merger, shelf = self._merger, self._shelf
        if not (self._replaced or self._added):
            return
        kept = [
            entry for mine in self._listed if (entry := self._replaced.get(id(mine), mine.value)) is not None
        ]
        names = {fold(shelf.name_of(entry)) for entry in (*kept, *self._added)}
        entries = (
            *kept,
            *self._added,
            *(mine.value for mine in self._former if fold(mine.name) not in names),
        )
        if len(entries) > shelf.most:
            raise Refusal("That would make too many entries: the limit is {limit}.", limit=shelf.most)
        merger.campaign = replace(merger.campaign, **{shelf.key: entries})


def _sparing_handouts(pairs: list[Pair], campaign: Campaign) -> Iterator[Pair]:
    """A page with another name and another text may be another page, which no party must get by a guess."""
    for part, piece in pairs:
        is_guess = part and piece and fold(part.name) != fold(piece.name) and part.prints != piece.prints
        if part and is_guess and is_handed_out(campaign, part.here):
            yield from (Pair(part, None), Pair(None, piece))
        else:
            yield Pair(part, piece)
