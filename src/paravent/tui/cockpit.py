"""All that one app holds apart from its widgets: the open table, the dialogs, the keys and the look.

Each key is dealt with here, whole, before the next one is read. So a practised GM can type ahead of the
screen, through any dialog, on however slow a link.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.seats.translator import Translator
from paravent.tui import controls
from paravent.tui.actions import ACTIONS
from paravent.tui.config import Config, changing_habits, note_opened, read_config, read_habits
from paravent.tui.desk import Desk
from paravent.tui.dialogs.base import Dialog
from paravent.tui.editor import Key
from paravent.tui.keymap import Keymap
from paravent.tui.session import Session
from paravent.tui.themes import LOOKS, Look

if TYPE_CHECKING:
    from paravent.loading import PluginRegistry
    from paravent.storage import OpenTable
    from paravent.tui.app import ParaventApp

logger = logging.getLogger("paravent")


class Cockpit:
    def __init__(self, app: ParaventApp, language: str, registry: PluginRegistry | None) -> None:
        """Without a `registry`, this is a remote seat: nothing in it reaches beyond its table."""
        self.app = app
        self.language = language
        self.registry = registry
        self.is_local = registry is not None
        self.config = read_config(ACTIONS) if self.is_local else Config()
        self.look = LOOKS.get(
            self.config.theme or (read_habits().theme if self.is_local else ""), LOOKS["dark"]
        )
        self.keymap = Keymap(self, ACTIONS, self.config.keys)
        self.dialogs: list[Dialog] = []
        self.desk: Desk | None = None
        self.opened: OpenTable | None = None
        # What closing the last file had to tell, such as where an unsaved table was put.
        self.farewell: list[Text] = []
        # Called when the table is left, before its file is closed.
        self.on_leave: list[Callable[[], object]] = []
        self._plain_words = Translator(language)

    @property
    def words(self) -> Translator:
        return self.desk.session.words if self.desk else self._plain_words

    # Tables

    def sit(self, table: Table, seat: Seat) -> Desk:
        self.dialogs.clear()
        self.desk = Desk(self, Session(table, seat, self.language))
        table.listeners.append(self._table_changed)
        return self.desk

    def take_over(self, opened: OpenTable) -> None:
        """Sit as the GM at a campaign of this machine."""
        self.leave()
        self.opened = opened
        desk = self.sit(opened.table, Seat(interactive=True))
        if note_opened(opened.path):
            desk.screen(True)
        for warning in (*self.config.problems, *opened.warnings):
            desk.warn(warning)

    def leave(self) -> None:
        while self.on_leave:
            self.on_leave.pop()()
        if self.desk is not None:
            self.desk.session.table.listeners.remove(self._table_changed)
        if self.opened is not None:
            self.farewell = self.opened.close()
        self.desk = self.opened = None

    def _table_changed(self, sender: Seat, reply: Reply) -> None:
        if self.desk is not None:
            self.desk.changed(sender, reply)
            self.app.redraw_soon()

    # Settings

    def set_look(self, look: Look) -> None:
        self.look = look
        self.app.theme = look.theme().name
        if self.is_local:
            with changing_habits() as habits:
                habits.theme = look.name

    def set_language(self, language: str) -> None:
        self.language, self._plain_words = language, Translator(language)
        if self.desk is not None:
            self.desk.session.language = language
            self.desk.changed(self.desk.session.seat, Reply())

    # Input

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def handle(self, work: Callable[[], object]) -> None:
        """Do something that the user asked for, then redraw. A failure becomes a message."""
        try:
            work()
        except Refusal as refusal:
            self.complain(self.desk.session.word(refusal.text) if self.desk else self.words(refusal.text))
        except Exception as error:
            logger.exception("the app failed")
            self.app.failures.append(error)
            self.complain(self.words(tr("Paravent failed here ({problem}).", problem=type(error).__name__)))
        self.app.redraw()

    def complain(self, message: str) -> None:
        if self.dialogs:
            self.dialogs[-1].error = message
        elif self.desk is not None:
            self.desk.notice = (message, "bad")

    def press(self, key: Key) -> None:
        action = self.keymap.find(key.name) if not key.text else None
        if self.dialogs and not (action and action.anywhere):
            self.dialogs[-1].error = ""
            self.dialogs[-1].press(key)
        elif action and self.dialogs:
            self.keymap.run(action)
        elif self.desk is not None:
            controls.press(self.desk, key)

    def paste(self, text: str) -> None:
        if self.dialogs:
            self.dialogs[-1].press(Key("paste", " ".join(text.split())))
        elif self.desk is not None and not self.desk.answering:
            controls.paste(self.desk, text)

    def click(self, target: str, *, double: bool) -> None:
        kind, _, value = target.partition(":")
        if kind == "key":
            self.press(Key(value))
        elif self.dialogs:
            if kind == "row":
                self.dialogs[-1].click(int(value))
        elif kind == "action":
            self.keymap.run_id(value)
        elif self.desk is not None:
            controls.click(self.desk, kind, value, double=double)
