"""The driver of the local terminal, on Linux and macOS. That may be an SSH login, which can freeze or drop.

Textual's own driver then loops on the end of its input, or blocks for ever on a full queue of output.
"""

from __future__ import annotations

import asyncio
import os
import re
import select
import signal
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from rich.color import ColorSystem
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from paravent.tui.internals import draw_in_true_colour
from paravent.tui.terminal.frames import compact_frame
from paravent.tui.terminal.input_parser import InputParser

_POLL_SECONDS = 0.1
# How long the last output has to reach the terminal, once a signal has asked the app to exit.
_FINAL_WRITE_SECONDS = 0.5
# Textual asks terminals that know kitty's keyboard protocol to report every key. Shift alone then arrives as
# a key, and iTerm2 loses dead keys. It is enough to ask for unambiguous codes.
_KITTY_REQUEST = re.compile(r"\x1b\[>\d+u")
_KITTY_DISAMBIGUATE = "\x1b[>1u"
_EXIT_SIGNALS = [signal.SIGTERM, signal.SIGINT]
if sys.platform != "win32":
    _EXIT_SIGNALS.append(signal.SIGHUP)


class LocalDriver(LinuxDriver):
    """Exits the app cleanly on a signal, or when the terminal is gone."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._exit_app = app.exit
        self._event_loop = asyncio.get_running_loop()
        self._output: SimpleQueue[str | None] = SimpleQueue()
        self._writer: Thread | None = None
        self._is_exiting = False
        self._colours = draw_in_true_colour(app) or ColorSystem.TRUECOLOR
        for number in _EXIT_SIGNALS:
            # The first wakes the loop, even if the signal comes just as it goes to sleep. The second also
            # runs while the loop is blocked in `close`.
            self._event_loop.add_signal_handler(number, lambda: None)
            signal.signal(number, self._exit)

    def _exit(self, *_: object) -> None:
        self._is_exiting = True
        with suppress(RuntimeError):  # The loop has already closed.
            self._event_loop.call_soon_threadsafe(self._exit_app)

    def write(self, data: str) -> None:
        """Never blocks, so a frozen terminal delays neither a signal nor the guests of a shared table."""
        if self._writer is None:
            self._writer = Thread(target=self._write_all, name="paravent-output", daemon=True)
            self._writer.start()
        self._output.put(_KITTY_DISAMBIGUATE if _KITTY_REQUEST.fullmatch(data) else data)

    def _write_all(self) -> None:
        assert sys.__stderr__ is not None
        descriptor, encoding = sys.__stderr__.fileno(), sys.__stderr__.encoding
        while (text := self._output.get()) is not None:
            rest = compact_frame(text, self._colours).encode(encoding, "replace")
            try:
                while rest:
                    select.select([], [descriptor], [])
                    with suppress(BlockingIOError):
                        rest = rest[os.write(descriptor, rest) :]
            except OSError:
                self._exit()

    def close(self) -> None:
        super().close()
        writer, self._writer = self._writer, None
        if writer is not None:
            self._output.put(None)
            while writer.is_alive() and not self._is_exiting:
                writer.join(_POLL_SECONDS)
            writer.join(_FINAL_WRITE_SECONDS)

    def run_input_thread(self) -> None:
        parser, decode = InputParser(), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            try:
                data = self._read(parser.timeout)
            except BlockingIOError:
                continue
            except (OSError, EOFError):
                self._exit()
                return
            for event in parser.feed(decode(data)) if data else parser.flush():
                self.process_message(event)

    def _read(self, timeout: float | None) -> bytes:
        """Empty if nothing came in time."""
        if not select.select([self.fileno], [], [], _POLL_SECONDS if timeout is None else timeout)[0]:
            return b""
        if not (data := os.read(self.fileno, 4096)):
            raise EOFError
        return data
