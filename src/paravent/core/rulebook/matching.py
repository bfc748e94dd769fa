"""Going through the steps that a point of play has found, and keeping those that apply."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from paravent.core.cases.carrier import CaseStep, HeldStep
from paravent.core.cases.situation import Situation
from paravent.core.runtime.creature import Creature

# Steps, each with its bearer if that isn't the creature that the point is about.
Found = Sequence[tuple[HeldStep, Creature | None]]
# From a point, its creature, the other one, and the attack or the roll that is under way.
Finder = Callable[[str, Creature, Creature | None, Any], Found]


def holding(
    found: Found, situation: Situation, test: Callable[[CaseStep], object] | None = None
) -> Iterator[CaseStep]:
    """Each step whose condition holds, with `situation` turned to its bearer and its cost paid.

    A step applies once, however many allies or sources bring it. `test` replaces the step's own.
    """
    subject = situation.subject = situation.who
    other = situation.other
    applied: tuple[tuple[CaseStep, Creature | None], ...] = ()
    for held, bearer in found:
        step = held.step
        situation.held, situation.who = held, bearer or subject
        situation.other = subject if step.reach == "against" else other
        if not (test(step) if test else step.test(situation)):
            continue
        key = step, None if step.reach == "allies" else situation.who
        if key in applied:
            continue
        situation.game._tx.running = held.carrier.plugin
        if step.gate is None or step.gate(situation):
            applied += (key,)
            if step.say:
                step.say(situation)
            yield step


class Bonuses(Struct):
    """Of the bonuses of one type only the highest counts, and of its penalties only the worst."""

    _best: dict[tuple[str, bool], int] = {}

    def added(self, step: CaseStep, number: int) -> int:
        """What a step's number adds, after the steps before it."""
        if not step.bonus_type:
            return number
        best = self._best.get(key := (step.bonus_type, number < 0), 0)
        self._best[key] = max(best, number, key=abs)
        return self._best[key] - best
