"""Opening the table to others over SSH, and the list of those who may sit at it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from paravent.core import limits
from paravent.core.model.seat import Seat
from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_number
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.form import Cell, Form
from paravent.tui.dialogs.menu import Entry, Menu, confirm
from paravent.tui.dialogs.reader import Reader
from paravent.tui.editor import Key
from paravent.tui.spans import Row, paragraph

if TYPE_CHECKING:
    from paravent.seats.sharing.guests import Guest
    from paravent.seats.sharing.host import Host
    from paravent.tui.cockpit import Cockpit


def open_share(cockpit: Cockpit) -> None:
    sharing = cockpit.app.sharing
    if host := sharing.host:
        cockpit.open(Seats(cockpit, host))
        return
    words = cockpit.words
    cells = [
        Cell(
            "host",
            words("Address"),
            sharing.default_address,
            lambda: [sharing.default_address, *sharing.own_addresses(), "0.0.0.0"],
            detail=words("127.0.0.1: this machine and SSH tunnels. 0.0.0.0: any network that it is on."),
        ),
        Cell("port", words("Port"), str(sharing.default_port)),
    ]
    intro = words("Others join with ssh, and install nothing. Nobody gets in without an invitation.")
    cockpit.open(
        Form(cockpit, words("Open the table to others"), cells, partial(_start, cockpit), intro=intro)
    )


def _start(cockpit: Cockpit, values: dict[str, str]) -> None:
    if cockpit.opened is None:
        raise Refusal("Only the GM at the machine that holds the table may do that.")
    sharing, session = cockpit.app.sharing, desk_of(cockpit).session
    port = read_number(cockpit.words("Port"), values["port"])
    host = sharing.start(
        session.table, cockpit.opened.path, session.seat, cockpit.language, values["host"], port
    )
    cockpit.on_leave.append(sharing.stop)
    cockpit.open(Seats(cockpit, host))


class Seats(Menu):
    def __init__(self, cockpit: Cockpit, host: Host) -> None:
        words = cockpit.words
        where = words(
            "The table is open at {address}, port {port}.", address=host.server.address, port=host.server.port
        )
        reach = words("Only this machine and SSH tunnels reach it.") if host.server.is_loopback else ""
        key = words("Host key: {fingerprint}", fingerprint=host.server.fingerprint)
        super().__init__(
            cockpit, words("Seats"), self._list, intro=" ".join(filter(None, (where, reach, key)))
        )
        self._host = host
        host.watchers.add(self)

    def guests_changed(self) -> None:
        if self.cockpit.desk is not None and self in self.cockpit.dialogs:
            self.cockpit.desk.session.update()
            self.cockpit.app.redraw_soon()

    def _list(self) -> list[Entry]:
        words = self.cockpit.words
        invite = Entry(f"+ {words('Invite someone')}", self._choose_seat, stays=True)
        stop = Entry(words("Stop sharing"), self._stop, stays=True)
        return [
            invite,
            *map(self._entry, self._host.guests),
            *([stop] if self.cockpit.app.sharing.can_stop else []),
        ]

    def _entry(self, guest: Guest) -> Entry:
        words, host = self.cockpit.words, self._host
        places = ", ".join(host.presence.addresses_of(guest))
        role = {"gm": words("GM"), "player": words("Player"), "spectator": words("Spectator")}[
            guest.seat.role
        ]
        return Entry(
            guest.label(words),
            lambda: self.cockpit.open(Invitation(self.cockpit, host, guest)),
            f"{role} · {words('invitation') if guest.token else words('key')}",
            words("connected from {address}", address=places) if places else "",
            stays=True,
            keys={"delete": (words("Revoke"), partial(self._revoke, guest))},
        )

    def _choose_seat(self) -> None:
        cockpit, words = self.cockpit, self.cockpit.words
        heroes = [sheet for sheet in self._host.table.campaign.creatures.values() if sheet.kind == "hero"]
        spectator = Seat("spectator", name=words("Spectator"))
        entries = [
            *(Entry(s.name, partial(self._invite, Seat("player", s.id)), words("Player")) for s in heroes),
            Entry(words("Spectator"), partial(self._invite, spectator), words("Only watches")),
            Entry(words("GM"), self._name_gm, words("Sees every secret, and may do anything")),
        ]
        cockpit.open(Menu(cockpit, words("Invite someone"), lambda: entries))

    def _name_gm(self) -> None:
        words = self.cockpit.words
        free = self._host.guests.free_gm_name(words("GM"), desk_of(self.cockpit).session.seat.name)
        cells = [Cell("name", words("Name"), free, note=words("for the log"))]

        def submit(values: dict[str, str]) -> None:
            self._invite(Seat(name=values["name"][: limits.NAME_LENGTH] or free))

        self.cockpit.open(Form(self.cockpit, words("Invite a GM"), cells, submit))

    def _invite(self, seat: Seat) -> None:
        self.cockpit.open(Invitation(self.cockpit, self._host, self._host.invite(seat)))

    def _revoke(self, guest: Guest) -> None:
        words, name = self.cockpit.words, guest.label(self.cockpit.words)
        warning = (
            words("The seat of {name} closes, and its invitation never works again.", name=name)
            if guest.token
            else words(
                "The seat of {name} closes, and its key is refused until the server restarts.", name=name
            )
        )
        confirm(self.cockpit, words("Revoke"), partial(self._host.revoke, guest), warning)

    def _stop(self) -> None:
        def stop() -> None:
            self.cockpit.app.sharing.stop()
            self.close()

        words = self.cockpit.words
        warning = words("Every other seat closes. The invitations will work again when you share again.")
        confirm(self.cockpit, words("Stop sharing"), stop, warning)


class Invitation(Reader):
    def __init__(self, cockpit: Cockpit, host: Host, guest: Guest) -> None:
        super().__init__(cockpit, guest.label(cockpit.words), self._text)
        self._host, self._guest = host, guest
        self._is_copied = False

    def _text(self, width: int) -> list[Row]:
        words = self.cockpit.words
        advice = (
            words("Whoever has this line can take the seat. Send it in private.")
            if self._guest.token
            else words("This line works for whoever holds the key.")
        )
        return [
            *paragraph(advice, width),
            (),
            *paragraph(self._host.server.join_line(self._guest), width, "key"),
            (),
            *paragraph(words("The first time, ssh asks whether to trust this host key:"), width, "muted"),
            *paragraph(self._host.server.fingerprint, width),
        ]

    def keys(self) -> Sequence[tuple[str, str]]:
        words = self.cockpit.words
        label = words("Copied, if your terminal allows it") if self._is_copied else words("Copy the line")
        return [("c", label), *super().keys()]

    def press(self, key: Key) -> None:
        if key.name == "c":
            self.cockpit.app.copy_to_clipboard(self._host.server.join_line(self._guest))
            self._is_copied = True
        else:
            super().press(key)
