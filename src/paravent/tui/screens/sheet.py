"""A creature's sheet. The GM edits it in place, and each change is one step to undo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Grid, Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, OptionList

from paravent.core.combat.roster import side_label
from paravent.core.text.messages import freeze
from paravent.seats.forms import FormField, flag_field, spell
from paravent.seats.session import Session
from paravent.seats.sheet_edits import HIDDEN, NAME, change_field, change_notes
from paravent.seats.views.completion import field_choices
from paravent.seats.views.scene import CreatureView
from paravent.seats.views.sheet import SheetView, sheet_view
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.base import Dialog
from paravent.tui.dialogs.form import FIELD_BINDINGS, moved
from paravent.tui.dialogs.menu import MenuItem
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render.sheet import rule_lines, sheet_lines
from paravent.tui.screens.belongings import belongings
from paravent.tui.widgets.field_input import FieldInput
from paravent.tui.widgets.notes import Notes
from paravent.tui.widgets.paragraph import Paragraph

_COLUMN_WIDTH = 25
_LEAST_LIST_ROWS = 6
_NARROWEST_VALUE, _WIDEST_VALUE = 3, 20


def open_sheet(app: BaseApp, creature: CreatureView) -> None:
    session = app.require_session()
    if session.viewer.is_gm:
        app.push_screen(SheetScreen(session, creature))
    else:
        app.push_screen(Reader(creature.name, partial(sheet_lines, session, creature), width=60))


class _Column(Grid):
    def __init__(self, rows: list[tuple[Label, FieldInput]]) -> None:
        super().__init__(*(part for row in rows for part in row), classes="fields")
        self.inputs = [field for _, field in rows]
        # Each column gets a share of the width that suits its labels and its values.
        labels = max(len(str(label.content)) for label, _ in rows)
        values = max(_NARROWEST_VALUE, *(len(field.value or field.placeholder) for field in self.inputs))
        values = min(values, _WIDEST_VALUE) + 3
        self.styles.grid_columns, self.styles.width = f"{labels}fr {values}fr", f"{labels + values + 2}fr"

    def add(self, label: Label, field: FieldInput) -> None:
        self.inputs.append(field)
        self.mount(label, field)


class SheetScreen(Dialog):
    AUTO_FOCUS = "FieldInput"
    BINDINGS: ClassVar[list[BindingType]] = [*FIELD_BINDINGS]

    def __init__(self, session: Session, creature: CreatureView) -> None:
        super().__init__(creature.name, width=84)
        self._session, self._creature = session, creature
        self._sheet = sheet_view(session.tx, session.scene, creature)
        self._inputs: dict[str, FieldInput] = {}
        self._labels: dict[str, Label] = {}
        self._current: Widget | None = None
        count = max(1, self.room()[0] // _COLUMN_WIDTH)
        self._stat_columns = self._columns(list(self._stat_fields(self._sheet)), count)
        self._detail_columns = self._columns(list(self._detail_fields()), min(2, count))
        self._rules = Paragraph("rule-sections")
        self._things: list[MenuItem] = []
        self._list = OptionList(markup=False, id="belongings")
        self._notes = Notes(session.translate("None yet. Enter writes some."))
        self._list.border_title = Content(session.translate("Items and effects"))
        self._notes.border_title = Content(session.translate("GM's notes"))
        self._middle = Horizontal(self._list, self._notes, id="middle-row", classes="-stacked" * (count < 2))
        self.body = VerticalScroll(
            Horizontal(*self._stat_columns, classes="columns"),
            self._middle,
            Horizontal(*self._detail_columns, classes="columns"),
            self._rules,
            can_focus=False,
        )
        self._show_lists()

    # What it holds

    def _stat_fields(self, sheet: SheetView) -> Iterator[FormField]:
        """A stat that is 0 is left out, unless it was there when the sheet opened."""
        session, translate, creature = self._session, self._session.translate, self._creature
        if creature.life is not None:
            yield FormField("life", translate("Life"), str(creature.life))
            yield FormField("max_life", translate("Maximum life"), str(creature.max_life))
        for stat in sheet.stats:
            if stat.has_value or stat.key in self._inputs:
                in_force = session.render(freeze(stat.in_force)) if stat.in_force != stat.base else ""
                label, choices = session.render(stat.label), partial(field_choices, stat.field)
                if stat.base is None:
                    yield FormField(stat.key, label, "", choices, placeholder=in_force)
                else:
                    yield FormField(stat.key, label, spell(stat.base), choices, help=in_force)

    def _detail_fields(self) -> Iterator[FormField]:
        translate, creature = self._session.translate, self._creature
        yield FormField(NAME, translate("Name"), creature.name)
        yield FormField("side", translate("Side"), self._session.render(side_label(creature.side)))
        yield FormField(
            "alias", translate("Alias"), creature.alias, placeholder=translate("what players call it")
        )
        yield flag_field(HIDDEN, translate("Hidden"), is_on=creature.hidden)

    def _label(self, field: FormField) -> Content:
        now = f" {self._session.translate('now {value}', value=field.help)}" if field.help else ""
        return Content.assemble(field.label, (now, "bold $primary"))

    def _row(self, field: FormField) -> tuple[Label, FieldInput]:
        self._labels[field.key] = Label(self._label(field))
        self._inputs[field.key] = FieldInput(field, self._session.translate)
        return self._labels[field.key], self._inputs[field.key]

    def _columns(self, fields: list[FormField], count: int) -> list[_Column]:
        rows = ceil(len(fields) / count)
        columns = [fields[start : start + rows] for start in range(0, len(fields), rows)]
        return [_Column([self._row(field) for field in column]) for column in columns]

    def _show_lists(self) -> None:
        self._things = belongings(self.app, self._sheet, hidden_stats=self._hidden_stats())
        cursor = self._list.highlighted or 0
        self._list.set_options(
            Content.assemble(thing.label, (thing.note, "$muted")) for thing in self._things
        )
        self._list.highlighted = min(cursor, len(self._things) - 1)
        self._notes.show(self._sheet.notes)

    def _hidden_stats(self) -> list[str]:
        return [stat.key for stat in self._sheet.stats if stat.key not in self._inputs]

    def table_changed(self) -> None:
        """Show the creature as it is now, without disturbing what is being typed."""
        session = self._session
        if self._creature.id not in session.scene.rows:
            self.close()
            return
        self._creature = session.scene.rows[self._creature.id]
        self._sheet, self.heading = sheet_view(session.tx, session.scene, self._creature), self._creature.name
        for field in (*self._stat_fields(self._sheet), *self._detail_fields()):
            if (row := self._inputs.get(field.key)) is None:
                self._stat_columns[-1].add(*self._row(field))
                continue
            if self._label(field) != self._label(row.field):
                self._labels[field.key].update(self._label(field))
            row.placeholder = field.placeholder
            is_untouched, row.field = row.typed == row.field.value, field
            if is_untouched and row.typed != field.value:
                row.set_choice(field.value)
        self._show_lists()
        self.redraw()

    # The frame

    def parts(self) -> Sequence[Widget]:
        return [self.body]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        fields = sum(
            max(len(column.inputs) for column in group)
            for group in (self._stat_columns, self._detail_columns)
        )
        self._rules.show(rule_lines(self._session, self._sheet, width - 2))
        fields += self._rules.rows
        wanted = max(_LEAST_LIST_ROWS, len(self._things), self._notes.rows_at(width // 2)) + 2
        middle = max(_LEAST_LIST_ROWS, min(wanted, height - fields))
        self._middle.styles.height = middle = 2 * wanted if self._middle.has_class("-stacked") else middle
        return fields + middle, 0

    def keys(self) -> list[tuple[str, str]]:
        translate, current = self.app.translate, self._current
        if self._edited() is not None:
            return [("enter", translate("Keep")), ("escape", translate("Cancel"))]
        verb = translate("Choose") if current is self._list else translate("Edit, or just type")
        return [("enter", verb), ("down", translate("Next line")), *super().keys()]

    # Keys

    def _edited(self) -> FieldInput | None:
        row = self._current
        return row if isinstance(row, FieldInput) and row.typed != row.field.value else None

    def _keep(self) -> bool:
        """Send what was typed in the current field, and say whether all is well."""
        row = self._edited()
        if row is None:
            return True
        with self.app.reporting():
            refusal = change_field(self._session, self._creature, row.field.key, row.typed)
            self.show_error(refusal)
            if not refusal:
                row.field.value = row.typed
                row.select_all()
            return not refusal
        return False

    def action_move(self, steps: int) -> None:
        if self._current is self._list and 0 <= (cursor := (self._list.highlighted or 0) + steps) < len(
            self._things
        ):
            self._list.highlighted = cursor
        elif self._keep():
            inputs = [row for column in self._stat_columns for row in column.inputs]
            details = [row for column in self._detail_columns for row in column.inputs]
            order: list[Widget] = [*inputs, self._list, *details, self._notes]
            self.set_focus(order[moved(order.index(self._current or order[0]), steps, len(order))])
            if self.focused is self._list:
                self._list.highlighted = 0 if steps > 0 else len(self._things) - 1

    def on_descendant_focus(self) -> None:
        """A click elsewhere keeps what was typed, or else goes back to it."""
        if self.focused is not self._current:
            if self._keep():
                self._current = self.focused
                self.redraw()
            else:
                self.set_focus(self._current)

    def on_input_changed(self) -> None:
        self.redraw()

    def on_input_submitted(self, event: FieldInput.Submitted) -> None:
        if self._edited() is None:
            event.input.action_end()
        elif self._keep():
            self.redraw()

    def action_close(self) -> None:
        if row := self._edited():
            row.set_choice(row.field.value)
        else:
            self.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.app.reporting():
            self._things[event.option_index].run()

    def on_notes_opened(self, event: Notes.Opened) -> None:
        from paravent.tui.dialogs.text_editor import TextEditor

        translate = self.app.translate
        title, intro = (
            translate("Notes on {name}", name=self._creature.name),
            translate("Markdown works: **bold**, *italic*, - lists, # headings."),
        )
        keep = partial(change_notes, self._session, self._creature)
        self.app.push_screen(TextEditor(title, self._sheet.notes, keep, typed=event.typed, intro=intro))
