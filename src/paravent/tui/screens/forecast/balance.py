"""How many of a monster give the chance that the GM wants: the curve, and saving the answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from paravent.core.commands.bestiary import save_encounter
from paravent.core.model.state import Template
from paravent.core.text.errors import Refusal
from paravent.forecast.balance import USUAL_TARGET, Balance, model_of, read_target, subject
from paravent.forecast.running import Forecast
from paravent.forecast.settings import ForecastSettings
from paravent.seats.forms import FormField
from paravent.seats.session import Notice
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.render import charts
from paravent.tui.render.bars import notice_lines
from paravent.tui.render.cells import BLANK, clip, wrap
from paravent.tui.screens.forecast.working import WorkingDialog
from paravent.tui.widgets.paragraph import Paragraph

_CURVE_ROWS, _VERDICT_ROWS = 11, 4


def ask_for_balance(app: BaseApp, choices: ForecastSettings, kind: str, seed: int | None) -> None:
    (campaign, rules), translate = choices.game(), app.translate
    names = [*choices.kinds, *rules.bestiary(campaign).names_in_any_language()]

    def search(values: dict[str, str]) -> None:
        model = model_of(campaign, rules, choices.setup.scene, values["monster"])
        app.push_screen(BalanceScreen(app, choices, model, read_target(values["target"]), seed))

    fields = [
        FormField("monster", translate("Monster"), kind, lambda: list(dict.fromkeys(names))),
        FormField("target", translate("Chance to win (%)"), str(USUAL_TARGET)),
    ]
    intro = translate("Find how many of one monster the party beats that often.")
    app.push_screen(Form(translate("Balance"), fields, search, intro=intro))


class BalanceScreen(WorkingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "aim(-5)"),
        Binding("right,plus", "aim(5)"),
        Binding("s", "save"),
    ]

    def __init__(
        self, app: BaseApp, choices: ForecastSettings, model: Template, target: float, seed: int | None
    ) -> None:
        super().__init__(app.translate("Balance"), seed, width=80)
        self._choices, self._model, self._target = choices, model, target
        self._balance: Balance | None = None
        self.body = self._curve = Paragraph("figures")
        self._verdict = Paragraph("verdict")

    def start(self) -> Forecast:
        choices = self._choices
        self._balance = Balance(*choices.game(), choices.setup, self._model, self._target, seed=self.seed)
        return self._balance.forecast

    def action_aim(self, points: int) -> None:
        self._target, self._balance = max(1, min(99, round(self._target * 100) + points)) / 100, None
        self.start_again()

    def action_save(self) -> None:
        if self.is_busy or self._balance is None:
            raise Refusal("Wait for the search to end.")
        session, made = self.app.require_session(), self._balance.encounter(self._balance.answer())
        reply = session.table.apply(
            f"encounter save {made.name}", lambda tx: save_encounter(tx, made), session.seat
        )
        if problem := session.receive(reply):
            self.show_error(problem)
        else:
            close_dialogs(self.app)

    def parts(self) -> Sequence[Widget]:
        return self.body, self._verdict, self.progress_line()

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        aims = [("left", translate("Harder")), ("right", translate("Easier"))]
        return [("s", translate("Save as an encounter")), *aims, *super().keys()]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        translate, balance = self.app.translate, self._balance
        verdict = self._verdict_lines(width)[:_VERDICT_ROWS]
        self._verdict.show([*verdict, *[BLANK] * (_VERDICT_ROWS - len(verdict))])
        rows = max(2, min(_CURVE_ROWS, height - _VERDICT_ROWS - 3))
        heading = clip(Content.styled(translate(subject(self._model, self._target)), "bold"), width)
        curve = charts.curve(balance, translate, width, rows) if balance else []
        self._curve.show([heading, *curve, *[BLANK] * rows][: rows + 2])
        runs = sum(tally.runs for tally in balance.forecast.tallies) if balance else 0
        self.show_progress(runs, balance.progress if balance else 0, width)
        return rows + 2, _VERDICT_ROWS + 1

    def _verdict_lines(self, width: int) -> list[Content]:
        translate, balance, problem = self.app.translate, self._balance, self.problem
        if balance and not (self.is_busy or problem):
            try:
                return wrap(Content(" ".join(map(translate, balance.verdict()))), width)
            except Refusal as refusal:
                problem = refusal.text
        return notice_lines(Notice(translate(problem), "error"), width) if problem else []
