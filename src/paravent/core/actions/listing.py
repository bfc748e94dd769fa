"""The list of what a creature can do now, and finding one of them by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from operator import attrgetter
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from paravent.core.combat import budget
from paravent.core.model.state import Item
from paravent.core.rules.action import Action
from paravent.core.rules.chains import Chain, HookFunction
from paravent.core.rules.facts import from_sheet
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items, life
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint

_UNARMED = Action(tr("Attack"))


class _OwnedRun(Struct, frozen=True):
    """An action's function, which runs as the plugin that listed it: with its options and its memory."""

    plugin: Plugin
    name: str | Text
    run: Callable[..., object]

    def __call__(self, game: object, creature: Creature, targets: list[Creature]) -> object:
        return hooks.call(creature._tx, self.plugin, str(self.name), self.run, creature, targets)


class _UseItem(Struct, frozen=True):
    item: Item

    def __call__(self, game: object, creature: Creature, targets: list[Creature]) -> None:
        items.use(creature._tx, creature, self.item)


def use_action(item: Item) -> Action:
    return Action(item.label, _UseItem(item), "none", item=item)


@from_sheet
def _own_actions(creature: Creature) -> tuple[Action, ...]:
    """An attack with each weapon, starting with the one in hand, then each remedy."""
    attacks: dict[str, Action] = {}
    uses: dict[str, Action] = {}
    for item in creature.items:
        props = item.props
        if item.is_weapon and not props.get("broken"):
            attacks.setdefault(item.label, Action(item.label, item=item))
        elif "heal" in props or "effect" in props or ("lasts" in props and creature._tx.rules.times_items):
            uses.setdefault(item.label, use_action(item))
    usual = attacks.values() or [_UNARMED]
    return *(usual if creature._tx.rules.has_attacks else ()), *uses.values()


def actions_of(tx: Transaction, creature: Creature) -> Sequence[Action]:
    """What the first functions of the hook list is kept, as far as they are all marked `from_sheet`."""
    facts, chain = creature._facts or creature._find_facts(), tx.chains["actions"]
    # The chain is shorter while no carried rule that gives actions is in play.
    if (kept := facts.get(key := (_listed_by, len(chain)))) is None:
        steady = tuple(takewhile(attrgetter("is_from_sheet"), chain))
        kept = facts[key] = _listed_by(steady, creature, _own_actions(creature)), chain[len(steady) :]
    listed: Sequence[Action] = _listed_by(kept[1], creature, kept[0]) if kept[1] else kept[0]
    return listed


def _listed_by(chain: Chain, creature: Creature, listed: Sequence[Action]) -> Sequence[Action]:
    tx = creature._tx
    for impl in chain:
        if (result := hooks.run(tx, impl, (tx.game, creature, list(listed)))) is not None:
            if not isinstance(result, list):
                raise hooks.unusable(impl, result)
            listed = [_adopted(action, impl) for action in result]
    return listed


def safe_actions_of(tx: Transaction, creature: Creature) -> Sequence[Action]:
    """For menus and completion, which go on without the plugins' if one fails."""
    own: Sequence[Action] = _own_actions(creature)
    return hooks.guarded(tx, lambda: actions_of(tx, creature), own)


def is_ordinary(action: Action) -> bool:
    """Whether it only stands for a weapon, a remedy, or the attack of one who has no weapon."""
    return action is _UNARMED or (action.item is not None and action.name == action.item.label)


def typed_names(actions: Sequence[Action]) -> list[str]:
    return list(dict.fromkeys(str(action.name) for action in actions if action is not _UNARMED))


def _adopted(action: object, impl: HookFunction) -> Action:
    if not isinstance(action, Action):
        raise hooks.unusable(impl, action)
    if action.run is None or isinstance(action.run, (_OwnedRun, _UseItem)):
        return action
    return replace(action, run=_OwnedRun(impl.plugin, action.name, action.run))


def is_listed(action: Action) -> bool:
    """Whether its function came through `actions_of`, which tells whose it is."""
    return action.run is None or isinstance(action.run, (_OwnedRun, _UseItem))


def obstacle(creature: Creature, action: Action, has: Mapping[str, int]) -> Text | None:
    """Why a creature can't take an action with the budget that it `has`, or None."""
    if action.refusal:
        return refusal_text(action)
    if (creature._state or creature.state).is_down:
        return tr("{who} is {state}.", who=creature, state=life.status(creature))
    return budget.shortage(creature, has, action.spends)


