"""A creature's sheet, edited in place. Each change is one command, and so one undo."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from paravent.core.combat.roster import side_label
from paravent.core.text.messages import freeze
from paravent.core.text.spelling import always_quote, clean, quote
from paravent.core.text.values import read_flag
from paravent.seats.views import scene
from paravent.seats.views.completion import field_choices
from paravent.seats.views.sheet import ItemView, SheetView, sheet_view
from paravent.tui.actions import desk_of, picked
from paravent.tui.dialogs.base import MOVES, step
from paravent.tui.dialogs.command import open_command, spell
from paravent.tui.dialogs.form import YES_OR_NO, Cell, Form, Grid
from paravent.tui.dialogs.menu import Entry, Menu
from paravent.tui.dialogs.reader import Reader
from paravent.tui.editor import Key
from paravent.tui.panes.sheet import sheet_rows
from paravent.tui.spans import Row, Span, clip, fit, highlight

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit


@dataclass(eq=False)
class Button(Cell):
    """A line that does something on Enter, instead of holding a value."""

    run: Callable[[], object] = tuple
    verb: str = ""


def open_sheet(cockpit: Cockpit) -> None:
    session, row = desk_of(cockpit).session, picked(cockpit)
    if session.viewer.is_gm:
        cockpit.open(SheetEditor(cockpit, row))
    else:
        reader = Reader(cockpit, cockpit.words("Sheet"), lambda width: sheet_rows(session, row, width))
        reader.width = 50
        cockpit.open(reader)


class SheetEditor(Grid):
    def __init__(self, cockpit: Cockpit, row: scene.CreatureView) -> None:
        self._desk, self._row = desk_of(cockpit), row
        self._session = self._desk.session
        self._read_at = self._session.view
        super().__init__(cockpit, row.name, list(self._cells(cockpit)))

    def _cells(self, cockpit: Cockpit) -> Iterator[Cell]:
        session, row, words = self._session, self._row, cockpit.words
        sheet = sheet_view(session.tx, session.view, row)
        yield Cell("life", words("Life"), str(row.life), note=f"/ {row.max_life}")
        yield Cell("max_life", words("Maximum life"), str(row.max_life))
        for stat in sheet.stats:
            differs = stat.in_force != stat.base
            note = words("in force: {value}", value=session.word(freeze(stat.in_force))) if differs else ""
            yield Cell(
                stat.key, session.word(stat.label), spell(stat.base), partial(field_choices, stat.field), note
            )
        yield from self._belongings(cockpit, sheet)
        yield Cell("@name", words("Name"), row.name)
        side = session.word(side_label(row.side))
        yield Cell("side", words("Side"), row.side, note="" if side == row.side else side)
        yield Cell(
            "alias", words("Alias"), row.alias, note="" if row.alias else words("what players call it")
        )
        yield Cell("@hidden", words("Hidden"), spell(row.hidden), lambda: YES_OR_NO)
        yield Cell("notes", words("GM's notes"), clean(sheet.notes))

    def _belongings(self, cockpit: Cockpit, sheet: SheetView) -> Iterator[Cell]:
        session, words, who = self._session, cockpit.words, {"who": self._row.name}
        for item in sheet.items:
            label = words("In hand") if item.in_hand else words("Item")
            yield Button(
                "", label, session.word(item.text), run=partial(self._open_item, item), verb=words("Choose")
            )
        for name, text in sheet.effects:
            end = partial(self._send, f"clear {session.ref(self._row)} {quote(name)}")
            yield Button("", words("Effect"), session.word(text), run=end, verb=words("End it"))
        additions = {"give": words("Give an item"), "effect": words("Put on an effect")}
        if session.tx.loot:
            additions["take"] = words("Take from the loot")
        for verb, label in additions.items():
            yield Button(
                "", "", f"+ {label}", run=partial(open_command, cockpit, verb, who), verb=words("Choose")
            )
        if session.table.rules.stats.is_open:
            yield Button("", "", f"+ {words('Add a stat')}", run=self._open_new_stat, verb=words("Choose"))

    def _open_new_stat(self) -> None:
        words = self.cockpit.words
        cells = [Cell("stat", words("Stat")), Cell("value", words("Value"))]

        def submit(values: dict[str, str]) -> str:
            key = "_".join(values["stat"].split())
            return self._desk.run(f"set {self._session.ref(self._row)} {key}={quote(values['value'])}")

        self.cockpit.open(Form(self.cockpit, words("Add a stat"), cells, submit))

    def _open_item(self, view: ItemView) -> None:
        words, item = self.cockpit.words, view.item
        subject = f"{self._session.ref(self._row)} {always_quote(item.name)}"
        numbers = {key: spell(value) for key, value in item.props.items()}
        edit = partial(
            open_command, self.cockpit, "item", numbers | {"who": self._row.name, "item": item.name}
        )
        verbs = {"wield": words("Take in hand")} if item.is_weapon else {"use": words("Use")}
        entries = [
            *(Entry(label, partial(self._send, f"{verb} {subject}")) for verb, label in verbs.items()),
            Entry(words("Edit"), edit),
            Entry(words("Drop"), partial(self._send, f"drop {subject}")),
        ]
        self.cockpit.open(Menu(self.cockpit, item.name, lambda: entries))

    def _send(self, line: str) -> None:
        self.error = self._desk.run(line)

    def _follow(self) -> None:
        """Show the creature as it is now, without disturbing what is being typed."""
        view = self._session.view
        if view is self._read_at:
            return
        if self._row.id not in view.rows:
            self.close()
            return
        editor, was, typing = self.editor, self.cell, self._is_changed()
        self._read_at, self._row = view, view.rows[self._row.id]
        self.title, self.cells = self._row.name, list(self._cells(self.cockpit))
        keys = [cell.key for cell in self.cells]
        self.go_to(keys.index(was.key) if was.key and was.key in keys else self.cursor)
        if typing:
            self.editor = editor

    def _is_changed(self) -> bool:
        return not isinstance(self.cell, Button) and self.typed() != self.cell.value

    def _commit(self) -> bool:
        """Send what was typed in the current cell, and say whether all is well."""
        if self._is_changed():
            who, key, value = self._session.ref(self._row), self.cell.key, self.typed()
            if key == "@name":
                self._send(f"rename {who} to {always_quote(value)}")
            elif key == "@hidden":
                self._send(f"{'hide' if read_flag('hidden', value) else 'reveal'} {who}")
            else:
                self._send(f"set {who} {key}={quote(value)}")
            if self.error:
                return False
            self.go_to(self.cursor)
            self._follow()
        return True

    def keys(self) -> Sequence[tuple[str, str]]:
        self._follow()
        cell, words = self.cell, self.cockpit.words
        if self._is_changed():
            return [("enter", words("Keep")), ("escape", words("Cancel"))]
        return [
            ("enter", cell.verb if isinstance(cell, Button) else words("Edit, or just type")),
            *super().keys(),
        ]

    def body(self, width: int, height: int) -> list[Row]:
        return self.grid(width, height)

    def row(self, cell: Cell, column: int, width: int) -> Row:
        if not isinstance(cell, Button):
            return super().row(cell, column, width)
        row = clip(
            [Span(f"  {fit(cell.label, column)}  "), Span(cell.value, "" if cell.label else "accent")], width
        )
        return highlight(row, width) if cell is self.cell else row

    def press(self, key: Key) -> None:
        self._follow()
        cell = self.cell
        if key.name in MOVES:
            if self._commit():
                self.go_to(step(self.cursor, key, len(self.cells)))
        elif key.name == "enter":
            if isinstance(cell, Button):
                cell.run()
            elif self._is_changed():
                self._commit()
            else:
                self.editor.selected = False
        elif key.name == "escape" and self._is_changed():
            self.go_to(self.cursor)
        elif isinstance(cell, Button) or not self.edit(key):
            super().press(key)

    def click(self, index: int) -> None:
        if self._commit():
            self.go_to(index)
            if isinstance(self.cell, Button):
                self.cell.run()
