"""Going back and forth in a table's history: `undo` and `redo`."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.history.edits import patch
from paravent.core.history.entries import Entry, undo_and_redo_refs
from paravent.core.history.events import NO_SIDE, Line, Sentence
from paravent.core.history.knowledge import known_lines
from paravent.core.language.french import command_text
from paravent.core.model.audience import Attendance, Audience, audience_of
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.model.visibility import Visibility
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr


class UndoResult(NamedTuple):
    """What the table commits in place of a step."""

    entry: Entry
    campaign: Campaign
    # The lines that are taken back, or played again.
    lines: tuple[Line, ...]


def undo(tx: Transaction) -> UndoResult:
    store, campaign = tx.store, tx.campaign
    top, undone = undo_and_redo_refs(store)
    if top is None:
        raise Refusal("There is nothing to undo.")
    step = store.get(top)
    patched = patch(campaign, step.edits, forward=False)
    text = tr("Undone: {command}", command=command_text(tx.rules, step.command))
    notice = _notice(tx, text, tr("The GM has taken back the last step."), step, patched)
    entry = Entry("undo", 0, "undo", lines=(notice,), undo=step.undo, redo=undone, target=top)
    lines = tuple(replace(line, style="undone") for line in step.lines)
    return UndoResult(entry, patched, lines)


def redo(tx: Transaction) -> UndoResult:
    store, campaign = tx.store, tx.campaign
    top = undo_and_redo_refs(store)[1]
    undone = None if top is None else store.get(top)
    if undone is None or undone.target is None:
        raise Refusal("There is nothing to redo.")
    step = store.get(undone.target)
    patched = patch(campaign, step.edits, forward=True)
    text = tr("Redone: {command}", command=command_text(tx.rules, step.command))
    notice = _notice(tx, text, tr("The GM has played that step again."), step, patched)
    entry = Entry(
        "redo", 0, "redo", lines=(notice,), undo=undone.target, redo=undone.redo, target=undone.target
    )
    return UndoResult(entry, patched, step.lines)


def _notice(tx: Transaction, text: Text, public: Text, step: Entry, patched: Campaign) -> Line:
    """It belongs to the scene of the step, or, if the step changed scene, to the one that the GM ends in.

    Only those who could read some of the step are told, and not its command, which may hold secrets.
    """
    if patched.scene != tx.campaign.scene:
        scene = patched.scene
    else:
        scene = step.lines[0].scene if step.lines else tx.scene

    def has_read_it(seat: Seat) -> bool:
        return any(known_lines(step.lines, Visibility(c, seat), step.hero) for c in (tx.campaign, patched))

    heroes = [sheet for sheet in patched.creatures.values() if sheet.kind == "hero"]
    readers = [hero for hero in heroes if has_read_it(Seat("player", hero.id))]
    if not readers:
        return Line((Sentence(text, secret=True),), scene, "note", audience=Audience())
    audience = audience_of(Attendance(h.id, h.side, h.hidden, h in readers) for h in heroes)
    if not has_read_it(Seat("spectator")):
        audience = Audience(audience.heroes)
    # The log shows a line's scene, which a reader who is elsewhere may never have seen.
    scene = scene if all(hero.scene == scene for hero in readers) else ""
    return Line((Sentence(text, (NO_SIDE,), public.template),), scene, "note", audience=audience)
