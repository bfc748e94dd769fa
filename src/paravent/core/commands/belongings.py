"""Commands for items."""

from paravent.core import items
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Play
from paravent.core.spelling import closest, fold, hint

commands = Commands()


@commands("give WHO ITEM [KEY=V…]", "Give an item. A known one comes with its numbers.")
def give(play: Play, who: Creature, item: str, props: dict[str, str]) -> None:
    made = items.make(play, item, props)
    items.give(play, who, made)
    play.say("{who} gets {item}.", who=who, item=items.describe(play, made))
    if not made.props and fold(item) not in (known := play.rules.items(play.campaign)):
        names = [other.name for key, other in known.items() if key.startswith(f"{fold(item)} ")]
        if meant := names[0] if names else closest(item, (other.name for other in known.values())):
            play.say("It has no numbers. Did you mean {word}?", word=meant, secret=True)


@commands("item WHO ITEM KEY=V…", "Change the numbers of an item that someone carries.")
def item_(play: Play, who: Creature, item: str, props: dict[str, str]) -> None:
    changed = items.change(play, who, items.carried(who, item), props)
    play.say("{who}: {effect}.", who=who, effect=items.describe(play, changed))


@commands("drop WHO ITEM", "Drop an item. It stays in the scene, as loot.")
def drop(play: Play, who: Creature, item: str) -> None:
    dropped = items.carried(who, item)
    play.update(who, items=items.without(who.items, dropped))
    items.leave_as_loot(play, (dropped,))
    play.say("{who} drops {item}.", who=who, item=dropped.name, public=True)


@commands("take WHO ITEM [from OTHER]", "Take an item from the loot, or from someone.")
def take(play: Play, who: Creature, item: str, other: Creature | None = None) -> None:
    if other is not None:
        taken = items.carried(other, item)
        play.update(other, items=items.without(other.items, taken))
        play.say("{who} takes {item} from {other}.", who=who, item=taken.name, other=other, about=[who])
    else:
        found = items.find(play.loot, item)
        if found is None:
            known = hint(item, [loot.name for loot in play.loot])
            raise Refusal('The loot has no "{name}". {hint}', name=item, hint=known)
        taken, play.loot = found, items.without(play.loot, found)
        play.say("{who} takes {item}.", who=who, item=taken.name)
    items.give(play, who, taken)


@commands("wield WHO ITEM", "Take a weapon in hand.", players="own")
def wield(play: Play, who: Creature, item: str) -> None:
    weapon = items.usable_weapon(who, item)
    play.update(who, items=(weapon, *items.without(who.items, weapon)))
    play.say("{who} wields {item}.", who=who, item=weapon.name, public=True)


@commands("use WHO ITEM", "Use up a remedy or an elixir.", players="own")
def use(play: Play, who: Creature, item: str) -> None:
    used = items.carried(who, item)
    play.game.act(who)
    items.use(play, who, used)
