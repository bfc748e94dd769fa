"""The names of an adventurer's weaknesses. The sheet's `weaknesses` counts them, named or not."""

from paravent import Creature, Game, Refusal
from paravent_baston.sheet import plugin

_SEPARATOR = "; "


def names_of(game: Game, creature: Creature) -> list[str]:
    """If the count was lowered by hand, the latest names go."""
    names = str(game.recall("weaknesses", creature, default="")).split(_SEPARATOR)
    return [*filter(None, names)][: count_of(creature)]


def count_of(creature: Creature) -> int:
    return int(creature.base("weaknesses") or 0)


@plugin.column("Weaknesses")
def weaknesses_column(game: Game, creature: Creature) -> str:
    names = names_of(game, creature)
    unnamed = count_of(creature) - len(names)
    return ", ".join([*names, f"+{unnamed}" if names else str(unnamed)] if unnamed else names)


@plugin.command(
    "weakness WHO NAME [clear]",
    "Name an adventurer's latest weakness, or add one if all have names. With clear, take it away.",
    complete={
        "NAME": lambda game: [name for creature in game.creatures for name in names_of(game, creature)]
    },
    offered=lambda game, creature: not creature.is_monster,
)
def weakness(game: Game, who: Creature, name: str, clear: bool = False) -> None:
    if who.is_monster:
        raise Refusal("Only adventurers have weaknesses.")
    names, count = names_of(game, who), count_of(who)
    if clear:
        names.remove(name := game.choose(name, names))
        game.say("{who} is rid of a weakness: {name}.", who=who, name=name)
    else:
        names.append(name.replace(";", ","))
        game.say("{who} has a weakness: {name}.", who=who, name=name)
    game.remember("weaknesses", _SEPARATOR.join(names) or None, who)
    game.set(who, weaknesses=count - 1 if clear else max(count, len(names)))
