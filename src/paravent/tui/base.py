"""What every screen needs from the app: its settings, the open table, and a way to report a failure."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from textual.driver import Driver
from textual.screen import Screen

from paravent.core.engine.table import Table
from paravent.core.language.french import usable_french_name
from paravent.core.model.seat import Seat
from paravent.core.rules.ruleset import may_try
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.seats.session import Session
from paravent.seats.sharing.control import Sharing
from paravent.seats.translator import Translator
from paravent.tui.config import Config, note_opened, read_config
from paravent.tui.internals import AppInternals
from paravent.tui.keys.actions import ACTIONS, KeyAction
from paravent.tui.keys.keymap import Keymap, key_label
from paravent.tui.keys.plugin_keys import possible_names

if TYPE_CHECKING:
    from paravent.loading import PluginRegistry
    from paravent.storage import OpenTable


class BaseApp(AppInternals, inherit_bindings=False):
    """`ParaventApp` adds the screens, which are written against this class."""

    def __init__(
        self,
        language: str,
        registry: PluginRegistry | None,
        sharing: Sharing | None,
        driver_class: type[Driver] | None,
    ) -> None:
        super().__init__(driver_class=driver_class)
        self.language = language
        # A guest's app has none: nothing in it reaches beyond its table.
        self.registry = registry
        self.sharing = sharing or Sharing()
        self.config = Config()
        if registry is not None:
            self.config = read_config(ACTIONS, lambda: possible_names(registry.all()))
        self._keys_of_rules = Keymap(self.config.keys)
        self.session: Session | None = None
        self.opened: OpenTable | None = None
        # What closing the last file had to tell, such as where an unsaved table was put.
        self.closing_warnings: list[Text] = []
        # Called when the table is left, before its file is closed.
        self.before_leaving: list[Callable[[], object]] = []
        self._translate = Translator(language)

    @property
    def is_local(self) -> bool:
        return self.registry is not None

    @property
    def keymap(self) -> Keymap:
        """It follows the rules of the table, whose plugins may have keys."""
        rules = self.session.table.rules if self.session else None
        if self._keys_of_rules.rules is not rules:
            self._keys_of_rules = Keymap(self.config.keys, rules)
        return self._keys_of_rules

    @property
    def translate(self) -> Translator:
        return self.session.translate if self.session else self._translate

    def set_language(self, language: str) -> None:
        self.language, self._translate = language, Translator(language)
        if self.session is not None:
            self.session.set_language(language)

    # The table

    def require_session(self) -> Session:
        if self.session is None:
            raise Refusal("Open a campaign first.")
        return self.session

    def require_registry(self) -> PluginRegistry:
        if self.registry is None:
            raise Refusal("Only the GM at the machine that holds the table may do that.")
        return self.registry

    def require_file(self) -> OpenTable:
        if self.opened is None:
            raise Refusal("Only the GM at the machine that holds the table may do that.")
        return self.opened

    def sit(self, table: Table, seat: Seat) -> Session:
        """Take a seat, and show the table."""
        raise NotImplementedError

    def sit_at_file(self, opened: OpenTable) -> None:
        """Sit as the GM at a campaign of this machine."""
        self.leave_table()
        self.opened = opened
        session = self.sit(opened.table, Seat(interactive=True))
        if note_opened(opened.path):
            session.set_players_view(True)
        for warning in (*self.config.problems, *opened.warnings):
            session.warn(warning)

    def leave_table(self) -> None:
        """Once this returns, the app neither sees nor changes the table. Its screens stay until replaced."""
        while self.before_leaving:
            self.before_leaving.pop()()
        if self.session is not None:
            self.session.close()
        if self.opened is not None:
            self.closing_warnings = self.opened.close()
        self.session = self.opened = None

    def show_only(self, screen: Screen[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    # Actions

    def allows(self, action: KeyAction) -> bool:
        session = self.session
        if action.anywhere or session is None:
            return action.anywhere
        verb = session.table.rules.verbs.get(action.verb)
        if action.verb and not (verb and may_try(session.seat, verb)):
            return False
        if action.id == "panes" and not session.scene.panes:
            return False
        if session.in_players_view and not action.in_players_view:
            return False
        return action.seats == "all" or (session.seat.is_gm and (action.seats == "gm" or self.is_local))

    def allowed_actions(self) -> list[KeyAction]:
        return list(filter(self.allows, self.keymap.actions.values()))

    def action_perform(self, action_id: str) -> None:
        """Carry out one of the keymap's actions, if this seat has it."""
        raise NotImplementedError

    def key_for(self, action_id: str, *, picking: bool = False) -> str:
        """How the screen writes an action's handiest key, or its name if it has none."""
        return key_label(self.keymap.best_key(action_id, picking=picking), self.translate) or self.typed_name(
            self.keymap.actions.get(action_id) or ACTIONS[action_id]
        )

    def typed_name(self, action: KeyAction) -> str:
        """What is typed for an action, in the screen's language."""
        rules = self.session.table.rules if self.session else None
        if self.language != "fr":
            return action.id
        return (
            usable_french_name(rules, rules.verbs[action.id])
            if rules and action.id in rules.verbs
            else action.french_name
        )

    def keys_for(self, action: KeyAction) -> str:
        return " ".join(key_label(key, self.translate) for key in self.keymap.keys[action.id])

    # Failures

    def complain(self, message: str) -> None:
        """Show an error in the dialog that is open, or else beside the prompt."""
        raise NotImplementedError

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """For what the user asks for: a refusal, or a fault of ours, becomes a message."""
        try:
            yield
        except Refusal as refusal:
            self.complain(self.session.render(refusal.text) if self.session else self.translate(refusal.text))
        except Exception as error:
            logging.getLogger("paravent").exception("the app failed")
            self.failures.append(error)
            self.complain(self.translate("Paravent failed here ({problem}).", problem=type(error).__name__))

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.reporting():
            return await super().run_action(*args, **kwargs)
        return True
