"""How many copies of a monster the party beats as often as the GM wants."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.api.game import reading_transaction
from paravent.core.commands.creatures import bestiary_entry
from paravent.core.model.parties import heroes_of
from paravent.core.model.seat import Seat
from paravent.core.model.state import ENEMIES, Campaign, Encounter, Template
from paravent.core.model.templates import template_of
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.figures import percent
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold
from paravent.forecast.running import ENOUGH, RUNS, Forecast, next_goal
from paravent.forecast.staging import Setup, Stage, Step, stage
from paravent.forecast.tally import Estimate, Tally

MOST_COPIES = 100
USUAL_TARGET = 80
# A first look at a number of copies fights this many of them in all, in 8 to 24 runs.
_COPIES_IN_A_LOOK, _FEWEST_RUNS, _MOST_RUNS = 400, 8, 24
# Without a number of runs, the `Tally.work` to do in all. It is counted, not timed, so that a seed gives
# one answer on every machine. A turn that has a budget of several actions costs more.
_WORK, _COST_WITH_BUDGET = 270_000, 11


def read_target(typed: str) -> float:
    """A chance to win in per cent, as a share."""
    number = typed.strip().removesuffix("%").strip().replace(",", ".")
    if not (re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,3})?", number) and 1 <= float(number) <= 99):
        raise Refusal('The chance to win is a number from 1 to 99, not "{value}".', value=typed[:20])
    return float(number) / 100


def subject(model: Template, target: float) -> Text:
    return tr("How many {name} the party beats {target} of the time", name=model.name, target=percent(target))


def model_of(campaign: Campaign, rules: Ruleset, scene: str, name: str) -> Template:
    """The bestiary's entry. A monster of the scene will do, if the bestiary has none of its name."""
    tx = reading_transaction(campaign, rules, Seat(scene=scene))
    alike = [c for c in tx.here if c.is_monster and fold(split_number(c.name)[0]) == fold(name)]
    if alike and rules.bestiary(campaign).get(fold(name)) is None:
        return replace(template_of(tx.sheet(alike[-1]), campaign), name=split_number(alike[-1].name)[0])
    return bestiary_entry(tx, name)


