"""Importing a file into a campaign, as one step: an adventure, or a draft of heroes and monsters."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.engine.table import Reply, Table
from paravent.core.history.events import Line, Sentence
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign, PartKind, Template, kept_records
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, shorten
from paravent.storage.exchange.definitions import wanted_names
from paravent.storage.exchange.heroes import copy_heroes, joined_notes
from paravent.storage.toml.report import ProblemReport

if TYPE_CHECKING:
    from paravent.storage.exchange.adventure import AdventureSource
    from paravent.storage.exchange.draft import Draft
    from paravent.storage.exchange.markdown.draft import MarkdownDraft

_NOT_YET = tr("Nothing has changed yet. This is what the import would do.")


class Importable(NamedTuple):
    """What a file that is no campaign brings."""

    bestiary: tuple[Template, ...]
    heroes: tuple[Template, ...]
    # The unknown keys that it brings, and how it was read.
    kept_keys: tuple[str, ...]
    report: tuple[Text, ...]

    def only(self, typed: Sequence[str]) -> Importable:
        wanted = wanted_names(typed, [entry.name for entry in (*self.heroes, *self.bestiary)])
        return self._replace(
            bestiary=tuple(entry for entry in self.bestiary if fold(entry.name) in wanted),
            heroes=tuple(entry for entry in self.heroes if fold(entry.name) in wanted),
        )


def open_draft(table: Table, source: Path, *, as_heroes: bool = False, sheet: str = "") -> Draft | None:
    """None if the file is a campaign. Raises `BadCampaign`."""
    from paravent.storage.exchange.draft import Draft
    from paravent.storage.exchange.sources import read_file

    records = read_file(table, ProblemReport(source), as_heroes=as_heroes, sheet=sheet)
    return records and Draft(table, source, records, as_heroes=as_heroes)


def _read_draft(draft: Draft, skips_bad: bool) -> tuple[Importable, list[Text]]:
    from paravent.storage.exchange.verdict import verdict

    # A file of stat blocks is often someone else's, and its GM can't be asked to mend it.
    found = verdict(draft, skips_bad=skips_bad or not draft.is_spreadsheet)
    imported = Importable(
        bestiary=found.monsters, heroes=found.heroes, kept_keys=found.kept_keys, report=tuple(found.report)
    )
    return imported, found.warnings


def import_into(
    table: Table,
    seat: Seat,
    source: Path | Draft | MarkdownDraft | AdventureSource,
    names: Sequence[str] = (),
    *,
    replace: bool = False,
    skips_bad: bool = False,
    only_lists: bool = False,
) -> Reply:
    """Copy from a file, a draft or an adventure, as one step. Without `names`, everything is copied.

    With `only_lists`, the reply says what would change, and nothing does.
    """
    from paravent.storage.exchange.adventure import AdventureSource, read_adventure
    from paravent.storage.exchange.markdown.draft import MarkdownDraft
    from paravent.storage.exchange.markdown.formats import open_source

    if not seat.is_gm:
        return Reply(tr("Only the GM may do that."))
    try:
        if isinstance(source, Path):
            source = open_source(table, source) or read_adventure(source, table.rules.library)
        if isinstance(source, MarkdownDraft):
            names, source = names or source.excerpt(), source.source()
        if isinstance(source, AdventureSource):
            return _import_adventure(table, seat, source, names, may_replace=replace, only_lists=only_lists)
        imported, warnings = _read_draft(source, skips_bad)
        chosen = imported.only(names) if names else imported
        if only_lists:
            return _list_draft(table, chosen, warnings, may_replace=replace)
    except Refusal as refusal:
        return refused(refusal)
    reply = table.apply(f"import {source.file.name}", lambda tx: _copy_in(tx, chosen, replace), seat)
    return dataclasses.replace(reply, warnings=(*warnings, *reply.warnings))


def _answer(table: Table, texts: Sequence[Text], warnings: Sequence[Text]) -> Reply:
    """A reply for the GM, which is no step."""
    lines = (Line((Sentence(text, secret=True),), table.campaign.scene) for text in texts)
    return Reply(lines=tuple(lines), warnings=tuple(warnings))


def _import_adventure(
    table: Table,
    seat: Seat,
    source: AdventureSource,
    names: Sequence[str],
    *,
    may_replace: bool,
    only_lists: bool,
) -> Reply:
    from paravent.storage.exchange.adventure import carry_out, plan_import
    from paravent.storage.exchange.updating.changes import detailed_report

    plan = plan_import(table.campaign, table.rules, source, names, replace=may_replace)
    if plan.clashes and not may_replace:
        return Reply(_clash_problem(plan.clashes), warnings=tuple(plan.advice))
    if not plan.changes and plan.merge.campaign == table.campaign:
        return _answer(
            table, [tr("{title} is up to date: nothing is changed.", title=source.title)], plan.warnings
        )
    if only_lists:
        return _answer(table, [_NOT_YET, *detailed_report(plan.changes)], plan.warnings)
    reply = table.apply(f"import {source.file.name}", lambda tx: carry_out(tx, plan), seat)
    return dataclasses.replace(reply, warnings=(*plan.warnings * reply.ok, *reply.warnings))


def _list_draft(table: Table, imported: Importable, warnings: list[Text], *, may_replace: bool) -> Reply:
    from paravent.storage.exchange.updating.changes import ImportChange

    clashes = clashes_in(table.campaign, imported.heroes, imported.bestiary)
    _check_clashes(clashes, may_replace)
    taken = set(clashes)
    lists: dict[PartKind, tuple[Template, ...]] = {"hero": imported.heroes, "bestiary": imported.bestiary}
    changes = [
        ImportChange("replaced" if entry.name in taken else "added", kind, entry.name).sentence
        for kind, entries in lists.items()
        for entry in entries
    ]
    return _answer(table, [_NOT_YET, *changes, *imported.report], warnings)


def _clash_problem(clashes: list[str]) -> Text:
    return tr(
        "This campaign already has {names}. Name what to import, or overwrite with --replace.",
        names=shorten(clashes),
    )


def _check_clashes(clashes: list[str], may_replace: bool) -> None:
    if clashes and not may_replace:
        raise Refusal(_clash_problem(clashes))


def refused(refusal: Refusal) -> Reply:
    """Its warnings are the file's other errors."""
    return Reply(refusal.text, warnings=tuple(getattr(refusal, "problems", ())[1:]))


