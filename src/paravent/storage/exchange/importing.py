"""Copying heroes, monsters, encounters and an adventure into a campaign."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import order, places, roster
from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat, watched_scenes
from paravent.core.model.state import (
    Campaign,
    Encounter,
    Item,
    Sheet,
    Template,
    kept_key,
    kept_keys,
    lurker_key,
)
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint, shorten
from paravent.storage.campaign.reader import load_leniently
from paravent.storage.exchange import adventure
from paravent.storage.exchange.definitions import PreparedDefinition, named_in, prepared_definitions, words_in
from paravent.storage.toml.report import ProblemReport

if TYPE_CHECKING:
    from paravent.storage.exchange.draft import Draft

_Named = TypeVar("_Named", Template, Encounter, Item, PreparedDefinition)


class Importable(NamedTuple):
    """What an import brings."""

    # Heroes, then their companions.
    creatures: tuple[Sheet, ...] = ()
    bestiary: tuple[Template, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    items: tuple[Item, ...] = ()
    scenes: tuple[adventure.PreparedScene, ...] = ()
    tables: tuple[adventure.PreparedTable, ...] = ()
    # By plugin. It comes with the scenes.
    data: Mapping[str, Mapping[str, Any]] = {}
    # From a file that is no campaign: its heroes, the unknown keys that it brings, and how it was read.
    heroes: tuple[Template, ...] = ()
    kept_keys: tuple[str, ...] = ()
    report: tuple[Text, ...] = ()
    # By the id in `creatures`: the letter of a companion that lurks, or "".
    letters: Mapping[int, str] = {}
    features: tuple[PreparedDefinition, ...] = ()
    conditions: tuple[PreparedDefinition, ...] = ()

    def names(self) -> list[str]:
        lists = (
            self.creatures,
            self.heroes,
            self.bestiary,
            self.encounters,
            self.items,
            self.scenes,
            self.tables,
            self.features,
            self.conditions,
        )
        return [entry.name for entries in lists for entry in entries]

    def only(self, typed: Sequence[str]) -> Importable:
        names, wanted = self.names(), set()
        for name in typed:
            if (found := pick(name, names)) is None:
                raise Refusal('There is no "{name}" here. {hint}', name=name[:80], hint=hint(name, names))
            wanted.add(fold(found))
        chosen = {sheet.id for sheet in self.creatures if fold(sheet.name) in wanted}
        named = Importable(
            tuple(sheet for sheet in self.creatures if chosen & {sheet.id, sheet.leader}),
            tuple(entry for entry in self.bestiary if fold(entry.name) in wanted),
            tuple(entry for entry in self.encounters if fold(entry.name) in wanted),
            tuple(entry for entry in self.items if fold(entry.name) in wanted),
            tuple(entry for entry in self.scenes if fold(entry.name) in wanted),
            tuple(entry for entry in self.tables if fold(entry.name) in wanted),
            self.data,
            tuple(entry for entry in self.heroes if fold(entry.name) in wanted),
            self.kept_keys,
            self.report,
            self.letters,
            named_in(self.features, wanted),
            named_in(self.conditions, wanted),
        )
        return self._with_their_rules(named)

    def _with_their_rules(self, chosen: Importable) -> Importable:
        """Add the features, conditions and items with rules that the chosen things name, at any remove."""
        with_cases = [item for item in self.items if item.cases]
        while with_cases or self.features or self.conditions:
            words = words_in(chosen._replace(report=()))
            needed = [item for item in named_in(with_cases, words) if item not in chosen.items]
            more = chosen._replace(
                items=(*chosen.items, *needed),
                features=named_in(self.features, words),
                conditions=named_in(self.conditions, words),
            )
            if more == chosen:
                break
            chosen = more
        return chosen


def _importable_in(campaign: Campaign) -> Importable:
    heroes = {key: sheet for key, sheet in campaign.creatures.items() if sheet.kind == "hero"}
    party = [s for s in campaign.creatures.values() if s.id in heroes or s.leader in heroes]
    party.sort(key=lambda sheet: bool(sheet.leader))
    return Importable(
        tuple(party),
        campaign.bestiary,
        campaign.encounters,
        campaign.items,
        adventure.prepared_scenes(campaign),
        adventure.prepared_tables(campaign),
        campaign.data,
        kept_keys=kept_keys(campaign),
        letters={sheet.id: adventure.lurker_letter(campaign, sheet) for sheet in party},
        features=prepared_definitions(campaign.features),
        conditions=prepared_definitions(campaign.conditions),
    )


def open_draft(table: Table, source: Path, *, as_heroes: bool = False, sheet: str = "") -> Draft | None:
    """None if the file is a campaign. Raises `BadCampaign`."""
    from paravent.storage.exchange.draft import Draft
    from paravent.storage.exchange.sources import read_file

    records = read_file(table, ProblemReport(source), as_heroes=as_heroes, sheet=sheet)
    return records and Draft(table, source, records, as_heroes=as_heroes)


def pasted_draft(table: Table, name: str, text: str, *, as_heroes: bool = False) -> Draft | None:
    """None if the text is of no known format. Messages call it `name`."""
    from paravent.storage.exchange.draft import Draft
    from paravent.storage.exchange.sources import read_text

    records = read_text(table, ProblemReport(Path(name)), text, as_heroes=as_heroes)
    return records and Draft(table, Path(name), records, as_heroes=as_heroes)


def _read_draft(draft: Draft, skips_bad: bool) -> tuple[Importable, list[Text]]:
    from paravent.storage.exchange.verdict import verdict

    # A file of stat blocks is often someone else's, and its GM can't be asked to mend it.
    found = verdict(draft, skips_bad=skips_bad or not draft.is_spreadsheet)
    imported = Importable(
        bestiary=found.monsters, heroes=found.heroes, kept_keys=found.kept_keys, report=tuple(found.report)
    )
    return imported, found.warnings


def _read_campaign(table: Table, source: Path, *, is_whole: bool) -> tuple[Importable, list[Text]]:
    """What a campaign offers, and its warnings. Raises `BadCampaign` with every problem."""
    loaded = load_leniently(source, table.rules.library)
    if loaded.campaign.system != table.campaign.system:
        raise Refusal(
            "{file} plays {other}, and this campaign plays {system}: its numbers would mean something else.",
            file=source,
            other=loaded.campaign.system,
            system=table.campaign.system,
        )
    warnings = list(loaded.warnings)
    if off := [rule for rule in loaded.campaign.house_rules if rule not in table.campaign.house_rules]:
        warnings.append(
            tr("{file} plays with house rules that are off here: {ids}.", file=source, ids=shorten(off))
        )
    imported = _importable_in(loaded.campaign)
    scenes = tuple(one for one in imported.scenes if not adventure.is_crowded_out(table.campaign, one))
    if is_whole and len(scenes) < len(imported.scenes):
        problem = tr(
            'The scene "main" of {file} is left out, as this campaign uses its own. To import it, name it.',
            file=source,
        )
        return imported._replace(scenes=scenes), [*warnings, problem]
    return imported, warnings


def import_into(
    table: Table,
    seat: Seat,
    source: Path | Draft,
    names: Sequence[str] = (),
    *,
    replace: bool = False,
    skips_bad: bool = False,
) -> Reply:
    """Copy from a file or a draft, as one step. Without `names`, everything is copied."""
    if not seat.is_gm:
        return Reply(tr("Only the GM may do that."))
    try:
        if isinstance(source, Path):
            source = open_draft(table, source) or source
        imported, warnings = (
            _read_campaign(table, source, is_whole=not names)
            if isinstance(source, Path)
            else _read_draft(source, skips_bad)
        )
    except Refusal as refusal:
        return refused(refusal)
    reply = table.apply(
        f"import {(source if isinstance(source, Path) else source.file).name}",
        lambda tx: _copy_in(tx, imported.only(names) if names else imported, replace),
        seat,
    )
    return dataclasses.replace(reply, warnings=(*warnings, *reply.warnings))


def refused(refusal: Refusal) -> Reply:
    """Its warnings are the file's other errors."""
    return Reply(refusal.text, warnings=tuple(getattr(refusal, "problems", ())[1:]))


