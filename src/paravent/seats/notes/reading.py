"""A page or a scene's notes, as one seat may read and play them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from paravent.core.history.events import Line
from paravent.core.history.knowledge import known_lines
from paravent.core.history.recap import HANDED
from paravent.core.model.state import Campaign, Page
from paravent.core.model.visibility import Visibility
from paravent.core.notes.cues import Cue, link_cues
from paravent.core.notes.handouts import handout_text, readable_pages
from paravent.core.notes.links import Target, Targets
from paravent.core.notes.pages import page_named
from paravent.core.runtime.transaction import Transaction


class CuedMarkdown(NamedTuple):
    """Markdown, and its cues in order."""

    text: str = ""
    cues: tuple[Cue, ...] = ()


def notes_reading(tx: Transaction, text: str, source: Target) -> CuedMarkdown:
    """For the GM alone."""
    from paravent.core.notes.finding import find_cues

    return tx.remembered(
        ("notes", text, source), lambda: CuedMarkdown(text, tuple(find_cues(tx, text, source)))
    )


def handout_reading(page: Page, handed: list[Page]) -> CuedMarkdown:
    """A page for players who have the `handed` ones. Its only cues are links to those."""
    text = handout_text(page.text, (one.name for one in handed))
    known = Targets(Campaign("", pages=tuple(Page(one.name) for one in handed)))
    cues = (
        cue if cue.target and cue.target.kind == "page" else cue._replace(target=None)
        for cue in link_cues(text, known)
    )
    return CuedMarkdown(text, tuple(cues))


def page_reading(tx: Transaction, name: str) -> CuedMarkdown | None:
    """None if the seat may read no page of this name."""
    known = readable_pages(tx.visibility)
    if (page := page_named(known, name)) is None:
        return None
    if tx.visibility.is_gm:
        return notes_reading(tx, page.text, Target("page", page.name))
    return handout_reading(page, known)


def handed_over(lines: Iterable[Line], visibility: Visibility) -> str:
    """The name of the page that these lines of the log hand to a seat's party, or ""."""
    own = [line for line in lines if line.style != "undone" and line.sentences[0].text.template == HANDED]
    return next(
        (str(text.args["name"]) for line in known_lines(own, visibility) for text in line.texts.values()), ""
    )