class Balance:
    """It searches from the moment that it is made. `runs` is the most for one number of copies."""

    def __init__(
        self,
        campaign: Campaign,
        rules: Ruleset,
        setup: Setup,
        model: Template,
        target: float,
        runs: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
    ) -> None:
        self.target, self._runs = target, runs
        if not any(hero.life and not hero.absent for hero in heroes_of(campaign, campaign.party)):
            raise Refusal("No hero is here to fight. Bring one in with hero.")
        self.model = replace(model, side=ENEMIES, hidden=False, count=1)
        self._campaign, self._rules, self._setup = campaign, rules, replace(setup, numbers={}, then=())
        one = self.stage_of(1)
        self._side, self._cost = one.side, _COST_WITH_BUDGET if rules.chains["turn_budget"] else 1
        stages = [
            replace(one, steps=(Step(model.name, one.steps[0].arrivals * count),), size=one.size + count - 1)
            for count in range(1, MOST_COPIES + 1)
        ]
        self.forecast = Forecast(
            stages, rules.library, RUNS if runs is None else runs, seed, jobs, self._plan
        )

    def encounter(self, count: int) -> Encounter:
        name = f"{self.model.name[: limits.NAME_LENGTH - 5]} x{count}"
        return Encounter(name, (replace(self.model, count=count),))

    def stage_of(self, count: int) -> Stage:
        made = self.encounter(count)
        return stage(
            self._campaign, self._rules, replace(self._setup, encounter=made.name, monsters=made.monsters)
        )

    @property
    def progress(self) -> float:
        """The share of the most work that it may do."""
        return min(1, sum(tally.work for tally in self.forecast.tallies) * self._cost / _WORK)

    def curve(self, tallies: Sequence[Tally] | None = None) -> dict[int, Estimate]:
        """The party's chance to win, by the numbers of copies that were tried."""
        counted = enumerate(tallies or list(self.forecast.tallies), 1)
        return {count: tally.share(tally.wins[self._side]) for count, tally in counted if tally.runs}

    def bounds(self, curve: dict[int, Estimate]) -> tuple[int, int]:
        """The most copies that are known to do, or 0, and the fewest that are known not to, or 0."""
        high = min((count for count, wins in curve.items() if wins.value < self.target), default=0)
        return max((count for count in curve if not high or count < high), default=0), high

    def _plan(self, tallies: Sequence[Tally]) -> list[int]:
        """Double the copies, halve the gap, then play the two numbers around the target until it is clear."""
        goals, curve = [tally.runs for tally in tallies], self.curve(tallies)
        low, high = self.bounds(curve)
        if high != low + 1 and low < MOST_COPIES:
            wanted = [(low + high) // 2 if high else min(MOST_COPIES, max(1, 2 * low))]
        else:
            wanted = [count for count in (low - 1, high + 1) if low and high and 0 < count <= MOST_COPIES]
        for count in (count for count in wanted if count not in curve):
            goals[count - 1] = min(
                self._runs or RUNS, max(_FEWEST_RUNS, min(_MOST_RUNS, _COPIES_IN_A_LOOK // count))
            )
        if goals != [tally.runs for tally in tallies]:
            return goals
        more = {
            count: self._goal(tallies[count - 1], is_answer=count == low) for count in (low, high) if count
        }
        added = sum(tallies[n - 1].work * (goal / goals[n - 1] - 1) for n, goal in more.items())
        room = _WORK / self._cost - sum(tally.work for tally in tallies)
        share = 1 if self._runs or added <= room else max(0, room) / max(1, added)
        for count, goal in more.items():
            goals[count - 1] += int(share * (goal - goals[count - 1]))
        return goals

    def _goal(self, tally: Tally, *, is_answer: bool) -> int:
        wins = tally.share(tally.wins[self._side])
        is_clear = abs(wins.value - self.target) > 1.5 * wins.margin
        if not tally.rounds:
            return tally.runs
        if is_clear and not is_answer:
            return min(self._runs or RUNS, next_goal(tally, self._side, 3 * ENOUGH))
        if self._runs:
            return min(self._runs, 3 * tally.runs)
        return min(RUNS, next_goal(tally, self._side, ENOUGH if is_clear else ENOUGH / 2))

    def answer(self) -> int:
        """Once the search is over. It is refused if even one copy is too many."""
        if self.forecast.error is not None:
            raise Refusal(self.forecast.error)
        count, _ = self.bounds(self.curve())
        if not count:
            raise Refusal(
                "Against even one {name}, the party wins only {share} of the time, not {target}. "
                "Choose a weaker monster, or a lower chance.",
                name=self.model.name,
                share=percent(self.curve()[1].value),
                target=percent(self.target),
            )
        return count

    def verdict(self) -> list[Text]:
        count, curve = self.answer(), self.curve()
        sentences = [
            tr(
                "{name} ×{count}: the party wins {share} of the time.",
                name=self.model.name,
                count=count,
                share=percent(curve[count].value),
            )
        ]
        if count == MOST_COPIES:
            return [*sentences, tr("No more than {count} are tried.", count=count)]
        sentences.append(tr("With one more, it wins {share}.", share=percent(curve[count + 1].value)))
        if any(abs(curve[n].value - self.target) <= curve[n].margin for n in (count, count + 1)):
            sentences.append(
                tr("That is within the margin of {target}: it may be one off.", target=percent(self.target))
            )
        return sentences

    def as_json(self) -> dict[str, Any]:
        count, tallies = self.answer(), self.forecast.tallies
        points = {
            n: {"count": n, "wins": wins.value, "margin": wins.margin, "runs": tallies[n - 1].runs}
            for n, wins in self.curve().items()
        }
        return points[count] | {
            "monster": self.model.name,
            "target": self.target,
            "curve": list(points.values()),
            "seed": self.forecast.seed,
            "tactic": self.forecast.stages[0].tactic,
            "targets": self.forecast.stages[0].targets,
        }
