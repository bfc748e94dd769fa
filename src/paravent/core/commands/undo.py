"""Going back and forth in a table's history: `undo` and `redo`."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.history.edits import patch
from paravent.core.history.entries import Entry, undo_and_redo_refs
from paravent.core.history.events import Line, Sentence
from paravent.core.language.french import command_text
from paravent.core.model.state import Campaign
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
    notice = _notice(tx, tr("Undone: {command}", command=command_text(tx.rules, step.command)), step, patched)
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
    notice = _notice(tx, tr("Redone: {command}", command=command_text(tx.rules, step.command)), step, patched)
    entry = Entry(
        "redo", 0, "redo", lines=(notice,), undo=undone.target, redo=undone.redo, target=undone.target
    )
    return UndoResult(entry, patched, step.lines)


def _notice(tx: Transaction, text: Text, step: Entry, patched: Campaign) -> Line:
    """It belongs to the scene of the step, or, if the step changed scene, to the one that the GM ends in."""
    if patched.scene != tx.campaign.scene:
        scene = patched.scene
    else:
        scene = step.lines[0].scene if step.lines else tx.scene
    return Line((Sentence(text, secret=True),), scene, "note")
