"""The window that shows the top dialog, and the backdrop of the start screen."""

from __future__ import annotations

from paravent.tui.canvas import Canvas
from paravent.tui.editor import Key
from paravent.tui.spans import Row, Span

_FRAME_WIDTH, _FRAME_HEIGHT = 4, 2


class Overlay(Canvas):
    def place(self, width: int, height: int) -> None:
        dialogs = self.cockpit.dialogs
        self.display = bool(dialogs)
        if dialogs:
            # The start screen keeps its name in sight.
            margin = 1 if self.cockpit.desk or height < 16 else 3
            wide = max(_FRAME_WIDTH + 1, min(dialogs[-1].width, width - 2))
            rows = dialogs[-1].draw(wide - _FRAME_WIDTH, max(3, height - margin - 1 - _FRAME_HEIGHT))
            tall = len(rows) + _FRAME_HEIGHT
            self.styles.width, self.styles.height = wide, tall
            self.styles.offset = ((width - wide) // 2, max(margin, min(5, (height - tall) // 2)))

    def draw(self, width: int, height: int) -> list[Row]:
        return self.cockpit.dialogs[-1].draw(width, height) if self.cockpit.dialogs else []

    def scrolled(self, steps: int) -> None:
        self.cockpit.press(Key("up" if steps < 0 else "down"))


class Backdrop(Canvas):
    def draw(self, width: int, height: int) -> list[Row]:
        motto = self.cockpit.words("the game master's screen")
        margin = " " * max(0, (width - len(motto) - 18) // 2)
        return [(), (Span(margin), Span("P A R A V E N T", "key"), Span(f" · {motto}", "muted"))]
