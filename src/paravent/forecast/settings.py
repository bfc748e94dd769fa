"""What a GM can try out in a forecast, one step at a time: the foes, their number, and the house rules."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.engine.table import Table
from paravent.core.text.errors import Refusal
from paravent.forecast.running import Forecast
from paravent.forecast.staging import Setup, kinds, stage, switched
from paravent.seats.translator import Translator


class Setting(NamedTuple):
    label: str
    value: str
    # Takes -1 or 1.
    change: Callable[[int], object]
    # Whether it differs from the campaign's own.
    is_changed: bool = False


class ForecastSettings:
    def __init__(self, table: Table, scene: str, translate: Translator) -> None:
        self._campaign, self._rules, self._translate = table.campaign, table.rules, translate
        self._setup = Setup(scene)
        self._kinds = kinds(self._campaign, self._rules, self._setup)
        self._own = self._house_rules = switched(self._rules, self._campaign, (), ())
        self._on_offer = [rule.id for rule in self._rules.on_offer(self._campaign)]

    def start(self, runs: int, seed: int | None) -> Forecast:
        """With other house rules than the campaign's, both are played."""
        variants = [self._house_rules] + ([] if set(self._house_rules) == set(self._own) else [self._own])
        games = [replace(self._campaign, house_rules=variant) for variant in variants]
        stages = [stage(game, self._rules.suited_to(game), self._setup) for game in games]
        return Forecast(stages, self._rules.library, runs, seed)

    def settings(self) -> list[Setting]:
        translate, setup = self._translate, self._setup
        start = translate("afresh") if setup.from_start else translate("as things are")
        targets = translate("weakest") if setup.targets == "weakest" else translate("at random")
        found = [
            Setting(translate("Foes"), setup.encounter or translate("this scene's"), self._change_encounter),
            Setting(translate("Start"), start, self._change_start),
            Setting(translate("Targets"), targets, self._change_targets),
        ]
        for kind, usual in self._kinds.items():
            number = setup.numbers.get(kind, usual)
            found.append(Setting(kind, str(number), partial(self._change_number, kind), number != usual))
        for rule in self._on_offer:
            is_on = rule in self._house_rules
            value, switch = translate("yes") if is_on else translate("no"), partial(self.switch_rule, rule)
            found.append(Setting(translate.plugin_title(rule), value, switch, is_on != (rule in self._own)))
        return found

    def _change_foes(self, setup: Setup) -> None:
        self._kinds, self._setup = kinds(self._campaign, self._rules, setup), setup

    def _change_encounter(self, step: int) -> None:
        names = ["", *(encounter.name for encounter in self._campaign.encounters)]
        if len(names) == 1:
            raise Refusal("No encounter is prepared. Keep this scene's monsters with: encounter save NAME")
        name = names[(names.index(self._setup.encounter) + step) % len(names)]
        self._change_foes(replace(self._setup, encounter=name, numbers={}))

    def _change_start(self, step: int) -> None:
        self._change_foes(replace(self._setup, from_start=not self._setup.from_start, numbers={}))

    def _change_targets(self, step: int) -> None:
        self._setup = replace(
            self._setup, targets="random" if self._setup.targets == "weakest" else "weakest"
        )

    def _change_number(self, kind: str, step: int) -> None:
        numbers, usual = self._setup.numbers, self._kinds[kind]
        number = max(0, min(numbers.get(kind, usual) + step, usual + limits.COPIES))
        self._setup = replace(self._setup, numbers=numbers | {kind: number})

    def switch_rule(self, rule: str, step: int = 1) -> None:
        others = tuple(other for other in self._house_rules if other != rule)
        self._house_rules = others if rule in self._house_rules else (*others, rule)
