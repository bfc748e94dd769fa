"""The actions that rules give, what rules make an action cost, and uses in a forecast."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from paravent.core.api.game import Game
from paravent.core.cases import uses
from paravent.core.cases.carrier import HeldStep
from paravent.core.cases.situation import Situation
from paravent.core.combat import budget
from paravent.core.model.state import Item
from paravent.core.rulebook.matching import Finder, holding
from paravent.core.rules.action import Action
from paravent.core.runtime.creature import UNNAMED_EFFECT, Creature
from paravent.core.runtime.moments import setting_off
from paravent.core.text.messages import tr

_Hook = Callable[..., object]


def _cost(creature: Creature, part: str) -> dict[str, int]:
    return budget.whole_cost(creature._tx, creature, part) if part else {}


def listing_hook(find: Finder) -> _Hook:
    def actions(game: Game, creature: Creature, value: list[Action]) -> list[Action] | None:
        if not (found := find("actions", creature, None, None)):
            return None
        situation = Situation(game, creature)
        offered = (step for step in holding(found, situation) if game._tx.seat.is_gm or not step.is_secret)
        return [*value, *(_action(creature, situation.held) for _ in offered)]

    return actions


def _action(creature: Creature, held: HeldStep) -> Action:
    plan, left = held.step.act, uses.left(creature, held)
    details = [budget.label(plan.spends)] if plan.spends not in ("", "action") else []
    details += [tr("{left} of {uses} left", left=left, uses=held.uses)] if plan.cost else []
    is_known = creature._tx.seat.is_gm or uses.owner(held, creature) is creature
    name = plan.name if is_known else UNNAMED_EFFECT
    return Action(
        name,
        partial(_play, held),
        plan.targets,
        plan.most,
        _cost(creature, plan.spends),
        plan.out_of_turn,
        summary=tr("{details}", details=details) if details else "",
        refusal=tr("{name} has no use left.", name=name) if left < plan.cost else "",
        feature=held.carrier.name,
    )


def _play(held: HeldStep, game: Game, creature: Creature, targets: list[Creature]) -> None:
    tx, plan = game._tx, held.step.act
    tx.running = held.carrier.plugin
    name = uses.label(held, creature, plan.name)
    tx.say("{who} uses {name}.", who=creature, name=name, public=True, secret=held.step.is_secret)
    uses.change(creature, held, -plan.cost)
    for target in targets or [creature]:
        if len(targets) > 1 or creature.is_hidden:
            tx.new_line()
        situation = Situation(game, creature, target, subject=creature, held=held, action=str(plan.name))
        with setting_off(tx, held.carrier.name):
            plan.results.happen(situation, target)


def cost_hook(find: Finder) -> _Hook:
    def actions(game: Game, creature: Creature, value: list[Action]) -> list[Action] | None:
        if not (found := find("spends", creature, None, None)):
            return None
        listed = []
        for action in value:
            item = action.data if isinstance(action.data, Item) else action.item
            situation = Situation(game, creature, item=item, action=str(action.name))
            parts = [step.key for step in holding(found, situation)]
            listed.append(action.changed(spends=_cost(creature, parts[-1])) if parts else action)
        return listed

    return actions


def refill_hook(find: Finder) -> _Hook:
    def fresh_start(game: Game, creature: Creature) -> None:
        for held, _ in find("uses", creature, None, None):
            uses.change(creature, held, held.uses)

    return fresh_start


def supplies_hook(find: Finder) -> _Hook:
    def supplies(game: Game, creature: Creature, value: dict[str, int]) -> dict[str, int]:
        return value | {
            held.carrier.name: uses.left(creature, held) for held, _ in find("uses", creature, None, None)
        }

    return supplies
