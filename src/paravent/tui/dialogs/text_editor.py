"""A text of several lines, edited in a `TextArea`. Import this late: that widget is slow to load."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import TextArea

from paravent.core.text.spelling import clean
from paravent.tui.dialogs.base import Dialog
from paravent.tui.dialogs.menu import confirm

_ROWS = 14


class _PlainTextArea(TextArea):
    keeps_tabs = False

    def on_paste(self, event: events.Paste) -> None:
        lines = (event.text if self.keeps_tabs else event.text.expandtabs(4)).splitlines()
        event.text = "\n".join("\t".join(map(clean, line.split("\t"))) for line in lines)


class TextEditor(Dialog):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "keep")]

    def __init__(
        self,
        title: str,
        text: str,
        keep: Callable[[str], str],
        *,
        typed: str = "",
        intro: str = "",
        always_keeps: bool = False,
        keeps_tabs: bool = False,
    ) -> None:
        """`keep` returns an error, which leaves the editor open, or nothing. `typed` is added to the text.

        Unless it `always_keeps`, a text that has not changed isn't given to `keep`.
        """
        super().__init__(title, intro=intro)
        self._original, self._keep, self._always_keeps = text, keep, always_keeps
        self.body = self._area = _PlainTextArea(text + typed, compact=True, highlight_cursor_line=False)
        self._area.keeps_tabs = keeps_tabs
        self._area.set_reactive(TextArea.cursor_blink, False)

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def parts(self) -> Sequence[Widget]:
        return [self._area]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        return _ROWS, 0

    def keys(self) -> list[tuple[str, str]]:
        return [("ctrl+s", self.app.translate("Keep")), ("escape", self.app.translate("Cancel"))]

    def action_keep(self) -> None:
        is_new = self._always_keeps or self._area.text != self._original
        if is_new and (error := self._keep(self._area.text)):
            self.show_error(error)
        else:
            self.close()

    def action_close(self) -> None:
        translate = self.app.translate
        if self._area.text == self._original:
            self.close()
        else:
            confirm(
                self.app, translate("Throw the changes away"), self.close, translate("The text has changed.")
            )
