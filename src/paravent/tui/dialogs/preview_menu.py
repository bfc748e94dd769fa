"""A long list to choose from, with the item under the cursor shown in full beside it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget

from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.widgets.paragraph import Paragraph

# Between the list and the preview, and the preview's scroll bar.
_GAP, _BAR = 1, 2


class PreviewMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+down", "scroll_preview(1)", priority=True),
        Binding("ctrl+up", "scroll_preview(-1)", priority=True),
    ]

    def __init__(self, title: str, items: Callable[[], Sequence[MenuItem]]) -> None:
        super().__init__(title, items, width=124)
        self._preview = Paragraph("preview")
        self._scroll = VerticalScroll(self._preview, id="previewed", can_focus=False)
        self.body = Horizontal(self._list, self._scroll)
        self._previewed: tuple[MenuItem | None, int] = (None, 0)

    def parts(self) -> Sequence[Widget]:
        return self.search, self.body

    def fill(self, width: int, height: int) -> tuple[int, int]:
        listed = width * 2 // 5
        _, taken = super().fill(listed, height)
        self._list.styles.width = listed
        item, room = self.current, width - listed - _GAP - _BAR
        if self._previewed[0] is not item or self._previewed[1] != room:
            self._previewed = item, room
            self._preview.show(item.preview(room) if item and item.preview else [])
            self._scroll.scroll_y = 0
        return height, taken

    def holds(self, item: MenuItem, word: str) -> bool:
        """A number is a whole word, so that 2 finds neither 12 nor 1/2."""
        return word in item.searched[1].split() if word[0].isdigit() else super().holds(item, word)

    def keys(self) -> list[tuple[str, str]]:
        *first, last = super().keys()
        return [*first, ("ctrl+down", self.app.translate("Read on")), last]

    def action_scroll_preview(self, direction: int) -> None:
        self._scroll.scroll_relative(y=direction * (self._scroll.size.height - 2), animate=False)
