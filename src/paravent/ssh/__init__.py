"""One table, many seats. This module is cheap to import: asyncssh comes in only with `host`."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paravent.core.engine.table import Table
    from paravent.ssh.host import Host

# On import, asyncssh draws warnings about algorithms that it supports. They are nothing to a GM.
warnings.filterwarnings("ignore", module=r"asyncssh\.")

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 2222

# The hosts of this process, until their last connection has ended.
HOSTS: list[Host] = []


def host_of(table: Table) -> Host | None:
    return next((host for host in HOSTS if host.table is table and host.is_open), None)


async def stop_hosts() -> None:
    """Give every seat the time to get its terminal back, before the process ends."""
    for host in list(HOSTS):
        host.close()
        await host.wait_closed()
