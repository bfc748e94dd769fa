"""The migration of a campaign file from format 1 or 2. `journal/migration.py` converts its journal.

`migrate_top` and `migrate_tables` edit the TOML before it is read, so that the reader knows only format 3.
`migrate_shop` and `converted_by_system` need the whole campaign, and run last.
"""

from __future__ import annotations

import dataclasses
import tomllib
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from paravent.core.cases.case import KEYS
from paravent.core.cases.uses import spent_key
from paravent.core.model.fields import COUNT, LASTS, MONEY, PRICE, RANGE, TEXT, Field
from paravent.core.model.parties import trails
from paravent.core.model.state import Campaign, Effect, Item, PlayedScene, Stat, Value
from paravent.core.rulebook.definitions import OWN_KEYS
from paravent.core.rules.manifest import System
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, fold_key
from paravent.core.text.times import length_of
from paravent.core.text.values import read_flag
from paravent.files.toml_outline import KeyPath
from paravent.storage.campaign import keys
from paravent.storage.campaign.keys import KeyNames
from paravent.storage.campaign.parties.read_parties import read_trail
from paravent.storage.campaign.read_effects import time_keys
from paravent.storage.campaign.read_scenes import SCENE_READERS, read_pages
from paravent.storage.campaign.read_sheets import read_count, read_known_item
from paravent.storage.campaign.schema import FieldReader, SheetSchema
from paravent.storage.campaign.section import TomlSection, as_extra, named
from paravent.storage.campaign.timekeeping.calendar import is_calendar
from paravent.storage.toml.report import ProblemReport

# The fields of every game under whose keys formats 1 and 2 kept any value.
_ONCE_FREE_FIELDS = [dataclasses.replace(field, aliases=()) for field in (MONEY, TEXT, RANGE, COUNT, PRICE)]
_ONCE_FREE_KEYS = KeyNames(
    "text/texte notes/note money/argent hidden_money/argent_cache range/portee count/quantite/nombre"
    " price/prix shop/boutique hidden/cache replaces/remplace"
)
_NAME_ALONE = KeyNames("name/nom")
# A built-in system gained this item in 0.2.0. One that a campaign had before must not gain its numbers.
_BOW = "arc"


class _Table(NamedTuple):
    """A table of the file, which the migration changes in place."""

    values: dict[str, Any]
    path: KeyPath
    names: KeyNames
    report: ProblemReport

    def written(self, key: str) -> str:
        """The file's spelling of a key, or "" if the table lacks it."""
        return next((written for written in self.values if self.names.find(written) == key), "")

    def get(self, key: str) -> Any:
        return self.values.get(self.written(key))

    def entries(self, key: str, names: KeyNames) -> Iterator[_Table]:
        """The tables listed under a key. An entry that is only a name is first turned into a table."""
        listed, path = self.get(key), (*self.path, self.written(key))
        if isinstance(listed, list):
            listed[:] = ({"name": entry} if isinstance(entry, str) else entry for entry in listed)
            listed = dict(enumerate(listed))
        if isinstance(listed, dict) and all(isinstance(entry, dict) for entry in listed.values()):
            yield from (_Table(entry, (*path, place), names, self.report) for place, entry in listed.items())
        elif isinstance(self.get(key), dict):
            yield _Table(self.get(key), path, names, self.report)

    @property
    def name(self) -> str:
        return str(self.get("name") or self.path[-1])[:80] if self.path else ""

    def check(self, key: str, reader: Callable[[str, Any], object]) -> None:
        """Set the value of a key apart if `reader` refuses it."""
        if written := self.written(key):
            try:
                reader(key, self.values[written])
            except Refusal as refusal:
                self.set_apart(written, refusal.text)

    def set_apart(self, written: str, problem: Text) -> None:
        """Keep a value under `exact`, where it stays on its sheet or item, or else under a new key."""
        raw = self.values[written]
        if self.names.find("exact") and isinstance(raw, Value) and self.move_to_exact(written, written, raw):
            advice = tr("This value is kept, and does nothing.")
        else:
            key = _rename(self.values, written)
            self.report.warned.add((self.path[:1], key))
            advice = tr("This value is kept as {key}.", key=key)
        self.warn_once(tr("{problem} {advice}", problem=problem, advice=advice), written)

    def move_to_exact(self, written: str, key: str, value: Value) -> bool:
        exact = self.values.setdefault(self.written("exact") or "exact", {})
        if not isinstance(exact, dict) or key in exact:
            return False
        exact[key] = value
        del self.values[written]
        return True

    def warn_once(self, problem: Text, written: str) -> None:
        TomlSection({}, self.names, self.report, self.path, self.name).warn_once(problem, written)


