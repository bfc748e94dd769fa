"""What a GM can try out in a forecast, one step at a time: the foes, the day, the tactic and the rules."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.engine.table import Table
from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.forecast.days import has_long_rests
from paravent.forecast.restoring import before_the_fight
from paravent.forecast.running import Forecast, full_plan
from paravent.forecast.staging import LONG_REST, MOST_STEPS, REST, Setup, kinds, stage, switched
from paravent.seats.translator import Translator


class Setting(NamedTuple):
    label: str
    value: str
    # Takes -1 or 1.
    change: Callable[[int], object]
    # Whether it differs from the campaign's own.
    is_changed: bool = False


class ForecastSettings:
    def __init__(self, table: Table, party: str, scene: str, translate: Translator) -> None:
        self._campaign, self._rules, self._translate = (
            replace(table.campaign, party=party),
            table.rules,
            translate,
        )
        self._store = table.store
        self.setup = Setup(scene, tactic=self._rules.usual_tactic)
        self.kinds = kinds(self._campaign, self._rules, self.setup)
        self._own = self._house_rules = switched(self._rules, self._campaign, (), ())
        self._on_offer = [rule.id for rule in self._rules.on_offer(self._campaign)]

    def game(self) -> tuple[Campaign, Ruleset]:
        """The campaign under the house rules that are being tried."""
        campaign = replace(self._campaign, house_rules=self._house_rules)
        self._rules = self._rules.suited_to(campaign)
        return campaign, self._rules

    def start(self, runs: int, seed: int | None, margin: float) -> Forecast:
        """With other house rules than the campaign's, both are played."""
        stages = [stage(*self.game(), self.setup)]
        if set(self._house_rules) != set(self._own):
            own = replace(self._campaign, house_rules=self._own)
            stages.append(stage(own, self._rules.suited_to(own), self.setup))
        return Forecast(stages, self._rules.library, runs, seed, plan=full_plan(stages, runs, margin))

    def settings(self) -> list[Setting]:
        translate, setup = self._translate, self.setup
        start = translate("afresh") if setup.from_start else translate("as things are")
        start = start if setup.earlier is None else translate("all restored")
        targets = translate("weakest") if setup.targets == "weakest" else translate("at random")
        tactic = translate("attacks only") if setup.tactic == "plain" else translate("use everything")
        found = [
            Setting(translate("Foes"), setup.encounter or translate("this scene's"), self._change_encounter)
        ]
        labels = self._next_steps()
        for index, name in enumerate([*setup.then, ""][: MOST_STEPS - 1]):
            value = translate.render(labels[name])
            found.append(Setting(translate("Then"), value, partial(self._change_step, index)))
        found += [
            Setting(translate("Start"), start, self._change_start),
            Setting(translate("Targets"), targets, self._change_targets),
            Setting(translate("Tactic"), tactic, self._change_tactic),
        ]
        for kind, usual in self.kinds.items():
            number = setup.numbers.get(kind, usual)
            found.append(Setting(kind, str(number), partial(self._change_number, kind), number != usual))
        for rule in self._on_offer:
            is_on = rule in self._house_rules
            value, switch = translate("yes") if is_on else translate("no"), partial(self.switch_rule, rule)
            found.append(Setting(translate.plugin_title(rule), value, switch, is_on != (rule in self._own)))
        return found

    def _change_foes(self, setup: Setup) -> None:
        self.kinds, self.setup = kinds(self._campaign, self._rules, setup), setup

    def _change_encounter(self, step: int) -> None:
        names = ["", *(encounter.name for encounter in self._campaign.encounters)]
        if len(names) == 1:
            raise Refusal("No encounter is prepared. Keep this scene's monsters with: encounter save NAME")
        name = names[(names.index(self.setup.encounter) + step) % len(names)]
        self._change_foes(replace(self.setup, encounter=name, numbers={}))

    def _next_steps(self) -> dict[str, str | Text]:
        rests: dict[str, str | Text] = {"": tr("nothing"), str(REST): REST}
        if has_long_rests(self._rules):
            rests[str(LONG_REST)] = LONG_REST
        return rests | {encounter.name: encounter.name for encounter in self._campaign.encounters}

    def _change_step(self, index: int, step: int) -> None:
        names, then = list(self._next_steps()), [*self.setup.then, ""]
        then[index] = names[(names.index(then[index]) + step) % len(names)]
        self.setup = replace(self.setup, then=tuple(filter(None, then)))

    def _change_start(self, step: int) -> None:
        setup = self.setup
        start = (setup.from_start + (setup.earlier is not None) + step) % 3
        earlier = before_the_fight(self._campaign, self._store, setup.scene) if start == 2 else None
        self._change_foes(replace(setup, from_start=start > 0, earlier=earlier, numbers={}))

    def _change_tactic(self, step: int) -> None:
        self.setup = replace(self.setup, tactic="all" if self.setup.tactic == "plain" else "plain")

    def _change_targets(self, step: int) -> None:
        self.setup = replace(self.setup, targets="random" if self.setup.targets == "weakest" else "weakest")

    def _change_number(self, kind: str, step: int) -> None:
        numbers, usual = self.setup.numbers, self.kinds[kind]
        number = max(0, min(numbers.get(kind, usual) + step, usual + limits.COPIES))
        self.setup = replace(self.setup, numbers=numbers | {kind: number})

    def switch_rule(self, rule: str, step: int = 1) -> None:
        others = tuple(other for other in self._house_rules if other != rule)
        self._house_rules = others if rule in self._house_rules else (*others, rule)
