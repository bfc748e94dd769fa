"""Commands for items."""

from paravent.core.actions import listing, playing
from paravent.core.commands.registry import CommandList
from paravent.core.model.state import WEAPON_KEYS
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import closest, fold, hint

commands = CommandList()
_USABLE_KEYS = ("heal", "effect")


def _known_items(tx: Transaction, owner: Creature | None) -> list[str]:
    return [item.name for item in tx.rules.items(tx.campaign).values()]


def _items_to_take(tx: Transaction, taker: Creature | None) -> list[str]:
    carried = [item for creature in tx.here if creature is not taker for item in creature.items]
    return [item.name for item in (*tx.loot, *carried)]


def _has_spare_weapon(tx: Transaction, creature: Creature) -> bool:
    return sum(item.is_weapon and not item.get("broken") for item in creature.items) > 1


def _can_use_an_item(tx: Transaction, creature: Creature) -> bool:
    """A plugin with an `item_used` hook may give a use to any item."""
    usable = (tx.chains["item_used"] or item.props.keys() & _USABLE_KEYS for item in creature.items)
    return not creature.is_down and any(usable)


@commands(
    "give WHO ITEM [KEY=V…]",
    "Give an item. A known one comes with its numbers.",
    complete={"ITEM": _known_items},
    menu_rank=21,
    french_name="donner",
)
def give(tx: Transaction, who: Creature, item: str, props: dict[str, str]) -> None:
    made = items.make(tx, item, props)
    items.give(tx, who, made)
    tx.say("{who} gets {item}.", who=who, item=items.describe(tx, made))
    if not made.props and fold(item) not in (known := tx.rules.items(tx.campaign)):
        names = [other.name for key, other in known.items() if key.startswith(f"{fold(item)} ")]
        if meant := names[0] if names else closest(item, (other.name for other in known.values())):
            tx.say("It has no numbers. Did you mean {word}?", word=meant, secret=True)


@commands(
    "item WHO ITEM KEY=V…",
    "Change the numbers of an item that someone carries.",
    offered=lambda tx, creature: creature.items,
    menu_rank=33,
)
def item_(tx: Transaction, who: Creature, item: str, props: dict[str, str]) -> None:
    changed = items.change(tx, who, items.carried(who, item), props)
    tx.say("{who}: {effect}.", who=who, effect=items.describe(tx, changed))


@commands(
    "drop WHO ITEM",
    "Drop an item. It stays in the scene, as loot.",
    offered=lambda tx, creature: creature.items,
    menu_rank=32,
)
def drop(tx: Transaction, who: Creature, item: str) -> None:
    dropped = items.carried(who, item)
    tx.update(who, items=items.without(who.items, dropped))
    items.leave_as_loot(tx, (dropped,))
    tx.say("{who} drops {item}.", who=who, item=dropped.name, public=True)


@commands(
    "take WHO ITEM [from OTHER]",
    "Take an item from the loot, or from someone.",
    complete={"ITEM": _items_to_take},
    offered=_items_to_take,
    menu_rank=22,
)
def take(tx: Transaction, who: Creature, item: str, other: Creature | None = None) -> None:
    if other is not None:
        taken = items.carried(other, item)
        tx.update(other, items=items.without(other.items, taken))
        tx.say("{who} takes {item} from {other}.", who=who, item=taken.name, other=other, about=[who])
    else:
        found = items.find(tx.loot, item)
        if found is None:
            known = hint(item, [loot.name for loot in tx.loot])
            raise Refusal('The loot has no "{name}". {hint}', name=item, hint=known)
        taken, tx.loot = found, items.without(tx.loot, found)
        tx.say("{who} takes {item}.", who=who, item=taken.name)
    items.give(tx, who, taken)


@commands(
    "wield WHO ITEM",
    "Take a weapon in hand.",
    players="own",
    complete={"ITEM": lambda tx, owner: items.suggest(tx, owner, WEAPON_KEYS)},
    offered=_has_spare_weapon,
    menu_rank=10,
)
def wield(tx: Transaction, who: Creature, item: str) -> None:
    weapon = items.usable_weapon(who, item)
    tx.update(who, items=(weapon, *items.without(who.items, weapon)))
    tx.say("{who} wields {item}.", who=who, item=weapon.name, public=True)


@commands(
    "use WHO ITEM",
    "Use up a remedy or an elixir.",
    players="own",
    complete={"ITEM": lambda tx, owner: items.suggest(tx, owner, _USABLE_KEYS)},
    offered=_can_use_an_item,
    menu_rank=9,
)
def use(tx: Transaction, who: Creature, item: str) -> None:
    used = items.carried(who, item)
    listed = (
        action for action in listing.actions_of(tx, who) if action.item == used and not action.is_attack
    )
    playing.take(tx, who, next(listed, None) or listing.use_action(used), [], {})
