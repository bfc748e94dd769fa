"""Reading the records of play and of imports."""

from __future__ import annotations

from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.state import (
    COINS,
    ON_ITS_STACK,
    Adventure,
    AdventurePart,
    Campaign,
    Fate,
    LootChange,
    Original,
    PlayedScene,
)
from paravent.core.prepared.originals import RECORDS
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import clean, clean_lines, fold
from paravent.core.text.values import read_choice, read_text
from paravent.storage.campaign import keys
from paravent.storage.campaign.keys import KeyNames
from paravent.storage.campaign.read_creatures import CreatureReader
from paravent.storage.campaign.read_sheets import read_item
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection
from paravent.storage.campaign.spellings import Spellings

_PREPARED = KeyNames("monsters npcs companions scenes adventures")
_SCENE = KeyNames("name played unknown notes loot")
_LOOT = KeyNames("fate count hidden at item")
_ADVENTURE = KeyNames("title main parts")
_FATES: dict[str, Fate] = {fate: fate for fate in get_args(Fate)}


class _OriginalsReader(CreatureReader):
    def _check_names(self) -> None:
        """A creature that is prepared later may have the name of one that has died."""


def read_prepared(top: TomlSection, campaign: Campaign, schema: SheetSchema, spelling: Spellings) -> Campaign:
    if keys.PREPARED_KEY not in top:
        return campaign
    section, warnings = top.section(keys.PREPARED_KEY, _PREPARED), list(top.report.warnings)
    originals = _originals(section, campaign, schema, spelling)
    scenes = {
        spelling(entry.name()): _played_scene(entry, schema) for entry in section.sections("scenes", _SCENE)
    }
    # These sheets and items are copies, and the GM has had their warnings once.
    top.report.warnings = warnings
    adventures = [_adventure(entry) for entry in section.sections("adventures", _ADVENTURE)]
    _check_keys(section)
    return replace(
        campaign,
        originals=originals,
        last_id=max([campaign.last_id, *originals]),
        played={name: played for name, played in scenes.items() if played != PlayedScene()},
        adventures={fold(adventure.title): adventure for adventure in adventures},
    )


def _check_keys(section: TomlSection) -> None:
    """An unknown key would be lost at the next save."""
    for key in section.rest:
        section.error(tr('Paravent keeps this table, and it has no key "{key}".', key=key[:80]), key)


def _originals(
    section: TomlSection, campaign: Campaign, schema: SheetSchema, spelling: Spellings
) -> dict[int, Original]:
    reader = _OriginalsReader(section, replace(campaign, creatures={}), schema, spelling)
    sheets, memory = reader.sheets(), reader.records
    return {
        key: Original(
            replace(sheet, leader=leader) if type(leader := memory.get(f"leader#{key}")) is int else sheet,
            {name: value for name in RECORDS if (value := memory.get(f"{name}#{key}"))},
        )
        for key, sheet in sheets.items()
    }


def _paragraphs(key: str, raw: object) -> tuple[str, ...]:
    if not (isinstance(raw, list) and all(isinstance(text, str) for text in raw)):
        raise Refusal('{key} takes a list, as in ["…", "…"].', key=key)
    return tuple(raw)


def _played_scene(section: TomlSection, schema: SheetSchema) -> PlayedScene:
    _check_keys(section)
    loot = tuple(_loot_change(entry, schema) for entry in section.sections("loot", _LOOT))
    notes = section.read("notes", _paragraphs, tuple[str, ...]())
    return PlayedScene(section.flag("played"), section.flag("unknown"), loot, notes)


def _loot_change(section: TomlSection, schema: SheetSchema) -> LootChange:
    _check_keys(section)
    item = section.section("item", keys.ITEM)
    return LootChange(
        _FATES[section.read("fate", lambda key, raw: read_choice(key, str(raw), _FATES), "taken")],
        read_item(item.name(), item, schema) if "item" in section else COINS,
        section.number("count", 1, minimum=1),
        section.flag("hidden"),
        section.number("at", ON_ITS_STACK),
    )


def _parts(key: str, raw: Any) -> tuple[AdventurePart, ...]:
    try:
        parts = msgspec.convert(raw, tuple[AdventurePart, ...])
    except msgspec.ValidationError as error:
        raise Refusal(
            "This record of an import is damaged ({cause}). Restore a backup, or delete this whole entry.",
            cause=clean(str(error))[: limits.NAME_LENGTH],
        ) from error
    return tuple(
        replace(
            part,
            **{name: clean(getattr(part, name)) for name in ("name", "scene", "here")},
            texts={clean(field): clean_lines(text) for field, text in part.texts.items()},
        )
        for part in parts
    )


def _adventure(section: TomlSection) -> Adventure:
    _check_keys(section)
    parts = section.read("parts", _parts, tuple[AdventurePart, ...]())
    return Adventure(section.read("title", read_text, ""), parts, section.flag("main"))
