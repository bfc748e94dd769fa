"""Textual's `Input`, as every line of the app uses it."""

from __future__ import annotations

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from paravent.core import limits
from paravent.core.text.spelling import clean


class LineInput(Input):
    # The stock one lays the whole screen out again at each key, for scrollbars that it never shows.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(
        self, value: str = "", placeholder: str = "", *, selects: bool = False, id: str | None = None
    ) -> None:
        """With `selects`, what is typed first replaces the value."""
        super().__init__(value, placeholder, max_length=limits.LINE_LENGTH, select_on_focus=selects, id=id)
        # A blinking cursor would keep an idle app, and its SSH link, busy.
        self.set_reactive(Input.cursor_blink, False)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.replace(" ".join(clean(event.text).split())[: limits.LINE_LENGTH], *self.selection)
