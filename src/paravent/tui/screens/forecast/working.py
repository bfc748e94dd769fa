"""A dialog that shows a forecast as its fights come in."""

from __future__ import annotations

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import ProgressBar

from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text
from paravent.forecast import report
from paravent.forecast.running import Forecast
from paravent.tui.dialogs.base import Dialog
from paravent.tui.widgets.paragraph import Paragraph
from paravent.tui.widgets.timers import call_after

# Seconds between two looks at the workers. A change waits as long, so that a held key starts them once.
_TICK = 0.1


class WorkingDialog(Dialog):
    def __init__(self, title: str, seed: int | None, *, width: int) -> None:
        super().__init__(title, width=width)
        self.seed = seed
        self.forecast: Forecast | None = None
        self.is_busy = False
        self.problem: Text | None = None
        self._count = Paragraph("count")
        self._progress = ProgressBar(1, show_eta=False, show_percentage=False)

    def start(self) -> Forecast:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.app.before_leaving.append(self.stop)
        self.is_busy = True
        self._tick()

    def on_unmount(self) -> None:
        self.stop()
        self.is_busy = False
        if self.stop in self.app.before_leaving:
            self.app.before_leaving.remove(self.stop)

    def stop(self) -> None:
        if self.forecast is not None:
            self.forecast.cancel()

    def start_again(self) -> None:
        self.stop()
        self.forecast = self.problem = None
        if not self.is_busy:
            self.is_busy = True
            call_after(self, _TICK, self._tick)
        self.redraw()

    def _tick(self) -> None:
        if self.app.session is None:
            return
        try:
            self.forecast = self.forecast or self.start()
        except (Refusal, PluginFault) as error:
            self.problem, self.is_busy = error.text, False
        else:
            # The same dice from now on: what moves is what the GM changed.
            self.seed, self.is_busy = self.forecast.seed, not self.forecast.wait(0)
            self.problem = None if self.is_busy else self.forecast.error
            if not self.is_busy:
                self.show_error("")
        if self.is_busy:
            call_after(self, _TICK, self._tick)
        self.redraw()

    def progress_line(self) -> Widget:
        return Horizontal(self._progress, self._count, id="progress")

    def show_progress(self, runs: int, share: float, width: int) -> None:
        translate, forecast = self.app.translate, self.forecast
        count = translate(report.runs_played(forecast.stages[0], runs)) if forecast else ""
        self._progress.display = self.is_busy or not (forecast or self.problem)
        self._progress.update(progress=share)
        if not self._progress.display:
            margins = f"{count} · {translate('Margins (±) hold 19 times out of 20.')}"
            count = "" if self.problem else margins if len(margins) <= width else count
        self._count.show([Content.styled(count, "$muted")])
