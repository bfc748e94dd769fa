"""A table that is open to others: who may come, and who is there."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import Context
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakSet

from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.seats.translator import Translator
from paravent.ssh import HOSTS, addresses, limits
from paravent.ssh.door import Door
from paravent.ssh.guests import Guest, GuestList
from paravent.ssh.keyring import host_key
from paravent.ssh.link import Link
from paravent.ssh.sweeper import Sweeper
from paravent.ssh.terminal import drop_eager_tasks
from paravent.ssh.window import Window

_REPLACED = tr("This seat was opened in too many places, so this one is closed.")


class Watcher(Protocol):
    def guests_changed(self) -> None: ...


class Host:
    def __init__(self, table: Table, campaign_file: Path, language: str, *, attended: bool = False) -> None:
        """`attended`: a GM sits at this machine."""
        self.table = table
        self.language = language
        self.translate = Translator(language)
        self.guests = GuestList(table, campaign_file)
        self.links: list[Link] = []
        self.windows: list[Window] = []
        self.watchers: WeakSet[Watcher] = WeakSet()
        self.is_open = False
        self._key = host_key()
        self.fingerprint = self._key.get_fingerprint()
        self._attended = attended
        self.sweeper = Sweeper()
        self._closing = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._impatience: asyncio.TimerHandle | None = None

    # Opening and closing

    def open(self, host: str, port: int, address: str = "") -> None:
        """Listen at once, in the running loop. `address` is what ssh lines give, if not this machine's."""
        sock = addresses.listen(host, port)
        bound, self.port = sock.getsockname()[:2]
        self.address = address or addresses.advertised(bound)
        self.is_loopback = ip_address(bound).is_loopback
        self.is_open = True
        drop_eager_tasks()
        # First, so that the seats' windows find them up to date.
        self.table.listeners.insert(0, self._table_changed)
        HOSTS.append(self)
        self._serving = asyncio.create_task(self._serve(Door(self, sock, self._key)), context=Context())

    async def _serve(self, door: Door) -> None:
        self.sweeper.start()
        try:
            await door.keep(self._closing)
            while self._tasks:
                await asyncio.wait(self._tasks)
        finally:
            self.sweeper.stop()
            HOSTS.remove(self)

    def close(self) -> None:
        """Once this returns, no seat touches the table again."""
        if not self.is_open:
            return
        self.is_open = False
        self.table.listeners.remove(self._table_changed)
        for link in list(self.links):
            link.close(tr("The GM has closed the table."))
        self._mind_question()
        self._closing.set()

    async def wait_closed(self) -> None:
        await self._serving

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """A task of a seat's. It must not inherit another app as its active one."""
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # Guests

    def ssh_line(self, guest: Guest) -> str:
        port = "" if self.port == 22 else f"-p {self.port} "
        return f"ssh {port}{guest.user}@{self.address}"

    def invite(self, seat: Seat) -> Guest:
        guest = self.guests.invite(seat)
        self._tell_watchers()
        return guest

    def revoke(self, guest: Guest) -> None:
        """The seat closes even if the list can't be saved. A key is turned away until the next run."""
        self.guests.remove(guest)
        for link in self.links_of(guest):
            link.close(tr("The GM has closed this seat."))
        self._tell_watchers()
        self.guests.save()

    def links_of(self, guest: Guest | None) -> list[Link]:
        return [link for link in self.links if link.guest is guest]

    def windows_of(self, guest: Guest) -> list[Window]:
        return [window for window in self.windows if window.guest is guest]

    def joined(self, link: Link) -> None:
        self.links.append(link)
        for oldest in self.links_of(link.guest)[: -limits.CONNECTIONS_PER_SEAT]:
            oldest.close(_REPLACED)
        # A GM must always be able to come and make room.
        if len(self.links) > limits.CONNECTIONS and not (link.guest and link.guest.seat.is_gm):
            link.close(tr("The table is full: it takes {limit} connections.", limit=limits.CONNECTIONS))

    def left(self, link: Link) -> None:
        if link in self.links:
            self.links.remove(link)

    def opened(self, window: Window) -> None:
        self.windows.append(window)
        for oldest in self.windows_of(window.guest)[: -limits.WINDOWS_PER_SEAT]:
            oldest.channel.close(_REPLACED)
        self._tell_watchers()
        self._mind_question()

    def closed(self, window: Window) -> None:
        if window in self.windows:
            self.windows.remove(window)
        self.sweeper.seat_left()
        self._tell_watchers()
        self._mind_question()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher.guests_changed()

    # The table

    def _table_changed(self, sender: Seat, reply: Reply) -> None:
        for guest in self.guests:
            guest.follow(self.table.campaign)
            if guest.seat is sender:
                guest.pace.commands.spend(1)
        with suppress(Refusal):  # Only a hero's new name is lost, and its id still finds it.
            self.guests.save()
        self._mind_question(afresh=self.table.pending is None or reply.question is not None)

    def _is_unattended(self) -> bool:
        table = self.table
        if table.pending is None or self._attended or not self.is_open:
            return False
        return not any(table.may_answer(window.guest.seat) for window in self.windows)

    def _mind_question(self, *, afresh: bool = False) -> None:
        """A question that nobody present may answer takes its default in the end."""
        is_unattended = self._is_unattended()
        if self._impatience is not None and (afresh or not is_unattended):
            self._impatience.cancel()
            self._impatience = None
        if self._impatience is None and is_unattended:
            loop = asyncio.get_running_loop()
            self._impatience = loop.call_later(limits.UNATTENDED_SECONDS, self._answer, context=Context())

    def _answer(self) -> None:
        self._impatience = None
        while self._is_unattended():
            if (error := self.table.answer("", Seat()).error) is not None:
                logging.getLogger("paravent").error("a default answer was refused: %s", error)
                self.table.cancel(Seat())
