"""What a draft comes to: the creatures that it brings, its problems, and how it was understood."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from paravent.core.model.seat import Seat
from paravent.core.model.state import Template
from paravent.core.model.templates import override
from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.spelling import fold, fold_key, shorten
from paravent.storage import limits
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_sheets import has_life
from paravent.storage.campaign.section import TomlSection
from paravent.storage.exchange.draft import LEFT_OUT, MORE_NOTES, OWN, Draft, RowResult
from paravent.storage.exchange.grids.spreadsheet import no_name_column
from paravent.storage.exchange.namesakes import namesakes_report
from paravent.storage.toml.report import ProblemReport

_LABELS = {"name": tr("Name"), "items": tr("Items"), "hidden": tr("Hidden")}


class Verdict(NamedTuple):
    heroes: tuple[Template, ...]
    monsters: tuple[Template, ...]
    # The unknown keys that they have, of which the campaign's file won't warn.
    kept_keys: tuple[str, ...]
    warnings: list[Text]
    report: list[Text]


def meaning_label(draft: Draft, column: int) -> Text | str:
    meaning = draft.meanings[column]
    if meaning in (OWN, LEFT_OUT):
        return tr("Kept as plain text") if meaning == OWN else tr("Left out")
    if draft.is_bonus_column(column):
        return tr("Initiative bonus")
    return _LABELS.get(meaning) or draft.fields.label(meaning)


def header_problems(draft: Draft) -> ProblemReport:
    report, line = ProblemReport(draft.file), draft.records.header_line
    if not draft.is_spreadsheet:
        return report
    if "name" not in draft.meanings:
        report.error(no_name_column(draft.records), line)
        return report
    section, seen = TomlSection({}, keys.TEMPLATE, report, (line,)), dict[str, str]()
    for index, (meaning, column) in enumerate(zip(draft.meanings, draft.records.columns, strict=True)):
        key = draft.own_key(index) if meaning == OWN else meaning
        if meaning not in (LEFT_OUT, "notes") and fold_key(key) in seen:
            section.twice(seen[fold_key(key)], column.heading)
        elif index in draft.repeated:
            problem = tr(
                '"{heading}" means the same as an earlier column, so it goes to the notes.',
                heading=column.heading[:80],
            )
            section.warn(problem)
        elif index in draft.unsuited:
            problem = tr(
                'No cell of "{heading}" suits {key}, so it goes to the notes.',
                heading=column.heading[:80],
                key=draft.unsuited[index],
            )
            section.warn(problem)
        elif meaning == OWN and not draft.schema.stats.read(key, 1).is_known:
            section.unknown(key, (field.key for field in draft.fields))
        elif meaning == OWN and (suggestion := draft.schema.stats.suggestion(key)):
            section.new_stat(key, suggestion)
        seen[fold_key(key)] = column.heading
    return report


def chosen_rows(draft: Draft) -> Iterator[tuple[int, RowResult]]:
    """Those that aren't left out, by index. The second of one name has an error, unless it is a copy."""
    taken: dict[tuple[str, bool], Template] = {}
    for index, row in enumerate(draft.results()):
        if index not in draft.left_out:
            if (
                row.template
                and (first := taken.setdefault((fold(row.name), row.is_hero), row.template))
                is not row.template
            ):
                report = ProblemReport(draft.file)
                if first == row.template and draft.is_spreadsheet:
                    report.warn(tr("This row repeats an earlier one, and is skipped."), row.line, row.name)
                else:
                    report.error(
                        tr("Another entry has this name. Rename one of the two."), row.line, row.name
                    )
                row = row._replace(template=None, errors=report.errors, warnings=report.warnings)
            yield index, row


