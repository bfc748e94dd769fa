"""What an app may do about sharing. Every start of the app imports this, so it loads the rest late."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paravent.core.text.errors import Refusal

if TYPE_CHECKING:
    from pathlib import Path

    from paravent.core.engine.table import Table
    from paravent.core.model.seat import Seat
    from paravent.seats.sharing.host import Host, Transport

DEFAULT_ADDRESS = "127.0.0.1"
DEFAULT_PORT = 2222


class Sharing:
    """The local app's has a `transport`, and can start and stop. A guest's has only the `host` it joined."""

    default_address = DEFAULT_ADDRESS
    default_port = DEFAULT_PORT

    def __init__(self, transport: Transport | None = None, *, host: Host | None = None) -> None:
        self._transport = transport
        # Only the last can be open. The others may still be closing their connections.
        self._hosts = [host] if host else []

    @property
    def host(self) -> Host | None:
        """None unless the table is being shared."""
        return next((host for host in self._hosts if host.is_open), None)

    @property
    def can_stop(self) -> bool:
        return self._transport is not None

    def own_addresses(self) -> list[str]:
        return self._transport.own_addresses() if self._transport else []

    def start(self, table: Table, file: Path, gm: Seat, language: str, address: str, port: int) -> Host:
        """Share the table of the campaign in `file`, at which `gm` sits. May raise a `Refusal`."""
        from paravent.seats.sharing.host import Host

        if self._transport is None:
            raise Refusal("Only the GM at the machine that holds the table may do that.")
        self.stop()
        host = Host(table, file, language, attended=True)
        host.open(self._transport, address, port)
        self._hosts.append(host)
        # With a name, the log can tell this GM's commands from the guests'.
        gm.name = gm.name or host.guests.free_gm_name(host.translate("GM"))
        return host

    def stop(self) -> None:
        """Close every guest's seat. Does nothing in a guest's app, or if the table isn't shared."""
        if self.can_stop and self.host is not None:
            self.host.close()

    async def wait_stopped(self) -> None:
        """After `stop`, and before the process ends: wait until the guests have their terminals back."""
        for host in self._hosts:
            await host.wait_closed()
