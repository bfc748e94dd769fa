"""What a seat finds again when it reconnects."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bookmark:
    """The state of a seat's screen. Its scene is kept in the `Seat`."""

    language: str = ""
    theme: str = ""
    # The half-typed command.
    draft: str = ""
    # The id of the picked creature, or 0.
    picked: int = 0
    # Whether keys went to the picked creature rather than to the prompt.
    picking: bool = False
    # Whether a GM had switched to the players' view.
    players_view: bool = False
