"""The line at which commands are typed, with its history and completion."""

from __future__ import annotations

from collections.abc import Callable

from paravent.seats.views.completion import Completion
from paravent.tui.editor import Editor, Key
from paravent.tui.spans import Row, restyle

_REMEMBERED = 500


class Prompt:
    def __init__(self, complete: Callable[[str], list[Completion]]) -> None:
        self.editor = Editor()
        self.completions: list[Completion] = []
        # Which completion Tab has put in, or -1.
        self.chosen = -1
        # Whether the line was just refused. It can be mended, but a letter starts a new one.
        self.refused = False
        self._complete = complete
        self._past: list[str] = []
        # How far back in `_past` the line comes from, and what was being typed before.
        self._back = 0
        self._draft = ""

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def is_idle(self) -> bool:
        return not self.text and not self._back

    def clear(self) -> None:
        self.editor.set("")
        self._back, self.refused = 0, False
        self.suggest()

    def draw(self, width: int, placeholder: str) -> Row:
        return restyle(self.editor.draw(width, placeholder), "field" if self.refused else "")

    def remember(self, line: str) -> None:
        if self._past[-1:] != [line]:
            self._past = [*self._past[-_REMEMBERED:], line]

    def suggest(self) -> None:
        at_end = self.text.strip() and self.editor.cursor == len(self.text)
        self.completions, self.chosen = self._complete(self.text) if at_end else [], -1

    def press(self, key: Key) -> None:
        if self.refused and key.text.isalpha():
            self.clear()
        self.refused = False
        if key.name in ("tab", "shift+tab"):
            if self.completions:
                step = 1 if key.name == "tab" else -1 if self.chosen >= 0 else 0
                self.take((self.chosen + step) % len(self.completions))
            return
        if key.name in ("up", "down"):
            self._recall(self._back + (1 if key.name == "up" else -1))
        elif key.text == " " and self.chosen >= 0:
            pass  # The completion already ends with one.
        else:
            self.editor.press(key)
        self.suggest()

    def take(self, index: int) -> None:
        self.chosen = index
        self.editor.set(self.completions[index].line)
        if len(self.completions) == 1:
            self.suggest()

    def _recall(self, back: int) -> None:
        if 0 <= back <= len(self._past):
            self._draft = self._draft if self._back else self.text
            self._back = back
            self.editor.set(self._past[-back] if back else self._draft)
