"""Opening the table to others over SSH, and the list of those who may sit at it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from paravent.core import limits
from paravent.core.model.seat import Seat
from paravent.core.text.values import read_number
from paravent.seats.forms import FormField
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem, confirm
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render.cells import BLANK, KEY, wrap

if TYPE_CHECKING:
    from paravent.seats.sharing.guests import Guest
    from paravent.seats.sharing.host import Host


def open_share(app: BaseApp) -> None:
    sharing, translate = app.sharing, app.translate
    if sharing.host:
        app.push_screen(SeatsScreen(sharing.host))
        return
    addresses = [sharing.default_address, *sharing.own_addresses(), "0.0.0.0"]
    reach = translate("127.0.0.1: this machine and SSH tunnels. 0.0.0.0: any network that it is on.")
    fields = [
        FormField("host", translate("Address"), sharing.default_address, lambda: addresses, help=reach),
        FormField("port", translate("Port"), str(sharing.default_port)),
    ]
    intro = translate("Others join with ssh, and install nothing. Nobody gets in without an invitation.")
    app.push_screen(Form(translate("Open the table to others"), fields, partial(_start, app), intro=intro))


def _start(app: BaseApp, values: dict[str, str]) -> None:
    path, session = app.require_file().path, app.require_session()
    port = read_number(app.translate("Port"), values["port"])
    host = app.sharing.start(session.table, path, session.seat, app.language, values["host"], port)
    app.before_leaving.append(app.sharing.stop)
    session.on_change()  # The header now names this seat.
    app.push_screen(SeatsScreen(host))


class SeatsScreen(Menu):
    def __init__(self, host: Host) -> None:
        translate, server, self._host = self.app.translate, host.server, host
        where = translate(
            "The table is open at {address}, port {port}.", address=server.address, port=server.port
        )
        reach = translate("Only this machine and SSH tunnels reach it.") if server.is_loopback else ""
        key = translate("Host key: {fingerprint}", fingerprint=server.fingerprint)
        super().__init__(translate("Seats"), self._seats, intro=" ".join(filter(None, (where, reach, key))))
        host.watchers.add(self)

    def guests_changed(self) -> None:
        self.call_later(self.table_changed)

    def _seats(self) -> list[MenuItem]:
        translate = self.app.translate
        invite = MenuItem(f"+ {translate('Invite someone')}", self._choose_seat, stays=True)
        stop = MenuItem(translate("Stop sharing"), self._stop_sharing, stays=True)
        return [invite, *map(self._guest_item, self._host.guests), *[stop] * self.app.sharing.can_stop]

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
            remove=(translate("Revoke"), partial(self._revoke, guest)),
        )

    def _choose_seat(self) -> None:
        translate = self.app.translate
        heroes = [sheet for sheet in self._host.table.campaign.creatures.values() if sheet.kind == "hero"]
        spectator = Seat("spectator", name=translate("Spectator"))
        items = [
            *(
                MenuItem(s.name, partial(self._invite, Seat("player", s.id)), translate("Player"))
                for s in heroes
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
        self.app.push_screen(InvitationScreen(self._host, guest))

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
            self.app.sharing.stop()
            self.close()

        translate = self.app.translate
        warning = translate("Every other seat closes. The invitations will work again when you share again.")
        confirm(self.app, translate("Stop sharing"), stop, warning)


class InvitationScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "copy_line")]

    def __init__(self, host: Host, guest: Guest) -> None:
        super().__init__(guest.label(self.app.translate), self._lines)
        self._server, self._guest = host.server, guest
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
