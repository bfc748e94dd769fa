"""Textual for a terminal that is not the process's own."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from rich.color import ColorSystem
from textual import events
from textual.driver import Driver
from textual.filter import LineFilter

from paravent.tui.app import ParaventApp

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

# The other screen, no cursor, no wrapping, pastes marked as such, and clicks but not mouse moves.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"

_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty")


def colours_of(terminal: str, environment: Mapping[str, str]) -> ColorSystem | None:
    if environment.get("NO_COLOR") or terminal == "dumb" or terminal.startswith("vt"):
        return None
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(n in terminal for n in _TRUE_COLOUR):
        return ColorSystem.TRUECOLOR
    return ColorSystem.EIGHT_BIT if "256" in terminal else ColorSystem.STANDARD


class _Driver(Driver):
    """The window sets the terminal up and restores it, since that can't wait for the app to stop."""

    def write(self, data: str) -> None:
        cast(SeatApp, self._app).send(data)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass


def drop_eager_tasks() -> None:
    """From Python 3.12, each app gives the loop an eager task factory, under which asyncssh's logins hang."""
    asyncio.get_running_loop().set_task_factory(None)


class SeatApp(ParaventApp, inherit_bindings=False):
    CSS_PATH = "../tui/app.tcss"

    def __init__(
        self, language: str, start: Callable[[Cockpit], object], send: Callable[[str], object]
    ) -> None:
        super().__init__(language, start, driver_class=_Driver)
        self.send = send
        self.is_ready = asyncio.Event()
        # The process's own environment says nothing about this terminal: `squeeze` sees to its colours.
        self.no_color = False
        self.console._color_system = ColorSystem.TRUECOLOR

    def get_line_filters(self) -> Sequence[LineFilter]:
        return ()

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        drop_eager_tasks()
        # An app takes these over and puts them back, but seats don't leave in the order in which they came.
        self._capture_stdout, self._capture_stderr = cast(Any, (sys.stdout, sys.stderr))
        await super()._process_messages(*args, **kwargs)

    def on_ready(self) -> None:
        self.is_ready.set()

    def on_repaint(self) -> None:
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        if self.cockpit.desk is not None or not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
