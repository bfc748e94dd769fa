"""Allies and followers, who fight when their leader's player says so."""

from paravent import Creature, Game, HouseRule, Kind, Refusal, Value, hookimpl

# What `baston` allows on a follower's card.
BASTON_CARD = {"combat": range(1, 6), "max_life": range(1, 11)}

plugin = HouseRule(
    "followers",
    "Followers",
    "Allies who act right after their leader, once engaged. Adds follower, engage and withdraw.",
    default_for=["baston"],
)


def is_follower(creature: Creature) -> bool:
    return not creature.is_hero and not creature.is_monster


def can_lead(game: Game, creature: Creature) -> bool:
    return creature.is_hero or (creature.is_monster and game.system != "baston")


def can_engage(game: Game, who: Creature) -> bool:
    return is_follower(who) and not who.in_fight and (bool(game.round) or not game.recall("engaged", who))


def can_withdraw(game: Game, who: Creature) -> bool:
    return is_follower(who) and (who.in_fight or bool(game.recall("engaged", who)))


def check_is_follower(creature: Creature) -> None:
    if not is_follower(creature):
        raise Refusal("{who} is no follower. Use join or flee.", who=creature)


@plugin.command("follower NAME of LEADER [STAT=V…]", "Give someone a follower.", offered=can_lead)
def follower(game: Game, name: str, leader: Creature, stats: dict[str, Value]) -> None:
    if is_follower(leader):
        raise Refusal("{who} is a follower, and leads no one.", who=leader)
    if "side" in stats:
        raise Refusal("A follower is on its leader's side.")
    if leader.is_monster and game.system == "baston":
        raise Refusal("In Baston a follower rolls like an adventurer, so no monster has one. Use add.")
    game.say("{who} follows {leader}.", who=game.add(name, "companion", stats, leader), leader=leader)


@plugin.command("engage WHO", "Have a follower fight.", players="own", offered=can_engage)
def engage(game: Game, who: Creature) -> None:
    check_is_follower(who)
    if not can_engage(game, who):
        raise Refusal("{who} is already engaged.", who=who)
    game.remember("engaged", True, who)
    if game.round:
        game.join(who)
    else:
        game.say("{who} is engaged, and will fight.", who=who)


@plugin.command("withdraw WHO", "Keep a follower out of fights.", players="own", offered=can_withdraw)
def withdraw(game: Game, who: Creature) -> None:
    check_is_follower(who)
    if not can_withdraw(game, who):
        raise Refusal("{who} is not engaged.", who=who)
    game.remember("engaged", None, who)
    game.say("{who} stands back.", who=who)
    if who.in_fight:
        game.leave(who)


@hookimpl
def joins_fight(game: Game, creature: Creature, value: bool) -> bool | None:
    return None if not is_follower(creature) or game.recall("engaged", creature) else False


@hookimpl
def complete_sheet(game: Game, kind: Kind, stats: dict[str, Value], given: frozenset[str]) -> None:
    if kind != "companion" or game.system != "baston":
        return
    card = {"combat": stats.get("combat"), "max_life": stats.get("max_life", stats.get("life"))}
    for key, allowed in BASTON_CARD.items():
        if card[key] is not None and card[key] not in allowed:
            raise Refusal(
                "A follower's {stat} goes from {low} to {high}, not {value}.",
                stat=game.label(key.removeprefix("max_")),
                low=allowed[0],
                high=allowed[-1],
                value=card[key],
            )
