"""The forecast: what the GM tries out on the left, and what would come of it on the right."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text
from paravent.forecast import report
from paravent.forecast.running import RUNS, Forecast
from paravent.forecast.staging import Setup, kinds, stage, switched
from paravent.seats.translator import Translator
from paravent.tui import charts
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.base import MOVES, Dialog, step
from paravent.tui.editor import Key
from paravent.tui.spans import Row, Span, fit, paragraph, restyle, spread, window

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

# Seconds between two looks at the workers. A change waits as long, so that a held key starts them once.
_TICK = 0.12
_CHANGES = {"left": -1, "-": -1, "right": 1, "+": 1, "space": 1, "enter": 1}


class Dial(NamedTuple):
    label: str
    value: str
    # Takes -1 or 1.
    turn: Callable[[int], object]
    is_changed: bool = False


class ForecastDialog(Dialog):
    """It works on the campaign as it was when it opened, and never changes the table."""

    width = 104

    def __init__(self, cockpit: Cockpit, runs: int, seed: int | None) -> None:
        super().__init__(cockpit, cockpit.words("Forecast"))
        self._desk = desk_of(cockpit)
        session = self._desk.session
        self._campaign, self._rules = session.table.campaign, session.table.rules
        self._runs, self._seed = runs, seed
        self._setup = Setup(session.tx.scene)
        self._kinds = kinds(self._campaign, self._rules, self._setup)
        self._own = self._house_rules = switched(self._rules, self._campaign, (), ())
        self._titles = {
            rule.id: Translator(cockpit.language, [rule])(rule.manifest.title)
            for rule in self._rules.on_offer(self._campaign)
        }
        self.forecast: Forecast | None = None
        self._problem: Text | None = None
        self._cursor = self._top = 0
        self._is_ticking = False
        cockpit.on_leave.append(self._stop)
        self._start_again()

    @property
    def is_busy(self) -> bool:
        return self._is_ticking

    # Running

    def _stop(self) -> None:
        if self.forecast is not None:
            self.forecast.cancel()

    def _start_again(self) -> None:
        self._stop()
        self.forecast = self._problem = None
        self._tick_later()

    def _tick_later(self) -> None:
        if not self._is_ticking:
            self._is_ticking = True
            self.cockpit.app.set_timer(_TICK, partial(self.cockpit.handle, self._tick))

    def _tick(self) -> None:
        self._is_ticking = False
        # A question, or another table, may have swept the dialogs away.
        if self not in self.cockpit.dialogs or self.cockpit.desk is not self._desk:
            self.close()
            return
        try:
            self.forecast = self.forecast or self._start()
        except (Refusal, PluginFault) as error:
            self._problem = error.text
            return
        if self.forecast.wait(0):
            self._problem = self.forecast.error
        else:
            self._tick_later()

    def _start(self) -> Forecast:
        variants = [self._house_rules] + ([] if set(self._house_rules) == set(self._own) else [self._own])
        games = [replace(self._campaign, house_rules=variant) for variant in variants]
        stages = [stage(game, self._rules.suited_to(game), self._setup) for game in games]
        forecast = Forecast(stages, self._rules.library, self._runs, self._seed)
        # The same dice from now on: what moves is what the GM changed.
        self._seed = forecast.seed
        return forecast

    def close(self) -> None:
        self._stop()
        if self._stop in self.cockpit.on_leave:
            self.cockpit.on_leave.remove(self._stop)
        super().close()

    # What can be changed

    def _dials(self) -> list[Dial]:
        words, setup = self.cockpit.words, self._setup
        targets = words("weakest") if setup.targets == "weakest" else words("at random")
        dials = [
            Dial(words("Foes"), setup.encounter or words("this scene's"), self._turn_encounter),
            Dial(
                words("Start"),
                words("afresh") if setup.from_start else words("as things are"),
                self._turn_start,
            ),
            Dial(words("Targets"), targets, self._turn_targets),
        ]
        for kind, usual in self._kinds.items():
            number = setup.numbers.get(kind, usual)
            dials.append(Dial(kind, str(number), partial(self._turn_number, kind), number != usual))
        for rule, title in self._titles.items():
            is_on = rule in self._house_rules
            state = words("yes") if is_on else words("no")
            dials.append(Dial(title, state, partial(self._turn_rule, rule), is_on != (rule in self._own)))
        return dials

    def _recast(self, setup: Setup) -> None:
        self._kinds, self._setup = kinds(self._campaign, self._rules, setup), setup

    def _turn_encounter(self, by: int) -> None:
        names = ["", *(encounter.name for encounter in self._campaign.encounters)]
        if len(names) == 1:
            raise Refusal("No encounter is prepared. Keep this scene's monsters with: encounter save NAME")
        name = names[(names.index(self._setup.encounter) + by) % len(names)]
        self._recast(replace(self._setup, encounter=name, numbers={}))

    def _turn_start(self, by: int) -> None:
        self._recast(replace(self._setup, from_start=not self._setup.from_start, numbers={}))

    def _turn_targets(self, by: int) -> None:
        self._setup = replace(
            self._setup, targets="random" if self._setup.targets == "weakest" else "weakest"
        )

    def _turn_number(self, kind: str, by: int) -> None:
        numbers, usual = self._setup.numbers, self._kinds[kind]
        number = max(0, min(numbers.get(kind, usual) + by, usual + limits.COPIES))
        self._setup = replace(self._setup, numbers=numbers | {kind: number})

    def _turn_rule(self, rule: str, by: int) -> None:
        others = tuple(other for other in self._house_rules if other != rule)
        self._house_rules = others if rule in self._house_rules else (*others, rule)

    def press(self, key: Key) -> None:
        dials = self._dials()
        if key.name in MOVES:
            self._cursor = step(self._cursor, key, len(dials))
        elif key.name in _CHANGES:
            dials[self._cursor].turn(_CHANGES[key.name])
            self._start_again()
        else:
            super().press(key)

    def click(self, index: int) -> None:
        if index == self._cursor:
            self.press(Key("right"))
        self._cursor = index

    def keys(self) -> Sequence[tuple[str, str]]:
        words = self.cockpit.words
        changes = [("left", words("Fewer")), ("right", words("More, or next choice"))]
        return [("down", words("Next line")), *changes, *super().keys()]

    # Drawing

    def body(self, width: int, height: int) -> list[Row]:
        words, forecast = self.cockpit.words, self.forecast
        if not self._desk.session.viewer.is_gm:
            return paragraph(words("Only the GM may do that."), width, "muted")
        left, height = width * 4 // 9, min(height, 24)
        tallies = list(forecast.tallies) if forecast else []
        stages = forecast.stages if forecast and not self._problem and all(t.runs for t in tallies) else ()
        foot = paragraph(f"✗ {words(self._problem)}", width, "bad", 2) if self._problem else []
        if stages:
            foot = paragraph(" ".join(map(words, report.verdict(stages, tallies))), width)
        foot = [*foot[: height // 2], *[()] * (3 - len(foot)), self._progress(width)]
        room, right = max(1, height - len(foot)), width - left - 2
        results = charts.table(stages, tallies, words, right, room) if stages else []
        if stages:
            results += charts.histogram(tallies, right, min(8, room - len(results)))
        columns = zip_longest(self._draw_dials(left, room), results[:room], fillvalue=())
        rows = [(*spread(dial, (), left), Span("  "), *result) for dial, result in columns]
        return [*rows, *[()] * (room - len(rows)), *foot]

    def _draw_dials(self, width: int, height: int) -> list[Row]:
        dials, rows = self._dials(), []
        self._top = window(len(dials), height, self._cursor, self._top)
        self.extent = (self._top, min(height, len(dials)), len(dials))
        for index, dial in enumerate(dials[self._top : self._top + height], self._top):
            here = index == self._cursor
            value = Span(fit(dial.value, width // 2).rstrip(), "warning bold" if dial.is_changed else "bold")
            label = [Span("▸ " if here else "  ", "key"), Span(dial.label, "key" if here else "")]
            ending = [Span("‹" if here else " ", "key"), value, Span("›" if here else " ", "key")]
            rows.append(restyle(spread(label, ending, width), click=f"row:{index}"))
        return rows

    def _progress(self, width: int) -> Row:
        words, forecast = self.cockpit.words, self.forecast
        if self._problem:
            return ()
        count = min(tally.runs for tally in forecast.tallies) if forecast else 0
        label = words("{count} {count:fight|fights}", count=count)
        if forecast and not self.is_busy:
            return (Span(fit(f"{label} · {words('Margins (±) hold 19 times out of 20.')}", width), "muted"),)
        return charts.progress(forecast.progress if forecast else 0, label, width)


def open_forecast(cockpit: Cockpit, *, runs: int = RUNS, seed: int | None = None) -> None:
    if not desk_of(cockpit).session.viewer.is_gm:
        raise Refusal("Only the GM may do that.")
    cockpit.open(ForecastDialog(cockpit, runs, seed))