def is_outdated(top: TomlSection) -> bool:
    """True unless the file states the current format: one that states none may be of any age."""
    return top.number("format", 1) < keys.FORMAT


def migrate_top(values: dict[str, Any], report: ProblemReport) -> None:
    top = _Table(values, (), keys.TOP, report)
    top.check("trail", read_trail)
    if (written := top.written("calendar")) and "last_id" in values and not is_calendar(values[written]):
        top.set_apart(written, tr("Paravent now has a use for the key {key}.", key=written))
    # In a file that Paravent saved, these keys were the GM's own.
    for written in map(top.written, ("features", "conditions")) if "last_id" in values else ():
        if written and not _holds_rules(values[written]):
            top.set_apart(written, tr("{key} now holds rules.", key=written))
    if (written := top.written("pages")) and not _holds_pages(top):
        top.set_apart(written, tr("{key} now holds pages, each with a name and a text.", key=written))
    _set_apart_new_keys(top, keys.PREPARED_KEY)
    # A file that an earlier release wrote has one party, and no NPC.
    if "last_id" in values or top.written("format"):
        _set_apart_new_keys(top, "party", "parties", *(["npcs"] if "last_id" in values else []))
        for hero in top.entries("heroes", keys.HERO):
            _set_apart_new_keys(hero, "party", "absent", "guest_from")
        for scene in top.entries("scenes", keys.SCENE):
            if isinstance(fight := scene.get("fight"), dict):
                path = (*scene.path, scene.written("fight"))
                _set_apart_new_keys(_Table(fight, path, keys.FIGHT, report), "party")


def _set_apart_new_keys(table: _Table, *new_keys: str) -> None:
    for written in [written for written in table.values if table.names.find(written) in new_keys]:
        table.set_apart(written, tr("Paravent now has a use for the key {key}.", key=written))


def _holds_pages(top: _Table) -> bool:
    """In a file that Paravent saved, pages that have a mistake were the GM's own, and must not lock it."""
    trial = TomlSection(top.values, keys.TOP, ProblemReport(top.report.file))
    if not any("text" in section for section in trial.sections("pages", keys.PAGE)):
        return False
    read_pages(trial)
    return not (trial.report.errors and "last_id" in top.values)


def _holds_rules(raw: object) -> bool:
    """True of tables that were added by hand for this version, to a file that an earlier one saved."""
    tables = list(raw.values()) if isinstance(raw, dict) else raw if isinstance(raw, list) else [raw]
    known = {*OWN_KEYS["feature"], *OWN_KEYS["condition"], *KEYS}
    return all(isinstance(table, dict) and known.issuperset(map(fold_key, table)) for table in tables)


def migrate_tables(values: dict[str, Any], campaign: Campaign, rules: Ruleset, report: ProblemReport) -> None:
    """Set apart each value that format 3 would refuse or read differently, so that none is lost."""
    _Tables(_Table(values, (), keys.TOP, report), campaign, rules).migrate()


