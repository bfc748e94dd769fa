"""The list of those who may sit at the table, and their invitations over SSH."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from paravent.core import limits
from paravent.core.model.parties import heroes_of
from paravent.core.model.seat import Seat
from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_number
from paravent.seats.forms import FormField
from paravent.seats.sharing.control import ANY_ADDRESS, DEFAULT_ADDRESS, DEFAULT_PORT
from paravent.seats.sharing.guests import NO_HERO, Guest
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem, confirm
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render.cells import BLANK, KEY, wrap
from paravent.tui.screens.sharing.codes import open_codes
from paravent.tui.screens.sharing.newcomers import open_proposal
from paravent.tui.screens.sharing.starting import start_sharing

if TYPE_CHECKING:
    from paravent.seats.sharing.host import Host, Server


def open_share(app: BaseApp) -> None:
    if host := app.sharing.host:
        app.push_screen(SeatsScreen(host))
    else:
        _ask_address(app, lambda host: app.push_screen(SeatsScreen(host)))


def _ask_address(app: BaseApp, then: Callable[[Host], object]) -> None:
    """For SSH."""
    translate = app.translate
    addresses = [DEFAULT_ADDRESS, *app.sharing.own_addresses(), ANY_ADDRESS]
    reach = translate("127.0.0.1: this machine and SSH tunnels. 0.0.0.0: any network that it is on.")
    fields = [
        FormField("host", translate("Address"), DEFAULT_ADDRESS, lambda: addresses, help=reach),
        FormField("port", translate("Port"), str(DEFAULT_PORT)),
    ]

    def start(values: dict[str, str]) -> None:
        then(start_sharing(app, "ssh", values["host"], read_number(translate("Port"), values["port"])))

    intro = translate("Others join with ssh, and install nothing. Nobody gets in without an invitation.")
    intro += " " + translate("For phones, go back and press {key}.", key=app.key_for("phones"))
    app.push_screen(Form(translate("Open the table to others"), fields, start, intro=intro))


class SeatsScreen(Menu):
    def __init__(self, host: Host) -> None:
        self._host = host
        super().__init__(self.app.translate("Seats"), self._seats, intro=self._intro_text())
        host.watchers.add(self)

    def _intro_text(self) -> str:
        translate, ssh, web = self.app.translate, self._host.servers.get("ssh"), self._host.servers.get("web")
        texts = (
            [translate("Browsers: {address}, port {port}.", address=web.address, port=web.port)]
            if web
            else []
        )
        if ssh:
            texts.append(
                translate("The table is open at {address}, port {port}.", address=ssh.address, port=ssh.port)
            )
            texts += [translate("Only this machine and SSH tunnels reach it.")] * ssh.is_loopback
            texts.append(translate("Host key: {fingerprint}", fingerprint=ssh.fingerprint))
        return " ".join(texts)

    def table_changed(self) -> None:
        self.intro = self._intro_text()
        super().table_changed()

    def guests_changed(self) -> None:
        self.call_later(self.table_changed)

    def _seats(self) -> list[MenuItem]:
        translate = self.app.translate
        invite = MenuItem(f"+ {translate('Invite someone')}", self._choose_seat, stays=True)
        stop = MenuItem(translate("Stop sharing"), self._stop_sharing, stays=True)
        host, can_start = self._host, self.app.sharing.can_stop
        proposals = [
            MenuItem(
                translate("Read {name}, a new player's hero", name=hero.name),
                partial(open_proposal, self.app, host, guest, hero),
                stays=True,
            )
            for guest in host.guests
            if (hero := guest.proposal)
        ]
        codes = MenuItem(translate("Show the codes for phones"), partial(open_codes, self.app), stays=True)
        ssh = MenuItem(
            translate("Let terminals in, with ssh"),
            partial(_ask_address, self.app, lambda host: self.table_changed()),
            stays=True,
        )
        ways = [codes] * (can_start or "web" in host.servers) + [ssh] * (
            can_start and "ssh" not in host.servers
        )
        return [*proposals, invite, *map(self._guest_item, host.guests), *ways, *[stop] * can_start]

    def _guest_item(self, guest: Guest) -> MenuItem:
        translate = self.app.translate
        places = ", ".join(self._host.presence.addresses_of(guest))
        roles = {"gm": translate("GM"), "player": translate("Player"), "spectator": translate("Spectator")}
        return MenuItem(
            guest.label(translate),
            partial(self._show_invitation, guest),
            f"{roles[guest.seat.role]} · {translate('invitation') if guest.token else translate('key')}",
            tag=translate("connected from {address}", address=places) if places else "",
            stays=True,
            edit=(translate("Its code"), partial(open_codes, self.app, guest))
            if self._has_code(guest)
            else None,
            remove=(translate("Revoke"), partial(self._revoke, guest)),
        )

    def _has_code(self, guest: Guest) -> bool:
        return "web" in self._host.servers and bool(guest.token) and not guest.seat.is_gm

    def _choose_seat(self) -> None:
        translate = self.app.translate
        party = self.app.require_session().tx.party_name
        heroes = heroes_of(self._host.table.campaign, party)
        spectator = Seat("spectator", name=translate("Spectator"), party=party)
        items = [
            *(
                MenuItem(s.name, partial(self._invite, Seat("player", s.id)), translate("Player"))
                for s in heroes
            ),
            MenuItem(
                translate("New player"),
                partial(self._invite, Seat("player", NO_HERO, party=party)),
                translate("Makes a hero, for you to accept"),
            ),
            MenuItem(translate("Spectator"), partial(self._invite, spectator), translate("Only watches")),
            MenuItem(translate("GM"), self._name_gm, translate("Sees every secret, and may do anything")),
        ]
        self.app.push_screen(Menu(translate("Invite someone"), lambda: items))

    def _name_gm(self) -> None:
        translate = self.app.translate
        free = self._host.guests.free_gm_name(translate("GM"), self.app.require_session().seat.name)
        fields = [FormField("name", translate("Name"), free, help=translate("for the log"))]

        def submit(values: dict[str, str]) -> None:
            self._invite(Seat(name=values["name"][: limits.NAME_LENGTH] or free))

        self.app.push_screen(Form(translate("Invite a GM"), fields, submit))

    def _invite(self, seat: Seat) -> None:
        self.app.require_session()  # This seat may have been closed since the key was pressed.
        self._show_invitation(self._host.invite(seat))

    def _show_invitation(self, guest: Guest) -> None:
        if server := self._host.servers.get("ssh"):
            self.app.push_screen(InvitationScreen(server, guest))
        elif self._has_code(guest):
            open_codes(self.app, guest)
        else:
            raise Refusal("A GM's seat doesn't open in a browser. Use ssh.")

    def _revoke(self, guest: Guest) -> None:
        def revoke() -> None:
            self.app.require_session()
            self._host.revoke(guest)

        translate, name = self.app.translate, guest.label(self.app.translate)
        if guest.token:
            warning = translate("The seat of {name} closes, and its invitation never works again.", name=name)
        else:
            warning = translate(
                "The seat of {name} closes, and its key is refused until the server restarts.", name=name
            )
        confirm(self.app, translate("Revoke"), revoke, warning)

    def _stop_sharing(self) -> None:
        def stop() -> None:
            self.app.sharing.forget_ports(self.app.require_file().path)
            self.app.sharing.stop()
            self.app.require_session().on_change()
            self.close()

        translate = self.app.translate
        warning = translate("Every other seat closes. The invitations will work again when you share again.")
        confirm(self.app, translate("Stop sharing"), stop, warning)


class InvitationScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "copy_line")]

    def __init__(self, server: Server, guest: Guest) -> None:
        super().__init__(guest.label(self.app.translate), self._lines)
        self._server, self._guest = server, guest
        self._is_copied = False

    def _lines(self, width: int) -> list[Content]:
        translate = self.app.translate
        if self._guest.token:
            advice = translate("Whoever has this line can take the seat. Send it in private.")
        else:
            advice = translate("This line works for whoever holds the key.")
        texts = [
            *(Content(advice), BLANK, Content.styled(self._server.join_line(self._guest), KEY), BLANK),
            Content.styled(translate("The first time, ssh asks whether to trust this host key:"), "$muted"),
            Content(self._server.fingerprint),
        ]
        return [line for text in texts for line in wrap(text, width)]

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        label = (
            translate("Copied, if your terminal allows it") if self._is_copied else translate("Copy the line")
        )
        return [("c", label), *super().keys()]

    def action_copy_line(self) -> None:
        self.app.copy_to_clipboard(self._server.join_line(self._guest))
        self._is_copied = True
        self.redraw()
