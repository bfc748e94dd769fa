"""The bottom of the table: a line of advice, the prompt or a question, and the keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import getters
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from paravent.seats.question import OpenQuestion
from paravent.seats.session import Session
from paravent.seats.slices import PAUSE, SLICE
from paravent.seats.views.completion import Completion
from paravent.tui.base import BaseApp
from paravent.tui.render.bars import notice_lines, usage_line
from paravent.tui.render.cells import BLANK, KEY, fit_name, wrap
from paravent.tui.table.prompt import Mode, Prompt
from paravent.tui.table.question import Choices, DieInput
from paravent.tui.widgets.containers import Stack
from paravent.tui.widgets.paragraph import Paragraph
from paravent.tui.widgets.timers import call_after

if TYPE_CHECKING:
    from paravent.seats.odds import PickedOdds
    from paravent.tui.table.footer import TableFooter

# Seconds for the repaint, which goes before the odds.
_FIRST_PAUSE = 0.03


def _longest_that_fits(texts: Iterable[str], width: int) -> str:
    return next((text for text in texts if cell_len(text) <= width), "")


class CommandBar(Stack):
    app = getters.app(BaseApp)

    def __init__(self, session: Session, complete: Callable[[str], list[Completion]]) -> None:
        self._session = session
        self.prompt, self._choices, self._die = Prompt(complete), Choices(), DieInput()
        self._status, sign = Paragraph("status"), Paragraph("sign")
        sign.show([Content("›")])
        self._line = Horizontal(sign, self.prompt, self._die, id="line")
        self._footer: TableFooter | None = None
        super().__init__(self._status, self._line, self._choices, id="bar")
        self._shown_for: tuple[Mode, int] = ("typing", 0)
        self.rows = 0
        # The letters that wait to be told from a word.
        self.held = ""
        self._is_working = False

    def widget_for(self, mode: Mode) -> Widget:
        """The widget that takes the keys, unless a creature is picked."""
        question = self._session.question
        if mode != "answering" or question is None:
            return self.prompt
        return self._die if question.question.sides else self._choices

    def show(self, mode: Mode, width: int) -> None:
        session, inner = self._session, max(4, width - 2)
        question = session.question if mode == "answering" else None
        status = notice_lines(session.notice, inner)
        if question:
            status += wrap(Content.styled(question.text(), "bold"), inner, Content.styled("? ", KEY))
        self._status.show(status or self._guidance(mode, inner) or [BLANK])
        self._show_input(mode, question, inner)
        self.rows = self.styles.height = self._status.rows + (self._choices.rows or 1) + 1
        self._shown_for = mode, width
        if self._footer is not None:
            self._footer.show(mode, width)

    def on_show(self) -> None:
        """The footer's row stays empty for the first paint, which its widgets would hold up."""
        from paravent.tui.table.footer import TableFooter

        if self._footer is None:
            self._footer = TableFooter(self._session, self.prompt)
            self._footer.show(*self._shown_for)
            self.mount(self._footer)
            self._session.on_change()

    def _show_input(self, mode: Mode, question: OpenQuestion | None, width: int) -> None:
        translate, asks_choice = self._session.translate, question and not question.question.sides
        self._line.display, self.prompt.display = not asks_choice, question is None
        self._die.display = bool(question and not asks_choice)
        if question and asks_choice:
            self._choices.offer(question, width)
            return
        self._choices.show([])
        if question:
            texts = (
                translate("Type the face of your die, or press Enter to roll it."),
                translate("Your die's face"),
            )
            self._die.placeholder = _longest_that_fits(texts, width - 2)
        else:
            self.prompt.placeholder = self.held or _longest_that_fits(self._prompt_advice(mode), width - 2)

    def _prompt_advice(self, mode: Mode) -> list[str]:
        """From the longest wording to the shortest."""
        session, translate = self._session, self._session.translate
        if mode == "typing":
            return [
                translate("Type a command, or press ↓ to pick a creature."),
                translate("Type, or press ↓ to pick."),
            ]
        if session.seat.role == "spectator":
            return [translate("This seat only watches.")]
        name = fit_name(picked.name, 24).rstrip() + " · " if (picked := session.picker.creature) else ""
        long, short = (
            translate("↑↓ picks, and a letter acts. To type a command: Tab."),
            translate("Tab to type"),
        )
        return [name + long, name + short, short]

    # The line above the prompt

    def _guidance(self, mode: Mode, width: int) -> list[Content]:
        """The question that waits, or the usage of what is being typed, or the odds of the picked attack."""
        session, translate = self._session, self._session.translate
        if session.question and self.prompt.is_idle:
            waiting = translate("Waiting: {question} Tab to answer.", question=session.question.text())
            if session.seat.is_gm and not session.question.is_own and (name := session.awaited()):
                waiting = translate(
                    "Waiting for {name}: {question} Tab to answer.",
                    name=name,
                    question=session.question.text(),
                )
            return wrap(Content.styled(waiting, KEY), width)
        if mode == "typing" and (usage := usage_line(session, self.prompt.value, width)):
            return [usage]
        if session.pending and not session.question:
            return wrap(Content.styled(session.waiting_text(), "$primary"), width)
        if advice := self._player_advice(mode == "picking"):
            return wrap(Content.styled(advice, KEY), width)
        if mode == "picking" and session.viewer.is_gm:
            return self._odds_line(width)
        return []

    def _player_advice(self, picking: bool) -> str:
        session, translate, turn = self._session, self._session.translate, self._session.scene.turn
        if session.seat.role == "player" and session.seat.hero_in(session.table.campaign) is None:
            return translate("Your hero is no longer at the table.")
        if turn is None or not session.is_own_turn:
            return ""
        done, attack = self.app.key_for("next", picking=picking), self.app.key_for("attack", picking=True)
        if turn.acted:
            return translate("{name} has acted. {key} passes the turn.", name=turn.name, key=done)
        keys = attack if picking else f"↓ {attack}"
        return translate(
            "Your turn, {name}! {attack} attacks, {key} passes.", name=turn.name, attack=keys, key=done
        )

    @cached_property
    def _odds(self) -> PickedOdds:
        from paravent.seats.odds import PickedOdds  # Not needed for the first paint.

        return PickedOdds(self._session)

    def _odds_line(self, width: int) -> list[Content]:
        """As many of the figures as fit on one line."""
        if self._odds.needs_work and not self._is_working and self.is_running:
            self._is_working = True
            call_after(self, _FIRST_PAUSE, self._work_on_odds)
        figures = self._odds.text().split(" · ")
        text = _longest_that_fits(
            (" · ".join(figures[:count]) for count in range(len(figures), 0, -1)), width
        )
        return [Content.styled(text, "$primary")]

    def _work_on_odds(self) -> None:
        self._odds.work(SLICE)
        self._is_working = self._odds.needs_work and self.app.session is self._session
        if self._is_working:
            call_after(self, PAUSE, self._work_on_odds)
        else:
            self._session.on_change()
