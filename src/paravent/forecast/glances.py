"""A short forecast for each scene of an adventure, one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.engine.table import Table
from paravent.core.model.state import PARTY
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.figures import percent
from paravent.core.text.messages import Text, tr
from paravent.forecast import report
from paravent.forecast.running import Forecast
from paravent.forecast.staging import Setup, stage

_RUNS = 300


class _Glance(NamedTuple):
    wins: Text | None
    verdict: Sequence[Text]


class SceneForecasts:
    def __init__(self, table: Table, party: str) -> None:
        self._table, self._party = table, party
        # By scene: the fighters that it was worked out for, and the result.
        self._known: dict[str, tuple[object, _Glance]] = {}
        self._running: tuple[str, object, Forecast] | None = None
        self._campaign: object = None
        self._by_scene: dict[str, object] = {}

    def _fighters(self, scene: str) -> object:
        """All that a scene's forecast depends on, or None if there is no monster, no hero or no fighting."""
        table = self._table
        if self._campaign is not table.campaign:
            sheets = table.campaign.creatures.values()
            party = [sheet for sheet in sheets if sheet.kind != "monster" and table.rules.has_attacks]
            monsters: dict[str, list[object]] = {}
            for sheet in (sheet for sheet in sheets if sheet.has_local_name and party):
                monsters.setdefault(sheet.scene, []).append(sheet)
            self._campaign = table.campaign
            self._by_scene = {name: (table.rules, party, here) for name, here in monsters.items()}
        return self._by_scene.get(scene)

    def _glance(self, scene: str) -> _Glance | None:
        fighters, glance = self._known.get(scene, (None, _Glance(None, ())))
        if self._fighters(scene) is None:
            return _Glance(None, ())
        return glance if fighters == self._fighters(scene) else None

    def wins(self, scene: str) -> Text | None:
        glance = self._glance(scene)
        return glance.wins if glance else tr("…")

    def verdict(self, scene: str) -> Sequence[Text]:
        glance = self._glance(scene)
        return glance.verdict if glance else [tr("…")]

    def needs_work(self, scenes: Sequence[str]) -> bool:
        return any(self._glance(scene) is None for scene in scenes)

    def work(self, scenes: Sequence[str], first: str | None) -> None:
        """Take the result of the forecast that has ended, and start the next."""
        if self._running is not None:
            scene, fighters, forecast = self._running
            if not forecast.wait(0):
                return
            self._known[scene] = fighters, _read(forecast)
            self.stop()
        if waiting := [scene for scene in scenes if self._glance(scene) is None]:
            scene, table = first if first in waiting else waiting[0], self._table
            party = self._party if self._party in table.campaign.parties else table.campaign.party
            try:
                stages = [stage(replace(table.campaign, party=party), table.rules, Setup(scene))]
                self._running = (
                    scene,
                    self._fighters(scene),
                    Forecast(stages, table.rules.library, _RUNS, 1, 1),
                )
            except (Refusal, PluginFault) as error:
                self._known[scene] = self._fighters(scene), _Glance(None, [error.text])

    def stop(self) -> None:
        if self._running is not None:
            self._running[2].cancel()
            self._running = None


def _read(forecast: Forecast) -> _Glance:
    [tally], [played] = forecast.tallies, forecast.stages
    if forecast.error is not None or not tally.runs:
        return _Glance(None, [forecast.error] if forecast.error else [])
    wins = percent(tally.wins[PARTY] / tally.runs) if PARTY in played.sides else None
    return _Glance(wins, [*report.verdict(forecast.stages, forecast.tallies), *report.notes(played)])
