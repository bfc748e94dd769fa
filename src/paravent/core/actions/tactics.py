"""Playing a creature's turn for `auto` and forecasts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter

from paravent.core import limits
from paravent.core.actions import listing, playing
from paravent.core.combat import attack, budget, turns
from paravent.core.combat.attack import Attack
from paravent.core.rules.action import Action, Choice
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal

TargetOrder = Callable[[list[Creature]], list[Creature]]
_LIFE = attrgetter("_sheet.life")


def weakest_first(foes: list[Creature]) -> list[Creature]:
    return sorted(foes, key=_LIFE)


def play_turn(tx: Transaction, rank: TargetOrder = weakest_first) -> None:
    """Unless a plugin has a tactic: attack the first foe by `rank` that the rules allow, while it can pay."""
    creature = tx.current() or turns.actor(tx)
    if not (tx.chains["tactic"] or tx.chains["turn_budget"]):
        _play_once(tx, creature, rank)
        return
    for _ in range(limits.ACTIONS):
        if not _play_once(tx, creature, rank) or tx.current() is not creature:
            return
        tx.new_line()


def _play_once(tx: Transaction, creature: Creature, rank: TargetOrder) -> bool:
    """Returns whether it did anything."""
    foes = tx.foes().get(creature._sheet.side)
    if foes is None or (creature._state or creature.state).is_down:
        return False
    has, listed, foes = budget.left(tx, creature), listing.actions_of(tx, creature), rank(foes)
    plain = _plain_attack(tx, creature, listed, has, foes)
    if tx.chains["tactic"] and (choice := _other_choice(tx, creature, listed, has, foes, plain)):
        if choice.action is not None:
            playing.take(tx, creature, choice.action, choice.targets, {})
        return choice.action is not None
    if plain is None or plain.action is None:
        return False
    budget.deduct(tx.require_fight(), creature, has, plain.action.spends)
    attack.resolve(tx, plain)
    return True


def _plain_attack(
    tx: Transaction, creature: Creature, listed: Sequence[Action], has: dict[str, int], foes: list[Creature]
) -> Attack | None:
    for action in listed:
        if (
            action.run is None
            and not (action.out_of_turn or action.refusal)
            and budget.can_pay(has, action.spends)
        ):
            allowed = None if isinstance(action.targets, str) else listing.candidates(tx, creature, action)
            for foe in foes:
                try:
                    if allowed is None or foe in allowed:
                        return attack.declare(tx, creature, foe, action, {})
                except Refusal:
                    continue
            break
    return None


def _other_choice(
    tx: Transaction,
    creature: Creature,
    listed: Sequence[Action],
    has: dict[str, int],
    foes: list[Creature],
    plain: Attack | None,
) -> Choice | None:
    """What the plugins choose, or None if they leave the plain attack."""
    ready = [action for action in listed if not action.refusal and budget.can_pay(has, action.spends)]
    default = Choice(plain.action, [plain.target]) if plain else Choice(None)
    choice = hooks.consult(tx, "tactic", default, _is_playable, creature, ready, list(foes))
    return None if choice is default else choice


def _is_playable(choice: Choice) -> bool:
    return (
        (choice.action is None or (isinstance(choice.action, Action) and listing.is_listed(choice.action)))
        and isinstance(choice.targets, (list, tuple))
        and set(map(type, choice.targets)) <= {Creature}
    )
