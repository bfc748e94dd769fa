"""The QR codes that seat phones: one for each hero in turn, one for a shared screen, one for a newcomer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from paravent.core.text.errors import Refusal
from paravent.seats.sharing.control import ANY_ADDRESS, DEFAULT_ADDRESS, DEFAULT_WEB_PORT
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.qr_code import qr_lines
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.base import Dialog
from paravent.tui.dialogs.menu import confirm
from paravent.tui.render.cells import BLANK, KEY, wrap
from paravent.tui.screens.sharing.starting import start_sharing
from paravent.tui.widgets.paragraph import Paragraph

_GAP, _LEAST_TEXT = 2, 24


def open_codes(app: BaseApp, first: Guest | None = None) -> None:
    app.require_session()
    host = app.sharing.host
    if host is None or "web" not in host.servers:
        if not app.sharing.can_stop:
            raise Refusal("This table has no seats for browsers. It needs: paravent serve --web-port N")
        host = _listen(app, DEFAULT_ADDRESS, DEFAULT_WEB_PORT)
    app.push_screen(CodesScreen(host, first))


def _listen(app: BaseApp, address: str, port: int) -> Host:
    """On any free port, if that one is taken. Nobody has to type it."""
    try:
        return start_sharing(app, "web", address, port)
    except Refusal:
        return start_sharing(app, "web", address, 0)


class CodesScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down,tab,space,enter", "turn(1)", priority=True),
        Binding("left,up,shift+tab", "turn(-1)", priority=True),
        Binding("n", "switch_network"),
        Binding("c", "copy_link"),
    ]

    def __init__(self, host: Host, first: Guest | None) -> None:
        super().__init__(self.app.translate("Scan and play"), width=80)
        self._host, self._guests = host, host.invite_everyone(self.app.require_session().tx.party_name)
        if first is not None and first not in self._guests:
            self._guests.append(first)
        self._index = self._guests.index(first) if first else 0
        self._is_copied = False
        self.body = self._page = Paragraph("codes")
        host.watchers.add(self)

    def guests_changed(self) -> None:
        self.call_later(self.redraw)

    def parts(self) -> Sequence[Widget]:
        return [self.body]

    @property
    def _link(self) -> str:
        server, guest = self._host.servers.get("web"), self._guests[self._index]
        return server.join_line(guest) if server and guest in self._host.guests else ""

    def keys(self) -> list[tuple[str, str]]:
        translate, server = self.app.translate, self._host.servers.get("web")
        network = translate("Let phones in") if server and server.is_loopback else translate("Shut them out")
        copy = translate("Copied") if self._is_copied else translate("Copy the link")
        keys = [("right", translate("Next seat")), *[("n", network)] * self.app.sharing.can_stop, ("c", copy)]
        return keys + super().keys()

    def fill(self, width: int, height: int) -> tuple[int, int]:
        code = (
            [Content.styled(line, "#000000 on #ffffff") for line in qr_lines(self._link)]
            if self._link
            else []
        )
        size = code[0].cell_length if code else 0
        if len(code) > height or size + _GAP + _LEAST_TEXT > width:
            small = Content.styled(self.app.translate("The window is too small for the code."), "$caution")
            lines = [*wrap(small, width), *self._words(width)]
        else:
            beside = zip_longest(code, self._words(width - size - _GAP)[:height], fillvalue=BLANK)
            lines = [
                Content.assemble(left if left else " " * size, " " * _GAP, right) for left, right in beside
            ]
        self._page.show(lines)
        return len(lines), 0

    def _words(self, width: int) -> list[Content]:
        translate, guest, server = (
            self.app.translate,
            self._guests[self._index],
            self._host.servers.get("web"),
        )
        if guest.is_newcomer:
            purpose = translate("Whoever scans it makes a hero, which you then accept.")
        elif guest.seat.role == "player":
            purpose = translate("Whoever scans it plays this hero.")
        else:
            purpose = translate("For a television. It only watches.")
        places = ", ".join(self._host.presence.addresses_of(guest))
        state = (
            f"● {translate('connected from {address}', address=places)}"
            if places
            else f"○ {translate('not connected')}"
        )
        if self._link.startswith("https:"):
            reach = BLANK
        elif server and server.is_loopback:
            reach = Content.styled(
                translate("Only this machine can open it so far: a phone can't."), "bold $caution"
            )
        else:
            reach = Content.styled(
                translate("Plain HTTP: others on this network could read the page, and take the seat."),
                "$caution",
            )
        texts = [
            Content.assemble(
                (guest.label(translate), KEY), (f"  {self._index + 1}/{len(self._guests)}", "$muted")
            ),
            *(Content(purpose), Content.styled(state, "$good" if places else "$muted"), BLANK, reach, BLANK),
            Content.styled(self._link, "$muted"),
        ]
        return [line for text in texts for line in wrap(text, width)]

    def action_turn(self, steps: int) -> None:
        self._index, self._is_copied = (self._index + steps) % len(self._guests), False
        self.redraw()

    def action_copy_link(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self._is_copied = True
        self.redraw()

    def action_switch_network(self) -> None:
        translate, server = self.app.translate, self._host.servers.get("web")
        if server is None or not self.app.sharing.can_stop:
            return

        def move() -> None:
            _listen(self.app, ANY_ADDRESS if server.is_loopback else DEFAULT_ADDRESS, server.port)
            self.redraw()

        if server.is_loopback:
            warning = translate(
                "Every device on this machine's networks will reach the page, over plain HTTP. Whoever "
                "listens there can read what players see, their whispers too, and take their seats. Your "
                "secrets are never sent. Do it at home, and not on a public network."
            )
            confirm(self.app, translate("Let phones in"), move, warning)
        else:
            move()
