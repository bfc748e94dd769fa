"""Going back and forth in a table's history: `undo` and `redo`."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.errors import Refusal
from paravent.core.events import Line, Sentence
from paravent.core.history import Entry, patch, tops
from paravent.core.play import Play
from paravent.core.state import Campaign
from paravent.core.text import Text, tr


class Travel(NamedTuple):
    """What the table commits in place of a step."""

    entry: Entry
    campaign: Campaign
    # The lines that are taken back, or played again.
    lines: tuple[Line, ...]


def undo(play: Play) -> Travel:
    store, campaign = play.store, play.campaign
    top, undone = tops(store)
    if top is None:
        raise Refusal("There is nothing to undo.")
    step = store.get(top)
    notice = _notice(tr("Undone: {command}", command=step.command), campaign)
    entry = Entry("undo", 0, "undo", lines=(notice,), undo=step.undo, redo=undone, target=top)
    lines = tuple(replace(line, style="undone") for line in step.lines)
    return Travel(entry, patch(campaign, step.edits, forward=False), lines)


def redo(play: Play) -> Travel:
    store, campaign = play.store, play.campaign
    top = tops(store)[1]
    undone = None if top is None else store.get(top)
    if undone is None or undone.target is None:
        raise Refusal("There is nothing to redo.")
    step = store.get(undone.target)
    notice = _notice(tr("Redone: {command}", command=step.command), campaign)
    entry = Entry(
        "redo", 0, "redo", lines=(notice,), undo=undone.target, redo=undone.redo, target=undone.target
    )
    return Travel(entry, patch(campaign, step.edits, forward=True), step.lines)


def _notice(text: Text, campaign: Campaign) -> Line:
    return Line((Sentence(text, secret=True),), campaign.scene, "note")
