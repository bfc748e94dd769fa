"""The base of the panes that are long or change at every blow, on Textual's line API."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest

from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style

from paravent.tui.internals import set_virtual_height
from paravent.tui.render.cells import BLANK
from paravent.tui.render.strips import strip_of

# Finished rows, with their borders, by all that decides how they look. Most rows are drawn again after a
# scroll, and by several seats.
_ROWS: LRUCache[object, Strip] = LRUCache(1024)


class LinesView(ScrollView, can_focus=False, inherit_bindings=False):
    """It draws only the lines that are in view, and repaints only those that have changed."""

    ALLOW_SELECT = False
    ALLOW_MAXIMIZE = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.shown: list[Content] = []
        self._title = BLANK
        self._has_offsets = False
        # The size and the first line that `shown` was drawn for.
        self._drawn_at = (Size(), 0)

    @property
    def line_width(self) -> int:
        """The scrollbar's column is kept free, so that lines don't wrap again when it appears."""
        return max(1, self._drawn_at[0].width - 1)

    @property
    def top(self) -> int:
        return round(self.scroll_y)

    def lay_out(self) -> tuple[int, int]:
        """Catch up with what there is to show. Returns how many lines there are, and the first to show."""
        raise NotImplementedError

    def draw(self, top: int, height: int) -> list[Content]:
        raise NotImplementedError

    def redraw(self) -> None:
        size = self.size
        if not size.area:
            return
        self._drawn_at = (size, self.top)
        count, top = self.lay_out()
        set_virtual_height(self, count)
        if (top := max(0, min(top, count - size.height))) != self.top:
            self.scroll_to(y=top, animate=False, force=True)
        before = self.shown
        self._draw_view()
        pairs = enumerate(zip_longest(before, self.shown, fillvalue=BLANK))
        if changed := [Region(0, y, size.width, 1) for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*changed)

    def set_title(self, title: Content) -> None:
        if not self.styles.border_left[0]:
            title = Content.assemble(" ", title, " ")  # Textual leaves a space only beside a corner.
        if not title.is_same(self._title):
            self.border_title = self._title = title

    def _draw_view(self) -> None:
        size, _ = self._drawn_at = (self._drawn_at[0], self.top)
        self.shown = self.draw(self.top, size.height)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at[0] != self.size:
            self.redraw()
        elif self._drawn_at[1] != self.top:
            self._draw_view()
        if self._has_offsets:
            return super().render_lines(crop)
        gutter, (size, _), outer = self.styles.gutter, self._drawn_at, self.outer_size.width
        look = (outer, gutter, self.visual_style, self.app.theme, self.app.no_color)
        rows = []
        for y in crop.line_range:
            index, key = y - gutter.top, None
            if 0 <= index < size.height:
                line = self.shown[index] if index < len(self.shown) else BLANK
                key = (line.plain, tuple(line.spans), look)
            if (row := _ROWS.get(key)) is None:
                (row,) = super().render_lines(Region(0, y, outer, 1))
                if key is not None:
                    _ROWS[key] = row
            rows.append(row.crop(crop.x, crop.right))
        return rows

    def render_line(self, y: int) -> Strip:
        line = self.shown[y] if y < len(self.shown) else BLANK
        selection = self.text_selection if self._has_offsets else None
        if selection and (span := selection.get_span(self.top + y)):
            selected = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            line = line.stylize(selected, span[0], None if span[1] == -1 else span[1])
        strip = strip_of(line, self._drawn_at[0].width, self.visual_style)
        return strip.apply_offsets(0, self.top + y) if self._has_offsets else strip

    def prepare_selection(self) -> None:
        """Tell Textual where each character is. That is slow, so it waits for a click."""
        if self.ALLOW_SELECT and not self._has_offsets:
            self._has_offsets = True
            self.refresh()


class TextView(LinesView):
    """Lines that are all at hand, and whose text can be selected."""

    ALLOW_SELECT = True

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.lines: list[Content] = []

    def draw(self, top: int, height: int) -> list[Content]:
        return self.lines[top : top + height]

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        text = selection.extract("\n".join(line.plain for line in self.lines))
        return "\n".join(line.rstrip() for line in text.split("\n")), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()


class ScrollingText(TextView):
    """A text whose lines are made for the width that it has."""

    def __init__(self, lines_for: Callable[[int], list[Content]], id: str | None = None) -> None:
        super().__init__(id)
        self._lines_for = lines_for

    def lay_out(self) -> tuple[int, int]:
        self.lines = self._lines_for(self.line_width)
        return len(self.lines), self.top
