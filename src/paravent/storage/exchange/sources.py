"""Telling a file's format, and reading its creatures with the reader that knows it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.rules.importers import Imported, Importer, ImportSource
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime import hooks
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.spelling import clean, hint
from paravent.files.decoding import FILE_SIZE, read_bytes
from paravent.files.errors import cause
from paravent.storage import limits
from paravent.storage.exchange.grids.csv_text import csv_grids
from paravent.storage.exchange.grids.rows import Grids
from paravent.storage.exchange.grids.spreadsheet import is_spreadsheet, read_spreadsheet
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.plain_data import read_json, read_yaml
from paravent.storage.exchange.records import Column, Records, SourceRow
from paravent.storage.toml.report import ProblemReport, read_source

CSV, WORKBOOK = (".csv", ".tsv"), (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".zip", ".png", ".jpg", ".jpeg")
_CAMPAIGN = re.compile(r"^[^\S\n]*+[\"']?syst[eè]me?[\"']?\s*=", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r"\s*(?:\{\s*[\"}]|\[\s*[{\]])")
_SPREADSHEET = tr("Spreadsheet")
_TOO_LONG = tr(
    "It is too long: the limits are {characters} characters, and {lines} lines. Split it.",
    characters=limits.IMPORT_CHARACTERS,
    lines=limits.IMPORT_LINES,
)


def read_file(table: Table, report: ProblemReport, *, as_heroes: bool, sheet: str = "") -> Records | None:
    """None for a campaign. Raises `BadCampaign`."""
    suffix = report.file.suffix.lower()
    if suffix == ".toml":
        return None
    if suffix in WORKBOOK:
        return _read_workbook(table, report, as_heroes, sheet)
    if suffix in (*_OTHER_WORKBOOKS, *_DOCUMENTS):
        advice = (
            tr("Save it as .xlsx or CSV.")
            if suffix in _OTHER_WORKBOOKS
            else tr("Copy its text into a .txt file.")
        )
        raise report.failure(tr("{problem} {advice}", problem=_unknown(table), advice=advice))
    try:
        text = read_source(report)[1]
    except Refusal as refusal:
        if suffix in (*CSV, ".txt", ".md", ".json") or not report.file.is_file():
            raise
        raise report.failure(_unknown(table)) from refusal
    if suffix in CSV:
        return read_spreadsheet(
            report, _SPREADSHEET, csv_grids(text), Headings(table.rules, as_heroes=as_heroes)
        )._replace(sheets=())
    if suffix not in (".txt", ".md") and _CAMPAIGN.search(text):
        return None
    if records := read_text(table, report, text, as_heroes=as_heroes):
        return records
    raise report.failure(_unknown(table))


def read_text(table: Table, report: ProblemReport, text: str, *, as_heroes: bool) -> Records | None:
    """None if no reader knows it."""
    data = None
    if report.file.suffix.lower() == ".json" or _JSON.match(text):
        try:
            data = read_json(text)
        except Refusal as refusal:
            raise report.failure(refusal.text) from refusal
    headings, grids = Headings(table.rules, as_heroes=as_heroes), csv_grids(text)
    is_long = data is None and (
        len(text) > limits.IMPORT_CHARACTERS or text.count("\n") > limits.IMPORT_LINES
    )
    if not is_long and (records := _read_by_importers(table, report, text, data)):
        return records
    if data is None and is_spreadsheet(grids, headings):
        return read_spreadsheet(report, _SPREADSHEET, grids, headings)._replace(sheets=())
    if is_long:
        raise report.failure(_TOO_LONG)
    return None


def read_stat_blocks(table: Table, report: ProblemReport, text: str) -> Records | None:
    """What a plugin's importer makes of a piece of Markdown, or None. Raises `BadCampaign`."""
    if len(text) > limits.IMPORT_CHARACTERS or text.count("\n") > limits.IMPORT_LINES:
        raise report.failure(_TOO_LONG)
    return _read_by_importers(table, report, text, None)


def _read_by_importers(table: Table, report: ProblemReport, text: str, data: Any) -> Records | None:
    source = ImportSource(
        name=report.file.stem, text=text, json=data, read_json=read_json, read_yaml=read_yaml
    )
    for plugin, importer in _importers(table):
        if found := _run(table, report, plugin, importer, source):
            return _as_records(table, report, plugin, importer, found)
    return None


