"""The records of play and of imports, as tables of a file."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from paravent.core.model.state import (
    COINS,
    ON_ITS_STACK,
    Adventure,
    Item,
    LootChange,
    Original,
    PlayedScene,
    Sheet,
    Stat,
)
from paravent.storage.campaign import keys
from paravent.storage.toml import emit

_WriteItem = Callable[[Item], dict[str, Any] | str]


def original_entry(write_sheet: Callable[[str, dict[str, Stat], Sheet], str], original: Original) -> str:
    """Its leader may be dead or renamed, so it is written by its id, among the records."""
    sheet = original.sheet
    header = "npcs" if sheet.is_npc else "monsters" if sheet.kind == "monster" else "companions"
    records = original.records | ({"leader": sheet.leader} if sheet.leader else {})
    return write_sheet(f"{keys.PREPARED_KEY}.{header}", records, replace(sheet, leader=0))


def _loot_change(write_item: _WriteItem, change: LootChange) -> dict[str, Any]:
    table: dict[str, Any] = {"fate": change.fate, "count": change.count}
    if change.hidden:
        table["hidden"] = True
    if change.at != ON_ITS_STACK:
        table["at"] = change.at
    if change.item != COINS:
        item = write_item(change.item)
        table["item"] = {"name": item} if isinstance(item, str) else item
    return table


def played_entry(write_item: _WriteItem, name: str, played: PlayedScene) -> str:
    table = {
        "name": name,
        "played": played.is_played,
        "unknown": played.is_unknown,
        "notes": list(played.notes),
        "loot": [_loot_change(write_item, change) for change in played.loot],
    }
    return f"\n[[{keys.PREPARED_KEY}.scenes]]\n{emit.pairs({key: v for key, v in table.items() if v})}"


def adventure_entry(adventure: Adventure) -> str:
    main = {"main": True} if adventure.is_main else {}
    table = {"title": adventure.title, **main, "parts": msgspec.to_builtins(list(adventure.parts))}
    return f"\n[[{keys.PREPARED_KEY}.adventures]]\n{emit.pairs(table)}"