class _Tables:
    def __init__(self, top: _Table, campaign: Campaign, rules: Ruleset) -> None:
        self._top, self._campaign, self._rules = top, campaign, rules
        self._schema = SheetSchema(rules, campaign)
        self._has_own_bow = any(fold(item.name) == _BOW for item in top.entries("items", keys.KNOWN_ITEM))
        is_saved = bool(top.written("last_id")) and rules.system.built_in
        self._keeps_bows = is_saved and (self._has_own_bow or top.get("format") in (1, None))

    def migrate(self) -> None:
        top = self._top
        for item in top.entries("items", keys.KNOWN_ITEM):
            item.check("shop", read_flag)
            self._check_fields(item, self._schema.props)
        for scene in top.entries("scenes", keys.SCENE):
            for key, reader in SCENE_READERS.items():
                scene.check(key, reader)
            for item in scene.entries("loot", keys.LOOT):
                self._migrate_item(item)
        for kind in keys.KINDS:
            for sheet in top.entries(kind, keys.SHEET):
                self._keep_own_stats(sheet)
                self._keep_own_effect_keys(sheet)
                self._migrate_creature(sheet)
        for entry in top.entries("bestiary", keys.bestiary_entry(self._rules)):
            entry.check("replaces", read_flag)
            self._migrate_creature(entry)
        for encounter in top.entries("encounters", keys.ENCOUNTER):
            for monster in encounter.entries("monsters", keys.encounter_monster(self._rules)):
                monster.check("count", read_count)
                self._migrate_creature(monster)

    def _migrate_creature(self, creature: _Table) -> None:
        self._check_fields(creature, self._schema.stats)
        for item in creature.entries("items", keys.ITEM):
            self._migrate_item(item)

    def _migrate_item(self, item: _Table) -> None:
        is_own_by_name = self._has_own_bow and len(item.values) == 1
        if self._keeps_bows and fold(item.name) == _BOW and not (is_own_by_name or item.written("exact")):
            item.values["exact"] = {}
        was_exact = bool(item.written("exact"))
        item.check("hidden", read_flag)
        self._check_fields(item, self._schema.props)
        if not was_exact and item.written("exact") and (known := self._known_items.get(fold(item.name))):
            # An item with `exact` takes no numbers from the known item of its name, so they are written out.
            given = {field.key for key in item.values if (field := self._rules.item_stats.find(key))}
            missing = {key: value for key, value in known.props.items() if key not in {*given, *item.values}}
            item.values["exact"] = missing | item.values["exact"]

    @cached_property
    def _known_items(self) -> dict[str, Item]:
        # The reader reports the problems of `[[items]]` itself, later.
        top = TomlSection(self._top.values, keys.TOP, ProblemReport(self._top.report.file))
        own = (read_known_item(*one, self._schema) for one in named(top.sections("items", keys.KNOWN_ITEM)))
        return self._rules.items(replace(self._campaign, items=tuple(own)))

    def _keep_own_stats(self, sheet: _Table) -> None:
        """On a sheet that Paravent saved, a synonym such as `ac` is a stat of the GM's own."""
        if not (sheet.written("id") and {"life", "max_life"} <= sheet.values.keys()):
            return
        stats, given = self._schema.stats, list(sheet.values)
        for name, raw in list(sheet.values.items()):
            if meant := stats.fields.synonym(name) and stats.synonym(name, raw, given):
                key, value, _ = stats.read(name, raw)
                if value is not None and sheet.move_to_exact(name, key, value):
                    problem = tr(
                        '"{name}" is a stat of its own on this sheet. If you mean {key}, write that.',
                        name=name,
                        key=meant.key,
                    )
                    sheet.warn_once(problem, name)

    def _keep_own_effect_keys(self, sheet: _Table) -> None:
        """In a file that Paravent saved, a key such as `for` was the GM's own, and ended nothing."""
        for effect in sheet.entries("effects", _NAME_ALONE) if self._top.written("last_id") else ():
            for written in time_keys(effect.values):
                effect.set_apart(written, tr("Paravent now has a use for the key {key}.", key=written))

    def _is_own_lasts(self, reader: FieldReader, written: str, raw: object) -> bool:
        """An item's `lasts` that is no time was the GM's own key."""
        field = reader.fields.find(written) if reader is self._schema.props else None
        return bool(field and field.key == LASTS.key and self._rules.times_items and not length_of(raw))

    def _check_fields(self, table: _Table, reader: FieldReader) -> None:
        for written, raw in list(table.values.items()):
            if self._is_own_lasts(reader, written, raw):
                table.set_apart(written, tr("Paravent now has a use for the key {key}.", key=written))
            if (field := _ONCE_FREE_KEYS.find(written) and reader.fields.find(written)) and _was_free(field):
                try:
                    reader.read(written, raw)
                except Refusal as refusal:
                    table.set_apart(written, refusal.text)


