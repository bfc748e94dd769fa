from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from paravent.tui.editor import Key
from paravent.tui.panes.base import off_screen
from paravent.tui.spans import Row, Span, paragraph, spread, width_of

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

MOVES = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pageup": -8, "pagedown": 8}


class Dialog:
    """A title, a body, the last error, and the keys. The app draws whichever is on top."""

    width = 76

    def __init__(self, cockpit: Cockpit, title: str) -> None:
        self.cockpit = cockpit
        self.title = title
        self.error = ""
        # The first row shown, how many are, and how many there are.
        self.extent = (0, 0, 0)

    def body(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def keys(self) -> Sequence[tuple[str, str]]:
        """Each key of the last line, with its label."""
        return [("escape", self.cockpit.words("Close"))]

    def press(self, key: Key) -> None:
        if key.name in ("escape", "ctrl+c"):
            self.close()

    def click(self, index: int) -> None:
        """A click on the row that bears `row:index`."""

    def close(self) -> None:
        if self in self.cockpit.dialogs:
            self.cockpit.dialogs.remove(self)

    def draw(self, width: int, height: int) -> list[Row]:
        hints: list[Row] = [()]
        for key, label in self.keys():
            target = f"key:{key}"
            hint = (Span(self.cockpit.keymap.show(key), "key", target), Span(f" {label}  ", "muted", target))
            hints[-1:] = [hints[-1] + hint] if width_of(hints[-1] + hint) <= width + 2 else [hints[-1], hint]
        foot = [*(paragraph(f"✗ {self.error}", width, "bad", 2)[:5] if self.error else [()]), *hints]
        first, *others = paragraph(self.title, width - len(" ↑99 ↓99"), "key")
        body = self.body(width, max(1, height - 1 - len(others) - len(foot)))
        return [spread(first, off_screen(*self.extent), width), *others, *body, *foot]


def step(index: int, key: Key, count: int) -> int:
    """Where a key of `MOVES` takes a cursor. Single steps go round."""
    moved = index + MOVES[key.name]
    return moved % max(count, 1) if abs(MOVES[key.name]) == 1 else max(0, min(moved, count - 1))
