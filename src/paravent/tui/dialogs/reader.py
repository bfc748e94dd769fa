"""A page of text that scrolls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from paravent.seats.views.log import LogLine
from paravent.tui.dialogs.base import MOVES, Dialog
from paravent.tui.editor import Key
from paravent.tui.history import rows_of
from paravent.tui.spans import Row

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit


class Reader(Dialog):
    width = 100

    def __init__(self, cockpit: Cockpit, title: str, page: Callable[[int], list[Row]]) -> None:
        """`page` gives the rows for a width."""
        super().__init__(cockpit, title)
        self._page = page
        self._rows: dict[int, list[Row]] = {}
        self._top = 0

    @classmethod
    def of_lines(cls, cockpit: Cockpit, title: str, lines: Sequence[LogLine]) -> Reader:
        plain = [line._replace(secret=False) for line in lines]
        return cls(cockpit, title, lambda width: [row for line in plain for row in rows_of(line, width, "")])

    def keys(self) -> Sequence[tuple[str, str]]:
        top, shown, count = self.extent
        scroll = [("down", self.cockpit.words("Scroll"))] if top or shown < count else []
        return [*scroll, *super().keys()]

    def body(self, width: int, height: int) -> list[Row]:
        if width not in self._rows:
            self._rows = {width: self._page(width)}
        rows = self._rows[width]
        self._top = max(0, min(self._top, len(rows) - height))
        self.extent = (self._top, height, len(rows))
        return rows[self._top : self._top + height]

    def press(self, key: Key) -> None:
        if key.name in MOVES or key.name == "space":
            self._top = max(0, self._top + MOVES.get(key.name, MOVES["pagedown"]))
        elif key.name == "enter":
            self.close()
        else:
            super().press(key)
