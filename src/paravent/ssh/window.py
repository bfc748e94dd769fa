"""A seat's app, from its first frame to its last."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.color import ColorSystem
from textual import events
from textual.message import Message

from paravent.core.engine.table import Reply
from paravent.core.text.errors import Refusal
from paravent.ssh.frames import squeeze
from paravent.ssh.guests import Bookmark
from paravent.ssh.keyboard import window_size
from paravent.ssh.terminal import ENTER, LEAVE, SeatApp
from paravent.tui.themes import LOOKS

if TYPE_CHECKING:
    from paravent.ssh.channel import Channel
    from paravent.tui.cockpit import Cockpit

_TURN_SECONDS = 0.02
_LONGEST_WAIT = 0.5
_LINE = re.compile(r"[^\r\n]*[\r\n]+|[^\r\n]+")


class Window:
    def __init__(self, channel: Channel, size: tuple[int, int], colours: ColorSystem | None) -> None:
        self.guest = channel.guest
        self.channel = channel
        self._size = window_size(*size)
        self._colours = colours
        self._app: SeatApp | None = None
        self._is_shut = False
        # The language that the client asked for, or the server's.
        self._language = channel.language
        self._has_chosen_language = False
        self._lines: list[str] = []

    async def run(self) -> None:
        host = self.channel.host
        async with self.guest.pace.turn():
            if self._is_shut:
                return
            app = self._app = SeatApp(self._language, self._sit, self._send)
            self.channel.write(ENTER)
            host.opened(self)
            running = host.spawn(app.run_async(size=self._size))
            ready = asyncio.create_task(app.is_ready.wait())
            await asyncio.wait([ready, running], return_when=asyncio.FIRST_COMPLETED)
            ready.cancel()
        typing = host.spawn(self._take_input(app))
        await asyncio.wait([typing, running], return_when=asyncio.FIRST_COMPLETED)
        try:
            if app.return_code:
                raise app.failures[-1]
            if typing.done():
                typing.result()
            self.channel.close()
        except Refusal as refusal:
            self.channel.close(refusal.text)
        finally:
            typing.cancel()
            app.exit()

    def shut(self) -> None:
        """Leave the table now. The app takes a little longer to stop."""
        was_shut, self._is_shut = self._is_shut, True
        if self._app is None or was_shut:
            return
        self._keep_place(self._app.cockpit)
        self.channel.language = self._app.cockpit.language
        self._app.cockpit.dialogs.clear()
        self._app.cockpit.leave()
        if self._app.is_ready.is_set():
            self._app.exit()
        self.channel.keyboard.close()
        self.channel.write(LEAVE)
        self.channel.host.closed(self)

    def _send(self, frame: str) -> None:
        if not (self._is_shut or self.channel.is_behind):
            self.channel.write(squeeze(frame, self._colours))
            self.channel.host.sweeper.painted()

    # Where the seat was

    def _sit(self, cockpit: Cockpit) -> None:
        # After a drop, the server often has yet to notice that the last window is gone.
        for other in self.channel.host.windows_of(self.guest)[-1:]:
            if other._app is not None:
                other._keep_place(other._app.cockpit)
        mark = self.guest.bookmark
        if mark and mark.language:
            cockpit.set_language(mark.language)
            self._has_chosen_language = True
        desk = cockpit.sit(self.channel.host.table, self.guest.seat)
        cockpit.on_leave.append(lambda: self._keep_place(cockpit))
        if mark is None:
            return
        cockpit.set_look(LOOKS[mark.look])
        desk.session.screened, desk.picking = mark.screened, mark.picking
        desk.prompt.editor.set(mark.draft)
        desk.picker.pick(mark.picked)
        desk.changed(self.guest.seat, Reply())

    def _keep_place(self, cockpit: Cockpit) -> None:
        if (desk := cockpit.desk) is not None:
            has_chosen = self._has_chosen_language or cockpit.language != self._language
            self.guest.bookmark = Bookmark(
                cockpit.language if has_chosen else "",
                cockpit.look.name,
                desk.prompt.text,
                desk.picker.row.id if desk.picker.row else 0,
                desk.picking,
                desk.session.screened,
            )

    # Input

    async def _take_input(self, app: SeatApp) -> None:
        """One event at a time, so that other seats are served in between, and in turns that are charged."""
        pace, loop = self.guest.pace, asyncio.get_running_loop()
        while not self._is_shut and (self._lines or await self.channel.keyboard.wait()):
            async with pace.turn():
                deadline = loop.time() + _TURN_SECONDS
                while loop.time() < deadline and not pace.commands.delay(1) and (event := self._next(app)):
                    event.set_sender(app)
                    app.post_message(event)
                    await _after(app.call_later)
                await _after(app.call_after_refresh)

    def _next(self, app: SeatApp) -> Message | None:
        """A paste goes in line by line, up to one that is refused or asks something, as it does locally."""
        desk = app.cockpit.desk
        if desk is None:
            return None
        if self._lines and not (desk.prompt.text.strip() or desk.asking or app.cockpit.dialogs):
            return events.Paste(self._lines.pop())
        self._lines = []
        event = self.channel.keyboard.take()
        if isinstance(event, events.Paste) and event.text and not app.cockpit.dialogs:
            self._lines = _LINE.findall(event.text)[::-1]
            return events.Paste(self._lines.pop())
        return event


async def _after(schedule: Callable[[Callable[[], None]], bool]) -> None:
    """Wait for an app to call back, which it won't if it is stopping."""
    done = asyncio.Event()
    if schedule(done.set):
        timer = asyncio.get_running_loop().call_later(_LONGEST_WAIT, done.set)
        await done.wait()
        timer.cancel()
