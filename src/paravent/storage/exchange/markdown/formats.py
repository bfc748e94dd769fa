"""Telling an adventure or a random table from a file of creatures, in Markdown or in a spreadsheet."""

from __future__ import annotations

import re
from pathlib import Path

from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.notes.counts import folded
from paravent.core.rules.plugin import Library
from paravent.core.text.messages import tr
from paravent.core.text.spelling import shorten
from paravent.storage.exchange.definitions import names_in
from paravent.storage.exchange.draft import Draft
from paravent.storage.exchange.grids.csv_text import csv_grids
from paravent.storage.exchange.grids.random_tables import read_random_table
from paravent.storage.exchange.grids.rows import Grids
from paravent.storage.exchange.grids.spreadsheet import is_spreadsheet
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.markdown.draft import MarkdownDraft
from paravent.storage.exchange.markdown.exact import system_named
from paravent.storage.exchange.markdown.outline import CREATURE_LIST, bare_title
from paravent.storage.exchange.markdown.stat_blocks import ROOM_NUMBER
from paravent.storage.exchange.markdown.text import vault
from paravent.storage.exchange.markdown.text.blocks import scan
from paravent.storage.exchange.markdown.text.notes import SUFFIXES, Note, checked, read_notes
from paravent.storage.exchange.markdown.text.plain import escaped
from paravent.storage.exchange.markdown.text.tables import table_markdown
from paravent.storage.exchange.sources import CSV, WORKBOOK, read_file, read_text, read_workbook_grids
from paravent.storage.problems import BadCampaign
from paravent.storage.toml.report import ProblemReport, read_source

_GENERIC_SHEET = re.compile(r"(?i)(?:sheet|feuil(?:le)?) ?\d*")


def is_markdown(source: Path) -> bool:
    return source.is_dir() or source.suffix.lower() in SUFFIXES


def open_markdown(table: Table, source: Path) -> MarkdownDraft:
    """A file or a folder, read as an adventure whatever it holds. Raises `BadCampaign`."""
    report = ProblemReport(source)
    return MarkdownDraft(table, report, read_notes(report), is_folder=source.is_dir())


def stated_system(source: Path) -> str:
    """The game that a `paravent` block of a file or a folder names, or "". Raises `BadCampaign`."""
    notes = (note for note in read_notes(ProblemReport(source)) if "paravent" in note.text)
    return next(filter(None, (system_named(block) for note in notes for block in scan(note.text))), "")


def read_markdown_adventure(source: Path, library: Library, system: str) -> MarkdownDraft:
    """The adventure of a file or a folder, for a new campaign of a system. Raises a `Refusal`."""
    campaign = new_campaign(library, system, (), "")
    draft = open_markdown(Table(campaign, library), source)
    draft.house_rules = campaign.house_rules
    if not names_in(draft.adventure().campaign):
        raise ProblemReport(source).failure(tr("It is empty."))
    return draft


def open_source(
    table: Table, source: Path, *, as_heroes: bool = False, sheet: str = ""
) -> Draft | MarkdownDraft | None:
    """None if the file is a campaign. Raises `BadCampaign`."""
    report, suffix = ProblemReport(source), source.suffix.lower()
    if source.is_dir():
        return open_markdown(table, source)
    if suffix in SUFFIXES and not as_heroes:
        return _read_markdown(table, report, read_source(report)[1])
    if (
        suffix in (*CSV, *WORKBOOK, ".txt")
        and not as_heroes
        and (tables := _file_tables(table, report, sheet))
    ):
        return tables
    records = read_file(table, report, as_heroes=as_heroes, sheet=sheet)
    return records and Draft(table, source, records, as_heroes=as_heroes)


