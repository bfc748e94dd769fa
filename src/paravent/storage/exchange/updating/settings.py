"""Merging an adventure's options, its plugins' data and its calendar.

They are the rules of a campaign that was started from it. Any other takes only those that change nothing of
its own: new entries such as spells, and the settings of house rules that are off.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core.model.schema import respell
from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold
from paravent.storage.exchange.updating.lists import Uses
from paravent.storage.exchange.updating.merger import Merger
from paravent.storage.exchange.updating.pairing import pair_by_name
from paravent.storage.exchange.updating.pieces import Piece, is_unchanged

# The fields of a campaign that are one setting each.
_WHOLE = ("calendar",)
_BLANK = Campaign("")


class _Path(NamedTuple):
    field: str
    # A plugin, one of its keys, and in its data maybe the name of an entry.
    inner: tuple[str, ...] = ()


def _tables(campaign: Campaign, rules: Ruleset) -> dict[str, dict[str, Any]]:
    """The options and the data, by plugin, with the system's keys in one spelling."""
    system, data = rules.system, dict(campaign.data)
    if system.id in data:
        data[system.id] = respell(data[system.id], system.manifest.schema)
    return {"options": campaign.options, "data": data}


def _values(campaign: Campaign, rules: Ruleset) -> Iterator[tuple[_Path, Any]]:
    for field in _WHOLE:
        if (value := getattr(campaign, field)) != getattr(_BLANK, field):
            yield _Path(field), value
    for field, plugins in _tables(campaign, rules).items():
        for plugin, key, value in ((p, k, v) for p, table in plugins.items() for k, v in table.items()):
            if isinstance(value, dict) and all(isinstance(entry, dict) for entry in value.values()):
                yield from ((_Path(field, (plugin, key, name)), entry) for name, entry in value.items())
            else:
                yield _Path(field, (plugin, key)), value


def _pieces(campaign: Campaign, rules: Ruleset) -> list[Piece]:
    return [
        Piece("setting", ".".join((path.field, *path.inner)), {"value": value}, path)
        for path, value in _values(campaign, rules)
    ]


def _is_harmless(merger: Merger, path: _Path) -> bool:
    """Whether a setting that the campaign lacks leaves its rules as they are."""
    plugin = next((one for one in merger.rules.plugins if (one.id,) == path.inner[:1]), None)
    if not path.inner:  # A calendar would change the date and the hour that a party has reached.
        return merger.is_main or not any(party.time for party in merger.campaign.parties.values())
    if merger.is_main or plugin is None:
        return True
    known = plugin.data.get(path.inner[1], ()) if len(path.inner) == 3 else None
    return isinstance(known, Mapping | tuple) and fold(path.inner[2]) not in map(fold, known)


def merge_settings(merger: Merger) -> None:
    own = {fold(mine.name): mine for mine in _pieces(merger.campaign, merger.rules)}
    uses, changes = Uses(merger.campaign, merger.leaving), dict[_Path, Any]()
    for part, piece in pair_by_name(merger.last_parts("setting"), _pieces(merger.adventure, merger.rules)):
        mine = own.get(fold((piece or part or Piece("setting", "", {}, None)).name))
        if piece is None:
            if part and mine:
                is_free = is_unchanged(part.prints, mine) and not uses.has(*mine.value.inner[2:])
                changes |= {mine.value: None} if is_free else {}
                merger.tell("removed" if is_free else "kept", mine)
        elif mine and (part or merger.is_main or mine.fields == piece.fields):
            if (fields := merger.merged(part, mine, piece)[0]) != mine.fields:
                changes[mine.value] = fields["value"]
            merger.record(piece)
        elif part:
            merger.record_deleted(part, piece)
        elif mine is None and _is_harmless(merger, piece.value):
            changes[piece.value] = piece.fields["value"]
            merger.tell("added", piece)
            merger.record(piece)
        else:
            merger.left_out.append(piece.name)
    if changes:
        merger.campaign = _with_settings(merger.campaign, merger.rules, changes)


def _with_settings(campaign: Campaign, rules: Ruleset, changes: Mapping[_Path, Any]) -> Campaign:
    """None removes a setting. Each table on the way to a change is copied once."""
    fields: dict[str, Any] = _tables(campaign, rules)
    copied = set[tuple[str, ...]]()
    for path, value in changes.items():
        if not path.inner:
            fields[path.field] = getattr(_BLANK, path.field) if value is None else value
            continue
        *outer, last = steps = (path.field, *path.inner)
        table = fields
        for depth, key in enumerate(outer, 1):
            if steps[:depth] not in copied:
                copied.add(steps[:depth])
                table[key] = dict(table[key]) if isinstance(table.get(key), dict) else {}
            table = table[key]
        table[last] = value
    return replace(campaign, **{key: _pruned(v, copied, (key,)) for key, v in fields.items()})


def _pruned(value: Any, copied: set[tuple[str, ...]], path: tuple[str, ...]) -> Any:
    """Without the settings that are removed, and the tables that this empties."""
    if path not in copied:
        return value
    inner = ((key, _pruned(one, copied, (*path, key))) for key, one in value.items())
    return {key: one for key, one in inner if one is not None and (one or (*path, key) not in copied)}
