"""The address that the server listens on, and the one that it gives to guests."""

from __future__ import annotations

import errno
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.errors import cause

_SIOCGIFADDR = 0x8915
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
    """This machine's IPv4 addresses, found without using the network. Empty except on Linux."""
    found = []
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not ip_address(address).is_loopback]


def advertised(bound: str) -> str:
    """The address to put in an ssh line, for a socket that is bound to this one."""
    if not ip_address(bound).is_unspecified:
        return bound
    return next(iter(own_addresses()), socket.gethostname())
