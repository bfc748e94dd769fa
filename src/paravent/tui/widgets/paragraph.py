"""A few lines of text, whose height is known before the screen is laid out."""

from __future__ import annotations

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from paravent.tui.render.cells import BLANK


class Paragraph(Static):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.auto_links = False
        self.rows = 0
        self._shown = BLANK
        self.display = False

    def show(self, lines: Sequence[Content]) -> None:
        """The screen is laid out again only if the number of lines changes. With none, it takes no room."""
        if len(lines) != self.rows:
            self.rows = self.styles.height = len(lines)
            self.display = bool(lines)
        if not (text := Content("\n").join(lines)).is_same(self._shown):
            self._shown = text
            self.update(text, layout=False)
