"""An author's text that an update has left beside the GM's."""

from __future__ import annotations

from textual.content import Content

from paravent.core.model.state import PartKind
from paravent.core.prepared.authors import texts_beside
from paravent.seats.session import Session
from paravent.tui.render.cells import wrap


def authors_version(session: Session, kind: PartKind, name: str, width: int) -> list[Content]:
    """Only the GM has any, and not in the players' view."""
    texts = texts_beside(session.table.campaign, kind, name) if session.viewer.is_gm else []
    return [line for text in texts for line in wrap(Content.styled(session.render(text), "$muted"), width)]
