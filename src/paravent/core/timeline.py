"""The commands that work on a table's history: `undo`, `redo` and `why`."""

from __future__ import annotations

from msgspec.structs import replace

from paravent.core.errors import Refusal
from paravent.core.events import Line, Sentence
from paravent.core.history import Entry, Store, patch, tops
from paravent.core.play import Play
from paravent.core.state import Campaign
from paravent.core.text import Text, tr


def undo(store: Store, campaign: Campaign) -> tuple[Entry, Campaign, tuple[Line, ...]]:
    """The entry to add, the campaign as it was, and the lines that are taken back."""
    top, undone = tops(store)
    if top is None:
        raise Refusal("There is nothing to undo.")
    step = store.get(top)
    notice = _notice(tr("Undone: {command}", command=step.command), campaign)
    entry = Entry("undo", 0, "undo", lines=(notice,), undo=step.undo, redo=undone, target=top)
    lines = tuple(replace(line, style="undone") for line in step.lines)
    return entry, patch(campaign, step.edits, forward=False), lines


def redo(store: Store, campaign: Campaign) -> tuple[Entry, Campaign, tuple[Line, ...]]:
    top = tops(store)[1]
    undone = None if top is None else store.get(top)
    if undone is None or undone.target is None:
        raise Refusal("There is nothing to redo.")
    step = store.get(undone.target)
    notice = _notice(tr("Redone: {command}", command=step.command), campaign)
    entry = Entry(
        "redo", 0, "redo", lines=(notice,), undo=undone.target, redo=undone.redo, target=undone.target
    )
    return entry, patch(campaign, step.edits, forward=True), step.lines


def _notice(text: Text, campaign: Campaign) -> Line:
    return Line((Sentence(text, secret=True),), campaign.scene, "note")


def why(store: Store, play: Play) -> None:
    top = tops(store)[0]
    if top is None:
        raise Refusal("There is no command to explain yet.")
    step = store.get(top)
    play.say("Why: {command}", command=step.command)
    play.new_line("heading")
    for die in step.dice:
        play.say(
            "{purpose}: d{sides} = {face} ({origin}).",
            purpose=die.purpose or tr("Roll"),
            sides=die.sides,
            face=die.face,
            origin=tr("a real die") if die.real else tr("rolled"),
        )
        play.new_line()
    for change in step.changes:
        what = (
            tr("{name} ({details})", name=change.hook, details=change.about) if change.about else change.hook
        )
        play.say(
            "{plugin} changed {what}: {before} → {after}.",
            plugin=change.plugin,
            what=what,
            before=change.before,
            after=change.after,
        )
        play.new_line()
    if not step.dice and not step.changes:
        play.say("No die was rolled, and no plugin changed a number.")
