"""How a transport hands a guest's terminal to the app. Neither imports the other: both import this."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, Protocol

from paravent.core.text.messages import Text
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host

ColourDepth = Literal["none", "16", "256", "true"]


class RemoteTerminal(Protocol):
    """What the transport provides."""

    address: str
    # In columns and rows, as the client gave it at first. 0 means that it doesn't know.
    size: tuple[int, int]
    colours: ColourDepth
    # The client's language, or else the server's. The app may change it, for the reason given to `close`.
    language: str
    # Whether so much output is unread that frames should be skipped.
    is_behind: bool

    def write(self, text: str) -> None: ...

    def set_reading(self, reading: bool) -> None:
        """Pause or resume the calls to `TerminalProgram.feed`."""

    def close(self, reason: Text | None = None) -> None:
        """Call `TerminalProgram.stop`, print the reason if there is one, and hang up."""


class TerminalProgram(Protocol):
    """What runs in the terminal. Input may arrive before `run` has started."""

    async def run(self) -> None: ...

    def feed(self, data: bytes) -> None: ...

    def end_input(self) -> None: ...

    def resize(self, width: int, height: int) -> None: ...

    def repaint(self) -> None:
        """The terminal was behind, and has caught up."""

    def stop(self) -> None:
        """Leave the table and restore the terminal, before returning."""


OpenTerminal = Callable[[Host, Guest, RemoteTerminal], TerminalProgram]
