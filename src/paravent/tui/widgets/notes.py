"""The GM's notes on a sheet, shown as Markdown. Import this late: the parser is slow to load."""

from __future__ import annotations

from textual import events
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Markdown

from paravent.seats.notes.tree import notes_parser
from paravent.tui.render.markdown import markdown_lines


class Notes(VerticalScroll):
    class Opened(Message):
        """The GM wants to edit them, and may have begun to type."""

        def __init__(self, typed: str = "") -> None:
            super().__init__()
            self.typed = typed

    def __init__(self, when_empty: str) -> None:
        # A link would be opened on the machine that holds the table, which may not be the reader's.
        self._markdown = Markdown(parser_factory=notes_parser, open_links=False)
        super().__init__(self._markdown, id="notes")
        self._when_empty = when_empty
        self._text = ""

    def rows_at(self, width: int) -> int:
        return len(markdown_lines(self._text, max(4, width - 4)))

    def show(self, text: str) -> None:
        self.set_class(not text, "-empty")
        if (text := text or self._when_empty) != self._text:
            self._text = text
            if self.is_mounted:
                self._markdown.update(text)

    def on_mount(self) -> None:
        self._markdown.update(self._text)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter" or event.is_printable:
            event.stop()
            self.post_message(self.Opened(event.character or "" if event.is_printable else ""))

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:
            self.post_message(self.Opened())
