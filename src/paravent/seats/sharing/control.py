"""What an app may do about sharing. Every start of the app imports this, so it loads the rest late."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec

from paravent.core.text.errors import Refusal
from paravent.seats.sharing.private_files import campaign_file, read_private, write_private

if TYPE_CHECKING:
    from pathlib import Path

    from paravent.core.engine.table import Table
    from paravent.core.model.seat import Seat
    from paravent.seats.sharing.host import Host, Transport, Way

DEFAULT_ADDRESS, ANY_ADDRESS = "127.0.0.1", "0.0.0.0"
DEFAULT_PORT, DEFAULT_WEB_PORT = 2222, 8420
# By way: the address and the port.
Ports = dict[str, tuple[str, int]]


class Sharing:
    """The local app's has transports, and can start and stop. A guest's has only the `host` it joined."""

    def __init__(self, *transports: Transport, host: Host | None = None) -> None:
        self._transports = {transport.way: transport for transport in transports}
        # Only the last can be open. The others may still be closing their connections.
        self._hosts = [host] if host else []

    @property
    def host(self) -> Host | None:
        """None unless the table is being shared."""
        return next((host for host in self._hosts if host.is_open), None)

    @property
    def can_stop(self) -> bool:
        return bool(self._transports)

    def own_addresses(self) -> list[str]:
        return next((transport.own_addresses() for transport in self._transports.values()), [])

    def start(
        self, table: Table, file: Path, gm: Seat, language: str, way: Way, address: str, port: int
    ) -> Host:
        """Share the table of the campaign in `file`, at which `gm` sits. May raise a `Refusal`.

        The other way stays as it is. If this one was open, it moves to that address.
        """
        from paravent.seats.sharing.host import Host

        if way not in self._transports:
            raise Refusal("Only the GM at the machine that holds the table may do that.")
        host = self.host or Host(table, file, language, attended=True)
        if way in host.servers:
            host.close_way(way)
        host.open(self._transports[way], address, port)
        if host not in self._hosts:
            self._hosts.append(host)
        # With a name, the log can tell this GM's commands from the guests'.
        gm.name = gm.name or host.guests.free_gm_name(host.translate("GM"))
        ports = {own: (server.listens_on, server.port) for own, server in host.servers.items()}
        with suppress(Refusal):  # The GM then shares again by hand.
            write_private(campaign_file("ports", file), msgspec.json.encode(ports))
        return host

    def last_ports(self, file: Path) -> Ports:
        """Where a campaign was being shared when it was last closed."""
        with suppress(Refusal, msgspec.DecodeError, UnicodeError):
            ports = msgspec.json.decode(read_private(campaign_file("ports", file)) or b"{}", type=Ports)
            return {way: place for way, place in ports.items() if way in self._transports}
        return {}

    def forget_ports(self, file: Path) -> None:
        with suppress(OSError):
            campaign_file("ports", file).unlink()

    def stop(self) -> None:
        """Close every guest's seat. Does nothing in a guest's app, or if the table isn't shared."""
        if self.can_stop and self.host is not None:
            self.host.close()

    async def wait_stopped(self) -> None:
        """After `stop`, and before the process ends: wait until the guests have their terminals back."""
        for host in self._hosts:
            await host.wait_closed()
