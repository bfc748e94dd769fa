"""Runs a guest's app in their terminal: starts it, gives it input within the rate limits, and stops it."""

from __future__ import annotations

import asyncio
import re

from rich.color import ColorSystem
from textual import events
from textual.message import Message

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.remote_terminal import ColourDepth, RemoteTerminal
from paravent.tui.keys.queue import called_back
from paravent.tui.remote.app import RemoteApp
from paravent.tui.remote.driver import RESTORE_TERMINAL, SET_UP_TERMINAL, remote_driver
from paravent.tui.remote.input_queue import InputQueue, window_size
from paravent.tui.terminal.frames import compact_frame

# How long one seat is given input before its use of the processor is counted.
_TURN_SECONDS = 0.02
_LINE = re.compile(r"[^\r\n]*[\r\n]+|[^\r\n]+")
_COLOUR_SYSTEMS: dict[ColourDepth, ColorSystem | None] = {
    "none": None,
    "16": ColorSystem.STANDARD,
    "256": ColorSystem.EIGHT_BIT,
    "true": ColorSystem.TRUECOLOR,
}


class RemoteWindow:
    """A `TerminalProgram` to the transport, and a `Window` to the host."""

    def __init__(self, host: Host, guest: Guest, terminal: RemoteTerminal) -> None:
        self.guest = guest
        self.address = terminal.address
        self._host = host
        self._terminal = terminal
        self._input = InputQueue(terminal.set_reading)
        self._app: RemoteApp | None = None
        self._is_stopped = False
        # The client's language. Empty if the guest has chosen one by hand in an earlier window.
        self._default_language = terminal.language
        # The lines of a paste that are still to be given to the app, last first.
        self._pasted_lines: list[str] = []

    # Called by the transport

    async def run(self) -> None:
        async with self.guest.rate_limit.turn():
            if self._is_stopped:
                return
            app = self._app = self._new_app()
            self._terminal.write(SET_UP_TERMINAL)
            self._host.presence.add_window(self)
            running = self._host.tasks.start(app.run_async(size=window_size(*self._terminal.size)))
            ready = asyncio.create_task(app.is_ready.wait())
            await asyncio.wait([ready, running], return_when=asyncio.FIRST_COMPLETED)
            ready.cancel()
        typing = self._host.tasks.start(self._pass_input(app))
        await asyncio.wait([typing, running], return_when=asyncio.FIRST_COMPLETED)
        try:
            if app.return_code:
                raise app.failures[-1]
            if typing.done():
                typing.result()
            self._terminal.close()
        except Refusal as refusal:
            self.close(refusal.text)
        finally:
            typing.cancel()
            app.exit()

    def feed(self, data: bytes) -> None:
        self._input.feed(data)

    def end_input(self) -> None:
        self._input.end()

    def resize(self, width: int, height: int) -> None:
        self._input.resize(width, height)

    def repaint(self) -> None:
        self._input.repaint()

    def stop(self) -> None:
        """Leave the table now. The app takes a little longer to exit."""
        was_stopped, self._is_stopped = self._is_stopped, True
        if self._app is None or was_stopped:
            return
        self._app.leave_table()
        if self._app.is_ready.is_set():
            self._app.exit()
        self._input.close()
        self._terminal.write(RESTORE_TERMINAL)
        self._host.presence.remove_window(self)

    # Called by the host

    def close(self, reason: Text) -> None:
        self._terminal.close(reason)

    def save_bookmark(self) -> None:
        if self._app is None or (bookmark := self._app.bookmark()) is None:
            return
        self._terminal.language = bookmark.language
        self.guest.bookmark = bookmark
        self.guest.language = bookmark.language if bookmark.language != self._default_language else ""
        self._host.save_guests()

    # The app

    def _new_app(self) -> RemoteApp:
        bookmark = self._host.presence.latest_bookmark(self.guest)
        if self.guest.language:
            self._terminal.language, self._default_language = self.guest.language, ""
        return RemoteApp(
            self._host,
            self.guest,
            self._terminal.language,
            bookmark,
            before_leaving=self.save_bookmark,
            driver_class=remote_driver(self._send),
        )

    def _send(self, frame: str) -> None:
        if not (self._is_stopped or self._terminal.is_behind):
            self._terminal.write(compact_frame(frame, _COLOUR_SYSTEMS[self._terminal.colours]))

    async def _pass_input(self, app: RemoteApp) -> None:
        """One event at a time, so that other seats are served in between and the rate limits hold."""
        limit, loop = self.guest.rate_limit, asyncio.get_running_loop()
        while not self._is_stopped and (self._pasted_lines or await self._input.wait()):
            async with limit.turn():
                deadline = loop.time() + _TURN_SECONDS
                while loop.time() < deadline and not limit.commands.delay(1) and (event := self._next(app)):
                    event.set_sender(app)
                    app.post_message(event)
                    await called_back(app.call_later)
                    await app.key_queue.is_ready.wait()
                await called_back(app.call_after_refresh)

    def _next(self, app: RemoteApp) -> Message | None:
        """A paste is given line by line, up to one that is refused or asks a question, as it is locally."""
        if not app.is_seated:
            return None
        if self._pasted_lines and app.awaits_command:
            return events.Paste(self._pasted_lines.pop())
        self._pasted_lines = []
        event = self._input.take()
        if isinstance(event, events.Paste) and event.text and not app.has_dialog:
            self._pasted_lines = _LINE.findall(event.text)[::-1]
            return events.Paste(self._pasted_lines.pop())
        return event
