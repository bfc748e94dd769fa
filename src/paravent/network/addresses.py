"""The address that the server listens on, and the one that it gives to guests."""

from __future__ import annotations

import errno
import re
import socket
from ipaddress import ip_address

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.errors import cause

# The adapters of virtual machines, containers and VPNs, as the three systems name them.
_VIRTUAL = re.compile(
    r"^(?:veth|docker|br-|virbr|vbox|vmnet|bridge|u?tun|tap|wg)|virtualbox|vmware|vpn|tailscale",
    re.IGNORECASE,
)
_CAUSES = {
    errno.EADDRINUSE: tr("another program uses that port. Choose another"),
    errno.EADDRNOTAVAIL: tr("that is not an address of this machine. For all of them, give 0.0.0.0"),
    errno.EACCES: tr("that port is reserved. Choose one above 1023"),
}


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65_535:
        raise Refusal("A port is a number from 1 to 65535, or 0 for any free one.")
    if not host:
        raise Refusal("Give an address: 127.0.0.1 for this machine alone, 0.0.0.0 for any.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    reason: Text | str
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        reason = _CAUSES.get(error.errno or 0) or cause(error)
    except (TypeError, ValueError):  # A name that can't be encoded.
        reason = _CAUSES[errno.EADDRNOTAVAIL]
    raise Refusal("Can't listen on {host}, port {port}: {cause}.", host=host, port=port, cause=reason)


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, found without using the network. The likeliest for a LAN is first."""
    import psutil

    try:
        adapters = psutil.net_if_addrs()
        unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        return []
    found = [
        (ip_address(entry.address), bool(_VIRTUAL.search(name)))
        for name, entries in adapters.items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in unplugged
    ]
    found.sort(key=lambda pair: (pair[0].is_link_local, pair[1]))
    return [str(address) for address, _ in found if not address.is_loopback]


def advertised(bound: str) -> str:
    """The address to give to guests, for a socket that is bound to this one."""
    if not ip_address(bound).is_unspecified:
        return bound
    return next(iter(own_addresses()), socket.gethostname())
