"""The window that shows the top dialog, and the backdrop of the start screen."""

from __future__ import annotations

from collections.abc import Sequence

from paravent.tui.canvas import Canvas
from paravent.tui.editor import Key
from paravent.tui.spans import Row, Span

_FRAME_WIDTH, _FRAME_HEIGHT = 4, 2


class Overlay(Canvas):
    _dialog_rows: Sequence[Row] = ()

    def place(self, width: int, height: int) -> None:
        """Have the top dialog draw itself in the room that the screen has, and take its size."""
        dialogs = self.cockpit.dialogs
        self.display = bool(dialogs)
        if dialogs:
            # The start screen keeps its name in sight.
            margin = 1 if self.cockpit.desk or height < 16 else 3
            wide = max(_FRAME_WIDTH + 1, width if dialogs[-1].width > width - 8 else dialogs[-1].width)
            self._dialog_rows = dialogs[-1].draw(wide - _FRAME_WIDTH, max(3, height - margin - _FRAME_HEIGHT))
            tall = len(self._dialog_rows) + _FRAME_HEIGHT
            self.styles.width, self.styles.height = wide, tall
            self.styles.offset = ((width - wide) // 2, max(margin, min(5, (height - tall) // 2)))

    def draw(self, width: int, height: int) -> list[Row]:
        return list(self._dialog_rows)

    def scrolled(self, steps: int) -> None:
        self.cockpit.press(Key("up" if steps < 0 else "down"))


class Backdrop(Canvas):
    def draw(self, width: int, height: int) -> list[Row]:
        motto = self.cockpit.words("the game master's screen")
        margin = " " * max(0, (width - len(motto) - 18) // 2)
        return [(), (Span(margin), Span("P A R A V E N T", "key"), Span(f" · {motto}", "muted"))]
