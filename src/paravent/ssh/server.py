"""The SSH server of one shared table, from its start to its stop."""

from __future__ import annotations

import asyncio
from contextvars import Context
from functools import partial
from ipaddress import ip_address

from paravent.network import addresses
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.sharing.remote_terminal import OpenTerminal
from paravent.seats.sharing.tasks import disable_eager_tasks
from paravent.ssh.connection import SshConnection
from paravent.ssh.gc_tuning import GcTuning
from paravent.ssh.keys import host_key
from paravent.ssh.listener import Listener
from paravent.ssh.session import SshSession


class SshServer:
    def __init__(
        self, host: Host, open_terminal: OpenTerminal, address: str, port: int, public_name: str
    ) -> None:
        key = host_key()
        self.fingerprint = key.get_fingerprint()
        sock = addresses.listen(address, port)
        self.listens_on = address
        bound, self.port = sock.getsockname()[:2]
        self.address = public_name or addresses.advertised(bound)
        self.is_loopback = ip_address(bound).is_loopback
        self._gc_tuning = GcTuning()
        new_session = partial(SshSession, host, open_terminal, self._gc_tuning)
        self._listener = Listener(sock, key, partial(SshConnection, host, new_session))
        disable_eager_tasks()
        self._serving = asyncio.create_task(self._serve(), context=Context())

    async def _serve(self) -> None:
        self._gc_tuning.start()
        try:
            await self._listener.serve()
        finally:
            self._gc_tuning.stop()

    def join_line(self, guest: Guest) -> str:
        port = "" if self.port == 22 else f"-p {self.port} "
        return f"ssh {port}{guest.user}@{self.address}"

    def close(self) -> None:
        self._listener.close()

    async def wait_closed(self) -> None:
        await self._serving
