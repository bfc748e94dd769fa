"""The Textual app: it lays the panes out, and hands every key to the cockpit."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.driver import Driver
from textual.filter import NoColor
from textual.message import Message
from textual.theme import Theme

from paravent.seats.sharing.control import Sharing
from paravent.tui.canvas import Canvas
from paravent.tui.cockpit import Cockpit
from paravent.tui.editor import Key
from paravent.tui.panes.bars import Footer, Header, PromptBar
from paravent.tui.panes.log import LogPane
from paravent.tui.panes.order import OrderPane
from paravent.tui.panes.overlay import Backdrop, Overlay
from paravent.tui.panes.roster import RosterPane
from paravent.tui.panes.sheet import SheetPane
from paravent.tui.themes import LOOKS

if TYPE_CHECKING:
    from paravent.loading import PluginRegistry

_ROOM_FOR_SHEET = 112
_LEAST_LOG = 6


class Redraw(Message):
    pass


class ParaventApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "Paravent"
    # The cockpit has a palette of its own, fed by the same actions as the keys and the help.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        language: str,
        start: Callable[[Cockpit], object],
        *,
        registry: PluginRegistry | None = None,
        sharing: Sharing | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`start` seats the cockpit, or opens a dialog. An app without a `registry` is a remote seat."""
        super().__init__(driver_class=driver_class)
        self.sharing = sharing or Sharing()
        self.animation_level = "none"
        if self.no_color:
            # Textual's own answer is shades of grey. The terminal's colours are what NO_COLOR asks for.
            self._filters = [NoColor()]
        # Exceptions that the user was spared.
        self.failures: list[Exception] = []
        self.cockpit = cockpit = Cockpit(self, language, registry)
        for look in LOOKS.values():
            self.register_theme(look.theme())
        self.theme = cockpit.look.theme().name
        self._stale = False
        self._party, self._enemies = RosterPane(cockpit, "party"), RosterPane(cockpit, "enemies")
        self._order, self._sheet = OrderPane(cockpit, "order"), SheetPane(cockpit, "sheet")
        self._prompt, self._overlay = PromptBar(cockpit, "prompt"), Overlay(cockpit, "overlay")
        self._backdrop = Backdrop(cockpit, "backdrop")
        self._header, self._log_pane = Header(cockpit, "header"), LogPane(cockpit, "log")
        self._footer = Footer(cockpit, "footer")
        self._top = Horizontal(Vertical(self._party, self._enemies), self._order, id="top")
        self.canvases: tuple[Canvas, ...] = (
            *(self._header, self._party, self._enemies, self._order, self._log_pane, self._sheet),
            *(self._prompt, self._footer, self._backdrop, self._overlay),
        )
        start(cockpit)

    def compose(self) -> ComposeResult:
        self._arrange()
        yield self._header
        yield Horizontal(Vertical(self._top, self._log_pane), self._sheet, id="middle")
        yield from (self._prompt, self._footer, self._backdrop, self._overlay)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            text = event.character if event.is_printable and event.character else ""
            key = Key(text if text.strip() else event.key, text)
            self.cockpit.handle(lambda: self.cockpit.press(key))
        elif isinstance(event, events.Paste):
            pasted = event.text
            self.cockpit.handle(lambda: self.cockpit.paste(pasted))
        else:
            await super().on_event(event)

    def get_theme(self, theme_name: str) -> Theme | None:
        """Textual's own copies all the themes, dozens of times for each frame."""
        return self._registered_themes.get(theme_name)

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def on_unmount(self) -> None:
        self.cockpit.leave()

    def redraw_soon(self) -> None:
        """Safe to call from another seat's task. Many changes in a row cost one redraw."""
        if not self._stale:
            self._stale = self.post_message(Redraw())

    def on_redraw(self) -> None:
        if self._stale:
            self.redraw()

    def redraw(self) -> None:
        self._stale = False
        self._arrange()
        for canvas in self.canvases:
            if canvas.display:
                canvas.redraw()
        if self.cockpit.desk is not None and self.cockpit.desk.report_faults():
            self.redraw()

    def _arrange(self) -> None:
        """Give the creatures the rows that they need, as far as the log can spare them."""
        width, height = self.size
        desk = self.cockpit.desk
        self._backdrop.display = desk is None
        self._overlay.place(width, height)
        if desk is None:
            return
        self._sheet.display = width >= _ROOM_FOR_SHEET
        self._order.styles.width = 27 if width >= _ROOM_FOR_SHEET + 20 else 22 if width >= 72 else 15
        self._prompt.styles.height = prompt = self._prompt.height_at(width)
        room = height - 2 - prompt
        most = max(4, min(room - _LEAST_LOG, room * 2 // 3 + 1))
        party, enemies = (max(len(rows), 1) + 1 for rows in (desk.session.party, desk.session.enemies))
        self._top.styles.height = min(most, max(party + enemies, room // 3))
        self._party.styles.height = min(party, max(most // 2, most - enemies))

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback."""
        logging.getLogger("paravent").error("the app failed", exc_info=error)
        self.failures.append(error)
        self.exit(return_code=1)
