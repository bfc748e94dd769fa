"""Going back and forth in a table's history: `undo` and `redo`."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.history.edits import patch
from paravent.core.history.entries import Entry, undo_and_redo_refs
from paravent.core.history.events import NO_SIDE, Line, Sentence
from paravent.core.language.french import command_text
from paravent.core.model.seat import played_scenes
from paravent.core.model.state import PARTY, Campaign
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, mentions, tr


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
    """It belongs to the scene of the step, or, if the step changed scene, to the one that the GM ends in."""
    if patched.scene != tx.campaign.scene:
        scene = patched.scene
    else:
        scene = step.lines[0].scene if step.lines else tx.scene
    seen = [line for line in step.lines if _was_public(line)]
    if not seen:
        return Line((Sentence(text, secret=True),), scene, "note")
    # Only those who saw the step are told, and not its command, which may hold secrets.
    heroes = (
        None
        if any(line.seen_by is None for line in seen)
        else {h for line in seen for h in line.seen_by or ()}
    )
    seen_by = None if heroes is None else tuple(sorted(heroes))
    scene = scene if scene in played_scenes(patched) else ""
    return Line((Sentence(text, (NO_SIDE,), public.template),), scene, "note", seen_by=seen_by)


def _was_public(line: Line) -> bool:
    """Whether the party read some of it."""
    is_hidden = any(who.hidden for s in line.sentences for who in mentions(s.text, lists=False))
    is_told = any(not s.secret and (s.public or set(s.sides) <= {PARTY}) for s in line.sentences)
    return is_told and not is_hidden and line.seen_by != ()
