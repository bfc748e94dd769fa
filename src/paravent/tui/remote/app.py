"""The app of a guest. No other module of this folder knows what is inside the app."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from textual import events
from textual.driver import Driver

from paravent.seats.sharing.bookmark import Bookmark
from paravent.seats.sharing.control import Sharing
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.tui.app import ParaventApp
from paravent.tui.screens.parties.opening import welcome


class RemoteApp(ParaventApp, inherit_bindings=False):
    CSS_PATH = "../styles/table.tcss"

    def __init__(
        self,
        host: Host,
        guest: Guest,
        language: str,
        bookmark: Bookmark | None,
        *,
        before_leaving: Callable[[], object],
        driver_class: type[Driver],
    ) -> None:
        """`before_leaving` is called while `bookmark()` still has an answer, however the table is left."""
        self._host, self._guest, self._bookmark = host, guest, bookmark
        super().__init__(
            language, lambda app: self._take_seat(), sharing=Sharing(host=host), driver_class=driver_class
        )
        self.before_leaving.append(before_leaving)
        self.is_ready = asyncio.Event()
        self._has_left = False
        self._shown_proposal: object = None
        # The server's NO_COLOR says nothing about the guest's terminal, whose colours the window sets.
        self.no_color = False

    def first_theme(self) -> str:
        return self._bookmark.theme if self._bookmark else ""

    def _take_seat(self) -> None:
        if self._has_left:
            self.is_ready.set()
            return
        if self._guest.is_newcomer:
            self._show_newcomer()
            return
        session, bookmark = self.sit(self._host.table, self._guest.seat), self._bookmark
        if bookmark is not None and self.table_screen is not None:
            session.set_players_view(bookmark.players_view)
            session.picker.pick(bookmark.picked)
            self.table_screen.resume(bookmark.draft, picking=bookmark.picking)
        else:
            welcome(self)
        self.screen.call_later(self.is_ready.set)

    def _show_newcomer(self) -> None:
        from paravent.tui.screens.sharing.newcomers import show_newcomer

        self._host.watchers.add(self)
        if (shown := (self._guest.proposal, self._guest.tries)) != self._shown_proposal:
            self._shown_proposal = shown
            show_newcomer(self, self._host, self._guest, lambda: self._has_left)
        self.screen.call_later(self.is_ready.set)

    def guests_changed(self) -> None:
        self.call_later(self._follow_newcomer)

    def _follow_newcomer(self) -> None:
        if self.session is None:
            self._take_seat()

    def leave_table(self) -> None:
        self._has_left = True
        super().leave_table()

    def on_repaint(self) -> None:
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        if self.is_seated or not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)

    @property
    def is_seated(self) -> bool:
        """Whether it takes input: at the table, or as a newcomer."""
        return not self._has_left and (self.session or self._shown_proposal) is not None

    @property
    def has_dialog(self) -> bool:
        return self.screen.is_modal

    @property
    def awaits_command(self) -> bool:
        """Whether the prompt is empty, with no question and no dialog open."""
        table = self.table_screen
        return table is not None and not (
            table.bar.prompt.value.strip() or table.session.question or self.has_dialog
        )

    def bookmark(self) -> Bookmark | None:
        """The state of the screen, with its present language. None once the table is left."""
        if (table := self.table_screen) is None:
            return None
        picked = table.session.picker.creature
        return Bookmark(
            language=self.language,
            theme=self.theme,
            draft=table.bar.prompt.value,
            picked=picked.id if picked else 0,
            picking=table.is_picking,
            players_view=table.session.in_players_view,
        )
