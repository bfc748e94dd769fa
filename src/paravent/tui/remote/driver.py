"""The driver of an app whose terminal is not the process's own."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from textual.app import App
from textual.driver import Driver

from paravent.tui.internals import draw_in_true_colour, leave_standard_streams_alone

# The alternate screen, no cursor, no wrapping, bracketed paste, then mouse clicks and drags in SGR form.
SET_UP_TERMINAL = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
RESTORE_TERMINAL = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


def remote_driver(send: Callable[[str], object]) -> type[Driver]:
    """A `driver_class` for an app, which passes its output to `send` in true colour."""
    return cast(type[Driver], partial(_RemoteDriver, send))


class _RemoteDriver(Driver):
    """It only writes. The window reads input, and restores the terminal without waiting for the app."""

    def __init__(self, send: Callable[[str], object], app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._send = send
        draw_in_true_colour(app)
        leave_standard_streams_alone(app)

    def write(self, data: str) -> None:
        self._send(data)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass
