"""Starting to share the table of this machine, by either way, and starting again where it stopped."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from paravent.seats.sharing.control import Ports
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem

if TYPE_CHECKING:
    from paravent.seats.sharing.host import Host, Way


def start_sharing(app: BaseApp, way: Way, address: str, port: int) -> Host:
    path, session = app.require_file().path, app.require_session()
    host = app.sharing.start(session.table, path, session.seat, app.language, way, address, port)
    if app.sharing.stop not in app.before_leaving:
        app.before_leaving.append(app.sharing.stop)
    session.on_change()  # The header now names this seat.
    return host


def offer_to_resume(app: BaseApp, ports: Ports) -> None:
    translate = app.translate

    def resume() -> None:
        for way, (address, port) in ports.items():
            start_sharing(app, cast("Way", way), address, port)
        app.require_session().tell(translate("The table is open again."), "good")

    ways = {"ssh": "SSH", "web": translate("Browsers")}
    places = [
        translate("{way}: {address}, port {port}.", way=ways[way], address=a, port=p)
        for way, (a, p) in ports.items()
    ]
    # Enter alone opens no port.
    items = [
        MenuItem(translate("Not now"), lambda: app.sharing.forget_ports(app.require_file().path)),
        MenuItem(translate("Open it again"), resume, translate("Pages reconnect by themselves")),
    ]
    intro = " ".join([translate("This table was open to others when you left it."), *places])
    app.push_screen(Menu(translate("Share the table again?"), lambda: items, intro=intro))