def read_workbook_grids(report: ProblemReport) -> Grids:
    from paravent.storage.exchange.grids.workbook import workbook_grids

    try:
        content = read_bytes(report.file)
    except OSError as error:
        raise report.failure(tr("It can't be read: {cause}.", cause=cause(error))) from error
    if len(content) > FILE_SIZE:
        raise report.failure(tr("It is too large: the limit is {limit} MB.", limit=FILE_SIZE // 2**20))
    return workbook_grids(report, content)


def _read_workbook(table: Table, report: ProblemReport, as_heroes: bool, sheet: str) -> Records:
    grids, headings = read_workbook_grids(report), Headings(table.rules, as_heroes=as_heroes)
    if not grids:
        raise report.failure(tr("It is empty."))
    if not sheet:
        return read_spreadsheet(report, _SPREADSHEET, grids, headings)
    if sheet not in grids:
        raise report.failure(
            tr('There is no "{name}" here. {hint}', name=sheet[:80], hint=hint(sheet, grids))
        )
    records = read_spreadsheet(report, _SPREADSHEET, {sheet: grids[sheet]}, headings)
    return records._replace(sheets=[sheet, *(name for name in grids if name != sheet)])


def _importers(table: Table) -> Iterator[tuple[Plugin, Importer]]:
    """Those of the plugins in play, then those of the other systems."""
    own = table.rules.plugins
    yield from ((plugin, importer) for plugin in reversed(own) for importer in plugin.manifest._importers)
    for plugin in table.rules.library.all(table.campaign):
        if not plugin.is_house_rule and plugin.id != table.rules.system.id:
            yield from ((plugin, importer) for importer in plugin.manifest._importers)


def _unknown(table: Table) -> Text:
    titles = [Text(importer.title) for plugin, importer in _importers(table) if _suits(table, plugin)]
    known = (
        tr("a campaign (.toml)"),
        tr("an adventure in Markdown (.md or a folder)"),
        tr("a spreadsheet with a name column (CSV or .xlsx)"),
        *titles,
    )
    return tr("Paravent can't read this. It imports: {formats}.", formats=Listing(known, "; "))


def _suits(table: Table, plugin: Plugin) -> bool:
    return plugin in table.rules.plugins or table.rules.stats.is_open


def _run(
    table: Table, report: ProblemReport, plugin: Plugin, importer: Importer, source: ImportSource
) -> list[Imported]:
    def read(game: object) -> list[Imported]:
        found = list(islice(importer.read(source), limits.IMPORTED + 1))
        if not all(isinstance(creature, Imported) for creature in found):
            raise TypeError("an importer gives Imported objects")
        return found

    try:
        found = hooks.call(table.look(Seat()), plugin, importer.title, read)
    except (Refusal, PluginFault) as error:
        raise report.failure(error.text) from error
    if len(found) > limits.IMPORTED:
        raise report.failure(tr("It has too many creatures: the limit is {limit}.", limit=limits.IMPORTED))
    return found


def _as_records(
    table: Table, report: ProblemReport, plugin: Plugin, importer: Importer, found: list[Imported]
) -> Records:
    is_own = plugin in table.rules.plugins
    if not is_own and not (
        _suits(table, plugin) and any(creature.basics or creature.problem for creature in found)
    ):
        problem = tr(
            "{file} plays {other}, and this campaign plays {system}: its numbers would mean something else.",
            file=report.file.name,
            other=plugin.id,
            system=table.campaign.system,
        )
        raise report.failure(problem)
    indexes: dict[Column, int] = {Column("name", "name"): 0}
    rows = []
    for creature in found:
        stats = creature.stats if is_own else creature.basics
        cells: dict[Column, Any] = {
            Column(clean(creature.headings.get(key, key))[:80], key): value for key, value in stats.items()
        }
        cells |= {
            Column(clean(heading)[:80], "notes"): text for heading, text in creature.texts.items() if text
        }
        indexed = {0: creature.name} | {
            indexes.setdefault(column, len(indexes)): cell for column, cell in cells.items()
        }
        warnings = creature.warnings if is_own else creature.basics_warnings
        rows.append(SourceRow(creature.line, indexed, creature.hero, creature.problem, warnings))
    return Records(Text(importer.title), list(indexes), rows)
