"""The web as a `Transport`. Every start of the app imports this, so it loads the rest late."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paravent.seats.sharing.host import Host, Server, Way


class WebTransport:
    way: Way = "web"

    def __init__(self, public_url: str = "") -> None:
        """`public_url` is that of a reverse proxy, if there is one."""
        self._public_url = public_url

    def own_addresses(self) -> list[str]:
        from paravent.network.addresses import own_addresses

        return own_addresses()

    def listen(self, host: Host, address: str, port: int, public_name: str) -> Server:
        from paravent.web.server import WebServer

        return WebServer(host, address, port, public_name, self._public_url)
