"""One line of text being typed.

Textual's Input takes its keys through a queue of its own, so keys that arrive in one packet can overtake the
Enter between them. This one is changed at once, and can be drawn inside any row of a sheet.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len

from paravent.core import limits
from paravent.core.text.spelling import clean
from paravent.tui.spans import Row, Span, clip

# The top row of an AZERTY keyboard without shift, for where only digits make sense.
AZERTY_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))


class Key(NamedTuple):
    # As in the config file: `ctrl+n`, `f1`, `space`, `a`, `?`.
    name: str
    # What it types, if anything.
    text: str = ""


class Editor:
    def __init__(self, text: str = "", *, selected: bool = False) -> None:
        self.text = text
        self.cursor = len(text)
        # Whether the next thing typed replaces it all.
        self.selected = selected and bool(text)

    def set(self, text: str) -> None:
        self.text, self.cursor, self.selected = text, len(text), False

    def insert(self, text: str) -> None:
        if self.selected:
            self.set("")
        start = clean(self.text[: self.cursor] + text)[: limits.LINE_LENGTH - len(self.text[self.cursor :])]
        self.text, self.cursor = start + self.text[self.cursor :], len(start)

    def _word_start(self) -> int:
        return len(re.sub(r"\S*\s*$", "", self.text[: self.cursor], count=1))

    def _word_end(self) -> int:
        return len(self.text) - len(re.sub(r"^\s*\S*", "", self.text[self.cursor :]))

    def press(self, key: Key) -> bool:
        """Take a key, and say whether it was one for typing."""
        if key.text:
            self.insert(key.text)
            return True
        places: dict[tuple[str, str], Callable[[], int]] = {
            ("left", "backspace"): lambda: max(0, self.cursor - 1),
            ("right", "delete"): lambda: min(len(self.text), self.cursor + 1),
            ("ctrl+left", "ctrl+w"): self._word_start,
            ("ctrl+right", "ctrl+delete"): self._word_end,
            ("home", "ctrl+u"): lambda: 0,
            ("end", "ctrl+k"): lambda: len(self.text),
        }
        name = {"ctrl+a": "home", "ctrl+e": "end", "ctrl+h": "backspace"}.get(key.name, key.name)
        for (move, erase), place in places.items():
            if name == erase:
                start, end = (0, len(self.text)) if self.selected else sorted((self.cursor, place()))
                self.text, self.cursor = self.text[:start] + self.text[end:], start
            elif name == move:
                self.cursor = place()
            else:
                continue
            self.selected = False
            return True
        return False

    def draw(self, width: int, placeholder: str = "") -> Row:
        if self.selected:
            return clip((Span(self.text, "caret"),), width)
        if not self.text:
            return clip((Span(" ", "caret"), Span(placeholder, "muted italic")), width)
        before = self.text[max(0, self.cursor - width) : self.cursor]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1] or " ", self.text[self.cursor + 1 :]
        return clip((Span(before), Span(under, "caret"), Span(after)), width)
