"""A table that is open to others."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, Protocol
from weakref import WeakSet

from paravent.core.engine.table import Reply, Table
from paravent.core.model.parties import heroes_of
from paravent.core.model.seat import Seat
from paravent.core.model.state import Sheet
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.seats.sharing.guests import NO_HERO, Guest, GuestList
from paravent.seats.sharing.newcomers import bring_in
from paravent.seats.sharing.presence import Presence
from paravent.seats.sharing.tasks import Tasks
from paravent.seats.sharing.unattended import DefaultAnswerTimer
from paravent.seats.translator import Translator

Way = Literal["ssh", "web"]


class Server(Protocol):
    """A transport that is listening for one host."""

    # Where guests reach it.
    address: str
    port: int
    # The address that it was told to listen on.
    listens_on: str
    # Whether only this machine can connect.
    is_loopback: bool
    # By which a guest can check that it is this server, or "".
    fingerprint: str

    def join_line(self, guest: Guest) -> str:
        """What the guest types or opens in order to join."""

    def close(self) -> None: ...

    async def wait_closed(self) -> None: ...


class Transport(Protocol):
    """A way to reach a table."""

    @property
    def way(self) -> Way: ...

    def own_addresses(self) -> list[str]:
        """This machine's addresses on its networks."""

    def listen(self, host: Host, address: str, port: int, public_name: str) -> Server:
        """Listen at once, in the running loop, or raise a `Refusal`."""


class Watcher(Protocol):
    def guests_changed(self) -> None:
        """A guest was invited or revoked, has opened or closed a window, or has made a hero."""


class Host:
    def __init__(self, table: Table, campaign_file: Path, language: str, *, attended: bool = False) -> None:
        """`attended` means that a GM sits at this machine, and can answer any question."""
        self.table = table
        self.language = language
        self.translate = Translator(language)
        self.guests = GuestList(table, campaign_file)
        self.presence = Presence(self._windows_changed)
        self.watchers: WeakSet[Watcher] = WeakSet()
        self.tasks = Tasks()
        self.is_open = False
        self.servers: dict[Way, Server] = {}
        self._closed_servers: list[Server] = []
        self._attended = attended
        self._default_answer = DefaultAnswerTimer(table, self._is_question_unattended)

    def open(self, transport: Transport, address: str, port: int, public_name: str = "") -> None:
        """`public_name` is the address to give to guests, if it isn't this machine's own."""
        self.servers[transport.way] = transport.listen(self, address, port, public_name)
        if not self.is_open:
            self.is_open = True
            # Before the other listeners, so that each window finds its guest's seat up to date.
            self.table.listeners.insert(0, self._table_changed)

    def close_way(self, way: Way) -> None:
        """Its port is free once this returns."""
        self._closed_servers.append(server := self.servers.pop(way))
        server.close()

    def close(self) -> None:
        """Once this returns, no guest sees or changes the table."""
        if not self.is_open:
            return
        self.is_open = False
        self.table.listeners.remove(self._table_changed)
        for connection in list(self.presence.connections):
            connection.close(tr("The GM has closed the table."))
        self._default_answer.update()
        self.save_guests()
        for way in list(self.servers):
            self.close_way(way)

    async def wait_closed(self) -> None:
        """Wait until every guest has been told, and has their terminal back."""
        for server in self._closed_servers:
            await server.wait_closed()
        await self.tasks.wait()

    def invite(self, seat: Seat) -> Guest:
        guest = self.guests.invite(seat)
        self._tell_watchers()
        return guest

    def invitation_for(self, seat: Seat) -> Guest:
        """The one that such a seat already has, or else a new one."""
        return self.guests.invited(seat) or self.invite(seat)

    def invite_everyone(self, party: str) -> list[Guest]:
        """For one party: each hero's player, a shared screen, and a newcomer."""
        players = (Seat("player", hero.id) for hero in heroes_of(self.table.campaign, party))
        screen = Seat("spectator", name=self.translate("Shared screen"), party=party)
        return list(map(self.invitation_for, [*players, screen, Seat("player", NO_HERO, party=party)]))

    def propose(self, guest: Guest, hero: Sheet | None) -> None:
        """A newcomer has made a hero. With None, they take it back, or the GM turns it down."""
        guest.proposal = hero
        guest.tries += hero is not None
        self._tell_watchers()

    def accept(self, guest: Guest, hero: Sheet, gm: Seat) -> Reply:
        """`hero` is the proposal that the GM has read."""
        if guest.proposal is not hero or guest not in self.guests:
            raise Refusal("The player has changed this hero since.")
        reply = self.table.apply(
            f"hero {hero.name}",
            partial(bring_in, hero=hero, party=guest.seat.party_in(self.table.campaign)),
            gm,
        )
        if reply.recorded:
            guest.seat.hero, guest.proposal = reply.result, None
            guest.follow_hero(self.table.campaign)
            self.save_guests()
            self._tell_watchers()
        return reply

    def save_guests(self) -> None:
        with suppress(Refusal):  # At most a scene, a language or a hero's new name is lost.
            self.guests.save()

    def revoke(self, guest: Guest) -> None:
        """The seat closes even if the list can't be saved. A key is refused until the next run."""
        self.guests.remove(guest)
        for connection in self.presence.connections_of(guest):
            connection.close(tr("The GM has closed this seat."))
        self._tell_watchers()
        self.guests.save()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher.guests_changed()

    def _windows_changed(self) -> None:
        self._tell_watchers()
        self._default_answer.update()

    def _table_changed(self, sender: Seat, reply: Reply) -> None:
        for guest in self.guests:
            guest.follow_hero(self.table.campaign)
            guest.follow_party(self.table.campaign)
            if guest.seat is sender:
                guest.rate_limit.commands.spend(1)
        self.save_guests()
        self._default_answer.update()

    def _is_question_unattended(self, party: str) -> bool:
        """The GM at this machine attends to the party that is on their screen."""
        if (self._attended and party == self.table.campaign.party) or not self.is_open:
            return False
        seats = (window.guest.seat for window in self.presence.windows)
        return not any(s.party_in(self.table.campaign) == party and self.table.may_answer(s) for s in seats)
