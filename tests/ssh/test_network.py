"""Finding this machine's addresses, and staying open to connections."""

import asyncio
import errno
import logging
import socket
import struct
from ipaddress import ip_address
from types import SimpleNamespace

import psutil
import pytest

from paravent.errorlog import keep_error_log
from paravent.folders import error_log
from paravent.network import addresses
from tests.platforms import IS_WINDOWS
from tests.ssh.clients import hosted
from tests.web.clients import served


def test_the_lan_comes_before_virtual_adapters_and_unplugged_ones_are_left_out(monkeypatch):
    adapters = {
        "Loopback Pseudo-Interface 1": "127.0.0.1",
        "Bluetooth": "169.254.3.4",
        "vEthernet (WSL)": "172.20.0.1",
        "utun3": "100.64.0.7",
        "Ethernet": "192.168.0.9",
        "Wi-Fi": "192.168.1.20",
    }
    six = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    listed = {name: [six, SimpleNamespace(family=socket.AF_INET, address=a)] for name, a in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"Ethernet": SimpleNamespace(isup=False)})
    assert addresses.own_addresses() == ["192.168.1.20", "172.20.0.1", "100.64.0.7", "169.254.3.4"]
    assert addresses.advertised("0.0.0.0") == "192.168.1.20"


def test_the_real_adapters_give_ipv4_addresses_and_no_loopback():
    found = list(map(ip_address, addresses.own_addresses()))
    assert [address for address in found if address.version != 4 or address.is_loopback] == []


@pytest.fixture(params=[errno.ECONNRESET, errno.EINVAL, errno.EMFILE])
async def failures(request, monkeypatch):
    """The errors that accepting a client has yet to raise."""
    loop, failures = asyncio.get_running_loop(), [OSError(request.param, "failed")]
    # On Windows, asyncio's own server takes its clients from the proactor too.
    owner, name = (loop._proactor, "accept") if IS_WINDOWS else (loop, "sock_accept")
    accept = getattr(owner, name)

    def failing_once(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(owner, name, failing_once)
    return failures


async def test_a_failed_accept_does_not_end_the_web_listener(failures):
    async with served() as venue:
        assert "Alf" in (await venue.join("Alf")).received[-1]
    assert failures == []


async def test_a_failed_accept_does_not_end_the_ssh_listener(failures):
    async with hosted() as venue:
        assert (await venue.run(venue.invite("GM"), "show")).exit_status == 0
    assert failures == []


async def test_clients_that_reset_before_they_are_accepted_keep_nobody_out(no_failure_is_logged):
    async with hosted() as venue:
        for _ in range(3):
            with socket.create_connection(("127.0.0.1", venue.host.servers["ssh"].port)) as client:
                linger = struct.pack("HH" if IS_WINDOWS else "ii", 1, 0)
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        assert (await venue.run(venue.invite("GM"), "show")).exit_status == 0
    if IS_WINDOWS:  # asyncio logs the resets there.
        no_failure_is_logged.clear()


def test_what_asyncio_logs_goes_to_the_error_log(monkeypatch):
    for name in ("paravent", "asyncio"):
        monkeypatch.setattr(logging.getLogger(name), "handlers", [])
    keep_error_log()
    logging.getLogger("asyncio").error("Accept failed")
    assert "Accept failed" in error_log().read_text("utf-8")