def _was_free(field: Field) -> bool:
    """False for a plugin's own field, whose values were always checked."""
    return dataclasses.replace(field, aliases=()) in _ONCE_FREE_FIELDS


def _rename(values: dict[str, Any], written: str) -> str:
    key = f"old_{written}"
    while key in values:
        key = f"old_{key}"
    values[key] = values.pop(written)
    return key


def migrated_extra(extra: str) -> str:
    """The unknown keys of an entry in a journal, renamed as `migrate_tables` renames them in the file."""
    values = tomllib.loads(extra)
    renamed = [_rename(values, key) for key in list(values) if _ONCE_FREE_KEYS.find(key)]
    return as_extra(values) if renamed else extra


def migrate_shop(top: TomlSection, campaign: Campaign, rules: Ruleset) -> Campaign:
    """In a file that Paravent saved, every priced item was in the players' shop. Only treasure leaves it."""
    if "last_id" not in top:
        return campaign
    priced = {fold(item.name) for item, _ in rules.price_list(campaign)}
    unlisted = priced - {fold(item.name) for item, _ in rules.shop(campaign)}
    undecided = [item for item in campaign.items if item.shop is None and fold(item.name) in unlisted]
    if not undecided:
        return campaign
    treasure = {fold(item.name) for item in _treasure(campaign)}
    if left_out := [item.name for item in undecided if fold(item.name) in treasure]:
        notice = tr(
            "These items are loot or a monster's, so they are no longer in the players' shop: {names}. "
            "To sell one there, add to it: shop = true",
            names=left_out,
        )
        top.warn(notice, "items")
    sold = {item.name for item in undecided} - set(left_out)
    return replace(
        campaign,
        items=tuple(replace(item, shop=True) if item.name in sold else item for item in campaign.items),
    )


def _treasure(campaign: Campaign) -> list[Item]:
    monsters = [sheet for sheet in campaign.creatures.values() if sheet.kind == "monster"]
    prepared = [*campaign.bestiary, *(monster for one in campaign.encounters for monster in one.monsters)]
    return [
        *(item for scene in campaign.scenes.values() for item in (*scene.loot, *scene.hidden_loot)),
        *(item for monster in monsters for item in monster.items),
        *(item for monster in prepared for item in monster.items),
    ]


def with_unknown_play(top: TomlSection, campaign: Campaign) -> Campaign:
    """Mark the scenes that an earlier release may have played, since it kept no prepared state.

    A file that was only written by hand has no `last_id`, and is as prepared unless it has a fight.
    """
    names = [name for name, scene in campaign.scenes.items() if scene.fight]
    if "last_id" in top:
        sheets = campaign.creatures.values()
        names += [*trails(campaign), *(s.scene for s in sheets if s.kind == "hero" or s.life < s.max_life)]
    return replace(campaign, played=dict.fromkeys(names, PlayedScene(is_played=True, is_unknown=True)))


def converted_by_system(campaign: Campaign, rules: Ruleset) -> Campaign:
    """Let the system convert each creature's effects, and what it remembered of that creature."""
    system = rules.system.manifest
    if not isinstance(system, System) or system.migrate is None:
        return campaign
    prefix, records = f"{system.id}/", dict[str, dict[str, Stat]]()
    for key, value in campaign.memory.items():
        name, _, owner = key.removeprefix(prefix).rpartition("#")
        if key.startswith(prefix):
            records.setdefault(owner, {})[name] = value
    creatures, memory = dict(campaign.creatures), dict(campaign.memory)
    for number, sheet in campaign.creatures.items():
        if not ((own := records.get(str(number), {})) or sheet.effects):
            continue
        saved: dict[str, Any] = {
            "effects": msgspec.to_builtins(list(sheet.effects)),
            "memory": dict(own),
            "spent": {},
        }
        system.migrate(saved)
        creatures[number] = replace(sheet, effects=msgspec.convert(saved["effects"], tuple[Effect, ...]))
        for name in own.keys() - saved["memory"].keys():
            del memory[f"{prefix}{name}#{number}"]
        memory |= {f"{prefix}{name}#{number}": value for name, value in saved["memory"].items()}
        memory |= {spent_key(feature, number): count for feature, count in saved["spent"].items()}
    return replace(campaign, creatures=creatures, memory=memory)
