"""Commands for items."""

from typing import Any, cast

from paravent.core.actions import listing, playing
from paravent.core.commands.registry import CommandList
from paravent.core.history.recap import GETS, TAKES
from paravent.core.model.state import WEAPON_KEYS, Item
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items, stacks, treasure
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import closest, fold

commands = CommandList()
_USABLE_KEYS = ("heal", "effect", "lasts")


def known_items(tx: Transaction, owner: Creature | None) -> list[str]:
    return [item.name for item in tx.rules.items(tx.campaign).values()]


def _items_to_take(tx: Transaction, taker: Creature | None) -> list[str]:
    carried = [
        item for creature in tx.here if creature is not taker and tx.seat.is_gm for item in creature.items
    ]
    return list(dict.fromkeys(items.label_for(tx, item) for item in (*treasure.known_loot(tx), *carried)))


def part_with(
    tx: Transaction, creature: Creature, name: str, count: int | None, text: Text, **audience: Any
) -> Item:
    """Take so many of an item from a creature, and return them. `text` tells it, and is given `{item}`."""
    count = count or 1
    item = items.carried(creature, name)
    label = stacks.label(tx.rules, stacks.with_count(tx.rules, item, count))
    values: dict[str, Any] = text.args | audience
    tx.say(text.template, item=label, **values)
    return items.take_away(tx, creature, item, count)


def new_item(tx: Transaction, name: str, props: dict[str, str], count: int | None) -> Item:
    made = items.make(tx, name, props)
    return stacks.with_count(tx.rules, made, count) if count else made


def say_if_unknown(tx: Transaction, item: Item) -> None:
    """An item with no numbers may be a misspelt weapon."""
    known = tx.rules.items(tx.campaign)
    if stacks.with_count(tx.rules, item, 1).props or fold(item.name) in known:
        return
    names = [other.name for key, other in known.items() if key.startswith(f"{fold(item.name)} ")]
    tx.say("It is no weapon.", secret=True)
    if meant := names[0] if names else closest(item.name, (other.name for other in known.values())):
        tx.say("It has no numbers. Did you mean {word}?", word=meant, secret=True)


def _has_spare_weapon(tx: Transaction, creature: Creature) -> bool:
    return sum(item.is_weapon and not item.get("broken") for item in creature.items) > 1


def _can_use_an_item(tx: Transaction, creature: Creature) -> bool:
    """A plugin with an `item_used` hook may give a use to any item."""
    usable = (tx.chains["item_used"] or item.props.keys() & _USABLE_KEYS for item in creature.items)
    return not creature.is_down and any(usable)


@commands(
    "give WHO ITEM [xN] [KEY=V…]",
    "Give an item. A known one comes with its numbers.",
    complete={"ITEM": known_items},
    menu_rank=21,
    implies_hero=True,
)
def give(tx: Transaction, who: Creature, item: str, props: dict[str, str], count: int | None = None) -> None:
    made = new_item(tx, item, props, count)
    tx.say(GETS, who=who, item=items.describe(tx, made))
    say_if_unknown(tx, made)
    items.give(tx, who, made, merge=bool(count))


@commands(
    "item WHO ITEM KEY=V…",
    "Change the numbers of an item that someone carries.",
    offered=lambda tx, creature: creature.items,
    menu_rank=33,
    implies_hero=True,
)
def item_(tx: Transaction, who: Creature, item: str, props: dict[str, str]) -> None:
    changed = items.change(tx, who, items.carried(who, item), props)
    tx.say("{who}: {effect}.", who=who, effect=items.describe(tx, changed))


@commands(
    "drop WHO ITEM [xN]",
    "Drop an item. It stays in the scene, as loot.",
    players="own",
    not_in_fights=True,
    offered=lambda tx, creature: creature.items,
    menu_rank=32,
    implies_hero=True,
)
def drop(tx: Transaction, who: Creature, item: str, count: int | None = None) -> None:
    dropped = part_with(tx, who, item, count, tr("{who} drops {item}.", who=who), public=True)
    treasure.leave(tx, [dropped], hidden=tx.sheet(who).hidden)


