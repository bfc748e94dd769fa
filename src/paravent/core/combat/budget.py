"""What a creature may spend in a turn: one action, unless the system gives it more or other things."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from paravent.core.rules.action import ACTION, Action
from paravent.core.rules.facts import from_sheet
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import MutableFight, Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr

Cost = str | Mapping[str, int]
# What was spent is in the fight's memory, under keys that start so.
_SPENT = "spent "
_ACTION = tr("action")
_ONE_ACTION = ACTION, {ACTION: 1}


def label(name: str) -> Text:
    return _ACTION if name == ACTION else tr(name)


def amounts(cost: Cost) -> Mapping[str, int]:
    return {cost: 1} if isinstance(cost, str) else cost


def _key(creature: Creature, name: str) -> str:
    return f"{_SPENT}{name}#{creature.id}"


def _is_budget(value: dict[object, object]) -> bool:
    return all(isinstance(name, str) and type(count) is int for name, count in value.items())


def _whole(creature: Creature) -> dict[str, int]:
    budget = hooks.consult(creature._tx, "turn_budget", {ACTION: 1}, _is_budget, creature)
    return {name: max(0, count) for name, count in budget.items()}


_kept_whole = from_sheet(_whole)


def left(tx: Transaction, creature: Creature) -> dict[str, int]:
    """What it has until its next turn begins. Out of a fight, that is its whole budget."""
    fight = tx.fight
    if not tx.chains["turn_budget"] and not (fight and creature.id in fight.spenders):
        return {ACTION: 0 if fight and creature.id in fight.acted else 1}
    budget = (_kept_whole if "turn_budget" in tx.rules.from_sheet else _whole)(creature).copy()
    if fight is None:
        return budget
    if creature.id in fight.spenders:
        for name, count in budget.items():
            spent = fight.memory.get(_key(creature, name), 0)
            budget[name] = max(0, count - spent) if type(spent) is int else count
    if creature.id in fight.acted and ACTION in budget:
        budget[ACTION] = 0
    return budget


def left_until_its_turn(tx: Transaction, creature: Creature) -> dict[str, int]:
    """Like `left`, but a creature's action comes back with its turn, and not with the round."""
    has, fight = left(tx, creature), tx.fight
    is_waiting = fight and fight.round > 1 and creature.in_fight and creature.id not in fight.begun
    return has | {ACTION: 0} if is_waiting else has


def whole_cost(tx: Transaction, creature: Creature, name: str) -> dict[str, int]:
    """What one whole action, or one of another part of the turn, takes from the budget."""
    return {name: hooks.consult(tx, "action_size", 1, bool, creature) if name == ACTION else 1}


def grant(tx: Transaction, creature: Creature, name: str) -> None:
    """Give one more of a part of the turn, until the creature's next turn begins."""
    fight = tx.fight
    if fight is None or not creature.in_fight:
        return
    wanted = left(tx, creature).get(name, 0) + whole_cost(tx, creature, name)[name]
    fight.memory[_key(creature, name)] = _whole(creature).get(name, 0) - wanted
    fight.spenders.add(creature.id)
    if name == ACTION and creature is tx.current():
        fight.acted.discard(creature.id)


def affordable(
    has: Mapping[str, int], actions: Iterable[Action], *, or_refused: bool = False
) -> list[Action]:
    """The actions that a creature can pay for with what it `has`."""
    found = []
    for action in actions:
        if action.refusal and not or_refused:
            continue
        cost = action.spends
        if isinstance(cost, str):
            if has.get(cost):
                found.append(action)
            continue
        for name in cost:
            if has.get(name, 0) < cost[name]:
                break
        else:
            found.append(action)
    return found


def shortage(creature: Creature, has: Mapping[str, int], cost: Cost) -> Text | None:
    """Why it can't pay with what it `has`, or None."""
    for name, count in amounts(cost).items():
        if has.get(name, 0) >= count:
            continue
        if has.get(name):
            return tr(
                "That takes {count} × {name}, and {who} has {left} left.",
                who=creature,
                name=label(name),
                count=count,
                left=has[name],
            )
        if name == ACTION:
            return tr("{who} has already acted. Pass the turn with: next", who=creature)
        return tr("{who} has no {name} left.", who=creature, name=label(name))
    return None


def pay(tx: Transaction, creature: Creature, cost: Cost, *, force: bool = False) -> None:
    """Refused if it has too little left, unless that is forced. Out of a fight, everything is free."""
    fight = tx.fight
    if fight is None:
        return
    has = left(tx, creature)
    if not force and (problem := shortage(creature, has, cost)):
        raise Refusal(problem)
    deduct(fight, creature, has, cost)


def deduct(fight: MutableFight, creature: Creature, has: Mapping[str, int], cost: Cost) -> None:
    """Take a cost out of what it `has`, as far as that goes."""
    if cost in _ONE_ACTION and has.get(ACTION) == 1:
        fight.acted.add(creature.id)
        return
    for name, count in amounts(cost).items():
        if name == ACTION and count > 0 and count >= has.get(name, 0):
            fight.acted.add(creature.id)
        elif (paid := min(count, has.get(name, 0))) > 0:
            spent = fight.memory.get(_key(creature, name))
            fight.spenders.add(creature.id)
            fight.memory[_key(creature, name)] = paid + (spent if type(spent) is int else 0)


def _spent_keys(fight: MutableFight, creature: Creature) -> list[str]:
    ending = f"#{creature.id}"
    return [key for key in fight.memory if key.endswith(ending) and key.startswith(_SPENT)]


def has_spent(fight: MutableFight, creature: Creature) -> bool:
    return creature.id in fight.acted or bool(_spent_keys(fight, creature))


def refill(fight: MutableFight, creature: Creature) -> None:
    for key in _spent_keys(fight, creature):
        del fight.memory[key]
    fight.spenders.discard(creature.id)
