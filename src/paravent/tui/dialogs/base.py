"""What every dialog has: a title, an introduction, a body that scrolls, an error, and its keys."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from paravent.seats.session import Notice
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.stack import DialogScreen
from paravent.tui.keys.keymap import key_label
from paravent.tui.render.bars import notice_lines
from paravent.tui.render.cells import BLANK, wrap
from paravent.tui.widgets.hints import Hint, KeyHints
from paravent.tui.widgets.paragraph import Paragraph

# The cells that the border and the padding take.
_FRAME_WIDTH, _FRAME_HEIGHT = 4, 2


class Dialog(DialogScreen):
    CSS_PATH = Path(__file__).resolve().parent.parent / "styles" / "dialogs.tcss"
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close"), Binding("ctrl+c", "copy_or_close")]

    app = getters.app(BaseApp)
    # The part that scrolls when the window is too small.
    body: Widget

    def __init__(self, title: str, *, intro: str = "", width: int = 76) -> None:
        super().__init__()
        self.heading, self.intro = title, intro
        self._wanted_width = width
        self._error = ""
        self._box = Vertical(id="box")
        self._intro, self._error_line, self._hints = Paragraph("intro"), Paragraph("error"), KeyHints()

    # What each kind of dialog gives

    def parts(self) -> Sequence[Widget]:
        """The widgets between the introduction and the error. One of them is `body`."""
        raise NotImplementedError

    def fill(self, width: int, height: int) -> tuple[int, int]:
        """Bring the parts up to date. Returns the rows that `body` wants, and those that the others take."""
        raise NotImplementedError

    def keys(self) -> list[tuple[str, str]]:
        """Each key of the last line, with its label. The last one is always shown."""
        return [("escape", self.app.translate("Close"))]

    # The frame

    def compose(self) -> ComposeResult:
        self.redraw()
        with self._box:
            yield from (self._intro, *self.parts(), self._error_line, self._hints)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Each widget was styled as it was mounted. The first dialog itself came before its style sheet.
        event.refresh_styles = False
        self.app.stylesheet.apply(self)
        self.app.wake_screens()

    def on_resize(self) -> None:
        self.redraw()

    def room(self) -> tuple[int, int]:
        """The cells inside the frame, at most."""
        width, height = self.app.size
        width = width if self._wanted_width > width - 8 else self._wanted_width
        return max(4, width - _FRAME_WIDTH), max(3, height - 1 - _FRAME_HEIGHT)

    def redraw(self) -> None:
        width, height = self.room()
        title = Content(self.heading)
        if (shown := self._box.border_title) is None or shown != title.markup:
            self._box.border_title = title
        cut_title = wrap(title.stylize("bold"), width) if title.cell_length > width - 2 else []
        intro = wrap(Content(self.intro), width) if self.intro else []
        self._intro.show((cut_title + intro)[: height // 2])
        self._error_line.show(notice_lines(Notice(self._error, "error"), width, 5) or [BLANK])
        self._hints.show(
            [Hint(key, key_label(key, self.app.translate), label) for key, label in self.keys()], width + 1
        )
        height -= self._intro.rows + self._error_line.rows + 1
        wanted, taken = self.fill(width, height)
        self._box.styles.width = width + _FRAME_WIDTH
        self.body.styles.height = max(1, min(wanted, height - taken))

    def show_error(self, message: str) -> None:
        if message != self._error:
            self._error = message
            self.redraw()

    # Closing

    def close(self) -> None:
        """A dialog that has opened another closes once that one has."""
        app = self.app
        self.mark_closed()
        self._box.display = False
        while isinstance(app.screen, Dialog) and app.screen.is_closed:
            app.pop_screen()

    def action_close(self) -> None:
        self.close()

    def action_copy_or_close(self) -> None:
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
            self.clear_selection()
        else:
            self.action_close()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
