"""An import before it is made: what each column means, and what comes of each row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import roster
from paravent.core.engine.table import Table
from paravent.core.model.fields import Field, takes_bonus
from paravent.core.model.printed import is_bonus
from paravent.core.model.seat import Seat
from paravent.core.model.state import PARTY, Template
from paravent.core.model.templates import override
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean_lines, fold, fold_key, hint
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_sheets import has_life, life_problem, read_entry, read_template
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection
from paravent.storage.exchange.cells import StatCell, cell_value, read_stat_cell
from paravent.storage.exchange.grids.spreadsheet import is_no_creature
from paravent.storage.exchange.headings import Headings, says_bonus
from paravent.storage.exchange.namesakes import half_attack, with_own_numbers
from paravent.storage.exchange.records import Records, SourceRow
from paravent.storage.toml.report import ProblemReport

# What a column may mean besides a key: a value of its own under its heading, or nothing.
OWN, LEFT_OUT = "(own)", "(left out)"
# Where the notes go on, once they are too long for a sheet.
MORE_NOTES = "more_notes"


class RowResult(NamedTuple):
    name: str
    line: int
    is_hero: bool
    # None if the row has errors, or is no creature.
    template: Template | None
    errors: list[Text]
    warnings: list[Text]


class _Row(TomlSection):
    def unknown(self, key: str, known: Iterable[str] = ()) -> None:
        """The warning is given once, for the column's heading."""

    def new_stat(self, key: str, suggestion: str) -> None:
        """The warning is given once, for the column's heading."""


