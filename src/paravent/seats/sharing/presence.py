"""Who is connected to a shared table, and from where."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from paravent.core.text.messages import Text, tr
from paravent.seats.sharing import limits
from paravent.seats.sharing.bookmark import Bookmark
from paravent.seats.sharing.guests import Guest

_REPLACED = tr("This seat was opened in too many places, so this one is closed.")


class Connection(Protocol):
    """A client that has logged in. It may have several windows, or none."""

    def close(self, reason: Text) -> None:
        """Tell the user why, and call `Presence.remove_connection` before returning."""


class Window(Protocol):
    """A screen on which a guest sees the table."""

    @property
    def guest(self) -> Guest: ...

    @property
    def address(self) -> str: ...

    def save_bookmark(self) -> None: ...

    def close(self, reason: Text) -> None:
        """Tell the user why, and call `Presence.remove_window` before returning."""


class Presence:
    def __init__(self, windows_changed: Callable[[], object]) -> None:
        # Both are in order of arrival.
        self.connections: dict[Connection, Guest] = {}
        self.windows: list[Window] = []
        self._windows_changed = windows_changed

    def connections_of(self, guest: Guest) -> list[Connection]:
        return [connection for connection, owner in self.connections.items() if owner is guest]

    def windows_of(self, guest: Guest) -> list[Window]:
        return [window for window in self.windows if window.guest is guest]

    def addresses_of(self, guest: Guest) -> list[str]:
        """The addresses from which the guest has a window open."""
        return list(dict.fromkeys(window.address for window in self.windows_of(guest)))

    def seated(self) -> list[Guest]:
        """Those who have a window open."""
        return list(dict.fromkeys(window.guest for window in self.windows))

    def add_connection(self, connection: Connection, guest: Guest) -> None:
        self.connections[connection] = guest
        for oldest in self.connections_of(guest)[: -limits.CONNECTIONS_PER_SEAT]:
            oldest.close(_REPLACED)
        # A GM can always join, in order to revoke others.
        if len(self.connections) > limits.CONNECTIONS and not guest.seat.is_gm:
            connection.close(tr("The table is full: it takes {limit} connections.", limit=limits.CONNECTIONS))

    def remove_connection(self, connection: Connection) -> None:
        self.connections.pop(connection, None)

    def add_window(self, window: Window) -> None:
        self.windows.append(window)
        for oldest in self.windows_of(window.guest)[: -limits.WINDOWS_PER_SEAT]:
            oldest.close(_REPLACED)
        self._windows_changed()

    def remove_window(self, window: Window) -> None:
        if window in self.windows:
            self.windows.remove(window)
        self._windows_changed()

    def latest_bookmark(self, guest: Guest) -> Bookmark | None:
        """After a cut, the guest's last window is often still open here, and has saved nothing yet."""
        for window in self.windows_of(guest)[-1:]:
            window.save_bookmark()
        return guest.bookmark
