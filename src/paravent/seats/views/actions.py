"""What a creature can do now, for a seat's menus and buttons."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from paravent.core.actions import listing, playing
from paravent.core.combat import budget
from paravent.core.rules.action import ACTION, Action
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items
from paravent.core.text.messages import Arg, Listing, Text, tr


class ActionView(NamedTuple):
    # As `act` takes it.
    word: str
    name: Arg
    summary: Arg
    cost: Arg
    # Why it can't be taken now, or None.
    obstacle: Text | None
    # Whether that is the action's own doing, such as a spent charge, and not the moment's.
    is_spent: bool
    # The ids of those that it is meant for and that the seat sees, and how many it takes, which may be 0.
    targets: tuple[int, ...]
    most: int
    is_attack: bool
    out_of_turn: bool
    # Whether it only stands for a weapon or a remedy that the sheet lists, or for an attack without any.
    is_ordinary: bool
    # The `range=` of a shot with its weapon, or 0.
    range: int


def action_views(tx: Transaction, creature: Creature) -> list[ActionView]:
    """Empty if the seat may not know them."""
    if not tx.visibility.knows_abilities(tx.sheet(creature)):
        return []
    has = _left(tx, creature)
    return [_view(tx, creature, action, has) for action in listing.safe_actions_of(tx, creature)]


def _view(tx: Transaction, creature: Creature, action: Action, has: dict[str, int]) -> ActionView:
    obstacle = listing.obstacle(creature, action, has)
    if obstacle is None and not playing.is_in_time(tx, creature, action):
        obstacle = tr("It is not its turn.")
    elif obstacle is None and action.is_attack and not creature.in_fight:
        obstacle = tr("There is no fight.")
    seen = (c.id for c in listing.candidates(tx, creature, action) if tx.visibility.sees(tx.sheet(c)))
    summary = tr(action.summary) if action.summary and isinstance(action.summary, str) else action.summary
    if action.item and action.item.ordinal and not summary:
        summary = tr("{text}", text=items.describe(tx, action.item))
    return ActionView(
        str(action.name),
        action.name,
        summary if tx.visibility.may_read(summary) else "",
        _amounts(budget.amounts(action.spends)),
        obstacle,
        bool(action.refusal),
        tuple(seen),
        0 if action.targets == "none" else action.most,
        action.is_attack,
        action.out_of_turn,
        listing.is_ordinary(action),
        listing.shot_range(tx, action),
    )


def budget_left(tx: Transaction, creature: Creature) -> Arg:
    """What a creature in a fight has left to spend, where that can be more than one action, or ""."""
    if not (tx.chains["turn_budget"] and creature.in_fight and tx.visibility.knows_numbers(creature.side)):
        return ""
    return _amounts(_left(tx, creature))


def _left(tx: Transaction, creature: Creature) -> dict[str, int]:
    return hooks.guarded(tx, lambda: budget.left(tx, creature), {ACTION: 1})


def _amounts(amounts: Mapping[str, int]) -> Arg:
    parts = [
        budget.label(name) if count == 1 else tr("{count} × {name}", count=count, name=budget.label(name))
        for name, count in amounts.items()
        if count > 0
    ]
    return Listing(tuple(parts)) if parts else ""
