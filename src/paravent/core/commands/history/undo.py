"""Going back and forth in a table's history: `undo` and `redo`."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.dice.sources import Question
from paravent.core.history.edits import patch
from paravent.core.history.entries import Entry, undo_and_redo_refs
from paravent.core.history.evenings import PAUSE
from paravent.core.history.events import NO_SIDE, Line, Sentence
from paravent.core.history.interleaving import only_turns_the_screen, steps_to_undo, without_step
from paravent.core.history.knowledge import known_lines
from paravent.core.language.french import command_text
from paravent.core.model.audience import Attendance, Audience, audience_of
from paravent.core.model.parties import party_label
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.model.visibility import Visibility
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr

_YES_OR_NO = {"yes": tr("yes"), "no": tr("no")}


class UndoResult(NamedTuple):
    """What the table commits in place of a step."""

    entry: Entry
    campaign: Campaign
    # The lines that are taken back, or played again.
    lines: tuple[Line, ...]


def is_seats_own(tx: Transaction, step: Entry) -> bool:
    """Whether it was played for the seat's party. Another GM's turning to that party wasn't."""
    is_others_turning = tx.seat.party is not None and only_turns_the_screen(step.edits)
    return len(tx.campaign.parties) == 1 or (step.parties[0] == tx.party_name and not is_others_turning)


def _confirm(tx: Transaction, step: Entry, question: Text) -> None:
    """Ask before touching a step of another party."""
    whose = tr("{name} ({details})", name=party_label(step.parties[0]), details=step.author)
    told = tr(
        "That step is of the party {party}: {command}.",
        party=whose if step.author else party_label(step.parties[0]),
        command=command_text(tx.rules, step.command),
    )
    asked = Question(tr("{problem} {advice}", problem=told, advice=question), 0, _YES_OR_NO, "no")
    if tx.source.answer(asked) != "yes":
        raise Refusal("{problem} It stays as it is, unless you add: choose=yes", problem=told)


def _is_of_an_earlier_evening(tx: Transaction, step: Entry) -> bool:
    """Whether the last `undo` took back the choice of tonight's party, and this step is older than that."""
    undone = undo_and_redo_refs(tx.store)[1]
    target = None if undone is None else tx.store.get(undone).target
    if target is None:
        return False
    last = tx.store.get(target)
    return only_turns_the_screen(last.edits) and last.time - step.time > PAUSE


def _step_to_undo(tx: Transaction) -> tuple[int, Entry, Campaign, int | None]:
    """The step with its ref, the campaign without it, and the ref of the next step to undo.

    That is the party's own last step, unless what others have played since depends on it.
    """
    later: list[tuple[int, Entry]] = []
    question = tr("Take it back?")
    for ref, step in islice(steps_to_undo(tx.store, tx.campaign), limits.STEPS_OF_OTHERS):
        if not is_seats_own(tx, step):
            later.append((ref, step))
        elif not later:
            if tx.seat.interactive and _is_of_an_earlier_evening(tx, step):
                _confirm(tx, step, tr("It is of their last evening. Take it back?"))
            return ref, step, patch(tx.campaign, step.edits, forward=False), step.undo
        elif patched := without_step(tx.campaign, step, [entry for _, entry in later]):
            return ref, step, patched, later[0][0]
        else:
            question = tr(
                "Yours can't be undone alone: {count} later {count:step is|steps are} in its way. "
                "Take this one back?",
                count=len(later),
            )
            break
    if not later:
        raise Refusal("There is nothing to undo.")
    ref, step = later[0]
    _confirm(tx, step, question)
    return ref, step, patch(tx.campaign, step.edits, forward=False), step.undo


def undo(tx: Transaction) -> UndoResult:
    ref, step, patched, below = _step_to_undo(tx)
    text = tr("Undone: {command}", command=command_text(tx.rules, step.command))
    notice = _notice(tx, text, tr("The GM has taken back the last step."), step, patched)
    undone = undo_and_redo_refs(tx.store)[1]
    entry = Entry(
        "undo", 0, "undo", lines=(notice,), undo=below, redo=undone, target=ref, parties=step.parties
    )
    lines = tuple(replace(line, style="undone") for line in step.lines)
    return UndoResult(entry, patched, lines)


def redo(tx: Transaction) -> UndoResult:
    store, campaign = tx.store, tx.campaign
    standing, top = undo_and_redo_refs(store)
    undone = None if top is None else store.get(top)
    if undone is None or undone.target is None:
        raise Refusal("There is nothing to redo.")
    step = store.get(undone.target)
    if undone.kind == "undo" and len(campaign.parties) > 1 and undone.parties[0] != tx.party_name:
        _confirm(tx, step, tr("Play it again?"))
    patched = patch(campaign, step.edits, forward=True)
    patched = replace(patched, last_id=max(patched.last_id, campaign.last_id))
    text = tr("Redone: {command}", command=command_text(tx.rules, step.command))
    notice = _notice(tx, text, tr("The GM has played that step again."), step, patched)
    below = max(undone.target, standing or 0)
    entry = Entry(
        "redo",
        0,
        "redo",
        lines=(notice,),
        undo=below,
        redo=undone.redo,
        target=undone.target,
        parties=step.parties,
    )
    return UndoResult(entry, patched, step.lines)


def _notice(tx: Transaction, text: Text, public: Text, step: Entry, patched: Campaign) -> Line:
    """It belongs to the scene of the step, or, if the step changed scene, to the one that the GM ends in.

    Only those who could read some of the step are told, and not its command, which may hold secrets.
    """
    if patched.scene != tx.campaign.scene and tx.seat.party is None:
        scene = patched.scene
    else:
        scene = step.lines[0].scene if step.lines else tx.scene

    def has_read_it(seat: Seat) -> bool:
        return any(known_lines(step.lines, Visibility(c, seat), step.hero) for c in (tx.campaign, patched))

    heroes = [s for s in patched.creatures.values() if s.kind == "hero" and s.party in step.parties]
    readers = [hero for hero in heroes if has_read_it(Seat("player", hero.id))]
    if not readers:
        return Line((Sentence(text, secret=True),), scene, "note", audience=Audience())
    watching = tuple(party for party in step.parties if has_read_it(Seat("spectator", party=party)))
    attendance = (Attendance(h.id, h.side, h.hidden, h in readers) for h in heroes)
    audience = audience_of(attendance, watching if len(patched.parties) > 1 else ())
    if not watching:
        audience = Audience(audience.heroes)
    # The log shows a line's scene, which a reader who is elsewhere may never have seen.
    scene = scene if all(hero.scene == scene for hero in readers) else ""
    return Line((Sentence(text, (NO_SIDE,), public.template),), scene, "note", audience=audience)
