"""The table: every command goes through `Table.execute`, one at a time."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.api.game import reading_transaction
from paravent.core.combat import turns
from paravent.core.commands.history.undo import UndoResult
from paravent.core.dice.sources import AnswerNeeded, Die, Question, RecordedInput, read_answer
from paravent.core.engine.failures import gm_warning, report_failure
from paravent.core.engine.idle import IdleTransactions, standing_at_start
from paravent.core.engine.pending import Pending, read_command
from paravent.core.engine.rules import load_rules
from paravent.core.history.edits import diff
from paravent.core.history.entries import Entry, MemoryStore, Store, undo_and_redo_refs, with_skips
from paravent.core.history.events import Line, Log
from paravent.core.history.interleaving import only_turns_the_screen
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.model.visibility import Visibility
from paravent.core.prepared.tracking import tracked
from paravent.core.rules.plugin import Library, Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean
from paravent.core.text.values import read_number


@dataclass(frozen=True)
class Reply:
    """What came of a command. Its lines and dice are unfiltered: `seats.views` filters them for a seat."""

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
    # What the GM must be told: about saving, or of a fault that didn't stop the command.
    warnings: tuple[Text, ...] = ()
    # The hero of the player who gave the command, who may read its secret roll or note.
    hero: int = 0
    # The work that is left of a long command that only looks. It ends with the true reply.
    rest: Generator[None, None, Reply] | None = None

    @property
    def ok(self) -> bool:
        return self.error is None

    def worked_on(self, seconds: float = inf) -> Reply:
        """The true reply, or this one if that takes longer."""
        deadline = time.perf_counter() + seconds
        try:
            while self.rest is not None and time.perf_counter() < deadline:
                next(self.rest)
        except StopIteration as end:
            reply: Reply = end.value
            return reply
        return self


def _parties_told(sender: str, lines: tuple[Line, ...]) -> tuple[str, ...]:
    told = (party for line in lines if line.audience for party in line.audience.parties)
    return tuple(dict.fromkeys([sender, *told]))


def _game_time(before: Campaign, tx: Transaction, parties: tuple[str, ...]) -> tuple[int, int] | None:
    """A step that goes from one party to another has no time of its own. Guests share their hosts'."""
    if len(parties) > 1 and not set(parties).issubset(tx.audience().parties):
        return None
    is_of_one = tx.party_name == parties[0] and tx.party_name in before.parties
    return (before.parties[tx.party_name].time, tx.time) if is_of_one else None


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
        # By party, its command that waits for an answer.
        self.waiting: dict[str, Pending] = {}
        # Called after anything that a seat might have to redraw, with the seat that caused it and its reply.
        self.listeners: list[Callable[[Seat, Reply], None]] = []
        self._rng = Random(seed)
        self._clock = clock
        self._idle = IdleTransactions()
        # The dice of cancelled commands, by `Pending.key`.
        self._unused_dice: dict[tuple[str, int, str], list[Die]] = {}

    def look(self, seat: Seat) -> Transaction:
        return reading_transaction(self.campaign, self.rules, seat)

    def pending_for(self, seat: Seat) -> Pending | None:
        """The command of the seat's party that waits for an answer."""
        return self.waiting.get(seat.party_in(self.campaign)) if self.waiting else None

    def find_plugin(self, plugin_id: str) -> Plugin | None:
        """A plugin by its id, in play or not. One that isn't in play is loaded now."""
        try:
            return self.rules.library.get(plugin_id, self.campaign)
        except Refusal:
            return None

    def execute(self, line: str, seat: Seat) -> Reply:
        return self.begin(line, seat).worked_on()

    def begin(self, line: str, seat: Seat) -> Reply:
        """As `execute`, but the reply may have a `rest`. The table can play on meanwhile."""
        if len(line) > limits.LINE_LENGTH:
            return Reply(tr("A command has {limit} characters at most.", limit=limits.LINE_LENGTH))
        line = " ".join(clean(line).split(None, 1)).strip()
        if not line or line.startswith("#"):
            return Reply()
        pending = Pending(line, seat, RecordedInput(self._rng), party=seat.party_in(self.campaign))
        pending.inputs.unused_dice = list(self._unused_dice.get(pending.key, ()))
        return self._attempt(pending, seat)

    def apply(self, description: str, action: Callable[[Transaction], object], seat: Seat) -> Reply:
        """Make a change that has no command, such as an import, as one step."""
        if not seat.is_gm:
            return Reply(tr("Only the GM may do that."))
        party = seat.party_in(self.campaign)
        return self._attempt(
            Pending(clean(description), seat, RecordedInput(self._rng), action, party=party), seat
        )

    def reload(self, library: Library, seat: Seat) -> None:
        """Switch to plugins that were just reloaded. On a `Refusal`, the old ones stay."""
        self._check_no_question(*self.waiting)
        self.rules = load_rules(library, self.campaign)
        self._notify(seat, Reply())

    def may_answer(self, seat: Seat) -> bool:
        """The party's GM always may. A player may for their creatures, and for real dice if allowed."""
        if (pending := self.pending_for(seat)) is None or (question := pending.question) is None:
            return False
        if seat.is_gm:
            return True
        if question.sides and not self.campaign.player_dice:
            return False
        if question.who:
            return Visibility(self.campaign, seat).controls(question.who)
        return seat.role == "player" and seat.hero == pending.seat.hero

    def answer(self, answer: str, seat: Seat) -> Reply:
        """Answer the pending question. An empty answer takes its default, or rolls its die."""
        pending = self.pending_for(seat)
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
        del self.waiting[pending.party]
        reply = self._attempt(pending, seat)
        if not reply.ok:
            self._abandon(pending, seat)
        return reply

    def may_cancel(self, seat: Seat) -> bool:
        """A player who has seen the dice can't take the command back."""
        pending = self.pending_for(seat)
        if pending is None:
            return False
        return seat.is_gm or (bool(seat.hero) and seat.hero == pending.seat.hero and not pending.inputs.dice)

    def cancel(self, seat: Seat) -> Reply:
        """Drop the pending command. The next command of that name reuses the dice that it rolled."""
        pending = self.pending_for(seat)
        if pending is None or not self.may_cancel(seat):
            return Reply(tr("Only the GM can cancel this command."))
        del self.waiting[pending.party]
        self._abandon(pending, seat)
        return Reply()

    def _abandon(self, pending: Pending, seat: Seat) -> None:
        self._unused_dice[pending.key] = [
            die for die in pending.inputs.dice if not die.real
        ] + pending.inputs.unused_dice
        self._notify(seat, Reply())

    def _notify(self, seat: Seat, reply: Reply) -> None:
        for listener in list(self.listeners):
            listener(seat, reply)

    def _check_no_question(self, *parties: str) -> None:
        if not self.waiting.keys().isdisjoint(parties):
            raise Refusal("A question is waiting. It must be answered or cancelled first.")

    def _attempt(self, pending: Pending, sender: Seat) -> Reply:
        before, place = self._rng.getstate(), (pending.seat.scene, pending.seat.party)
        try:
            reply = self._run(pending)
        except Exception as error:
            self._rng.setstate(before)
            return self._failure(error, pending, sender)
        if reply.recorded or reply.question or (pending.seat.scene, pending.seat.party) != place:
            self._notify(sender, reply)
        return reply

    def _failure(self, error: Exception, pending: Pending, sender: Seat) -> Reply:
        if isinstance(error, PluginFault) and not sender.is_gm:
            self._notify(sender, Reply(warnings=(gm_warning(error, self.campaign),)))
        culprit = error.plugin if isinstance(error, PluginFault) else None
        return Reply(report_failure(error, pending.line, sender), culprit=culprit)

    def _rest(
        self, work: Generator[None, None, object], pending: Pending, log: Log
    ) -> Generator[None, None, Reply]:
        try:
            result = yield from work
        except Exception as error:
            return self._failure(error, pending, pending.seat)
        log.close()
        return Reply(lines=tuple(log.lines), result=result, hero=pending.seat.hero)

    def _run(self, pending: Pending) -> Reply:
        log, inputs = Log(), pending.inputs
        inputs.rewind()
        tx = self._idle.take(self.campaign, self.rules, pending.origin, inputs, log)
        tx.store = self.store
        if pending.action:
            return self._perform(pending, tx, log, pending.action, is_step=True)
        action, is_step = read_command(tx, pending)
        return self._perform(pending, tx, log, action, is_step=is_step)

    def _perform(
        self,
        pending: Pending,
        tx: Transaction,
        log: Log,
        action: Callable[[Transaction], object],
        *,
        is_step: bool,
    ) -> Reply:
        scene, party, standing, inputs = tx.scene, tx.party_name, standing_at_start(tx), pending.inputs
        try:
            result = action(tx)
            if is_step and not pending.is_aside:
                turns.pass_turn_if_vacant(tx)
                if not tx.is_unchanged():
                    turns.announce_victory(
                        tx, standing if (tx.scene, tx.party_name) == (scene, party) else {}
                    )
        except AnswerNeeded as needed:
            self._check_no_question(pending.party)
            log.close()
            pending.question, pending.lines, self.waiting[pending.party] = needed.question, log.lines, pending
            return Reply(question=needed.question, hero=pending.seat.hero)
        log.close()
        if inputs.given:
            raise Refusal(
                "The rules rolled {count} {count:die|dice} here, so dice= has some left over: {faces}.",
                count=inputs.rolled,
                faces=list(inputs.given),
            )
        if isinstance(result, Generator):
            return Reply(rest=self._rest(result, pending, log))
        if isinstance(result, UndoResult):
            return self._commit_undo(result, pending.seat)
        lines, dice, warnings = tuple(log.lines), tuple(inputs.dice), tuple[Text, ...]()
        if is_step:
            campaign = self.campaign if tx.is_unchanged() else tx.result()
            campaign = tracked(self.campaign, campaign, self.rules, by_gm=pending.seat.is_gm)
            edits = tuple(diff(self.campaign, campaign))
            parties = _parties_told(tx.party_name, lines)
            if edits:
                # A GM may turn to a party whose question waits, to answer it.
                self._check_no_question(party, *(() if only_turns_the_screen(edits) else parties))
            (below, undone), changes = undo_and_redo_refs(self.store), tuple(log.changes)
            entry = Entry(
                "step", 0, pending.line, lines=lines, edits=edits, dice=dice, changes=changes, undo=below
            )
            game_time = _game_time(self.campaign, tx, parties)
            entry = replace(
                entry, parties=parties, is_preparation=pending.is_preparation, game_time=game_time
            )
            if pending.is_aside and not edits:
                entry = replace(entry, is_aside=True, redo=undone)
            warnings = self._commit(entry, campaign, pending.seat)
            warnings += tuple(
                gm_warning(fault, campaign) for fault in tx.faults.values() if self._plays(fault.plugin)
            )
            self._unused_dice[pending.key] = inputs.unused_dice
        if tx.scene != scene and pending.seat.has_own_scene:
            pending.seat.scene = tx.scene
        if pending.seat.party is not None and tx.party_name != party:
            pending.seat.party, pending.seat.scene = tx.party_name, tx.scene
        self._idle.keep(tx)
        return Reply(None, lines, dice, result, is_step, warnings=warnings, hero=pending.seat.hero)

    def _plays(self, plugin_id: str) -> bool:
        return any(plugin.id == plugin_id for plugin in self.rules.plugins)

    def _commit_undo(self, undone: UndoResult, seat: Seat) -> Reply:
        # The entry is first of all in the log of the party that the seat ends up with.
        parties = tuple(dict.fromkeys([seat.party_in(undone.campaign), *undone.entry.parties]))
        self._check_no_question(*parties)
        warnings = self._commit(replace(undone.entry, parties=parties), undone.campaign, seat)
        return Reply(lines=undone.entry.lines + undone.lines, recorded=True, warnings=warnings)

    def _commit(self, entry: Entry, campaign: Campaign, seat: Seat) -> tuple[Text, ...]:
        rules = self.rules.suited_to(campaign)
        self.store.prepare(campaign, rules)
        is_new = campaign is not self.campaign
        self.campaign, self.rules = campaign, rules
        entry = replace(entry, time=int(self._clock()), author=seat.name, hero=seat.hero)
        warnings = tuple(self.store.commit(with_skips(entry, self.store)))
        if is_new:
            self._idle.renew(campaign, rules, seat)
        return warnings
