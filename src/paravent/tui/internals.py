"""All use of the private names of Textual and Rich. Check this module when either is upgraded."""

from __future__ import annotations

import sys
from typing import Any, cast

from rich.color import ColorSystem
from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message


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
