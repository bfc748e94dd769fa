"""A field of a form or of a sheet."""

from __future__ import annotations

from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType

from paravent.core.text.spelling import fold
from paravent.seats.forms import YES_OR_NO, FormField
from paravent.seats.translator import Translator
from paravent.tui.widgets.line_input import LineInput


class FieldInput(LineInput):
    """A form's field. While its value is selected or empty, ← and → go through its choices."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "choose(-1)"), Binding("right", "choose(1)")]

    def __init__(self, field: FormField, translate: Translator) -> None:
        self.field = field
        self._flag_labels = {"yes": translate("yes"), "no": translate("no")}
        super().__init__(self.label_of(field.value), field.placeholder, selects=True)

    def label_of(self, value: str) -> str:
        is_flag = value in YES_OR_NO and tuple(self.field.choices()) == YES_OR_NO
        return self._flag_labels[value] if is_flag else value

    @property
    def typed(self) -> str:
        """The value, in the spelling of the choice that it names, if any."""
        text = self.value.strip()
        return next((c for c in self.field.choices() if fold(self.label_of(c)) == fold(text)), text)

    def set_choice(self, value: str) -> None:
        self.value = self.label_of(value)
        self.select_all()

    def _go_through_choices(self, step: int) -> bool:
        choices = list(self.field.choices())
        if not choices or self.selected_text != self.value:
            return False
        index = choices.index(self.typed) + step if self.typed in choices else min(step, 0)
        self.set_choice(choices[index % len(choices)])
        return True

    def action_choose(self, step: int) -> None:
        if not self._go_through_choices(step):
            (self.action_cursor_left if step < 0 else self.action_cursor_right)()

    def on_key(self, event: events.Key) -> None:
        if event.key == "space" and tuple(self.field.choices()) == YES_OR_NO and self._go_through_choices(1):
            event.prevent_default()
            event.stop()

    def action_copy(self) -> None:
        """Ctrl+C closes the dialog, unless a part of the value was selected on purpose."""
        if self.selected_text == self.value:
            raise SkipAction
        super().action_copy()
