"""The panes that plugins add, one under the other in a single frame."""

from __future__ import annotations

from textual import events
from textual.content import Content

from paravent.seats.session import Session
from paravent.tui.render.cells import clip, rule
from paravent.tui.render.panes import row_lines
from paravent.tui.widgets.lines import LinesView


class PluginPanes(LinesView):
    """The first pane's title is the frame's. A click on a row sends its command."""

    def __init__(self, session: Session) -> None:
        super().__init__("panes")
        self._session = session
        # Each line, with the command of its row.
        self._lines: list[tuple[Content, str]] = []

    def lines_for(self, width: int) -> list[tuple[Content, str]]:
        session, lines = self._session, list[tuple[Content, str]]()
        for pane in session.scene.panes:
            if lines:
                lines.append((rule(Content.styled(session.render(pane.title), "bold"), width), ""))
            lines += [(line, row.command) for row in pane.rows for line in row_lines(session, row, width)]
        return lines

    def lay_out(self) -> tuple[int, int]:
        session = self._session
        self._lines = self.lines_for(self.line_width)
        for pane in session.scene.panes[:1]:
            self.set_title(clip(Content(session.render(pane.title)), self.line_width - 2))
        return len(self._lines), self.top

    def draw(self, top: int, height: int) -> list[Content]:
        return [line for line, _ in self._lines[top : top + height]]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        for _, command in self._lines[self.top + offset.y :][:1] if offset is not None else ():
            if command:
                self._session.send(command)
