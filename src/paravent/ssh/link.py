"""One SSH connection: how it logs in, and its sessions. Forwarding and subsystems stay refused."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

import asyncssh

from paravent.core.text.messages import Text, tr
from paravent.ssh import limits
from paravent.ssh.channel import Channel
from paravent.ssh.guests import Guest, is_like_a_token
from paravent.ssh.valve import Valve

if TYPE_CHECKING:
    from paravent.ssh.host import Host


class Link(asyncssh.SSHServer):
    def __init__(self, host: Host, valve: Valve, logged_in: Callable[[Valve, Guest], object]) -> None:
        self.host = host
        self.address = valve.address
        self.guest: Guest | None = None
        self.channels: list[Channel] = []
        self._valve = valve
        self._logged_in = logged_in
        # Whom the last request claimed to be. It is proved only by `auth_completed`.
        self._claim: Guest | None = None
        self._user: str | None = None
        self._keys_tried = 0
        self._is_closed = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self.host.left(self)

    def begin_auth(self, username: str) -> bool:
        """An invitation is the user's name. Returns whether a key is needed."""
        is_first, self._user, self._claim = self._user is None, username, None
        if not is_first:  # One guess for each connection.
            self._connection.abort()
        elif is_like_a_token(username):
            self._claim = self.host.guests.by_token(username)
            if self._claim is None:
                refusal = tr("This invitation is wrong, or has been revoked. Ask the GM for a new one.")
                self._connection.send_auth_banner(f"{self.host.translate(refusal)}\n")
        return self._claim is None

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys_tried += 1
        if self._keys_tried > limits.KEYS_TRIED:
            self._connection.abort()
            return False
        # A screen whose invitation was revoked must not fall back on the GM's own key.
        self._claim = (
            None if is_like_a_token(username) else self.host.guests.by_key(key.public_data, username)
        )
        return self._claim is not None

    def auth_completed(self) -> None:
        if self._claim is None or self._claim not in self.host.guests or not self.host.is_open:
            self._connection.abort()
            return
        self.guest = self._claim
        self._logged_in(self._valve, self.guest)
        self.host.joined(self)

    def session_requested(self) -> Channel:
        if self.guest is None or self._is_closed or len(self.channels) >= limits.SESSIONS_PER_CONNECTION:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "No room for another session")
        return Channel(self, self.guest)

    def close(self, reason: Text) -> None:
        """At once as far as the table goes. The client is left a moment to show why, and to hang up."""
        self._is_closed = True
        self.host.left(self)
        if not self.channels:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, self.host.translate(reason))
        for channel in list(self.channels):
            channel.close(reason)
        asyncio.get_running_loop().call_later(limits.GRACE_SECONDS, self._valve.abort)
