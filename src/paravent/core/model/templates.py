"""Monsters and items as data, before they come onto the table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from paravent.core.model.fields import Fields
from paravent.core.model.state import ENEMIES, PARTY, Campaign, Item, Kind, Sheet, Stat, Template, entry_key
from paravent.core.text.spelling import fold
from paravent.core.text.values import read_name


def overlay(template: Template, values: Mapping[str, Stat]) -> Template:
    """A template with typed `STAT=V` values over it, `side`, `alias` and `notes` among them."""
    stats = dict(values)
    details = {key: str(stats.pop(key)) for key in ("side", "alias", "notes") if key in stats}
    for key in ("side", "alias") if details.get("alias") else ("side",):
        if key in details:
            details[key] = read_name(details[key], key)
    return replace(template, stats=template.stats | stats, **details)


def template_from(name: str, kind: Kind, values: Mapping[str, Stat]) -> Template:
    return overlay(Template(name, side=ENEMIES if kind == "monster" else PARTY), values)


def template_of(sheet: Sheet, campaign: Campaign) -> Template:
    """A fresh, unhurt copy of a creature."""
    stats, entry = {"life": sheet.max_life, **sheet.stats}, str(campaign.memory.get(entry_key(sheet.id), ""))
    return Template(
        sheet.name, stats, sheet.items, sheet.side, sheet.hidden, sheet.alias, sheet.notes, entry=entry
    )


def override(base: Template | None, entry: Template) -> Template:
    """A campaign's entry changes the numbers that it gives, and keeps the rest of the system's."""
    if base is None or entry.replaces:
        return entry
    return replace(
        entry,
        stats=base.stats | entry.stats,
        items=entry.items or base.items,
        entry=entry.entry or base.entry,
    )


def read_items(data: Mapping[str, Mapping[str, Any]], fields: Fields) -> dict[str, Item]:
    """The `items` table of a plugin's data, by folded name."""
    return {
        fold(name): Item(name, dict(fields.read(key, value) for key, value in props.items()))
        for name, props in data.items()
    }


def read_bestiary(
    data: Mapping[str, Mapping[str, Any]], fields: Fields, items: Mapping[str, Item]
) -> dict[str, Template]:
    """The `bestiary` table of a plugin's data, by folded name."""
    bestiary = {}
    for name, entry in data.items():
        carried = tuple(items.get(fold(item)) or Item(item) for item in entry.get("items", ()))
        values = dict(fields.read(key, value) for key, value in entry.items() if key != "items")
        bestiary[fold(name)] = overlay(Template(name, items=carried), values)
    return bestiary
