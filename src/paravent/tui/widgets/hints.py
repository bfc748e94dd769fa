"""Textual's footer, with the keys that the moment calls for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

from paravent.tui.internals import footer_key
from paravent.tui.widgets.timers import call_after

_PADDING = 3
# Seconds for which a change of the footer waits, so that what the key did is painted first.
AFTER_REPAINT = 0.03


class Hint(NamedTuple):
    key: str
    key_label: str
    label: str

    @property
    def width(self) -> int:
        return cell_len(self.key_label + self.label) + _PADDING


class KeyHints(Footer):
    """The stock one lists every binding, cuts those that don't fit, and is rebuilt when the focus moves."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)
        self.hints: list[Hint] = []

    def show(self, hints: Sequence[Hint], width: int) -> None:
        """The last hint is always shown. Of the others, those that fit are, the first ones first."""
        kept, room = [], width + 1 - sum(hint.width for hint in hints[-1:])
        for hint in hints[:-1]:
            if hint.width <= room:
                kept.append(hint)
                room -= hint.width
        if (kept := kept + list(hints[-1:])) != self.hints:
            self.hints = kept
            if self.is_running:
                call_after(self, AFTER_REPAINT, self.recompose)

    def compose(self) -> ComposeResult:
        return (footer_key(*hint) for hint in self.hints)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """`show` decides when the hints change."""
