"""One SSH session: a window on the table, or a single command."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from paravent.core.text.messages import Text, tr
from paravent.seats.translator import Translator, language_of
from paravent.ssh import limits
from paravent.ssh.command import play_command
from paravent.ssh.guests import Guest
from paravent.ssh.keyboard import Keyboard
from paravent.ssh.terminal import colours_of
from paravent.ssh.window import Window

if TYPE_CHECKING:
    from paravent.ssh.link import Link

_LOCALE = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_FAILED = tr("Paravent failed on this seat. The table is as it was: connect again.")


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, link: Link, guest: Guest) -> None:
        self.host = link.host
        self.guest = guest
        self.address = link.address
        self.language = link.host.language
        self.keyboard = Keyboard(self._set_reading)
        self.window: Window | None = None
        # Whether the client is too far behind to be sent more frames.
        self.is_behind = False
        self._link = link
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._has_terminal = False
        self._command: asyncio.Task[None] | None = None
        link.channels.append(self)

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.BYTES_BEHIND)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        if (channel := self._channel) is None:
            return
        environment = _environment(channel)
        if any(environment.get(name) for name in _LOCALE):
            self.language = language_of(environment)
        terminal = channel.get_terminal_type()
        self._has_terminal = terminal is not None
        if line := (channel.get_command() or "").strip():
            self._command = self.host.spawn(self._guarded(lambda: self._play(line)))
        elif terminal is None:
            self.close(
                tr("The table needs a terminal: use ssh -t. Or give a command after the address: show")
            )
        else:
            self.window = Window(self, channel.get_terminal_size()[:2], colours_of(terminal, environment))
            self.host.spawn(self._guarded(self.window.run))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.window is not None:
            self.keyboard.feed(data)

    def eof_received(self) -> bool:
        self.keyboard.end()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.keyboard.resize(width, height)

    def pause_writing(self) -> None:
        self.is_behind = True

    def resume_writing(self) -> None:
        self.is_behind = False
        self.keyboard.repaint()

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        self._link.channels.remove(self)
        self.close()

    # What the seat calls

    def _set_reading(self, reading: bool) -> None:
        if self._channel is not None:
            (self._channel.resume_reading if reading else self._channel.pause_reading)()

    def write(self, text: str, datatype: asyncssh.DataType = None) -> None:
        if self._channel is not None:
            with suppress(BrokenPipeError):
                self._channel.write(text.encode(errors="replace"), datatype)

    def _print(self, lines: list[str], datatype: asyncssh.DataType = None) -> None:
        ending = "\r\n" if self._has_terminal else "\n"
        self.write("".join(line + ending for line in lines), None if self._has_terminal else datatype)

    def close(self, reason: Text | None = None, status: int = 0) -> None:
        """From here on, this session neither sees the table nor acts on it."""
        if self._command is not None:
            self._command.cancel()
        if self.window is not None:
            self.window.shut()
        if reason is not None:
            self._print([Translator(self.language)(reason)], asyncssh.EXTENDED_DATA_STDERR)
        if self._channel is not None:
            self._channel.exit(status if reason is None else 1)
        self._channel = self._command = self.window = None

    async def _play(self, line: str) -> None:
        async with self.guest.pace.turn():
            outcome = play_command(self.host.table, self.guest.seat, line, self.language)
            self._print(outcome.log)
            self._print(outcome.problems, asyncssh.EXTENDED_DATA_STDERR)
        self._command = None
        self.close(status=int(outcome.failed))

    async def _guarded(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception:
            logging.getLogger("paravent").exception("a seat failed")
            self.close(_FAILED)


def _environment(channel: asyncssh.SSHServerChannel[bytes]) -> Mapping[str, str]:
    sent = channel.get_environment_bytes()
    return {name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent.items()}