def clashes_in(table: Table, heroes: Sequence[Template], monsters: tuple[Template, ...]) -> list[str]:
    """The names that the campaign already has."""
    present = {fold(sheet.name) for sheet in table.campaign.creatures.values()}
    clashes = [hero.name for hero in heroes if fold(hero.name) in present]
    own = {fold(entry.name): entry for entry in table.campaign.bestiary}
    return clashes + [entry.name for entry in monsters if own.get(fold(entry.name), entry) != entry]


def _merged(own: tuple[_Named, ...], new: tuple[_Named, ...], clashes: list[str]) -> tuple[_Named, ...]:
    merged = {fold(entry.name): entry for entry in own}
    clashes += [entry.name for entry in new if merged.get(fold(entry.name), entry) != entry]
    merged |= {fold(entry.name): entry for entry in new}
    if len(merged) > limits.ENTRIES:
        raise Refusal("That would make too many entries: the limit is {limit}.", limit=limits.ENTRIES)
    return tuple(merged.values())


def _copy_in(tx: Transaction, imported: Importable, may_replace: bool) -> None:
    if not imported.names():
        raise Refusal("There is nothing to import: no hero, bestiary, encounter, table or scene.")
    if max(len(imported.heroes), len(imported.creatures)) > limits.CREATURES:
        raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
    campaign, present = tx.campaign, {fold(c.name): c for c in tx.creatures.values()}
    clashes = [sheet.name for sheet in imported.creatures if fold(sheet.name) in present]
    clashes += [hero.name for hero in imported.heroes if fold(hero.name) in present]
    tx.change(
        bestiary=_merged(campaign.bestiary, imported.bestiary, clashes),
        encounters=_merged(campaign.encounters, imported.encounters, clashes),
        items=_merged(campaign.items, imported.items, clashes),
    )
    for key in ("features", "conditions"):
        merged = _merged(prepared_definitions(getattr(campaign, key)), getattr(imported, key), clashes)
        tx.change(**{key: tuple(definition.table for definition in merged)})
    clashes += adventure.clashes_of(campaign, imported.scenes, imported.tables)
    if clashes and not may_replace:
        raise Refusal(
            "This campaign already has {names}. Name what to import, or overwrite with --replace.",
            names=shorten(clashes),
        )
    # New heroes join the party, since their players would see a scene that the GM is still preparing.
    with tx.visiting(
        places.arrival_scene(campaign, tx.party_name, tx.scene)
        if watched_scenes(campaign, tx.party_name)
        else tx.scene
    ):
        _copy_creatures(tx, imported, present)
    tx.change(memory=tx.campaign.memory | dict.fromkeys(map(kept_key, imported.kept_keys), True))
    adventure.copy_scenes(tx, imported.scenes)
    adventure.copy_tables(tx, imported.tables)
    if imported.scenes:
        adventure.copy_data(tx, imported.data)
    for template, entries in (
        (tr("Imported into the bestiary: {names}."), imported.bestiary),
        (tr("Imported encounters: {names}."), imported.encounters),
        (tr("Imported items: {names}."), imported.items),
        (tr("Imported scenes: {names}."), imported.scenes),
        (tr("Imported tables: {names}."), imported.tables),
        (tr("Imported features and conditions: {names}."), (*imported.features, *imported.conditions)),
    ):
        if entries:
            tx.say(template.template, names=shorten([entry.name for entry in entries]), secret=True)
            tx.new_line()
    for line in imported.report:
        tx.say("{sum}", sum=line, secret=True)
        tx.new_line()