def verdict(draft: Draft, *, skips_bad: bool) -> Verdict:
    """Raises `BadCampaign` for a bad header, for bad rows unless it `skips_bad`, and if every row is bad."""
    report = header_problems(draft)
    if report.errors:
        raise report.failure()
    rows = [row for _, row in chosen_rows(draft)]
    good = [row for row in rows if row.template]
    errors = [error for row in rows for error in row.errors]
    if errors and not (skips_bad and good):
        report.errors = errors[: limits.PROBLEMS]
        too_many = tr("There are too many problems to list. Fix these first.")
        raise report.failure(too_many if len(errors) > limits.PROBLEMS else None)
    skipped = [tr("{problem} It is left out.", problem=error) for error in errors]
    report.warnings = [*report.warnings, *skipped, *(w for row in rows for w in row.warnings)]
    if len(report.warnings) > limits.PROBLEMS:
        report.warnings[limits.PROBLEMS :] = [tr("There are too many warnings to list.")]
    heroes = tuple(row.template for row in good if row.template and row.is_hero)
    monsters = tuple(row.template for row in good if row.template and not row.is_hero)
    bestiary = draft.table.rules.bestiary(draft.table.campaign)
    lifeless = [m.name for m in monsters if not has_life(override(bestiary.base(fold(m.name)), m))]
    if lifeless and draft.table.rules.has_life:
        report.warn(tr("These have no life, so add will need life=N: {names}.", names=shorten(lifeless)))
    if long := [entry.name for entry in (*heroes, *monsters) if MORE_NOTES in entry.extra]:
        problem = tr(
            "The notes of {names} are too long for a sheet. The rest is in the campaign's file, under {key}.",
            names=shorten(long),
            key=MORE_NOTES,
        )
        report.warn(problem)
    lines = _report(draft)
    if draft.is_spreadsheet:
        lines += namesakes_report(draft.table.look(Seat()), monsters)
    return Verdict(heroes, monsters, _kept_keys(draft, (*heroes, *monsters)), report.warnings, lines)


def _kept_keys(draft: Draft, entries: tuple[Template, ...]) -> tuple[str, ...]:
    reader = draft.schema.stats
    own = [draft.own_key(index) for index, meaning in enumerate(draft.meanings) if meaning == OWN]
    held = dict.fromkeys(
        [*own, *(key for entry in entries for key in entry.stats if not draft.fields.find(key))]
    )
    read = [reader.read(key, 1) for key in held]
    more = [MORE_NOTES] if any(MORE_NOTES in entry.extra for entry in entries) else []
    return (*dict.fromkeys(key for key, _, is_known in read if not is_known or reader.suggestion(key)), *more)


def _report(draft: Draft) -> list[Text]:
    understood: dict[str, dict[str, Text | str]] = {}
    others: dict[str, dict[str, None]] = {OWN: {}, "notes": {}, LEFT_OUT: {}}
    for index, (meaning, column) in enumerate(zip(draft.meanings, draft.records.columns, strict=True)):
        if meaning in others:
            name = column.key if meaning == OWN and column.key else column.heading[:80]
            others[meaning] |= {name: None} if name else {}
        else:
            understood.setdefault(column.heading[:80] or f"#{index + 1}", {})[meaning] = meaning_label(
                draft, index
            )
    pairs = (
        tr("{heading} → {meaning}", heading=heading, meaning=list(labels.values()))
        for heading, labels in understood.items()
    )
    lines = [tr("{format}, read as: {pairs}.", format=draft.records.title, pairs=Listing(tuple(pairs), "; "))]
    for meaning, template in (
        (OWN, tr("Kept as plain text: {names}.")),
        ("notes", tr("Kept as plain text, in the notes: {names}.")),
        (LEFT_OUT, tr("Left out: {names}.")),
    ):
        lines += (
            [tr(template.template, names=list(others[meaning])[: limits.CSV_COLUMNS])]
            if others[meaning]
            else []
        )
    if len(sheets := draft.records.sheets) > 1:
        lines.append(
            tr(
                'The sheet "{sheet}" was read, and not: {others}.',
                sheet=sheets[0],
                others=shorten(list(sheets[1:])),
            )
        )
    return lines
