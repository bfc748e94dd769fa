"""Changes to stats and budgets, which stand for as long as their conditions hold.

Forecasts keep what follows from a sheet. A condition that reads life, the round or a head count would spoil
that, so a creature has one set of facts for each combination of such conditions that hold.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from paravent.core.api.game import Game
from paravent.core.cases.carrier import CaseStep, HeldStep
from paravent.core.cases.results import explain
from paravent.core.cases.situation import Situation
from paravent.core.combat.budget import whole_cost
from paravent.core.rulebook.matching import Bonuses, Finder, holding
from paravent.core.rules.action import ACTION
from paravent.core.rules.facts import Facts, from_sheet
from paravent.core.runtime.creature import Creature

POINTS = ("stats", "stats late", "budget")
# The key of a sheet's facts that holds what `unsteady` gave.
KEY = "unsteady steps"
_UNSTEADY = frozenset(("life", "round", "fighters", "anything"))


class Reading:
    """In this block no rule changes a stat, and nothing that is worked out about the creature is kept."""

    __slots__ = ("_creature", "_facts", "_was_reading")

    def __init__(self, creature: Creature) -> None:
        self._creature = creature

    def __enter__(self) -> None:
        creature = self._creature
        self._facts, self._was_reading = creature._facts, creature._tx.is_reading_rules
        creature._facts, creature._tx.is_reading_rules = None, True

    def __exit__(self, *error: object) -> None:
        self._creature._facts, self._creature._tx.is_reading_rules = self._facts, self._was_reading


def watched(steps: Iterable[CaseStep]) -> frozenset[str]:
    """With "allies" among them, any creature's numbers may follow from another's."""
    standing = [step for step in steps if step.point in POINTS]
    reaches = {step.reach for step in standing if step.reach}
    return frozenset(word for step in standing for word in step.reads & _UNSTEADY) | reaches


def unsteady(steps: Iterable[HeldStep]) -> list[HeldStep] | None:
    """The steps whose conditions must be read again, or None if nothing can be kept of this sheet."""
    found = [held for held in steps if held.step.point in POINTS and held.step.reads & _UNSTEADY]
    return None if any("anything" in held.step.reads for held in found) else found


def facts_for(creature: Creature, facts: Facts) -> Facts:
    steps = facts[KEY]
    if not steps:
        return {} if steps is None else facts
    tx, in_force = creature._tx, list[HeldStep]()
    situation, tx.is_reading_rules = Situation(tx.game, creature), True
    try:
        for situation.held in steps:
            if situation.held.step.test(situation):
                in_force.append(situation.held)
    finally:
        tx.is_reading_rules = False
    found: Facts = facts.setdefault((KEY, *in_force), {None: None}) if in_force else facts
    return found


def stat_hook(find: Finder, point: str, *, explains: bool) -> Callable[..., object]:
    def stat_value(game: Game, creature: Creature, stat: str, value: int) -> int | None:
        tx = game._tx
        if tx.is_reading_rules:
            return None
        found = [pair for pair in find(point, creature, None, None) if pair[0].step.key == stat]
        if not found:
            return None
        situation, changed, bonuses = Situation(game, creature), value, Bonuses()
        with Reading(creature):
            for step in holding(found, situation):
                before, changed = changed, adjusted(step, situation, changed, bonuses)
                if explains and changed != before:
                    explain(situation, "stat_value", before, changed, creature, stat)
        field = tx.rules.stats.find(stat)
        floor = changed if field is None or field.minimum is None else field.minimum
        return None if changed == value else max(changed, min(value, floor))

    return from_sheet(stat_value)


def budget_hook(find: Finder) -> Callable[..., object]:
    def turn_budget(game: Game, creature: Creature, value: dict[str, int]) -> dict[str, int]:
        found = sorted(find("budget", creature, None, None), key=lambda pair: pair[0].step.act.is_late)
        situation, budget = Situation(game, creature), dict(value)
        # A rule counts in whole actions, and the budget may count in the attacks of one.
        sizes = whole_cost(game._tx, creature, ACTION) if found else {}
        with Reading(creature):
            for step in holding(found, situation):
                size = sizes.get(step.key, 1)
                budget[step.key] = step.act.apply(situation, budget.get(step.key, 0) // size) * size
        return budget

    return from_sheet(turn_budget)


def adjusted(step: CaseStep, situation: Situation, value: int, bonuses: Bonuses) -> int:
    changed: int = step.act.apply(situation, value)
    return changed if step.act.is_late else value + bonuses.added(step, changed - value)