def _copy_creatures(tx: Transaction, imported: Importable, present: dict[str, Creature]) -> None:
    arrived: dict[int, Creature] = {}
    for sheet in imported.creatures:
        _check_fit(tx, sheet)
        arrived[sheet.id] = _copy_creature(
            tx, sheet, present.get(fold(sheet.name)), arrived.get(sheet.leader)
        )
        if imported.letters[sheet.id] and fold(sheet.name) not in present:
            _lurk(tx, arrived[sheet.id], imported.letters[sheet.id])
        tx.new_line()
    for hero in imported.heroes:
        _copy_hero(tx, hero, present.get(fold(hero.name)))
        tx.new_line()


def _lurk(tx: Transaction, creature: Creature, letter: str) -> None:
    tx.set_memory(lurker_key(creature.id), letter)
    if creature.in_fight:
        order.leave(tx, creature)


def _copy_hero(tx: Transaction, hero: Template, creature: Creature | None) -> None:
    if creature is None:
        creature = roster.create(tx, hero, "hero")
    elif not creature.is_hero:
        raise Refusal("The name {name} is taken. Choose another.", name=creature.name)
    else:
        # A row gives only some of a sheet, so the rest stays.
        stats = dict(hero.stats)
        if isinstance(life := stats.get("life"), str):
            stats["life"] = max(1, tx.roll(life, creature, "Life"))
        tx.say("{who} is replaced by the imported sheet.", who=creature, secret=True)
        roster.set_stats(tx, creature, ({"max_life": stats["life"]} if "life" in stats else {}) | stats)
        tx.update(creature, items=hero.items or creature.items, notes=hero.notes or tx.sheet(creature).notes)
    tx.update(creature, extra=hero.extra or tx.sheet(creature).extra)


def _check_fit(tx: Transaction, sheet: Sheet) -> None:
    """Refuse a sheet that needs data which only its own campaign has."""
    try:
        roster.complete(tx, sheet.kind, {"life": sheet.life, "max_life": sheet.max_life} | sheet.stats, ())
    except Refusal as refusal:
        raise Refusal(
            "{name} doesn't suit this campaign: {problem} Copy what it needs from its own [data] first.",
            name=sheet.name,
            problem=refusal.text,
        ) from refusal


def _copy_creature(
    tx: Transaction, sheet: Sheet, creature: Creature | None, leader: Creature | None
) -> Creature:
    """Copy a creature with its wounds, but without the effects that end with a fight."""
    if creature is None:
        # Leave out choices such as a class, so that the rules don't check them as for a new hero.
        choices = {field.key for field in tx.rules.stats if field.kind == "text"}
        stats = {key: value for key, value in sheet.stats.items() if key not in choices}
        stats |= {"life": min(sheet.life, sheet.max_life), "max_life": sheet.max_life}
        template = Template(sheet.name, stats, sheet.items, sheet.side, sheet.hidden, sheet.alias)
        creature = roster.create(tx, template, sheet.kind, leader)
    elif tx.sheet(creature).kind != sheet.kind:
        raise Refusal("The name {name} is taken. Choose another.", name=creature.name)
    else:
        # It keeps its id, and so its player's seat and its place in the fight.
        tx.update(creature, items=sheet.items, max_life=sheet.max_life)
        tx.say("{who} is replaced by the imported sheet.", who=creature, secret=True)
    lasting = tuple(
        replace(effect, source=0) for effect in sheet.effects if not (effect.timed or effect.ends)
    )
    tx.update(
        creature, life=sheet.life, stats=sheet.stats, effects=lasting, notes=sheet.notes, extra=sheet.extra
    )
    return creature
