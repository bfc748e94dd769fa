"""The sheet of whoever's turn it is, or a player's own, and that of the picked creature."""

from __future__ import annotations

from textual.content import Content

from paravent.seats.session import Session
from paravent.tui.render.cells import BLANK, clip
from paravent.tui.render.sheet import sheet_lines, sheet_title
from paravent.tui.widgets.lines import TextView


class SheetPane(TextView):
    def __init__(self, session: Session) -> None:
        super().__init__("sheet")
        self._session = session
        self.is_picking = False
        self._first_id = 0

    def lay_out(self) -> tuple[int, int]:
        session, width = self._session, self.line_width
        picked = session.picker.creature
        first = session.own_hero or session.scene.turn or picked
        shown = [first, picked] if self.is_picking and picked is not first else [first]
        self.lines = []
        for creature in filter(None, shown):
            self.lines += [BLANK] * bool(self.lines) + [clip(sheet_title(session, creature), width)]
            self.lines += sheet_lines(session, creature, width)
        self.set_title(Content(session.translate("Sheet")))
        was_first, self._first_id = self._first_id, first.id if first else 0
        return len(self.lines), self.top if was_first == self._first_id else 0
