"""Labelled fields, filled in and then sent with Enter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Label

from paravent.seats.forms import FormField
from paravent.tui.dialogs.base import Dialog
from paravent.tui.render.cells import BLANK, clickable, clip, widest, wrap
from paravent.tui.widgets.field_input import FieldInput
from paravent.tui.widgets.paragraph import Paragraph

_PAGE = 8
FIELD_BINDINGS = [
    Binding("up,shift+tab", "move(-1)", priority=True),
    Binding("down,tab", "move(1)", priority=True),
    Binding("pageup", f"move(-{_PAGE})", priority=True),
    Binding("pagedown", f"move({_PAGE})", priority=True),
]


def moved(index: int, steps: int, count: int) -> int:
    """Single steps go round."""
    return (index + steps) % count if abs(steps) == 1 else max(0, min(index + steps, count - 1))


class Form(Dialog):
    AUTO_FOCUS = ".-first"
    BINDINGS: ClassVar[list[BindingType]] = [*FIELD_BINDINGS]

    def __init__(
        self,
        title: str,
        fields: Sequence[FormField],
        submit: Callable[[dict[str, str]], str | None],
        *,
        intro: str = "",
        first: int = 0,
        preview: Callable[[], str] | None = None,
    ) -> None:
        """`submit` returns an error, which keeps the form open, or nothing. It starts on field `first`."""
        super().__init__(title, intro=intro, width=70)
        self._submit, self._preview = submit, preview
        self._inputs = [FieldInput(field, self.app.translate) for field in fields]
        self._current = self._inputs[first]
        self._current.add_class("-first")
        self._offers_choices = any(field.choices() for field in fields)
        rows = [part for row in self._inputs for part in (Label(Content(row.field.label)), row)]
        self.body = VerticalScroll(*rows, classes="fields", can_focus=False)
        self._foot = Paragraph("foot")

    def parts(self) -> Sequence[Widget]:
        return self.body, self._foot

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        keys = [("enter", translate("Do it"))] + [("down", translate("Next line"))] * (len(self._inputs) > 1)
        return keys + [("right", translate("Next choice"))] * self._offers_choices + super().keys()

    def fill(self, width: int, height: int) -> tuple[int, int]:
        fields = [row.field for row in self._inputs]
        self.body.styles.grid_columns = f"{min(width // 2, widest(field.label for field in fields) + 1)} 1fr"
        rows = max((len(wrap(Content(field.help), width)) for field in fields if field.help), default=0)
        foot = [*wrap(Content.styled(self._current.field.help, "$muted"), width), *[BLANK] * rows][:rows]
        if self._offers_choices:
            foot.append(self._choices_line(width))
        if self._preview:
            foot.append(clip(Content.styled(f"› {self._preview()}", "$muted"), width))
        self._foot.show([BLANK, *foot] if foot else [])
        return len(fields), self._foot.rows

    def _choices_line(self, width: int) -> Content:
        row, choices = self._current, self._current.field.choices()
        first = max(0, choices.index(row.field.value) - 2) if row.field.value in choices else 0
        words = [
            clickable(
                Content.styled(row.label_of(choice), "bold" * (choice == row.field.value)),
                f"screen.pick({n})",
            )
            for n, choice in enumerate(choices[first : first + width // 4], first)
        ]
        return (
            clip(Content.assemble("← → ", Content(" · ").join(words)).stylize_before("$primary"), width)
            if words
            else BLANK
        )

    def action_pick(self, number: int) -> None:
        for choice in self._current.field.choices()[number : number + 1]:
            self._current.set_choice(choice)

    def action_move(self, steps: int) -> None:
        self.set_focus(self._inputs[moved(self._inputs.index(self._current), steps, len(self._inputs))])

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, FieldInput):
            self._current = self.focused
            self.redraw()

    def on_input_changed(self, event: Input.Changed) -> None:
        if isinstance(event.input, FieldInput) and event.input.field.value != event.input.typed:
            event.input.field.value = event.input.typed
            self.redraw()

    def on_input_submitted(self) -> None:
        with self.app.reporting():
            if error := self._submit({row.field.key: row.field.value for row in self._inputs}):
                self.show_error(error)
            elif not self.is_closed:
                self.close()
