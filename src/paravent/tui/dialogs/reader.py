"""A page of text that scrolls, and can be selected."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from paravent.tui.dialogs.base import Dialog
from paravent.tui.widgets.lines import ScrollingText

SCROLL_BINDINGS = [
    Binding("up,shift+tab", "scroll_body(-1)", priority=True),
    Binding("down,tab", "scroll_body(1)", priority=True),
    Binding("pageup", "scroll_body(-1, True)", priority=True),
    Binding("pagedown", "scroll_body(1, True)", priority=True),
]


def scroll(body: Widget, step: int, by_page: bool) -> None:
    body.scroll_to(y=body.scroll_y + step * (max(1, body.size.height - 1) if by_page else 1), animate=False)


class Reader(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_BINDINGS,
        Binding("space", "scroll_body(1, True)"),
        Binding("enter", "close"),
    ]

    def __init__(self, title: str, lines_for: Callable[[int], list[Content]], *, width: int = 100) -> None:
        """`lines_for` gives the lines for a width."""
        super().__init__(title, width=width)
        self._lines_for = cache(lines_for)
        self.body = self._page = ScrollingText(self._lines_for, "page")

    def parts(self) -> Sequence[Widget]:
        return [self.body]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        return len(self._lines_for(width - 1)), 0

    def action_scroll_body(self, step: int, by_page: bool = False) -> None:
        scroll(self.body, step, by_page)
