"""Weapons may break when a parry holds."""

from paravent import Attack, Creature, Game, HouseRule, Item, hookimpl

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
        item=weapon.name,
        who=bearer,
        roll=roll,
        factor=factor,
    )
    if bearer.weapon:
        game.say("{who} wields {item}.", who=bearer, item=bearer.weapon.name, public=True)
    else:
        game.say("{who} has no weapon left.", who=bearer)
