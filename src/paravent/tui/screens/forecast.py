"""The forecast: what the GM tries out on the left, and what would come of it on the right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, ProgressBar

from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text
from paravent.forecast import report
from paravent.forecast.running import RUNS, Forecast
from paravent.forecast.settings import ForecastSettings, Setting
from paravent.seats.session import Notice, Session
from paravent.tui.dialogs.base import Dialog
from paravent.tui.render import charts
from paravent.tui.render.bars import notice_lines
from paravent.tui.render.cells import BLANK, fit, spread, wrap
from paravent.tui.widgets.paragraph import Paragraph
from paravent.tui.widgets.timers import call_after

# Seconds between two looks at the workers. A change waits as long, so that a held key starts them once.
_TICK = 0.12
_MOST_ROWS, _VERDICT_ROWS = 24, 3
# In a narrower dialog, the results go under the settings.
_SIDE_BY_SIDE = 64


class ForecastScreen(Dialog):
    """It works on the campaign as it was when it opened, and never changes the table."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "change(-1)", priority=True),
        Binding("right,plus,space,enter", "change(1)", priority=True),
    ]

    def __init__(
        self, session: Session, runs: int = RUNS, seed: int | None = None, *, switching: str = ""
    ) -> None:
        """It starts with the house rule `switching` the other way round, to show what that is worth."""
        if not session.viewer.is_gm:
            raise Refusal("Only the GM may do that.")
        super().__init__(session.translate("Forecast"), width=104)
        self._choices = ForecastSettings(session.table, session.tx.scene, session.translate)
        if switching:
            self._choices.switch_rule(switching)
        self._runs, self._seed = runs, seed
        self.forecast: Forecast | None = None
        self.is_busy = False
        self._problem: Text | None = None
        self._listed: list[Content] = []
        self._list, self._results = (
            OptionList(markup=False, compact=True, id="settings"),
            Paragraph("figures"),
        )
        self.body = Horizontal(self._list, self._results, id="forecast")
        self._verdict, self._count = Paragraph("verdict"), Paragraph("count")
        self._progress = ProgressBar(1, show_eta=False, show_percentage=False)

    # Running

    def on_mount(self) -> None:
        self.app.before_leaving.append(self._stop)
        self._start_again()

    def on_unmount(self) -> None:
        self._stop()
        self.is_busy = False
        if self._stop in self.app.before_leaving:
            self.app.before_leaving.remove(self._stop)

    def _stop(self) -> None:
        if self.forecast is not None:
            self.forecast.cancel()

    def _start_again(self) -> None:
        self._stop()
        self.forecast = self._problem = None
        if not self.is_busy:
            self.is_busy = True
            call_after(self, _TICK, self._tick)
        self.redraw()

    def _tick(self) -> None:
        if self.app.session is None:
            return
        try:
            self.forecast = self.forecast or self._choices.start(self._runs, self._seed)
        except (Refusal, PluginFault) as error:
            self._problem, self.is_busy = error.text, False
        else:
            # The same dice from now on: what moves is what the GM changed.
            self._seed, self.is_busy = self.forecast.seed, not self.forecast.wait(0)
            self._problem = None if self.is_busy else self.forecast.error
        if self.is_busy:
            call_after(self, _TICK, self._tick)
        self.redraw()

    def action_change(self, step: int) -> None:
        self._choices.settings()[self._list.highlighted or 0].change(step)
        self._start_again()

    def on_option_list_option_selected(self) -> None:
        with self.app.reporting():
            self.action_change(1)

    # Drawing

    def parts(self) -> Sequence[Widget]:
        return self.body, self._verdict, Horizontal(self._progress, self._count, id="progress")

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        changes = [("right", translate("More, or next choice")), ("left", translate("Fewer"))]
        return [*changes, ("down", translate("Next line")), *super().keys()]

    def fill(self, width: int, height: int) -> tuple[int, int]:
        translate, forecast, height = self.app.translate, self.forecast, min(height, _MOST_ROWS)
        tallies = list(forecast.tallies) if forecast else []
        stages = forecast.stages if forecast and not self._problem and all(t.runs for t in tallies) else ()
        verdict = notice_lines(Notice(translate(self._problem), "error"), width) if self._problem else []
        if stages:
            verdict = wrap(Content(" ".join(map(translate, report.verdict(stages, tallies)))), width)
        self._verdict.show([*verdict[: height // 2], *[BLANK] * (_VERDICT_ROWS - len(verdict))])
        self._show_progress(width)
        rows = max(1, height - self._verdict.rows - 1)
        self.body.set_class(width < _SIDE_BY_SIDE, "-stacked")
        left = width if width < _SIDE_BY_SIDE else width * 4 // 9
        right, room = (width, rows - rows // 3) if width < _SIDE_BY_SIDE else (width - left - 2, rows)
        results = charts.figures(stages[0], tallies, translate, right, room) if stages else []
        if stages:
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

    def _show_progress(self, width: int) -> None:
        translate, forecast = self.app.translate, self.forecast
        count = translate(
            "{count} {count:fight|fights}", count=min(t.runs for t in forecast.tallies) if forecast else 0
        )
        self._progress.display = self.is_busy or not (forecast or self._problem)
        self._progress.update(progress=forecast.progress if forecast else 0)
        if not self._progress.display:
            margins = f"{count} · {translate('Margins (±) hold 19 times out of 20.')}"
            count = "" if self._problem else margins if len(margins) <= width else count
        self._count.show([Content.styled(count, "$muted")])


def _setting_line(setting: Setting, width: int) -> Content:
    value = f"{'*' * setting.is_changed}‹{fit(setting.value, width // 2).rstrip()}›"
    return spread(Content(f" {setting.label}"), Content.styled(value, "bold"), width)
