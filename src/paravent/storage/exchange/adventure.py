"""Copying an adventure into a campaign: its scenes with their monsters, its tables and its spells."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from paravent.core.combat import places
from paravent.core.commands.bestiary import add_encounter
from paravent.core.model.schema import respell
from paravent.core.model.state import Campaign, Encounter, Scene, Template
from paravent.core.model.tables import table_name
from paravent.core.model.templates import template_of
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.spelling import fold


class PreparedScene(NamedTuple):
    name: str
    scene: Scene
    monsters: tuple[Template, ...]


class PreparedTable(NamedTuple):
    name: str
    table: dict[str, Any]


def prepared_scenes(campaign: Campaign) -> tuple[PreparedScene, ...]:
    """Those that have a text or notes. Their monsters come unhurt, and with no fight."""
    monsters: dict[str, list[Template]] = {}
    for sheet in campaign.creatures.values():
        if sheet.kind == "monster":
            monsters.setdefault(sheet.scene, []).append(template_of(sheet, campaign))
    return tuple(
        PreparedScene(name, replace(scene, fight=None), tuple(monsters.get(name, ())))
        for name, scene in campaign.scenes.items()
        if scene.text or scene.notes
    )


def prepared_tables(campaign: Campaign) -> tuple[PreparedTable, ...]:
    return tuple(PreparedTable(table_name(table), table) for table in campaign.tables)


def clashes_of(
    campaign: Campaign, scenes: Sequence[PreparedScene], tables: Sequence[PreparedTable]
) -> list[str]:
    """The names of those that would replace something."""
    with_monsters = {sheet.scene for sheet in campaign.creatures.values() if sheet.kind == "monster"}
    used, own = (
        {*map(fold, (*with_monsters, *campaign.scenes))},
        {fold(t.name): t.table for t in prepared_tables(campaign)},
    )
    return [
        *(scene.name for scene in scenes if fold(scene.name) in used),
        *(table.name for table in tables if own.get(fold(table.name), table.table) != table.table),
    ]


def copy_scenes(tx: Transaction, scenes: Sequence[PreparedScene]) -> None:
    """Without a line for each monster."""
    log, tx.log = tx.log, None
    for name, scene, monsters in scenes:
        with tx.visiting(places.named(tx.campaign, name) or name):
            places.empty(tx)
            tx.change_place(**asdict(scene))
            add_encounter(tx, Encounter(name, monsters))
    tx.log = log


def copy_tables(tx: Transaction, tables: Sequence[PreparedTable]) -> None:
    if tables:
        merged = {
            fold(one.name) or str(at): one.table
            for at, one in enumerate((*prepared_tables(tx.campaign), *tables))
        }
        tx.change(tables=tuple(merged.values()))


def copy_data(tx: Transaction, data: Mapping[str, Mapping[str, Any]]) -> None:
    """Add the entries, such as spells, that the campaign lacks. None of its own numbers changes."""
    system = tx.rules.system
    own, theirs = (respell(d.get(system.id, {}), system.manifest.schema) for d in (tx.campaign.data, data))
    merged = dict(own)
    for key, entries in theirs.items():
        if isinstance(entries, dict):
            known = {*map(fold, (*own.get(key, ()), *system.data.get(key, ())))}
            if new := {
                name: e for name, e in entries.items() if isinstance(e, dict) and fold(name) not in known
            }:
                merged[key] = own.get(key, {}) | new
    if merged != own:
        tx.change(data=tx.campaign.data | {system.id: merged})
