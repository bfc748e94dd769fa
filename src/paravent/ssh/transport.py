"""SSH as a `Transport` for a shared table. Every start of the app imports this, so it loads the rest late."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paravent.seats.sharing.host import Host, Server, Way
    from paravent.seats.sharing.remote_terminal import OpenTerminal


class SshTransport:
    way: Way = "ssh"

    def __init__(self, open_terminal: OpenTerminal) -> None:
        """`open_terminal` is called for each session that has a terminal and gives no command."""
        self._open_terminal = open_terminal

    def own_addresses(self) -> list[str]:
        from paravent.network.addresses import own_addresses

        return own_addresses()

    def listen(self, host: Host, address: str, port: int, public_name: str) -> Server:
        from paravent.ssh.server import SshServer

        return SshServer(host, self._open_terminal, address, port, public_name)