def pasted_source(table: Table, name: str, text: str) -> Draft | MarkdownDraft | None:
    """None if the text is of no known format. Messages call it `name`."""
    report = ProblemReport(Path(name))
    if re.search(r"(?m)^#{1,6} |^[ |:]*-[ :-]*\|[ |:-]*$", text):
        return _read_markdown(table, report, text, is_pasted=True)
    if tables := _separated_table(table, report, text, ""):
        return _draft(table, report, tables, is_pasted=True)
    records = read_text(table, report, text, as_heroes=False)
    return records and Draft(table, report.file, records, as_heroes=False)


def _draft(table: Table, report: ProblemReport, text: str, *, is_pasted: bool = False) -> MarkdownDraft:
    return MarkdownDraft(table, report, checked([Note(report.file, text)], report), is_pasted=is_pasted)


def _read_markdown(
    table: Table, report: ProblemReport, text: str, *, is_pasted: bool = False
) -> Draft | MarkdownDraft:
    """It is a file of creatures if an importer reads it and nothing is clearly a scene."""
    if not text.strip():
        raise report.failure(tr("It is empty."))
    records, problem = None, None
    try:
        records = read_text(table, report, text, as_heroes=False)
    except BadCampaign as error:
        problem = error
    creatures = records and Draft(table, report.file, records, as_heroes=False)
    if creatures and not creatures.is_spreadsheet and _is_named_for(creatures, text):
        return creatures
    draft = _draft(table, report, text, is_pasted=is_pasted)
    if problem and not (draft.is_surely_adventure or any(part.role == "table" for part in draft.parts)):
        raise problem
    if not creatures or draft.is_surely_adventure:
        return draft
    is_lifeless = creatures.is_spreadsheet and "life" not in creatures.meanings
    return draft if is_lifeless and draft.adventure().campaign.tables else creatures


def _is_named_for(creatures: Draft, text: str) -> bool:
    """Whether a note with no numbered room is named after one of its creatures, or as a list of them."""
    headings = re.findall(r"(?m)^#{1,6} +(.{1,80})", text)
    if "paravent" in text or any(ROOM_NUMBER.match(folded(heading)) for heading in headings):
        return False
    titles = [creatures.file.stem, vault.stated_title(text)]
    names = {bare_title(str(row.cells.get(0, ""))) for row in creatures.records.rows}
    return any(
        title and (bare_title(title) in names or (CREATURE_LIST.search(folded(title)) and len(names) > 1))
        for title in titles
    )


def _separated_table(table: Table, report: ProblemReport, text: str, name: str) -> str:
    """The Markdown of the random table that a text has between commas, tabs or the like, or ""."""
    headings = Headings(table.rules, as_heroes=False)
    found = (read_random_table(report, grid, name, headings) for grid in csv_grids(text).values())
    return next((table_markdown(one) for one in found if one), "")


def _file_tables(table: Table, report: ProblemReport, sheet: str) -> MarkdownDraft | None:
    if report.file.suffix.lower() in WORKBOOK:
        text = _workbook_tables(table, report, read_workbook_grids(report), sheet)
    else:
        text = _separated_table(table, report, read_source(report)[1], report.file.stem)
    return _draft(table, report, text) if text else None


def _workbook_tables(table: Table, report: ProblemReport, grids: Grids, sheet: str) -> str:
    """The Markdown of the sheets that are tables. Without `sheet`, it is "" if another has creatures."""
    headings, found, others = Headings(table.rules, as_heroes=False), list[str](), dict(grids)
    for name in (name for name in grids if name == sheet or not sheet):
        own = report.file.stem if _GENERIC_SHEET.fullmatch(name) else name
        if one := read_random_table(report, grids[name], own, headings):
            found.append(table_markdown(one))
            del others[name]
    if not found or (not sheet and is_spreadsheet(others, headings)):
        return ""
    if sheet:
        # Each sheet is an adventure of its own, so that importing one doesn't take another away.
        return f"# {escaped(report.file.stem)}, {escaped(sheet)}\n\n{found[0]}"
    if others:
        report.warn(
            tr(
                "These sheets have no random table, and aren't imported: {names}.",
                names=shorten(list(others)),
            )
        )
    return "\n\n".join(found)
