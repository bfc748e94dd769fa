"""The forecast: what the GM tries out on the left, and what would come of it on the right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from paravent.core.text.errors import Refusal
from paravent.forecast import details, report
from paravent.forecast.running import ENOUGH, RUNS, Forecast
from paravent.forecast.settings import ForecastSettings, Setting
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Tally
from paravent.seats.session import LongAnswer, Notice, Session
from paravent.seats.translator import Translator
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render import charts
from paravent.tui.render.bars import notice_lines
from paravent.tui.render.cells import BLANK, clip, fit, spread, wrap
from paravent.tui.screens.forecast.balance import ask_for_balance
from paravent.tui.screens.forecast.working import WorkingDialog
from paravent.tui.screens.menus import open_answer
from paravent.tui.widgets.paragraph import Paragraph

_MOST_ROWS, _VERDICT_ROWS = 24, 3
# In a narrower dialog, the results go under the settings.
_SIDE_BY_SIDE = 64


class ForecastScreen(WorkingDialog):
    """It works on the campaign as it was when it opened."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "change(-1)", priority=True),
        Binding("right,plus,space,enter", "change(1)", priority=True),
        Binding("w", "why"),
        Binding("t", "read('typical')"),
        Binding("d", "read('worst')"),
        Binding("b", "balance"),
    ]

    def __init__(
        self,
        session: Session,
        runs: int = RUNS,
        seed: int | None = None,
        *,
        switching: str = "",
        margin: float = ENOUGH,
    ) -> None:
        """It starts with the house rule `switching` the other way round, to show what that is worth."""
        if not session.viewer.is_gm:
            raise Refusal("Only the GM may do that.")
        super().__init__(session.translate("Forecast"), seed, width=104)
        self._choices = ForecastSettings(
            session.table, session.tx.party_name, session.tx.scene, session.translate
        )
        if switching:
            self._choices.switch_rule(switching)
        self._runs, self._margin = runs, margin
        self._listed: list[Content] = []
        self._list, self._results = (
            OptionList(markup=False, compact=True, id="settings"),
            Paragraph("figures"),
        )
        self.body = Horizontal(self._list, self._results, id="forecast")
        self._verdict = Paragraph("verdict")

    def start(self) -> Forecast:
        return self._choices.start(self._runs, self.seed, self._margin)

    def _so_far(self) -> tuple[Forecast, list[Tally]]:
        if self.problem or self.forecast is None or not all(tally.runs for tally in self.forecast.tallies):
            raise Refusal("No fight has been played yet.")
        return self.forecast, list(self.forecast.tallies)

    def _sentences(self, stages: Sequence[Stage], tallies: Sequence[Tally]) -> list[str]:
        """The most important come first, since the screen may have room for no more."""
        _, rules = self._choices.game()
        tactic, *others = report.assumptions(stages[0], rules, tallies[0])
        restored, notes = report.restored(self._choices.setup, stages[0]), report.notes(stages[0])
        return list(
            map(self.app.translate, [*report.verdict(stages, tallies), tactic, *notes, *others, *restored])
        )

    def action_why(self) -> None:
        (forecast, tallies), translate = self._so_far(), self.app.translate
        grids = details.grids(forecast.stages[0], self._choices.game()[1], tallies[0])
        sentences = self._sentences(forecast.stages, tallies)

        def lines(width: int) -> list[Content]:
            blocks = [block for grid in grids for block in charts.grid(grid, translate, width)]
            said = [line for sentence in sentences for line in wrap(Content(sentence), width)]
            return [*(line for block in blocks for line in (*block, BLANK)), *said]

        self.app.push_screen(Reader(translate("Why"), lines))

    def action_read(self, kind: details.Example) -> None:
        (forecast, tallies), translate = self._so_far(), self.app.translate
        stage, rules = forecast.stages[0], self._choices.game()[1]
        wording = Translator(translate.language, rules.translated)
        lines = details.example(stage, rules, tallies[0], forecast.seed, kind, wording, mark_names=True)
        open_answer(self.app, LongAnswer(translate(details.example_title(stage, kind)), lines))

    def action_balance(self) -> None:
        kinds, label = self._choices.kinds, self._choices.settings()[self._list.highlighted or 0].label
        self.stop()
        ask_for_balance(
            self.app, self._choices, label if label in kinds else next(iter(kinds), ""), self.seed
        )

    def action_change(self, step: int) -> None:
        self._choices.settings()[self._list.highlighted or 0].change(step)
        self.start_again()

    def on_option_list_option_selected(self) -> None:
        with self.app.reporting():
            self.action_change(1)

    # Drawing

    def parts(self) -> Sequence[Widget]:
        return self.body, self._verdict, self.progress_line()

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        return [
            ("right", translate("Change")),
            ("w", translate("Why")),
            ("b", translate("Balance")),
            ("t", translate("Typical")),
            ("d", translate("Disaster")),
            *super().keys(),
        ]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        translate, forecast, height = self.app.translate, self.forecast, min(height, _MOST_ROWS)
        tallies = list(forecast.tallies) if forecast else []
        stages = forecast.stages if forecast and not self.problem and all(t.runs for t in tallies) else ()
        verdict = notice_lines(Notice(translate(self.problem), "error"), width) if self.problem else []
        if stages:
            verdict = wrap(Content(" ".join(self._sentences(stages, tallies))), width)
        # It always takes the same rows, so that the list doesn't shrink under its cursor.
        if len(verdict) > (most := max(_VERDICT_ROWS, height // 4)):
            verdict[most - 1 :] = [clip(Content(" ").join(verdict[most - 1 :]), width)]
        self._verdict.show([*verdict, *[BLANK] * (most - len(verdict))])
        self.show_progress(
            min((t.runs for t in tallies), default=0), forecast.progress if forecast else 0, width
        )
        rows = max(1, height - self._verdict.rows - 1)
        self.body.set_class(width < _SIDE_BY_SIDE, "-stacked")
        left = width if width < _SIDE_BY_SIDE else width * 4 // 9
        right, room = (width, rows - rows // 3) if width < _SIDE_BY_SIDE else (width - left - 2, rows)
        results = charts.figures(stages[0], tallies, translate, right, room) if stages else []
        if stages and stages[0].is_day:
            day = details.day_grid(stages[0], self._choices.game()[1], tallies[0])
            results = [*charts.grid(day, translate, right)[0], BLANK, *results]
        elif stages:
            results += charts.histogram(tallies, right, min(8, room - len(results)))
        self._results.show([*results, *[BLANK] * room][:room])
        self._show_settings(left)
        return rows, self._verdict.rows + 1

    def _show_settings(self, width: int) -> None:
        lines = [_setting_line(setting, width - 1) for setting in self._choices.settings()]
        self._list.styles.width = width
        if lines != self._listed:
            self._listed, cursor = lines, self._list.highlighted or 0
            self._list.set_options(lines)
            self._list.highlighted = min(cursor, len(lines) - 1)


def _setting_line(setting: Setting, width: int) -> Content:
    value = f"{'*' * setting.is_changed}‹{fit(setting.value, width // 2).rstrip()}›"
    return spread(Content(f" {setting.label}"), Content.styled(value, "bold"), width)
