"""One seat at one table: it sends commands, follows the table, and keeps what the seat must be told."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple

from paravent.core.engine.pending import Pending
from paravent.core.engine.table import Reply, Table
from paravent.core.language.french import verb_called
from paravent.core.model.seat import Seat
from paravent.core.text.messages import Text, Who
from paravent.seats.feed import LogFeed
from paravent.seats.notes.reading import handed_over
from paravent.seats.picker import Picker
from paravent.seats.question import OpenQuestion
from paravent.seats.seat_view import SeatView
from paravent.seats.slices import SLICE, finished
from paravent.seats.views.log import LogLine, word_lines

# An answer of more lines than this is shown apart, instead of flooding the log.
_SHORT_ANSWER = 4

Tone = Literal["", "hint", "good", "warning", "error"]


class Notice(NamedTuple):
    text: str
    tone: Tone = ""


class LongAnswer(NamedTuple):
    command: str
    lines: list[LogLine]


class OpenedPage(NamedTuple):
    """A page that the seat has asked for, or that its party has just been handed."""

    name: str
    is_new: bool = False


class PluginProblem(NamedTuple):
    plugin: str
    text: str


class Session(SeatView):
    def __init__(self, table: Table, seat: Seat, language: str) -> None:
        super().__init__(table, seat, language)
        self.feed = LogFeed(self)
        self.picker = Picker(self)
        self.question: OpenQuestion | None = None
        self.notice: Notice | None = None
        # What waits to be shown in a window of its own. Whoever shows one takes it out.
        self.popups: list[LongAnswer | OpenedPage | PluginProblem] = []
        # The id of a hero whom this seat has just made, and who carries nothing yet.
        self.new_hero = 0
        # Whether the next such hero goes on to the shop.
        self.shops_next = False
        self.commands_sent = 0
        # A long command whose answer is still to come.
        self.work: asyncio.Task[None] | None = None
        # Called when there is something new to show. It may be called from another seat's task.
        self.on_change: Callable[[], object] = lambda: None
        self._last_id = table.campaign.last_id
        # What the GM could not be told in front of the players.
        self._withheld: list[Text] = []
        self._faults_reported: set[str] = set()
        self._is_answering = False
        self._follow_question()
        table.listeners.append(self._table_changed)

    def close(self) -> None:
        self._stop_working()
        self.table.listeners.remove(self._table_changed)
        # A key that is still on its way to a widget must not play.
        self.seat = Seat("spectator")

    def set_language(self, language: str) -> None:
        self.language = language
        self._table_changed(self.seat, Reply())

    def look_at(self, scene: str | None) -> None:
        """Give this seat a scene of its own, or with None the campaign's. That is no step of the history."""
        if scene != self.seat.scene:
            self.seat.scene = scene
            self._table_changed(self.seat, Reply())

    def set_players_view(self, is_on: bool) -> None:
        self.in_players_view, self.notice = is_on, None
        self._table_changed(self.seat, Reply())
        while self._withheld and not is_on:
            self.warn(self._withheld.pop(0))

    # Following the table

    def _table_changed(self, sender: Seat, reply: Reply) -> None:
        # A command that only adds to the log leaves the scene as it is drawn.
        if not (reply.recorded and self._is_up_to_date()):
            self.update()
        self.feed.catch_up(recorded=reply.recorded)
        self.picker.follow_turn()
        self._pick_new_hero(sender)
        self._follow_question()
        if not self.viewer.is_gm and (page := handed_over(reply.lines, self.tx.visibility)):
            self.popups.append(OpenedPage(page, is_new=True))
        for warning in reply.warnings if self.seat.is_gm else ():
            self.warn(warning)
        self.on_change()

    def _is_up_to_date(self) -> bool:
        tx, table = self.tx, self.table
        is_same_table = tx.campaign is table.campaign and tx.rules is table.rules
        return is_same_table and self._seat_when_updated == (
            self.seat,
            self.seat.hero,
            self.seat.scene,
            self.seat.party,
        )

    def update(self) -> None:
        super().update()
        self._seat_when_updated = self.seat, self.seat.hero, self.seat.scene, self.seat.party

    def _pick_new_hero(self, sender: Seat) -> None:
        campaign, known = self.table.campaign, self._last_id
        self._last_id = campaign.last_id
        sheet = campaign.creatures.get(campaign.last_id) if campaign.last_id == known + 1 else None
        if sender is self.viewer and sheet and sheet.kind == "hero" and not sheet.items:
            self.new_hero = sheet.id
            self.picker.pick(sheet.id)

    @property
    def pending(self) -> Pending | None:
        """The command of this seat's party that waits for an answer."""
        return self.table.pending_for(self.seat)

    def _follow_question(self) -> None:
        pending = self.pending
        if pending is None or pending.question is None or not self.table.may_answer(self.seat):
            self.question = None
        elif self.question is None or self.question.question is not pending.question:
            is_taken_over = self.question is not None and not self._is_answering
            self.question = OpenQuestion(
                self, pending.question, is_own=pending.seat is self.seat, follows_another=is_taken_over
            )
            self.notice = None

    def waiting_lines(self) -> list[LogLine]:
        """What the command that waits for an answer has logged so far."""
        lines = self.pending.lines if self.pending else []
        return word_lines(lines, self.tx.visibility, self.translate, mark_names=True)

    def awaited(self) -> str:
        """The name of the hero whose player may answer the question that waits, or "" for the GM alone."""
        pending, creatures = self.pending, self.table.campaign.creatures
        asked = (
            creatures.get(pending.question.who or pending.seat.hero) if pending and pending.question else None
        )
        hero = asked and creatures.get(asked.leader or asked.id)
        if hero and hero.kind == "hero" and self.tx.visibility.sees(hero):
            return self.tx.visibility.name(hero) if self.table.may_answer(Seat("player", hero.id)) else ""
        return ""

    def waiting_text(self) -> str:
        if name := self.awaited():
            return self.translate("Waiting for the answer of {name}…", name=name)
        return self.translate("Waiting for an answer…")

    # Telling the seat

    def tell(self, text: str, tone: Tone = "") -> None:
        self.notice = Notice(text, tone)
        self.on_change()

    def warn(self, warning: Text) -> None:
        if self.in_players_view:
            self._withheld.append(warning)
        else:
            self.feed.add_gm_notes([self.render(warning)])
            self.tell(self.render(warning), "warning")

    def report_faults(self) -> None:
        """Tell the GM, once, of each plugin that has failed while the table was drawn."""
        for plugin, fault in self.scene.faults.items() if self.viewer.is_gm else ():
            if plugin not in self._faults_reported:
                self._faults_reported.add(plugin)
                self.popups.append(PluginProblem(plugin, self.render(fault.text)))

    def forget_faults(self) -> None:
        self._faults_reported.clear()

    # Commands and answers

    def run(self, line: str) -> str:
        """Send a command. Returns its refusal, or an empty string."""
        verb = verb_called(self.table.rules, line.strip().partition(" ")[0])
        seat = self.viewer if verb and verb.command.only_looks else self.seat
        self.commands_sent += 1
        reply = self.table.begin(line, seat).worked_on(SLICE)
        if verb and verb.command.reads_alone and reply.ok and not reply.recorded:
            return self._read_page(line, reply)
        if reply.rest is None:
            return self.receive(reply, line)
        self._stop_working()
        self.tell(self.translate("Working it out…"))
        self.work = asyncio.create_task(self._receive_later(reply, line, self.in_players_view))
        return ""

    def _read_page(self, line: str, reply: Reply) -> str:
        """Reading is for whoever looks at the screen, who may not be the GM whose seat it is."""
        reply = self.table.execute(line, self.viewer) if self.in_players_view else reply
        if reply.result is None:
            return self.receive(reply, line)
        self.popups.append(OpenedPage(reply.result))
        self.on_change()
        return ""

    async def _receive_later(self, reply: Reply, line: str, was_in_players_view: bool) -> None:
        notice, reply = self.notice, await finished(reply)
        self.work, self.notice = None, None if self.notice is notice else self.notice
        if self.in_players_view == was_in_players_view:
            self._tell_refusal(self.receive(reply, line))

    def _stop_working(self) -> None:
        if self.work is not None:
            self.work.cancel()

    def send(self, line: str) -> None:
        """Send a command. Its refusal becomes the notice."""
        self._tell_refusal(self.run(line))

    def answer(self, answer: str) -> None:
        """An empty answer takes the question's default, or rolls its die."""
        if self.question is not None and self.question.is_too_new:
            self.tell(self.translate("Someone else had just answered. This is a new question."), "warning")
        else:
            self.answer_now(answer)

    def answer_now(self, answer: str) -> None:
        """For a seat that knows which question its answer is for."""
        self._is_answering = True
        try:
            self._tell_refusal(self.receive(self.table.answer(answer, self.seat)))
        finally:
            self._is_answering = False

    def cancel_command(self) -> None:
        self._tell_refusal(self.receive(self.table.cancel(self.seat)))

    def _tell_refusal(self, refusal: str) -> None:
        if refusal:
            self.tell(refusal, "error")

    def receive(self, reply: Reply, command: str = "") -> str:
        """Show what a reply holds beside the log. Returns its refusal, or an empty string."""
        self.on_change()
        if reply.error is not None:
            return self._refusal(reply.error, reply.culprit)
        extra = [line for line in reply.lines if not reply.recorded or line.style == "undone"]
        lines = word_lines(
            extra,
            self.tx.visibility,
            self.translate,
            hero=reply.hero,
            is_answer=not reply.recorded,
            mark_names=True,
        )
        if reply.recorded:
            self.feed.add_remarks([] if self.in_players_view else lines[:_SHORT_ANSWER])
        elif len(lines) > _SHORT_ANSWER:
            self.popups.append(LongAnswer(command, lines))
        else:
            self.feed.add_remarks(line._replace(secret=False) for line in lines)
        return ""

    def _refusal(self, error: Text, culprit: str | None) -> str:
        tells_nothing = all(isinstance(a, Who) and self.tx.visibility.sees(a) for a in error.args.values())
        if self.in_players_view and not tells_nothing:
            self._withheld = [*self._withheld[-2:], error]
            return self.translate("Refused. Leave the players' view to see why.")
        if culprit and self.seat.is_gm:
            self.popups.append(PluginProblem(culprit, self.render(error)))
        return self.render(error)

    def history_mark(self) -> int:
        """The place that the history has reached, for `take_back`."""
        return next((ref for ref, _ in self.table.store.backwards()), -1)

    def take_back(self, mark: int) -> bool:
        """Undo what this seat has played since a mark, and say whether nothing of it is left."""
        if self.question and self.question.is_own:
            self.cancel_command()
        entries = takewhile(lambda pair: pair[0] > mark, self.table.store.backwards())
        since = [entry for _, entry in entries if not entry.is_aside]
        if any(entry.author != self.seat.name for entry in since):
            return False
        if all(entry.target is None or entry.target > mark for entry in since):
            steps = sum(-1 if entry.kind == "undo" else 1 for entry in since)
            return not any(self.run("undo") for _ in range(steps))
        kinds = {entry.kind for entry in since}
        if "undo" in kinds and len(kinds) > 1:  # A step has ended `redo`.
            return False
        return not any(self.run("redo" if entry.kind == "undo" else "undo") for entry in since)
