"""A text whose cues are played with a click, or with the key that each shows while it is in view."""

from __future__ import annotations

from textual import events
from textual.content import Content
from textual.message import Message

from paravent.core.notes.cues import Cue
from paravent.tui.render.cues import CuedLines
from paravent.tui.widgets.lines import TextView


class CuedText(TextView):
    class Played(Message):
        def __init__(self, cue: Cue) -> None:
            super().__init__()
            self.cue = cue

    def __init__(self, id: str, keys: str) -> None:
        super().__init__(id)
        self._keys = keys
        self._cued = CuedLines([], [])

    def set_lines(self, cued: CuedLines) -> None:
        self._cued, self.lines = cued, cued.lines

    def cues_in_view(self) -> dict[str, Cue]:
        """By key."""
        return self._cued.in_view(self.top, self.size.height, self._keys)[1] if self.display else {}

    def draw(self, top: int, height: int) -> list[Content]:
        return self._cued.in_view(top, height, self._keys)[0]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if (
            offset is not None
            and event.chain == 1
            and (cue := self._cued.cue_at(self.top + offset.y, offset.x))
        ):
            self.post_message(self.Played(cue))
