"""Commands for items."""

from paravent.core.combat import items, turns
from paravent.core.commands.registry import Commands
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import closest, fold, hint

commands = Commands()


@commands("give WHO ITEM [KEY=V…]", "Give an item. A known one comes with its numbers.")
def give(tx: Transaction, who: Creature, item: str, props: dict[str, str]) -> None:
    made = items.make(tx, item, props)
    items.give(tx, who, made)
    tx.say("{who} gets {item}.", who=who, item=items.describe(tx, made))
    if not made.props and fold(item) not in (known := tx.rules.items(tx.campaign)):
        names = [other.name for key, other in known.items() if key.startswith(f"{fold(item)} ")]
        if meant := names[0] if names else closest(item, (other.name for other in known.values())):
            tx.say("It has no numbers. Did you mean {word}?", word=meant, secret=True)


@commands("item WHO ITEM KEY=V…", "Change the numbers of an item that someone carries.")
def item_(tx: Transaction, who: Creature, item: str, props: dict[str, str]) -> None:
    changed = items.change(tx, who, items.carried(who, item), props)
    tx.say("{who}: {effect}.", who=who, effect=items.describe(tx, changed))


@commands("drop WHO ITEM", "Drop an item. It stays in the scene, as loot.")
def drop(tx: Transaction, who: Creature, item: str) -> None:
    dropped = items.carried(who, item)
    tx.update(who, items=items.without(who.items, dropped))
    items.leave_as_loot(tx, (dropped,))
    tx.say("{who} drops {item}.", who=who, item=dropped.name, public=True)


@commands("take WHO ITEM [from OTHER]", "Take an item from the loot, or from someone.")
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


@commands("wield WHO ITEM", "Take a weapon in hand.", players="own")
def wield(tx: Transaction, who: Creature, item: str) -> None:
    weapon = items.usable_weapon(who, item)
    tx.update(who, items=(weapon, *items.without(who.items, weapon)))
    tx.say("{who} wields {item}.", who=who, item=weapon.name, public=True)


@commands("use WHO ITEM", "Use up a remedy or an elixir.", players="own")
def use(tx: Transaction, who: Creature, item: str) -> None:
    used = items.carried(who, item)
    turns.act(tx, who)
    items.use(tx, who, used)
