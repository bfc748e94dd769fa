"""One SSH connection: how it logs in, and its sessions. Forwarding and subsystems are refused."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

import asyncssh

from paravent.core.text.messages import Text, tr
from paravent.network import limits
from paravent.seats.sharing.guests import Guest, looks_like_token
from paravent.seats.sharing.host import Host
from paravent.ssh.session import SshSession
from paravent.ssh.throttle import Throttle

OnLogin = Callable[[Throttle, Guest], object]
# Takes the guest, their address, and what to call when the session ends.
NewSession = Callable[[Guest, str, Callable[[SshSession], object]], SshSession]


class SshConnection(asyncssh.SSHServer):
    def __init__(self, host: Host, new_session: NewSession, throttle: Throttle, logged_in: OnLogin) -> None:
        self._host = host
        self._new_session = new_session
        self._throttle = throttle
        self._logged_in = logged_in
        self._guest: Guest | None = None
        self._sessions: list[SshSession] = []
        # The guest that the client last claimed to be. Only `auth_completed` proves it.
        self._claim: Guest | None = None
        self._user: str | None = None
        self._keys_tried = 0
        self._is_closed = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self._host.presence.remove_connection(self)

    def begin_auth(self, username: str) -> bool:
        """An invitation's token is given as the user name. Returns whether a key is needed."""
        is_first, self._user, self._claim = self._user is None, username, None
        if not is_first:  # One guess for each connection.
            self._connection.abort()
        elif looks_like_token(username):
            self._claim = self._host.guests.by_token(username)
            if self._claim is None:
                refusal = tr("This invitation is wrong, or has been revoked. Ask the GM for a new one.")
                self._connection.send_auth_banner(f"{self._host.translate(refusal)}\n")
        return self._claim is None

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys_tried += 1
        if self._keys_tried > limits.KEYS_TRIED:
            self._connection.abort()
            return False
        # A revoked invitation, used on the GM's machine, must not log in with the GM's key instead.
        self._claim = (
            None if looks_like_token(username) else self._host.guests.by_key(key.public_data, username)
        )
        return self._claim is not None

    def auth_completed(self) -> None:
        if self._claim is None or self._claim not in self._host.guests or not self._host.is_open:
            self._connection.abort()
            return
        self._guest = self._claim
        self._logged_in(self._throttle, self._guest)
        self._host.presence.add_connection(self, self._guest)

    def session_requested(self) -> SshSession:
        if self._guest is None or self._is_closed or len(self._sessions) >= limits.SESSIONS_PER_CONNECTION:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "No room for another session")
        session = self._new_session(self._guest, self._throttle.address, self._sessions.remove)
        self._sessions.append(session)
        return session

    def close(self, reason: Text) -> None:
        """Cut the client off from the table now. It has a moment to show the reason and hang up."""
        self._is_closed = True
        self._host.presence.remove_connection(self)
        if not self._sessions:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, self._host.translate(reason))
        for session in list(self._sessions):
            session.close(reason)
        asyncio.get_running_loop().call_later(limits.GRACE_SECONDS, self._throttle.abort)