def clashes_in(campaign: Campaign, heroes: Sequence[Template], monsters: tuple[Template, ...]) -> list[str]:
    """The names that the campaign already has."""
    present = {fold(sheet.name) for sheet in campaign.creatures.values()}
    clashes = [hero.name for hero in heroes if fold(hero.name) in present]
    own = {fold(entry.name): entry for entry in campaign.bestiary}
    return clashes + [entry.name for entry in monsters if own.get(fold(entry.name), entry) != entry]


def _copy_in(tx: Transaction, imported: Importable, may_replace: bool) -> None:
    if not (imported.heroes or imported.bestiary):
        raise Refusal("There is nothing to import: no hero, bestiary, encounter, table or scene.")
    if len(imported.heroes) > limits.CREATURES:
        raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
    entries = {fold(entry.name): entry for entry in tx.campaign.bestiary}
    for entry in imported.bestiary:
        own = entries.get(fold(entry.name))
        entries[fold(entry.name)] = (
            replace(entry, notes=joined_notes(own.notes, entry.notes)) if own else entry
        )
    if len(entries) > limits.ENTRIES:
        raise Refusal("That would make too many entries: the limit is {limit}.", limit=limits.ENTRIES)
    _check_clashes(clashes_in(tx.campaign, imported.heroes, imported.bestiary), may_replace)
    tx.change(bestiary=tuple(entries.values()))
    copy_heroes(tx, imported.heroes)
    tx.change(memory=tx.campaign.memory | kept_records(imported.kept_keys))
    if names := shorten([entry.name for entry in imported.bestiary]):
        tx.say("Imported into the bestiary: {names}.", names=names, secret=True)
        tx.new_line()
    for line in imported.report:
        tx.say("{sum}", sum=line, secret=True)
        tx.new_line()
