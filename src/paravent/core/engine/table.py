"""The table: every command goes through `Table.execute`, one at a time."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from paravent.core import limits
from paravent.core.api.game import begin, look
from paravent.core.combat import turns
from paravent.core.commands.undo import UndoResult
from paravent.core.dice.sources import AnswerNeeded, Die, Question, RecordedInput, read_answer
from paravent.core.engine.rules import load_rules
from paravent.core.history.edits import diff
from paravent.core.history.entries import Entry, MemoryStore, Store, tops
from paravent.core.history.events import Line, Log
from paravent.core.language import rights
from paravent.core.language.parser import Call, find_verb, parse
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.model.visibility import Visibility
from paravent.core.rules.plugin import Library, Plugin
from paravent.core.rules.ruleset import Ruleset, Verb
from paravent.core.runtime import hooks
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, fold
from paravent.core.text.values import read_number

logger = logging.getLogger("paravent")


@dataclass(frozen=True)
class Reply:
    """What came of a command. Its lines and dice are unfiltered: `views` cuts them down for a seat."""

    error: Text | None = None
    lines: tuple[Line, ...] = ()
    dice: tuple[Die, ...] = ()
    result: Any = None
    # Whether it went into the history, and so into the log.
    recorded: bool = False
    # The command waits for this to be answered.
    question: Question | None = None
    # The plugin that failed.
    culprit: str | None = None
    # What the GM must be told about saving.
    warnings: tuple[Text, ...] = ()
    # The hero of the player who gave the command, who may read its secret roll or note.
    hero: int = 0

    @property
    def ok(self) -> bool:
        return self.error is None


@dataclass
class Pending:
    """A command on its way. While it waits for an answer, nothing else may change the campaign."""

    line: str
    seat: Seat
    inputs: RecordedInput
    # For a change that no command spells, such as an import.
    action: Callable[[Transaction], object] | None = None
    question: Question | None = None
    # What it has logged so far.
    lines: list[Line] = field(default_factory=list)
    # The seat as it was: it may go to another scene while the command waits.
    origin: Seat = field(init=False)

    def __post_init__(self) -> None:
        self.origin = copy(self.seat)

    @property
    def key(self) -> tuple[int, str]:
        return self.seat.hero, fold(self.line.partition(" ")[0])


class Table:
    def __init__(
        self,
        campaign: Campaign,
        library: Library | Ruleset,
        store: Store | None = None,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.campaign = campaign
        self.rules = (
            library.suited_to(campaign) if isinstance(library, Ruleset) else load_rules(library, campaign)
        )
        self.store = store or MemoryStore()
        self.pending: Pending | None = None
        # Called after anything that a seat might have to redraw, with the seat that caused it and its reply.
        self.listeners: list[Callable[[Seat, Reply], None]] = []
        self._rng = Random(seed)
        self._clock = clock
        self._spare: dict[tuple[int, str], list[Die]] = {}

    def look(self, seat: Seat) -> Transaction:
        return look(self.campaign, self.rules, seat)

    def find_plugin(self, plugin_id: str) -> Plugin | None:
        """A plugin by its id, in play or not. One that isn't in play is loaded now."""
        try:
            return self.rules.library.get(plugin_id, self.campaign)
        except Refusal:
            return None

    def execute(self, line: str, seat: Seat) -> Reply:
        if len(line) > limits.LINE_LENGTH:
            return Reply(tr("A command has {limit} characters at most.", limit=limits.LINE_LENGTH))
        line = " ".join(clean(line).split(None, 1)).strip()
        if not line or line.startswith("#"):
            return Reply()
        pending = Pending(line, seat, RecordedInput(self._rng))
        pending.inputs.spare = list(self._spare.get(pending.key, ()))
        return self._attempt(pending, seat)

    def apply(self, description: str, action: Callable[[Transaction], object], seat: Seat) -> Reply:
        """Make a change that no command spells, as one step."""
        if not seat.is_gm:
            return Reply(tr("Only the GM may do that."))
        return self._attempt(Pending(clean(description), seat, RecordedInput(self._rng), action), seat)

    def reload(self, library: Library, seat: Seat) -> None:
        """Play on with plugins that were loaded afresh. On a `Refusal`, the old ones stay."""
        self._check_free()
        self.rules = load_rules(library, self.campaign)
        self._tell(seat, Reply())

    def may_answer(self, seat: Seat) -> bool:
        """The GM always may. A player may for their own creatures, and for real dice only if allowed."""
        question = self.pending.question if self.pending else None
        if self.pending is None or question is None:
            return False
        if seat.is_gm:
            return True
        if question.sides and not self.campaign.player_dice:
            return False
        if question.who:
            return Visibility(self.campaign, seat).controls(question.who)
        return seat.role == "player" and seat.hero == self.pending.seat.hero

    def answer(self, answer: str, seat: Seat) -> Reply:
        """Answer the pending question. An empty answer takes its default, or rolls its die."""
        pending = self.pending
        if pending is None or pending.question is None or not self.may_answer(seat):
            return Reply(tr("No question is waiting for you."))
        question, answer = pending.question, answer.strip()
        try:
            if question.sides:
                face = read_number(f"d{question.sides}", answer) if answer else None
                pending.inputs.add_die(question.sides, face, question.text)
            else:
                pending.inputs.answers.append(read_answer(question, answer) if answer else question.default)
        except Refusal as refusal:
            return Reply(refusal.text, question=question)
        self.pending = None
        reply = self._attempt(pending, seat)
        if not reply.ok:
            self._give_up(pending, seat)
        return reply

    def may_cancel(self, seat: Seat) -> bool:
        """A player who has seen the dice can't take the command back."""
        pending = self.pending
        if pending is None:
            return False
        return seat.is_gm or (bool(seat.hero) and seat.hero == pending.seat.hero and not pending.inputs.dice)

    def cancel(self, seat: Seat) -> Reply:
        """Drop the pending command. The dice that it rolled come up again in the next like it."""
        pending = self.pending
        if pending is None or not self.may_cancel(seat):
            return Reply(tr("Only the GM can cancel this command."))
        self.pending = None
        self._give_up(pending, seat)
        return Reply()

    def _give_up(self, pending: Pending, seat: Seat) -> None:
        self._spare[pending.key] = [die for die in pending.inputs.dice if not die.real] + pending.inputs.spare
        self._tell(seat, Reply())

    def _tell(self, seat: Seat, reply: Reply) -> None:
        for listener in list(self.listeners):
            listener(seat, reply)

    def _check_free(self) -> None:
        if self.pending is not None:
            raise Refusal("A question is waiting. It must be answered or cancelled first.")

    def _attempt(self, pending: Pending, sender: Seat) -> Reply:
        before, scene = self._rng.getstate(), pending.seat.scene
        try:
            reply = self._run(pending)
        except Exception as error:
            self._rng.setstate(before)
            if isinstance(error, PluginFault) and not sender.is_gm:
                advice = tr(
                    "{problem} To play on without it: rule off {id}",
                    problem=_closed(error.text),
                    id=error.plugin,
                )
                is_rule = error.plugin in self.campaign.house_rules
                self._tell(sender, Reply(warnings=(advice if is_rule else error.text,)))
            return _failure(error, pending, sender)
        if reply.recorded or reply.question or pending.seat.scene != scene:
            self._tell(sender, reply)
        return reply

    def _run(self, pending: Pending) -> Reply:
        log, inputs = Log(), pending.inputs
        inputs.rewind()
        tx = begin(self.campaign, self.rules, pending.origin, inputs, log)
        tx.store = self.store
        if pending.action:
            return self._perform(pending, tx, log, pending.action, is_step=True)
        name, _, rest = pending.line.partition(" ")
        verb = find_verb(tx, name)
        rights.check_verb(tx, verb)
        call = parse(tx, verb, rest)
        rights.check_call(tx, verb, call)
        if pending.question is None:
            inputs.given.extend(call.dice)
        inputs.chosen = call.choose
        inputs.speaks_for = lambda who: pending.seat.is_gm or not who or tx.visibility.controls(who)
        inputs.asks_choices = pending.seat.interactive and not verb.command.never_asks
        inputs.asks_dice = self._real_dice(verb) if pending.seat.interactive else "no"
        # A seat with a scene of its own looks elsewhere, which changes nothing that `undo` could restore.
        only_looks = verb.command.changes_scene and pending.seat.has_own_scene
        is_step = verb.command.is_step and not only_looks
        return self._perform(pending, tx, log, lambda tx: _call(tx, verb, call), is_step=is_step)

    def _real_dice(self, verb: Verb) -> str:
        """Whose real dice a command asks for: "no", "heroes" or "all"."""
        mode = self.campaign.real_dice
        if self.pending is not None or verb.command.real_dice == "never":
            return "no"
        return "all" if (mode, verb.command.real_dice) == ("heroes", "as a hero's") else mode

    def _perform(
        self,
        pending: Pending,
        tx: Transaction,
        log: Log,
        action: Callable[[Transaction], object],
        *,
        is_step: bool,
    ) -> Reply:
        scene, standing, inputs = tx.scene, turns.standing(tx), pending.inputs
        try:
            result = action(tx)
            if is_step:
                turns.settle(tx)
                turns.announce_victory(tx, standing if tx.scene == scene else {})
        except AnswerNeeded as asking:
            self._check_free()
            log.close()
            pending.question, pending.lines, self.pending = asking.question, log.lines, pending
            return Reply(question=asking.question, hero=pending.seat.hero)
        log.close()
        if inputs.given:
            raise Refusal(
                "The rules rolled {count} {count:die|dice} here, so dice= has some left over: {faces}.",
                count=inputs.rolled,
                faces=list(inputs.given),
            )
        if isinstance(result, UndoResult):
            return self._commit_undo(result, pending.seat)
        lines, dice, warnings = tuple(log.lines), tuple(inputs.dice), tuple[Text, ...]()
        if is_step:
            campaign = tx.result()
            edits = tuple(diff(self.campaign, campaign))
            if edits:
                self._check_free()
            below, changes = tops(self.store)[0], tuple(log.changes)
            entry = Entry(
                "step", 0, pending.line, lines=lines, edits=edits, dice=dice, changes=changes, undo=below
            )
            warnings = self._commit(entry, campaign, pending.seat)
            self._spare[pending.key] = inputs.spare
        if tx.scene != scene and pending.seat.has_own_scene:
            pending.seat.scene = tx.scene
        return Reply(None, lines, dice, result, is_step, warnings=warnings, hero=pending.seat.hero)

    def _commit_undo(self, undone: UndoResult, seat: Seat) -> Reply:
        self._check_free()
        warnings = self._commit(undone.entry, undone.campaign, seat)
        return Reply(lines=undone.entry.lines + undone.lines, recorded=True, warnings=warnings)

    def _commit(self, entry: Entry, campaign: Campaign, seat: Seat) -> tuple[Text, ...]:
        self.rules = self.rules.suited_to(campaign)
        self.campaign = campaign
        entry = replace(entry, time=int(self._clock()), author=seat.name, hero=seat.hero)
        return tuple(self.store.commit(entry, campaign, self.rules))


def _call(tx: Transaction, verb: Verb, call: Call) -> object:
    run = verb.command.run
    if verb.plugin is None:
        return run(tx, **call.arguments)
    # A result that JSON can't hold is the plugin's fault too.
    return hooks.call(
        tx, verb.plugin, verb.command.name, lambda game: msgspec.to_builtins(run(game, **call.arguments))
    )


def _failure(error: Exception, pending: Pending, sender: Seat) -> Reply:
    if isinstance(error, Refusal):
        return Reply(error.text)
    logger.error("%r failed", pending.line, exc_info=error)
    culprit = error.plugin if isinstance(error, PluginFault) else None
    if not sender.is_gm:
        return Reply(tr("A rule failed, and nothing has changed. Tell the GM."), culprit=culprit)
    if isinstance(error, PluginFault):
        return Reply(tr("{problem} Nothing has changed.", problem=_closed(error.text)), culprit=culprit)
    return Reply(tr("Paravent failed on this command ({problem}). Nothing has changed.", problem=repr(error)))


def _closed(text: Text) -> Text:
    return text if str(text).endswith((".", "?")) else tr("{sum}.", sum=text)
