"""One SSH session. It runs a single command, or is the `RemoteTerminal` of an app."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import asyncssh

from paravent.core.text.messages import Text, tr
from paravent.network import limits
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.one_shot import run_one_shot
from paravent.seats.sharing.remote_terminal import ColourDepth, OpenTerminal, TerminalProgram
from paravent.seats.translator import Translator
from paravent.ssh.environment import client_colours, client_language, decode_environment
from paravent.ssh.gc_tuning import GcTuning

_FAILED = tr("Paravent failed on this seat. The table is as it was: connect again.")


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        host: Host,
        open_terminal: OpenTerminal,
        gc_tuning: GcTuning,
        guest: Guest,
        address: str,
        ended: Callable[[SshSession], object],
    ) -> None:
        self.address = address
        self.size = (0, 0)
        self.colours: ColourDepth = "none"
        self.language = host.language
        self.is_behind = False
        self._host = host
        self._open_terminal = open_terminal
        self._gc_tuning = gc_tuning
        self._guest = guest
        self._ended = ended
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._has_terminal = False
        self._program: TerminalProgram | None = None
        self._command: asyncio.Task[None] | None = None

    # Called by asyncssh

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
        environment = decode_environment(channel.get_environment_bytes())
        self.language = client_language(environment, self.language)
        terminal_type = channel.get_terminal_type()
        self._has_terminal = terminal_type is not None
        if line := (channel.get_command() or "").strip():
            self._command = self._host.tasks.start(self._close_on_failure(lambda: self._run_command(line)))
        elif terminal_type is None:
            self.close(
                tr("The table needs a terminal: use ssh -t. Or give a command after the address: show")
            )
        else:
            self.size = channel.get_terminal_size()[:2]
            self.colours = client_colours(terminal_type, environment)
            self._program = self._open_terminal(self._host, self._guest, self)
            self._host.tasks.start(self._close_on_failure(self._program.run))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._program is not None:
            self._program.feed(data)
            self._gc_tuning.collect_when_idle()

    def eof_received(self) -> bool:
        if self._program is not None:
            self._program.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._program is not None:
            self._program.resize(width, height)

    def pause_writing(self) -> None:
        self.is_behind = True

    def resume_writing(self) -> None:
        self.is_behind = False
        if self._program is not None:
            self._program.repaint()

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        self._ended(self)
        self.close()

    # Called by the app

    def set_reading(self, reading: bool) -> None:
        if self._channel is not None:
            (self._channel.resume_reading if reading else self._channel.pause_reading)()

    def write(self, text: str) -> None:
        self._send(text)
        self._gc_tuning.collect_when_idle()

    def close(self, reason: Text | None = None, status: int = 0) -> None:
        """Once this returns, the session neither sees nor changes the table."""
        if self._command is not None:
            self._command.cancel()
        if self._program is not None:
            self._program.stop()
            self._gc_tuning.collect_closed_apps()
        if reason is not None:
            self._print([Translator(self.language)(reason)], asyncssh.EXTENDED_DATA_STDERR)
        if self._channel is not None:
            self._channel.exit(status if reason is None else 1)
        self._channel = self._command = self._program = None

    def _send(self, text: str, datatype: asyncssh.DataType = None) -> None:
        if self._channel is not None:
            with suppress(BrokenPipeError):
                self._channel.write(text.encode(errors="replace"), datatype)

    def _print(self, lines: list[str], datatype: asyncssh.DataType = None) -> None:
        ending = "\r\n" if self._has_terminal else "\n"
        self._send("".join(line + ending for line in lines), None if self._has_terminal else datatype)

    async def _run_command(self, line: str) -> None:
        async with self._guest.rate_limit.turn():
            result = await run_one_shot(self._host.table, self._guest.seat, line, self.language)
            self._print(result.log)
            self._print(result.problems, asyncssh.EXTENDED_DATA_STDERR)
        self._command = None
        self.close(status=int(result.failed))

    async def _close_on_failure(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception:
            logging.getLogger("paravent").exception("a seat failed")
            self.close(_FAILED)