class Draft:
    """`meanings` has one for each column. Change it with `set_meaning`."""

    def __init__(self, table: Table, file: Path, records: Records, *, as_heroes: bool) -> None:
        self.table, self.file, self.records, self.as_heroes = table, file, records, as_heroes
        self.schema = SheetSchema(table.rules, table.campaign)
        self._bestiary = table.rules.bestiary(table.campaign)
        self.fields = table.rules.sheet_fields
        self._headings = Headings(table.rules, as_heroes=as_heroes)
        # The indexes of the rows that the GM leaves out.
        self.left_out: set[int] = set()
        # By column: the key that its heading means, and that none of its cells suits.
        self.unsuited: dict[int, str] = {}
        # The columns that mean what an earlier one does, and so go to the notes.
        self.repeated: set[int] = set()
        self._results: list[RowResult] | None = None
        self._bonuses: set[int] = set()
        self.meanings = [self._given_meaning(column.key) for column in records.columns]
        if self.is_spreadsheet:
            self._guess_meanings()

    @property
    def is_spreadsheet(self) -> bool:
        return self.records.header_line > 0

    def _given_meaning(self, key: str) -> str:
        field = self.fields.find(key) or self.fields.synonym(key)
        return field.key if field else keys.TEMPLATE.find(key) or OWN

    def _guess_meanings(self) -> None:
        headings = [column.heading for column in self.records.columns]
        for index, key in enumerate(self._headings.meanings(headings)):
            field, cells = self.fields.find(key or ""), set(self.cells(index))
            self.meanings[index] = key or (OWN if headings[index] else "notes" if cells else LEFT_OUT)
            if key in ("stats", "exact") and not any(cell.startswith("{") for cell in cells):
                self.meanings[index] = "notes"
            # One bad cell is more likely a slip than a column that means something else.
            is_telling = field and field.key != "life" and len(cells) > (field.kind != "table")
            if field and is_telling and not any(self._suits(field, headings[index], cell) for cell in cells):
                self.meanings[index], self.unsuited[index] = "notes", field.key
        if "name" not in self.meanings and "life" in self.meanings:
            self._guess_name_column()
        seen = set[str]()
        for index, meaning in enumerate(self.meanings):
            key = fold_key(self.own_key(index) if meaning == OWN else meaning)
            if meaning not in (LEFT_OUT, "notes") and key in seen:
                self.meanings[index] = "notes"
                self.repeated.add(index)
            seen.add(key)

    def _guess_name_column(self) -> None:
        """Under any heading, the first column of words may hold the names, unless words repeat in it."""
        for index, column in enumerate(self.records.columns):
            cells = self.cells(index)
            if self._headings.key(column.heading) is None and any(cell[0].isalpha() for cell in cells):
                if len(set(cells)) == len(cells) and all(len(cell) <= limits.NAME_LENGTH for cell in cells):
                    self.meanings[index] = "name"
                return

    def _suits(self, field: Field, heading: str, cell: str) -> bool:
        if field.kind == "table":
            return cell.startswith(("[", "{"))
        try:
            read = self._stat_cell(field, heading, cell)
        except Refusal:
            return False
        return bool(read.values) or not read.problem

    def _stat_cell(self, field: Field, heading: str, cell: str) -> StatCell:
        return read_stat_cell(self.fields, field, heading, self._headings.unabridged(field, heading, cell))

    def cells(self, column: int) -> list[Any]:
        return [row.cells[column] for row in self.records.rows if column in row.cells]

    def own_key(self, column: int) -> str:
        """The key of a column that is kept as a value of its own."""
        heading, key = self.records.columns[column]
        name = key or heading
        is_taken = self.fields.find(name) or keys.TEMPLATE.find(name)
        return f"{name} (text)" if is_taken or (self.fields.synonym(name) and self._lacks(name)) else name

    def _lacks(self, synonym: str) -> bool:
        field = self.fields.synonym(synonym)
        return field is not None and field.key not in self.meanings

    def set_meaning(self, column: int, meaning: str) -> None:
        """Another column of a spreadsheet that had this key is then kept as it is."""
        if meaning not in (OWN, LEFT_OUT, "notes") and self.is_spreadsheet:
            self.meanings = [OWN if other == meaning else other for other in self.meanings]
        self.meanings[column], self._results = meaning, None
        self.unsuited.pop(column, None)
        self.repeated.discard(column)

    def set_heroes(self, as_heroes: bool) -> None:
        self.as_heroes, self._results = as_heroes, None

    def keep_only(self, typed: Sequence[str]) -> None:
        """Leave out all rows but these, if any are named."""
        names, wanted = [row.name for row in self.results()], set[str]()
        for name in typed:
            if (found := pick(name, names)) is None:
                raise Refusal('There is no "{name}" here. {hint}', name=name[:80], hint=hint(name, names))
            wanted.add(found)
        self.left_out = {index for index, name in enumerate(names) if typed and name not in wanted}

    def set_by_heading(self, heading: str, key: str) -> None:
        """An empty key leaves the column out."""
        headings = [column.heading for column in self.records.columns]
        found = [index for index, own in enumerate(headings) if fold(own) == fold(heading)]
        if not found:
            raise Refusal(
                'There is no column "{name}". {hint}', name=heading[:80], hint=hint(heading, headings)
            )
        meaning = self._headings.key(key) if key else LEFT_OUT
        if meaning is None:
            known = ["name", "items", *(field.key for field in self.fields)]
            raise Refusal('There is no "{name}" here. {hint}', name=key[:80], hint=hint(key, known))
        for index in found:
            self.set_meaning(index, meaning)

    def is_bonus_column(self, column: int) -> bool:
        """Whether its numbers are added to the initiative's die."""
        field = self.fields.find(self.meanings[column])
        if field is None or not takes_bonus(field):
            return False
        return says_bonus(self.records.columns[column].heading) or any(map(is_bonus, self.cells(column)))

    def results(self) -> list[RowResult]:
        """One for each row, left out or not."""
        if self._results is None:
            self._bonuses = set(filter(self.is_bonus_column, range(len(self.meanings))))
            self._tx = self.table.look(Seat())
            self._results = list(map(self._read, self.records.rows))
        return self._results

    def _read(self, record: SourceRow) -> RowResult:
        report, is_hero = ProblemReport(self.file), self.as_heroes or record.is_hero
        name = next((str(cell) for index, cell in record.cells.items() if self.meanings[index] == "name"), "")
        template = None
        if self.is_spreadsheet and is_no_creature(record, name):
            text = next(iter(record.cells.values()))[:40]
            report.warn(tr('The row "{text}" is no monster, and is skipped.', text=text), record.line)
        elif record.problem or not name:
            report.error(
                record.problem or tr("This row has no name. Give it one, or delete it."),
                record.line,
                name[:80],
            )
        else:
            names = keys.TEMPLATE if is_hero else keys.bestiary_entry(self.schema.rules)
            section = _Row(self._values(record, report, name[:80]), names, report, (record.line,))
            name = section.name()
            template = self._hero(name, section) if is_hero else self._monster(name, section)
            for warning in record.warnings:
                section.warn(warning)
        return RowResult(
            name, record.line, is_hero, None if report.errors else template, report.errors, report.warnings
        )

    def _monster(self, name: str, section: TomlSection) -> Template:
        template, bestiary = read_entry(name, section, self.schema), self._bestiary
        if self.is_spreadsheet:
            template = with_own_numbers(self._tx, template)
        elif bestiary.is_system_entry(fold(name)):
            template = replace(template, replaces=True)
        whole = override(bestiary.base(fold(name)), template)
        if has_life(whole) and not section.report.errors and (problem := life_problem(whole)):
            section.warn(problem)
        if self.is_spreadsheet and (problem := half_attack(self._tx, whole)):
            section.warn(problem)
        return template

    def _hero(self, name: str, section: TomlSection) -> Template:
        template = read_template(name, section, self.schema, PARTY)
        if not self.is_spreadsheet:
            # A monster's experience is what it is worth, and not what it has earned.
            others = {"xp", *(field.key for field in self.fields if field.only == "monsters")}
            template = replace(template, stats={k: v for k, v in template.stats.items() if k not in others})
        if not section.report.errors and not isinstance(template.stats.get("life"), str):
            try:
                stats = roster.complete(self._tx, "hero", template.stats, template.stats)
                if "life" not in stats and "max_life" not in stats:
                    raise Refusal("A hero needs some life, in a column such as HP.")
                if not isinstance(stats.get("life"), str):
                    roster.read_life(stats)
            except (Refusal, PluginFault) as error:
                section.error(error.text)
        return template

    def _values(self, record: SourceRow, report: ProblemReport, name: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        notes: list[str] = []
        for column, cell in record.cells.items():
            meaning, heading = self.meanings[column], self.records.columns[column].heading
            if meaning == "notes":
                text = str(cell_value("name", None, cell) if isinstance(cell, str) else cell)
                is_plain = not heading or self._headings.key(heading) == "notes"
                notes.append(text if is_plain else f"{heading}: {text}")
            elif meaning != LEFT_OUT:
                try:
                    read = self._read_cell(column, cell)
                except Refusal as refusal:
                    report.error(refusal.text, record.line, name)
                    continue
                # What a cell implies for another stat gives way to that stat's own column.
                values |= {key: v for key, v in read.values.items() if key == meaning or key not in values}
                notes += [f"{heading}: {cell}"] if read.says_more else []
                if read.problem:
                    report.warn(
                        tr("{problem} The cell goes to the notes.", problem=read.problem), record.line, name
                    )
        return values | _split_notes(clean_lines("\n".join(notes)))

    def _read_cell(self, column: int, cell: Any) -> StatCell:
        meaning, heading = self.meanings[column], self.records.columns[column].heading
        key, field = (self.own_key(column), None) if meaning == OWN else (meaning, self.fields.find(meaning))
        if key == "items" and isinstance(cell, list):
            # A stat block's gear holds no typos to warn of.
            known = self.schema.known_items
            items = [
                n if fold(str(n)) in known or not isinstance(n, str) else {"name": n, "exact": {}}
                for n in cell
            ]
            return StatCell({key: items})
        if not isinstance(cell, str) or not (self.is_spreadsheet or column in self._bonuses):
            return StatCell({key: cell})
        if (
            key == "life"
            and "max_life" not in self.meanings
            and (both := re.fullmatch(r"(\d+) ?/ ?(\d+)", cell))
        ):
            return StatCell({"life": both[1], "max_life": both[2]})
        if field is None:
            value = cell_value(key, None, cell)
            return StatCell({} if value is None else {key: value})
        read = self._stat_cell(field, heading, cell)
        if column in self._bonuses and type(bonus := read.values.get(key)) is int:
            return read._replace(values={key: self.fields.read_as(field, bonus, "initiative_bonus")})
        return read


def _split_notes(text: str) -> dict[str, Any]:
    if len(text) <= limits.TEXT_LENGTH:
        return {"notes": text} if text else {}
    cut = max(text.rfind("\n", 0, limits.TEXT_LENGTH), 0) or limits.TEXT_LENGTH
    return {"notes": text[:cut], MORE_NOTES: [line for line in text[cut:].split("\n") if line]}