@commands(
    "take WHO ITEM [xN] [from OTHER]",
    "Take an item from the loot, or from someone.",
    players="own",
    not_in_fights=True,
    complete={"ITEM": _items_to_take},
    offered=_items_to_take,
    menu_rank=22,
    implies_hero=True,
)
def take(
    tx: Transaction, who: Creature, item: str, count: int | None = None, other: Creature | None = None
) -> None:
    if other is not None and not (tx.seat.is_gm or tx.visibility.controls(other.id)):
        raise Refusal("{who} is not yours to play.", who=other)
    if other is not None:
        told = tr("{who} takes {item} from {other}.", who=who, other=other)
        taken = [part_with(tx, other, item, count, told, about=[who])]
    else:
        found, number = treasure.find(tx, item, treasure.known_loot(tx)), count or 1
        taken = (
            [treasure.pick_up(tx, found, number)]
            if tx.seat.is_gm
            else treasure.pick_up_alike(tx, found, number)
        )
        tx.say(TAKES, who=who, item=stacks.label(tx.rules, stacks.with_count(tx.rules, taken[0], number)))
    for one in taken:
        items.give(tx, who, one, merge=bool(count))


@commands(
    "hand ITEM [xN] to OTHER [by WHO]",
    "Pass an item from one creature to another.",
    players="own",
    not_in_fights=True,
    complete={
        "ITEM": lambda tx, owner: [items.label_for(tx, i) for one in _givers(tx, None) for i in one.items]
    },
    offered=lambda tx, creature: any(one.items for one in _givers(tx, creature)),
    menu_rank=23,
)
def hand(
    tx: Transaction, item: str, other: Creature, count: int | None = None, who: Creature | None = None
) -> None:
    giver = who or _sole_carrier(tx, item, other)
    if giver is other:
        raise Refusal("{who} has it already. Name someone else.", who=other)
    told = tr("{who} hands {item} to {other}.", who=giver, other=other)
    handed = part_with(tx, giver, item, count, told, about=[giver], public=is_gift_seen(giver, other))
    items.give(tx, other, handed, merge=bool(count))


def is_gift_seen(giver: Creature, receiver: Creature) -> bool:
    """Whether a gift is told beyond the giver's side. A hero's player must read what their hero gets."""
    return not receiver.is_monster and receiver.side != giver.side


def _givers(tx: Transaction, taker: Creature | None) -> list[Creature]:
    own = [creature for creature in tx.here if tx.seat.is_gm or tx.visibility.controls(creature.id)]
    return [creature for creature in own if creature is not taker and not creature.is_monster]


def _sole_carrier(tx: Transaction, item: str, taker: Creature) -> Creature:
    carriers = [creature for creature in _givers(tx, taker) if items.namesakes(creature.items, item)]
    if len(carriers) > 1 and tx.current() not in carriers:
        raise Refusal("Several carry it: {names}. Add: by WHO", names=carriers)
    return carriers[0] if len(carriers) == 1 else cast(Creature, tx.game.actor())


@commands(
    "wield WHO ITEM",
    "Take a weapon in hand.",
    players="own",
    complete={"ITEM": lambda tx, owner: items.suggest(tx, owner, WEAPON_KEYS)},
    offered=_has_spare_weapon,
    menu_rank=10,
    implies_hero=True,
)
def wield(tx: Transaction, who: Creature, item: str) -> None:
    weapon = items.usable_weapon(who, item, prefer=lambda one: one is not who.weapon)
    tx.update(who, items=(weapon, *items.without(who.items, weapon)))
    tx.say("{who} wields {item}.", who=who, item=items.name_for_others(who, weapon), public=True)


@commands(
    "use WHO ITEM",
    "Use up a remedy or an elixir.",
    players="own",
    complete={"ITEM": lambda tx, owner: items.suggest(tx, owner, _USABLE_KEYS)},
    offered=_can_use_an_item,
    menu_rank=9,
    implies_hero=True,
)
def use(tx: Transaction, who: Creature, item: str) -> None:
    used = items.carried(who, item)
    listed = (
        action for action in listing.actions_of(tx, who) if action.item == used and not action.is_attack
    )
    playing.take(tx, who, next(listed, None) or listing.use_action(used), [], {})
