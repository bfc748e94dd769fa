"""The page that a browser has open. Only that one is sent, since pages can be long."""

from __future__ import annotations

from functools import lru_cache

from paravent.core.notes.handouts import readable_pages
from paravent.seats.notes.reading import CuedMarkdown, page_reading
from paravent.seats.page.messages import Handout
from paravent.seats.session import Session


class HandoutShelf:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._name = ""
        self._opened_in: object = None
        # It grows each time that a page is opened, so that a phone turns to it.
        self.openings = 0

    def open(self, name: str) -> None:
        """An empty name closes the page."""
        self._name, self._opened_in = name, self._moment()
        self.openings += bool(name)

    def names(self) -> list[str]:
        return [page.name for page in reversed(readable_pages(self._session.tx.visibility))]

    def handout(self) -> Handout | None:
        """Nobody may be at a shared screen to close a page, so it makes way when the play moves on."""
        session = self._session
        has_moved_on = session.seat.role == "spectator" and self._opened_in != self._moment()
        if has_moved_on or self._name not in self.names():
            self._name = ""
            return None
        return _drawn(self._name, page_reading(session.tx, self._name) or CuedMarkdown())

    def _moment(self) -> tuple[str, bool]:
        return self._session.scene.scene, bool(self._session.scene.round)


@lru_cache(maxsize=16)
def _drawn(name: str, reading: CuedMarkdown) -> Handout:
    from paravent.seats.notes.tree import markdown_tree

    return Handout(
        name, markdown_tree(*reading), [cue.target.name if cue.target else "" for cue in reading.cues]
    )
