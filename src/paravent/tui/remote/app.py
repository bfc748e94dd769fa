"""The app of a guest. No other module of this folder knows what is inside the app."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter

from paravent.core.engine.table import Reply
from paravent.core.model.seat import Seat
from paravent.seats.sharing.bookmark import Bookmark
from paravent.seats.sharing.control import Sharing
from paravent.seats.sharing.host import Host
from paravent.tui.app import ParaventApp
from paravent.tui.cockpit import Cockpit
from paravent.tui.themes import LOOKS


class RemoteApp(ParaventApp, inherit_bindings=False):
    CSS_PATH = "../app.tcss"

    def __init__(
        self,
        host: Host,
        seat: Seat,
        language: str,
        bookmark: Bookmark | None,
        *,
        before_leaving: Callable[[], object],
        driver_class: type[Driver],
    ) -> None:
        """`before_leaving` is called while `bookmark()` still has an answer, however the table is left."""

        def start(cockpit: Cockpit) -> None:
            desk = cockpit.sit(host.table, seat)
            cockpit.on_leave.append(before_leaving)
            if bookmark is not None:
                cockpit.set_look(LOOKS[bookmark.theme])
                desk.session.screened, desk.picking = bookmark.players_view, bookmark.picking
                desk.prompt.editor.set(bookmark.draft)
                desk.picker.pick(bookmark.picked)
                desk.changed(seat, Reply())

        super().__init__(language, start, sharing=Sharing(host=host), driver_class=driver_class)
        self.is_ready = asyncio.Event()
        # The server's NO_COLOR says nothing about the guest's terminal, whose colours the window sets.
        self.no_color = False

    def get_line_filters(self) -> Sequence[LineFilter]:
        return ()

    def on_ready(self) -> None:
        self.is_ready.set()

    def on_repaint(self) -> None:
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        if self.is_seated or not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)

    @property
    def is_seated(self) -> bool:
        return self.cockpit.desk is not None

    @property
    def has_dialog(self) -> bool:
        return bool(self.cockpit.dialogs)

    @property
    def awaits_command(self) -> bool:
        """Whether the prompt is empty, with no question and no dialog open."""
        desk = self.cockpit.desk
        return desk is not None and not (desk.prompt.text.strip() or desk.asking or self.has_dialog)

    def bookmark(self) -> Bookmark | None:
        """The state of the screen, with its present language. None once the table is left."""
        if (desk := self.cockpit.desk) is None:
            return None
        return Bookmark(
            language=self.cockpit.language,
            theme=self.cockpit.look.name,
            draft=desk.prompt.text,
            picked=desk.picker.row.id if desk.picker.row else 0,
            picking=desk.picking,
            players_view=desk.session.screened,
        )

    def leave_table(self) -> None:
        """Once this returns, the app neither sees nor changes the table, whatever input it still holds."""
        self.cockpit.dialogs.clear()
        self.cockpit.leave()
