"""The state of the table screen, and what comes of a command."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from paravent.core.engine.table import Reply
from paravent.core.model.seat import Seat
from paravent.core.text.messages import Text, Who, tr
from paravent.core.text.spelling import fold
from paravent.folders import error_log
from paravent.seats.views.completion import Completion, complete
from paravent.seats.views.log import LogLine, word_lines
from paravent.tui.asking import Asking
from paravent.tui.dialogs.menu import Entry, Menu
from paravent.tui.dialogs.reader import Reader
from paravent.tui.history import History
from paravent.tui.picker import Picker
from paravent.tui.prompt import Prompt
from paravent.tui.session import Session

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit
    from paravent.tui.odds import OddsLine

# An answer longer than this opens in a window, instead of flooding the log.
_SHORT_ANSWER = 4


class Desk:
    def __init__(self, cockpit: Cockpit, session: Session) -> None:
        self.cockpit = cockpit
        self.session = session
        self.history = History(session)
        self.picker = Picker(session)
        self.prompt = Prompt(self._complete)
        self.picking = session.seat.role == "spectator"
        self.asking: Asking | None = None
        self.answering = False
        # What shows beside the prompt, and its style.
        self.notice: tuple[str, str] | None = None
        self.page = 5
        self._last_id = session.table.campaign.last_id
        # What the GM could not be told in front of the players.
        self._withheld: list[Text] = []
        self.reported: set[str] = set()
        self._follow_question()

    def _complete(self, line: str) -> list[Completion]:
        return complete(self.session.tx, line, [action.id for action in self.cockpit.keymap.typed()])

    @cached_property
    def odds(self) -> OddsLine:
        from paravent.tui.odds import OddsLine  # Not needed for the first paint.

        return OddsLine(self)

    def screen(self, screened: bool) -> None:
        """Turn the screen to the players, or back. What was typed before may hold secrets, and goes."""
        self.session.screened = screened
        self.prompt = Prompt(self._complete)
        self.changed(self.session.seat, Reply())
        while self._withheld and not screened:
            self.warn(self._withheld.pop(0))

    # The table changes

    def changed(self, sender: Seat, reply: Reply) -> None:
        self.session.update()
        self.history.catch_up(recorded=reply.recorded)
        self.picker.follow()
        self._welcome(sender)
        self._follow_question()
        for warning in reply.warnings if self.session.seat.is_gm else ():
            self.warn(warning)

    def _welcome(self, sender: Seat) -> None:
        """Point to a hero whom this seat has just made, who has nothing in hand yet."""
        campaign, known = self.session.table.campaign, self._last_id
        self._last_id = campaign.last_id
        if sender is not self.session.viewer or campaign.last_id != known + 1:
            return
        sheet = campaign.creatures.get(campaign.last_id)
        if sheet and sheet.kind == "hero" and not sheet.items:
            self.picker.pick(sheet.id)
            keys = ("" if self.picking else "↓ ") + self.cockpit.keymap.key_of("sheet", picking=True)
            self.tell(tr("To equip {name}, open the sheet: {key}", name=sheet.name, key=keys), "muted")

    def _follow_question(self) -> None:
        seat, table = self.session.seat, self.session.table
        pending = table.pending
        if pending is None or pending.question is None or not table.may_answer(seat):
            self.asking, self.answering = None, False
        elif self.asking is None or self.asking.question is not pending.question:
            self.asking, self.notice = Asking(self.session, pending.question), None
            # Someone else's question must not swallow keys that were meant for something else.
            expected = not seat.is_gm and self.prompt.is_idle and not self.cockpit.dialogs
            self.answering = self.answering or pending.seat is seat or expected
            if pending.seat is seat:
                self.cockpit.dialogs.clear()

    def warn(self, warning: Text) -> None:
        if self.session.screened:
            self._withheld.append(warning)
        else:
            self.notice = (self.session.word(warning), "warning")
            self.history.show([LogLine(self.notice[0], "note", secret=True)])

    def tell(self, message: Text, style: str = "") -> None:
        self.notice = (self.session.word(message), style)

    def report_faults(self) -> bool:
        """Tell the GM, once, of a plugin that fails when the table is drawn. Says whether there was one."""
        faults = self.session.view.faults if self.session.viewer.is_gm else {}
        new = faults.keys() - self.reported
        self.reported |= new
        for plugin in new:
            self._offer_to_switch_off(plugin, self.session.word(faults[plugin].text))
        return bool(new)

    # Commands

    def run(self, line: str) -> str:
        """Send a command. Returns its refusal, or an empty string."""
        session = self.session
        verb = session.table.rules.verbs.get(fold(line.strip().partition(" ")[0]))
        only_looks = verb is not None and verb.command.only_looks
        self.history.scroll = 0
        return self.receive(session.table.execute(line, session.viewer if only_looks else session.seat), line)

    def send(self, line: str) -> None:
        if refusal := self.run(line):
            self.notice = (refusal, "bad")

    def receive(self, reply: Reply, title: str = "") -> str:
        session = self.session
        if reply.error is not None:
            if session.screened and not self._is_harmless(reply.error):
                self._withheld = [*self._withheld[-2:], reply.error]
                return session.words("Refused. Leave the players' view to see why.")
            if reply.culprit and session.seat.is_gm:
                self._offer_to_switch_off(reply.culprit, session.word(reply.error))
            return session.word(reply.error)
        extra = (
            reply.lines if not reply.recorded else [line for line in reply.lines if line.style == "undone"]
        )
        lines = word_lines(extra, session.tx.visibility, session.words, hero=reply.hero, mark_names=True)
        if reply.recorded:
            self.history.show([] if session.screened else lines[:_SHORT_ANSWER])
        elif len(lines) > _SHORT_ANSWER:
            self.cockpit.open(Reader.of_lines(self.cockpit, title, lines))
        else:
            self.history.show(line._replace(secret=False) for line in lines)
        return ""

    def _is_harmless(self, refusal: Text) -> bool:
        """Whether it holds nothing but creatures that the players see."""
        return all(
            isinstance(arg, Who) and self.session.tx.visibility.sees(arg) for arg in refusal.args.values()
        )

    def _offer_to_switch_off(self, plugin: str, problem: str) -> None:
        words = self.session.words
        entries = [Entry(words("Play on"), lambda: None)]
        if plugin in self.session.table.campaign.house_rules:
            entries.insert(
                0, Entry(words("Switch {id} off", id=plugin), lambda: self.send(f"rule off {plugin}"))
            )
        details = (
            f"{problem} {words('The details are in {log}.', log=error_log())}"
            if self.cockpit.is_local
            else problem
        )
        self.cockpit.open(Menu(self.cockpit, words("A plugin failed"), lambda: entries, intro=details))
