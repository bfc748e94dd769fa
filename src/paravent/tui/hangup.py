"""The local terminal, which may be an SSH login that freezes or goes away.

Textual's own driver then spins on the end of its input, or blocks for ever on a full queue of output.
"""

from __future__ import annotations

import os
import select
import signal
from codecs import getincrementaldecoder
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from rich.color import ColorSystem
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from paravent.ssh.frames import squeeze

_POLL_SECONDS = 0.1
_LAST_WORDS_SECONDS = 0.5


class HangupDriver(LinuxDriver):
    """Ends the app, in good order, on a signal or when the terminal is gone."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._output: SimpleQueue[str | None] = SimpleQueue()
        self._writer: Thread | None = None
        self._is_leaving = False
        console = self._app.console
        self._colours = console._color_system or ColorSystem.TRUECOLOR
        console._color_system = ColorSystem.TRUECOLOR
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            # The first wakes the loop, even if the signal comes just as it goes to sleep. The second also
            # runs while the loop is held up in `close`.
            self._loop.add_signal_handler(number, lambda: None)
            signal.signal(number, self._leave)

    def _leave(self, *_: object) -> None:
        self._is_leaving = True
        with suppress(RuntimeError):  # The loop has already closed.
            self._loop.call_soon_threadsafe(self._app.exit)

    def write(self, data: str) -> None:
        """Never blocks, so a frozen link holds up neither a signal nor the seats of a shared table."""
        if self._writer is None:
            self._writer = Thread(target=self._write_all, name="paravent-output", daemon=True)
            self._writer.start()
        self._output.put(data)

    def _write_all(self) -> None:
        assert self._file is not None
        descriptor, encoding = self._file.fileno(), self._file.encoding
        while (text := self._output.get()) is not None:
            rest = squeeze(text, self._colours).encode(encoding, "replace")
            try:
                while rest:
                    select.select([], [descriptor], [])
                    with suppress(BlockingIOError):
                        rest = rest[os.write(descriptor, rest) :]
            except OSError:
                self._leave()

    def close(self) -> None:
        super().close()
        writer, self._writer = self._writer, None
        if writer is not None:
            self._output.put(None)
            while writer.is_alive() and not self._is_leaving:
                writer.join(_POLL_SECONDS)
            writer.join(_LAST_WORDS_SECONDS)

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(self._debug), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            text = ""
            try:
                if select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                    if not (data := os.read(self.fileno, 4096)):
                        raise EOFError
                    text = decode(data)
            except BlockingIOError:
                continue
            except (OSError, EOFError):
                self._leave()
                return
            # To the parser, an empty string is the end.
            for event in parser.feed(text) if text else parser.tick():
                self.process_message(event)
