"""Taking one action: checking it, paying for it, and carrying it out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, cast

from paravent.core.actions import listing
from paravent.core.combat import attack, budget, turns
from paravent.core.rules.action import Action
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import life
from paravent.core.text.errors import Refusal


def actor_for(tx: Transaction, who: Creature | None) -> Creature:
    """Who acts: the one named, else whoever's turn it is. A player's is always one of their own."""
    if tx.seat.is_gm:
        return cast(Creature, tx.game.actor(who))
    current = tx.current()
    own = current if current and tx.visibility.controls(current.id) else tx.creatures.get(tx.seat.hero)
    creature = who or own
    if creature is None:
        raise Refusal("This seat only watches.")
    if not tx.visibility.controls(creature.id):
        raise Refusal("{who} is not yours to play.", who=creature)
    return creature


def is_in_time(tx: Transaction, creature: Creature, action: Action) -> bool:
    """Whether the turn order lets a creature take an action now."""
    return tx.fight is None or action.out_of_turn or turns.has_the_turn(tx, creature)


def take(
    tx: Transaction,
    creature: Creature,
    action: Action,
    targets: Sequence[Creature],
    options: Mapping[str, Any],
    *,
    force: bool = False,
) -> None:
    """`force` lifts the turn's budget, but not an action's own `refusal`."""
    if action.run is None:
        attack.resolve(tx, begin_attack(tx, creature, action, targets, options, force=force))
        return
    targets = _checked_targets(tx, creature, action, targets)
    life.check_standing(creature)
    _pay(tx, creature, action, force)
    if any(target.side != creature.side for target in targets):
        attack.reveal_attacker(tx, creature)
    if tx.log is not None:
        tx.log.actor = creature._mention()
    action.run(tx.game, creature, targets)


def begin_attack(
    tx: Transaction,
    creature: Creature,
    action: Action,
    targets: Sequence[Creature],
    options: Mapping[str, Any],
    *,
    force: bool,
) -> attack.Attack:
    """An attack that is checked and paid for, and not yet rolled."""
    declared = attack.declare(
        tx, creature, _checked_targets(tx, creature, action, targets)[0], action, options
    )
    _pay(tx, creature, action, force)
    return declared


def _pay(tx: Transaction, creature: Creature, action: Action, force: bool) -> None:
    """What the GM has a creature do out of its turn is free, unless it is meant to be done then."""
    if action.out_of_turn or creature is tx.current():
        budget.pay(tx, creature, action.spends, force=force)


def _checked_targets(
    tx: Transaction, creature: Creature, action: Action, targets: Sequence[Creature]
) -> list[Creature]:
    if action.refusal:
        raise Refusal(listing.refusal_text(action))
    name = action.name
    if action.targets == "none":
        if targets:
            raise Refusal("{action} takes no target.", action=name)
        return []
    if not targets and action.targets != "ally":
        raise Refusal("{action} needs a target: add on WHO.", action=name)
    if len(targets) > action.most:
        raise Refusal(
            "{action} takes {count} {count:target|targets} at most.", action=name, count=action.most
        )
    if not isinstance(action.targets, str):
        allowed = listing.candidates(tx, creature, action)
        for target in targets:
            if target not in allowed:
                raise Refusal("{action} can't be aimed at {who}.", action=name, who=target)
    return list(targets) or [creature]
