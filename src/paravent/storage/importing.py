"""Copying heroes, monsters and encounters into a campaign."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import roster
from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign, Encounter, Item, Sheet, Template
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint, shorten
from paravent.storage.problems import Report
from paravent.storage.read_sheets import has_life, life_problem
from paravent.storage.reader import load_leniently
from paravent.storage.vocabulary import Vocabulary

Named = TypeVar("Named", Template, Encounter, Item)
_SHEETS = (".csv", ".tsv", ".txt")


class Cargo(NamedTuple):
    """What an import brings."""

    # Heroes, then their companions.
    creatures: tuple[Sheet, ...] = ()
    bestiary: tuple[Template, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    items: tuple[Item, ...] = ()

    def names(self) -> list[str]:
        return [entry.name for entries in self for entry in entries]

    def only(self, typed: Sequence[str]) -> Cargo:
        names, wanted = self.names(), set()
        for name in typed:
            if (found := pick(name, names)) is None:
                raise Refusal('There is no "{name}" here. {hint}', name=name[:80], hint=hint(name, names))
            wanted.add(fold(found))
        chosen = {sheet.id for sheet in self.creatures if fold(sheet.name) in wanted}
        return Cargo(
            tuple(sheet for sheet in self.creatures if chosen & {sheet.id, sheet.leader}),
            tuple(entry for entry in self.bestiary if fold(entry.name) in wanted),
            tuple(entry for entry in self.encounters if fold(entry.name) in wanted),
            tuple(entry for entry in self.items if fold(entry.name) in wanted),
        )


def _cargo_of(campaign: Campaign) -> Cargo:
    heroes = {key: sheet for key, sheet in campaign.creatures.items() if sheet.kind == "hero"}
    party = [s for s in campaign.creatures.values() if s.id in heroes or s.leader in heroes]
    party.sort(key=lambda sheet: bool(sheet.leader))
    return Cargo(tuple(party), campaign.bestiary, campaign.encounters, campaign.items)


def read_cargo(table: Table, source: Path) -> tuple[Cargo, list[Text]]:
    """What a file offers, and its warnings. Raises `BadCampaign` with every problem."""
    if source.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise Refusal("{file} is a workbook. Save its sheet as CSV, and import that.", file=source)
    if source.suffix.lower() in _SHEETS:
        from paravent.storage.spreadsheet import read_bestiary

        report = Report(source)
        bestiary = read_bestiary(report, Vocabulary(table.rules, table.campaign))
        _check_life(table, bestiary, report)
        return Cargo(bestiary=bestiary), report.warnings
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
    return _cargo_of(loaded.campaign), warnings


def _check_life(table: Table, bestiary: tuple[Template, ...], report: Report) -> None:
    known = table.rules.bestiary(replace(table.campaign, bestiary=bestiary))
    lifeless = [e.name for e in bestiary if not has_life(known[fold(e.name)])]
    if lifeless:
        report.warn(tr("These have no life, so add will need life=N: {names}.", names=shorten(lifeless)))
    for entry in bestiary:
        if has_life(whole := known[fold(entry.name)]) and (problem := life_problem(whole)):
            report.warn(problem, about=entry.name)


def import_into(
    table: Table, seat: Seat, source: Path, names: Sequence[str] = (), *, replace: bool = False
) -> Reply:
    """Copy from a campaign or a CSV file, as one step. Without `names`, everything is copied."""
    if not seat.is_gm:
        return Reply(tr("Only the GM may do that."))
    try:
        cargo, warnings = read_cargo(table, source)
    except Refusal as refusal:
        return Reply(refusal.text, warnings=tuple(getattr(refusal, "problems", ())[1:]))
    reply = table.apply(
        f"import {source.name}",
        lambda tx: _unload(tx, cargo.only(names) if names else cargo, replace),
        seat,
    )
    return dataclasses.replace(reply, warnings=(*warnings, *reply.warnings))


def _merged(own: tuple[Named, ...], new: tuple[Named, ...], clashes: list[str]) -> tuple[Named, ...]:
    merged = {fold(entry.name): entry for entry in own}
    clashes += [entry.name for entry in new if merged.get(fold(entry.name), entry) != entry]
    merged |= {fold(entry.name): entry for entry in new}
    if len(merged) > limits.ENTRIES:
        raise Refusal("That would make too many entries: the limit is {limit}.", limit=limits.ENTRIES)
    return tuple(merged.values())


def _unload(tx: Transaction, cargo: Cargo, may_replace: bool) -> None:
    if not cargo.names():
        raise Refusal("There is nothing to import: no hero, no bestiary and no encounter.")
    campaign, present = tx.campaign, {fold(c.name): c for c in tx.creatures.values()}
    clashes = [sheet.name for sheet in cargo.creatures if fold(sheet.name) in present]
    tx.change(
        bestiary=_merged(campaign.bestiary, cargo.bestiary, clashes),
        encounters=_merged(campaign.encounters, cargo.encounters, clashes),
        items=_merged(campaign.items, cargo.items, clashes),
    )
    if clashes and not may_replace:
        raise Refusal(
            "This campaign already has {names}. Name what to import, or overwrite with --replace.",
            names=shorten(clashes),
        )
    arrived: dict[int, Creature] = {}
    for sheet in cargo.creatures:
        _check_fit(tx, sheet)
        arrived[sheet.id] = _bring(tx, sheet, present.get(fold(sheet.name)), arrived.get(sheet.leader))
        tx.new_line()
    for template, entries in (
        (tr("Imported into the bestiary: {names}."), cargo.bestiary),
        (tr("Imported encounters: {names}."), cargo.encounters),
        (tr("Imported items: {names}."), cargo.items),
    ):
        if entries:
            tx.say(template.template, names=shorten([entry.name for entry in entries]), secret=True)
            tx.new_line()


def _check_fit(tx: Transaction, sheet: Sheet) -> None:
    """A sheet may lean on data that only its own campaign has."""
    try:
        roster.complete(tx, sheet.kind, {"life": sheet.life, "max_life": sheet.max_life} | sheet.stats, ())
    except Refusal as refusal:
        raise Refusal(
            "{name} doesn't suit this campaign: {problem} Copy what it needs from its own [data] first.",
            name=sheet.name,
            problem=refusal.text,
        ) from refusal


def _bring(tx: Transaction, sheet: Sheet, creature: Creature | None, leader: Creature | None) -> Creature:
    """The creature as it left its campaign, wounds included, less the effects that a fight would end."""
    if creature is None:
        # It is not a new hero: a choice such as a class, made long ago, isn't checked against its numbers.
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
    lasting = tuple(effect for effect in sheet.effects if not effect.timed)
    tx.update(
        creature, life=sheet.life, stats=sheet.stats, effects=lasting, notes=sheet.notes, extra=sheet.extra
    )
    return creature
