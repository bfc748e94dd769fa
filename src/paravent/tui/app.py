"""The app: which screen is shown, how input reaches it, and the actions that work on every screen."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.widgets import Input

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.text.messages import LANGUAGES
from paravent.seats.session import Session
from paravent.seats.sharing.control import Sharing
from paravent.seats.sharing.tasks import disable_eager_tasks
from paravent.tui.base import BaseApp
from paravent.tui.config import changing_preferences, read_preferences
from paravent.tui.dialogs.stack import close_dialogs, top_dialog
from paravent.tui.internals import add_bindings
from paravent.tui.keys.queue import KeyQueue
from paravent.tui.keys.spelling import keys_meant
from paravent.tui.screens.parties.opening import welcome
from paravent.tui.table.actions import after
from paravent.tui.table.screen import TableScreen
from paravent.tui.themes import THEME_LABELS, THEMES
from paravent.tui.widgets.lines import TextView

if TYPE_CHECKING:
    from paravent.loading import PluginRegistry
    from paravent.storage import OpenTable

_NO_COLOUR = NoColor()


def _is_drag(event: events.Event) -> bool:
    return isinstance(event, events.MouseMove) and bool(event.button)


class _BlankScreen(Screen[None]):
    BLANK = True


class ParaventApp(BaseApp, inherit_bindings=False):
    CSS_PATH = "styles/table.tcss"
    TITLE = "Paravent"
    # The table opens the palette itself, with its own commands and none of Textual's.
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        language: str,
        start: Callable[[BaseApp], object],
        *,
        registry: PluginRegistry | None = None,
        sharing: Sharing | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`start` takes a seat, or opens the start screen. An app without a `registry` is a guest's."""
        super().__init__(language, registry, sharing, driver_class)
        self.animation_level = "none"
        self._start = start
        self.table_screen: TableScreen | None = None
        self.key_queue = KeyQueue(self, self._dispatch_input)
        self._key_task: asyncio.Task[None] | None = None
        add_bindings(self, self.keymap.bindings("anywhere"))
        for theme in THEMES.values():
            self.register_theme(theme)
        self.start_with_theme(THEMES.get(self.first_theme(), THEMES["dark"]).name)

    def first_theme(self) -> str:
        return self.config.theme or (read_preferences().theme if self.is_local else "")

    def get_default_screen(self) -> Screen[None]:
        """It lies under every other, and is never seen."""
        return _BlankScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Our themes have no ANSI colour to convert. For NO_COLOR, Textual's own answer is shades of grey."""
        return (_NO_COLOUR,) if self.no_color else ()

    def on_load(self) -> None:
        disable_eager_tasks()

    def on_mount(self) -> None:
        # A screen that is pushed while the app mounts is drawn twice, since its first frame is dropped.
        self.call_later(self._open_first_screen)

    def _open_first_screen(self) -> None:
        self._start(self)
        self._key_task = asyncio.create_task(self._take_keys())

    async def _take_keys(self) -> None:
        while True:
            with self.reporting():
                await self.key_queue.run()

    def on_unmount(self) -> None:
        if self._key_task is not None:
            self._key_task.cancel()
            self.key_queue.is_ready.set()
        self.leave_table()

    def sit(self, table: Table, seat: Seat) -> Session:
        self.session = Session(table, seat, self.language)
        self.key_queue.table = self.table_screen = TableScreen(self.session, self.key_queue)
        self.show_only(self.table_screen)
        return self.session

    def sit_at_file(self, opened: OpenTable) -> None:
        super().sit_at_file(opened)
        welcome(self)
        if ports := self.sharing.last_ports(opened.path):
            from paravent.tui.screens.sharing.starting import offer_to_resume

            self.call_after_refresh(offer_to_resume, self, ports)

    def leave_table(self) -> None:
        super().leave_table()
        self.key_queue.table = self.table_screen = None

    def complain(self, message: str) -> None:
        if dialog := top_dialog(self):
            dialog.show_error(message)
        elif self.session is not None:
            self.session.tell(message, "error")

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):
            return  # Textual would take the focus away, which says whether letters are keys.
        if event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key):
            is_editing = isinstance(self.focused, Input) and self.focused.value != self.focused.selected_text
            for key in keys_meant(event, self.keymap, is_editing=is_editing):
                self.key_queue.put(key)
        elif isinstance(event, events.Paste | events.MouseDown | events.MouseUp) or _is_drag(event):
            self.key_queue.put(event)
        else:
            await super().on_event(event)

    async def _dispatch_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if dialog := top_dialog(self):
                dialog.show_error("")
            elif self.table_screen is not None:
                self.table_screen.clear_message()
        elif isinstance(event, events.MouseDown):
            for view in self.screen.query(TextView):
                if view.region.contains_point(event.screen_offset):
                    view.prepare_selection()
        await super().on_event(event)

    # Actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "perform_key":
            return True
        bound = self.keymap.action_of(str(parameters[0]))
        return bound is not None and self.allows(bound)

    def action_perform_key(self, key: str) -> None:
        if action := self.keymap.action_of(key):
            self.action_perform(action.id)

    def action_perform(self, action_id: str) -> None:
        action = self.keymap.actions.get(action_id)
        if action is None or not self.allows(action):
            return
        if action.binding is not None:
            from paravent.tui.screens.menus import open_binding

            open_binding(self, action.binding, action.label)
        else:
            owner = self if action.anywhere else self.table_screen and self.table_screen.actions
            getattr(owner, f"do_{action.method}")()

    def do_keys(self) -> None:
        from paravent.tui.screens.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen())

    def do_theme(self) -> None:
        self.theme = after(self.theme, list(THEMES))
        if self.is_local:
            with changing_preferences() as preferences:
                preferences.theme = self.theme
        if self.session is not None:
            self.session.tell(self.translate("Theme: {name}", name=THEME_LABELS[self.theme]))

    def do_language(self) -> None:
        self.set_language(after(self.language, list(LANGUAGES)))
        if self.is_local:
            with changing_preferences() as preferences:
                preferences.language = self.language
        if self.session is not None:
            close_dialogs(self)
        else:
            from paravent.tui.screens.start import open_start

            open_start(self)

    def do_quit(self) -> None:
        from paravent.tui.dialogs.menu import confirm_leaving

        confirm_leaving(self, self.exit)
