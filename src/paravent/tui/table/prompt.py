"""The line at which commands are typed, with its history and completion."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, Literal

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from paravent.core import limits
from paravent.seats.views.completion import Completion
from paravent.tui.widgets.line_input import LineInput

# What has the keys at the table: the prompt, the picked creature, or a question.
Mode = Literal["typing", "picking", "answering"]

_REMEMBERED = 500


class Prompt(LineInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "recall(1)"),
        Binding("down", "recall(-1)"),
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
        Binding("escape", "reset"),
    ]

    class Left(Message):
        """An arrow or Tab was pressed at an empty prompt."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, complete: Callable[[str], list[Completion]]) -> None:
        super().__init__(id="prompt")
        self.completions: list[Completion] = []
        # Which completion Tab has put in, or -1.
        self.chosen = -1
        self._complete = complete
        self._past: list[str] = []
        # How far back in `_past` the line comes from, and what was being typed before.
        self._back = 0
        self._draft = ""

    @property
    def is_idle(self) -> bool:
        return not self.value and not self._back

    def set_line(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)

    def insert_line(self, text: str) -> None:
        if self.has_class("-refused"):
            self.action_reset()
        self.replace(text[: limits.LINE_LENGTH - len(self.value)], *self.selection)

    def mark_refused(self) -> None:
        """The line can be mended, but a letter starts a new one."""
        self.add_class("-refused")
        self.completions, self.chosen = [], -1

    def remember(self, line: str) -> None:
        if self._past[-1:] != [line]:
            self._past = [*self._past[-_REMEMBERED:], line]

    def forget_history(self) -> None:
        self._past = []
        self.action_reset()

    def action_reset(self) -> None:
        self.remove_class("-refused")
        self.completions, self.chosen = [], -1
        self.value, self._back = "", 0

    def on_key(self, event: events.Key) -> None:
        if self.has_class("-refused") and (event.character or "").isalpha():
            self.action_reset()
        self.remove_class("-refused")
        leaves = self.is_idle and event.key in ("tab", "shift+tab", "down", "left", "right")
        # A completion already ends with a space.
        if leaves or (event.key == "space" and self.chosen >= 0):
            event.prevent_default()
            event.stop()
            self.chosen = -1
            if leaves:
                self.post_message(self.Left(event.key))

    def on_paste(self, event: events.Paste) -> None:
        """The screen plays whole lines."""
        event.prevent_default()

    def on_input_changed(self) -> None:
        is_taken = self.chosen >= 0 and self.value == self.completions[self.chosen].line
        if not (is_taken and len(self.completions) > 1) and not self.has_class("-refused"):
            self.completions = self._complete(self.value) if self.value.strip() and self.cursor_at_end else []
            self.chosen = -1

    def action_complete(self, step: int) -> None:
        if self.completions:
            self.take((self.chosen + (step if self.chosen >= 0 or step > 0 else 0)) % len(self.completions))

    def take(self, index: int) -> None:
        if index < len(self.completions):
            self.chosen = index
            self.set_line(self.completions[index].line)

    def action_recall(self, step: int) -> None:
        if 0 <= (back := self._back + step) <= len(self._past):
            self._draft = self._draft if self._back else self.value
            self._back = back
            self.set_line(self._past[-back] if back else self._draft)