def refusal_text(action: Action) -> Text:
    return action.refusal if isinstance(action.refusal, Text) else tr(action.refusal)


def candidates(tx: Transaction, creature: Creature, action: Action) -> list[Creature]:
    """Those whom an action is meant for. Unless it lists them itself, the GM or a player may name others."""
    if not isinstance(action.targets, str):
        return [tx.creatures[target.id] for target in cast(Sequence[Creature], action.targets)]
    present = tx.fighters() if creature.in_fight else [c for c in tx.here if not c.is_absent]
    if action.targets == "ally":
        return [other for other in present if other.side == creature.side]
    if action.targets == "foe":
        foes = (other for other in present if other.side != creature.side and not other._sheet.is_neutral)
        return list(filter(can_be_attacked, foes))
    return list(present) if action.targets == "anyone" else []


def can_be_attacked(creature: Creature) -> bool:
    return not creature.is_down or creature.state.can_be_attacked


def by_name(tx: Transaction, actions: Sequence[Action]) -> dict[str, Action]:
    """By its name in each language. Of two that have one name, the first."""
    named: dict[str, Action] = {}
    for action in actions:
        name = action.name
        for spelling in tx.rules.spellings(name.template) if isinstance(name, Text) and not name.args else ():
            named.setdefault(spelling, action)
        named.setdefault(str(name), action)
    return named


def _match(typed: str, named: Mapping[str, Action], others: Sequence[str] = ()) -> Action | None:
    """A start that fits several spellings of one action is not ambiguous."""
    try:
        return named.get(pick(typed, [*others, *named]) or "")
    except Refusal:
        fitting = {id(action): action for name, action in named.items() if pick(typed, [name])}
        if len(fitting) != 1 or any(pick(typed, [name]) for name in others if name not in named):
            raise
        return fitting.popitem()[1]


def _with_item_number(creature: Creature, typed: str, named: Mapping[str, Action]) -> str:
    """Of different items of one name, a bare name means the weapon in hand. The others need their number."""
    if not any(item.ordinal for item in creature.items) or fold(typed) in map(fold, named):
        return typed
    try:
        is_namesake = any(item.ordinal for item in items.namesakes(creature.items, typed))
    except Refusal:
        return typed
    return (
        items.carried(creature, typed, lambda item: item is creature.weapon).label if is_namesake else typed
    )


def shot_range(tx: Transaction, action: Action) -> int:
    """The `range=` that a key or a button gives to an attack with a weapon that has a range, or 0."""
    takes_range = tx.rules.has_attacks and tx.rules.verbs["attack"].grammar.options.get("range") == "N"
    return max(0, action.item.number("range")) if takes_range and action.is_attack and action.item else 0


def find(tx: Transaction, creature: Creature, typed: str) -> Action:
    named = by_name(tx, actions_of(tx, creature))
    found = _match(_with_item_number(creature, typed, named), named)
    if found is None:
        raise Refusal(
            '{who} has no action "{name}". {hint}', who=creature, name=typed, hint=hint(typed, named)
        )
    return found


def find_attack(tx: Transaction, creature: Creature, typed: str = "", *, or_other: bool = False) -> Action:
    """The attack of that name or with that weapon, or else the first that it can make."""
    listed = actions_of(tx, creature)
    attacks = [action for action in listed if action.is_attack]
    if typed:
        carried = [item.label for item in creature.items]
        others = [action for action in listed if action.targets != "none"] if or_other else []
        named = by_name(tx, [*attacks, *others])
        typed = _with_item_number(creature, typed, named)
        if found := _match(typed, named, carried):
            return found
        if pick(typed, carried) is None and not all(map(is_ordinary, named.values())):
            known = hint(typed, [*named, *(item.label for item in creature.items if item.is_weapon)])
            raise Refusal('{who} has no attack "{name}". {hint}', who=creature, name=typed, hint=known)
        weapon = items.usable_weapon(creature, typed)
        return Action(weapon.label, item=weapon, spends=attacks[0].spends if attacks else _UNARMED.spends)
    if not attacks:
        raise Refusal("{who} has no attack.", who=creature)
    has = budget.left(tx, creature) if len(attacks) > 1 else {}
    ready = (a for a in attacks if not (a.out_of_turn or obstacle(creature, a, has)))
    return next(ready, None) or next((action for action in attacks if not action.refusal), attacks[0])
