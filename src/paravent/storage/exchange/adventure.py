"""Copying an adventure into a campaign: its scenes with their monsters, its tables and its spells."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core.combat import places
from paravent.core.commands.bestiary import add_encounter
from paravent.core.model.parties import trails
from paravent.core.model.schema import respell
from paravent.core.model.state import FIRST_SCENE, Campaign, Encounter, Scene, Sheet, Template, lurker_key
from paravent.core.model.tables import table_name
from paravent.core.model.templates import template_of
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.spelling import fold


class PreparedScene(NamedTuple):
    name: str
    scene: Scene
    monsters: tuple[Template, ...]
    # For each monster, its letter if it lurks, or else "".
    letters: tuple[str, ...]


class PreparedTable(NamedTuple):
    name: str
    table: dict[str, Any]


def lurker_letter(campaign: Campaign, sheet: Sheet) -> str:
    return str(campaign.memory.get(lurker_key(sheet.id), "")) if sheet.hidden else ""


def prepared_scenes(campaign: Campaign) -> tuple[PreparedScene, ...]:
    """The scenes that hold more than heroes and a fight. Their monsters come unhurt."""
    scenes = {name: replace(scene, fight=None) for name, scene in campaign.scenes.items()}
    monsters: dict[str, list[Sheet]] = {name: [] for name, scene in scenes.items() if scene != Scene()}
    for sheet in campaign.creatures.values():
        if sheet.kind == "monster":
            monsters.setdefault(sheet.scene, []).append(sheet)
    return tuple(
        PreparedScene(
            name,
            scenes.get(name, Scene()),
            tuple(template_of(sheet, campaign) for sheet in sheets),
            tuple(lurker_letter(campaign, sheet) for sheet in sheets),
        )
        for name, sheets in monsters.items()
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


def is_crowded_out(campaign: Campaign, one: PreparedScene) -> bool:
    """Every campaign has a first scene. With no text, it is no other version of this campaign's own."""
    is_plain = one.name == FIRST_SCENE and not (one.scene.text or one.scene.notes)
    return is_plain and bool(clashes_of(campaign, [one], ()))


def copy_scenes(tx: Transaction, scenes: Sequence[PreparedScene]) -> None:
    """Without a line for each monster."""
    log, tx.log = tx.log, None
    spellings = {fold(name): name for name in (FIRST_SCENE, *trails(tx.campaign), *tx.campaign.scene_names())}
    by_name = {spellings.get(fold(one.name), one.name): one for one in scenes}
    for name in spellings.values():
        if name in by_name:
            with tx.visiting(name):
                places.empty(tx)
    # All at once, since a change to one scene copies the table of them all.
    merged = tx.result().scenes | {name: one.scene for name, one in by_name.items()}
    tx.change(scenes={name: scene for name, scene in merged.items() if scene != Scene()})
    home = tx.scene
    for name, one in by_name.items():
        if one.monsters:
            tx.enter(name)
            add_encounter(tx, Encounter(name, one.monsters))
            for creature, letter in zip(tx.here[-len(one.monsters) :], one.letters, strict=True):
                if letter:
                    tx.set_memory(lurker_key(creature.id), letter)
    tx.enter(home)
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
