"""The one kind of widget: rows of spans, of which only those that changed are repainted."""

from __future__ import annotations

from itertools import accumulate, zip_longest
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from paravent.core.text.spelling import clean
from paravent.tui.spans import Row

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, cockpit: Cockpit, id: str) -> None:
        super().__init__(id=id)
        self.cockpit = cockpit
        self.rows: list[Row] = []
        self._drawn_at = Size(0, 0)
        self._styles_by_role: dict[str, Style] = {}

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def scrolled(self, steps: int) -> None:
        """The mouse wheel has turned."""

    def _draw(self) -> list[Row]:
        self._drawn_at = size = self.size
        return self.draw(size.width, size.height)[: size.height] if size.area else []

    def redraw(self) -> None:
        before, self.rows = self.rows, self._draw()
        pairs = enumerate(zip_longest(before, self.rows))
        if changed := [Region(0, y, self._drawn_at.width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles_by_role = {}

    def _style(self, roles: str) -> Style:
        if roles not in self._styles_by_role:
            known = self.cockpit.look.roles
            self._styles_by_role[roles] = Style.chain(
                self.rich_style, *(known[role] for role in roles.split())
            )
        return self._styles_by_role[roles]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.size:
            self.rows = self._draw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self.rows[y] if y < len(self.rows) else ()
        strip = Strip([Segment(clean(span.text), self._style(span.style)) for span in row if span.text])
        return strip.adjust_cell_length(self._drawn_at.width, self._style(""))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.rows):
            return
        row = self.rows[offset.y]
        ends = accumulate(cell_len(span.text) for span in row)
        target = next((span.click for span, end in zip(row, ends, strict=True) if offset.x < end), "")
        self.cockpit.handle(lambda: self.cockpit.click(target, double=event.chain > 1))

    def on_mouse_scroll_up(self) -> None:
        self.cockpit.handle(lambda: self.scrolled(-1))

    def on_mouse_scroll_down(self) -> None:
        self.cockpit.handle(lambda: self.scrolled(1))
