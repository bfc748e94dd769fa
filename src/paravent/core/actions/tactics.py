"""Playing a creature's turn for `auto` and forecasts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec import Struct

from paravent.core import limits
from paravent.core.actions import listing, playing
from paravent.core.combat import attack, budget, turns
from paravent.core.combat.attack import Attack
from paravent.core.dice.chances import mean_roll
from paravent.core.model.state import Item
from paravent.core.rules.action import Action, Choice
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal

_LIFE = attrgetter("_sheet.life")
_IS_OUT_OF_TURN = attrgetter("out_of_turn")
_NOTHING = Choice(None)
_ACTIONS = range(limits.ACTIONS)


def weakest_first(foes: list[Creature]) -> list[Creature]:
    ranked = foes.copy()
    ranked.sort(key=_LIFE)
    return ranked


class Tactic(Struct, frozen=True):
    """How everyone plays. With the defaults, it is how `auto` does."""

    # Gives a new list.
    rank: Callable[[list[Creature]], list[Creature]] = weakest_first
    uses_everything: bool = False
    # It collects the names of the actions that are taken, plain attacks aside, and of their items.
    taken: set[str] = set()


def play_turn(tx: Transaction, tactic: Tactic) -> None:
    """Unless a plugin chooses otherwise: attack the first foe that the rules allow, while it can pay."""
    creature = tx.current() or turns.actor(tx)
    fight = tx.fight or tx.require_fight()
    may_choose = tactic.uses_everything or tx.chains["tactic"]
    for _ in _ACTIONS:
        foes = (fight.foes or tx.foes()).get(creature._sheet.side)
        if foes is None or (creature._state or creature.state).is_down:
            return
        has, listed, foes = budget.left(tx, creature), listing.actions_of(tx, creature), tactic.rank(foes)
        ready = budget.affordable(has, listed)
        plain = _plain_attack(tx, creature, ready, foes)
        if may_choose and (choice := _other_choice(tx, tactic, creature, ready, foes, plain)):
            if not _take(tx, tactic, creature, choice):
                return
        elif plain is None or plain.action is None:
            return
        else:
            budget.deduct(fight, creature, has, plain.action.spends)
            attack.resolve(tx, plain)
            if not (may_choose or tx.chains["turn_budget"]) or not _can_go_on(tx, creature, listed):
                return
        if tx.current() is not creature:
            return
        tx.new_line()


def who_acts_out_of_turn(tx: Transaction, tactic: Tactic) -> list[Creature]:
    """Those to whom `play_out_of_turn` may apply."""
    return [
        creature
        for creature in (tx.fighters() if tactic.uses_everything and tx.chains["best_action"] else ())
        if any(action.out_of_turn and action.targets == "foe" for action in listing.actions_of(tx, creature))
    ]


def play_out_of_turn(tx: Transaction, tactic: Tactic, creature: Creature) -> None:
    """One action at most, as another creature's turn ends."""
    foes = tx.foes().get(creature.side)
    if foes and creature.in_fight and not creature.is_down and creature is not tx.current():
        listed = [action for action in listing.actions_of(tx, creature) if action.out_of_turn]
        if ready := budget.affordable(budget.left(tx, creature), listed):
            _take(tx, tactic, creature, _best(tx, creature, ready, tactic.rank(foes), _NOTHING))


def recover(tx: Transaction, tactic: Tactic, creature: Creature) -> None:
    """Out of a fight, heal whoever is low."""
    for _ in _ACTIONS if tactic.uses_everything and not creature.is_down else ():
        ready = budget.affordable(budget.left(tx, creature), listing.actions_of(tx, creature))
        if not _take(tx, tactic, creature, _best(tx, creature, ready, [], _NOTHING)):
            return


def _take(tx: Transaction, tactic: Tactic, creature: Creature, choice: Choice) -> bool:
    """Returns whether there was anything to do."""
    if choice.action is None:
        return False
    tactic.taken.add(str(choice.action.name))
    if isinstance(choice.action.data, Item):
        tactic.taken.add(choice.action.data.name)
    tx.new_line()
    playing.take(tx, creature, choice.action, choice.targets, {})
    return True


def _plain_attack(
    tx: Transaction, creature: Creature, ready: Sequence[Action], foes: list[Creature]
) -> Attack | None:
    for action in ready:
        if action.run is None and not action.out_of_turn:
            allowed = None if isinstance(action.targets, str) else listing.candidates(tx, creature, action)
            for foe in foes:
                try:
                    if allowed is None or foe in allowed:
                        return attack.declare(tx, creature, foe, action, {})
                except Refusal:
                    continue
            break
    return None


def _can_go_on(tx: Transaction, creature: Creature, listed: Sequence[Action]) -> bool:
    """After an attack, the list is made again only if something on it, refused or not, can still be paid."""
    ready = budget.affordable(budget.left(tx, creature), listed, or_refused=True)
    return not all(map(_IS_OUT_OF_TURN, ready))


def _other_choice(
    tx: Transaction,
    tactic: Tactic,
    creature: Creature,
    ready: list[Action],
    foes: list[Creature],
    plain: Attack | None,
) -> Choice | None:
    """What is chosen instead of the plain attack, if anything is."""
    default = Choice(plain.action, [plain.target]) if plain else _NOTHING
    choice = hooks.consult(tx, "tactic", default, _is_playable, creature, ready, foes)
    if tactic.uses_everything and ready:
        choice = _best(tx, creature, ready, foes, choice)
    return None if choice is default else choice


def _best(
    tx: Transaction, creature: Creature, ready: list[Action], foes: list[Creature], usual: Choice
) -> Choice:
    """One who is low drinks its best remedy, unless the plugins know better."""
    if creature.is_low and (remedies := [a for a in ready if a.run and a.item and a.item.get("heal")]):
        usual = Choice(
            max(remedies, key=lambda action: mean_roll(str(action.item and action.item.get("heal"))))
        )
    return hooks.consult(tx, "best_action", usual, _is_playable, creature, ready, foes)


def _is_playable(choice: Choice) -> bool:
    return (
        (choice.action is None or (isinstance(choice.action, Action) and listing.is_listed(choice.action)))
        and isinstance(choice.targets, (list, tuple))
        and set(map(type, choice.targets)) <= {Creature}
    )
