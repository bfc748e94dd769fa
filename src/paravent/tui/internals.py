"""All use of the private names of Textual and Rich. Check this module when either is upgraded."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterable
from typing import Any, cast

from rich.color import ColorSystem
from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.theme import Theme
from textual.widget import Widget


class SequenceParser(XTermParser):
    """Textual's input parser, for input that has already been cut into whole sequences."""

    def events_of(self, text: str) -> list[Message]:
        """The events of plain text, or of one escape sequence. An unknown or invalid sequence has none."""
        try:
            return list(self.feed(text))
        except (ValueError, ArithmeticError):  # A key whose number is no character, or a size of 0.
            return []
        finally:
            # Start afresh. Otherwise the parser would wait for the rest of an unknown sequence, and would
            # keep its last event, and through it the app, alive in Textual's cache.
            Parser.__init__(self)


def draw_in_true_colour(app: App[Any]) -> ColorSystem | None:
    """Make the app draw in true colour. Returns the colours that it had detected."""
    detected, app.console._color_system = app.console._color_system, ColorSystem.TRUECOLOR
    return detected


def leave_standard_streams_alone(app: App[Any]) -> None:
    """An app replaces them while it runs, then restores them. That goes wrong when several apps overlap."""
    app._capture_stdout, app._capture_stderr = cast(Any, (sys.stdout, sys.stderr))


class AppInternals(App[None], inherit_bindings=False):
    """An app that prints no traceback, and that is quicker about its theme."""

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class)
        # Exceptions that the user was spared.
        self.failures: list[Exception] = []
        # Each screen would mount two widgets that we never use.
        self._disable_tooltips = self._disable_notifications = True

    def get_theme(self, theme_name: str) -> Theme | None:
        """Textual's own copies all the themes, dozens of times for each frame."""
        return self._registered_themes.get(theme_name)

    def start_with_theme(self, name: str) -> None:
        """Setting `theme` before the app runs would style every widget twice."""
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())

    def _end_batch(self) -> None:
        super()._end_batch()
        if not self._batch_count:
            self.wake_screens()

    def wake_screens(self) -> None:
        """A screen behind a dialog skips repaints during a batch of updates, and until the dialog is styled.

        Textual doesn't make it catch up afterwards.
        """
        for screen in self.screen_stack:
            screen.check_idle()

    def _handle_exception(self, error: Exception) -> None:
        logging.getLogger("paravent").error("the app failed", exc_info=error)
        self.failures.append(error)
        self.exit(return_code=1)


def footer_key(key: str, key_label: str, label: str) -> Widget:
    """One entry of a `Footer`. A click on it presses the key."""
    from textual.widgets._footer import FooterKey

    entry = FooterKey(key_name(key), key_label, label, "")
    entry.set_reactive(FooterKey.compact, False)
    return entry


def key_name(key: str) -> str:
    """Textual's name for a key: `question_mark` for `?`."""
    return _character_to_key(key) if len(key) == 1 else key


def add_bindings(node: DOMNode, bindings: Iterable[Binding]) -> None:
    """Bind keys on one node. Textual's keymaps can't unbind, and take letters away from a text field."""
    for binding in bindings:
        node._bindings.bind(key_name(binding.key), binding.action, show=False, priority=binding.priority)


def set_virtual_height(view: ScrollView, height: int) -> None:
    """Setting `virtual_size` would lay the whole screen out again, at each new line of each seat's log."""
    size = Size(1, height)
    if size != view.virtual_size:
        view.set_reactive(Widget.virtual_size, size)
        view._scroll_update(size)
