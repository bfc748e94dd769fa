"""Weapons may break when a parry holds."""

from paravent import Attack, Creature, Game, HouseRule, Item, Text, hookimpl, secret, tr

plugin = HouseRule(
    "weapon-breakage",
    "Weapon breakage",
    "After a parry, each of the two weapons breaks on 2d6 at or under its breaking factor.",
    systems=["oeil-noir"],
)


@hookimpl
def after_defence(game: Game, attack: Attack) -> None:
    guard, blade = attack.target.weapon, attack.weapon
    if attack.defended and guard and blade and None not in (guard.get("break"), blade.get("break")):
        roll_breakage(game, attack.target, guard)
        roll_breakage(game, attack.attacker, blade)


def roll_breakage(game: Game, bearer: Creature, weapon: Item) -> None:
    roll, factor = game.roll("2d6", bearer, "{who} tests a weapon"), weapon.number("break")
    if roll > factor:
        game.say(
            "{who}'s {item}: {roll} > {factor}, intact.",
            item=weapon.name,
            who=bearer,
            roll=roll,
            factor=factor,
        )
        return
    game.change_item(bearer, weapon, broken=True)
    game.say(
        "{who}'s {item}: {roll} ≤ {factor}, it breaks!",
        public="{who}'s {item} breaks!",
        item=secret(weapon.name, tr("weapon"), of=bearer),
        who=bearer,
        roll=roll,
        factor=factor,
    )
    if bearer.weapon:
        spare = secret(bearer.weapon.name, tr("something"), of=bearer)
        game.say("{who} wields {item}.", who=bearer, item=spare, public=True)
    else:
        game.say("{who} has no weapon left, and fights bare-handed.", who=bearer)


@plugin.advice()
def unbreakable(game: Game) -> Text | None:
    weapons = (item for creature in game.creatures for item in creature.items if item.is_weapon)
    names = list(dict.fromkeys(item.name for item in weapons if item.get("break") is None))
    advice = tr(
        "Nothing breaks against these, which have no break: {names}. Add it with: item WHO ITEM break=N",
        names=names,
    )
    return advice if names else None
