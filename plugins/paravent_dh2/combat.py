"""Rules 2 to 5: first strike, blows, weapons and bullets."""

from paravent import Attack, Creature, Game, Item, hookimpl, tr

HIGHEST_MISS = 4
# The hero's side comes before every adversary, or after them all.
FIRST, LAST = 0, 1_000_000


@hookimpl
def fight_starting(game: Game, creatures: list[Creature]) -> None:
    hero = next((creature for creature in creatures if creature.is_hero), creatures[0])
    face = game.die(6, hero, "{who} rolls for the first strike")
    others = list(dict.fromkeys(creature.side for creature in creatures if creature.side != hero.side))
    for side in others:
        place_of(game, side)
    game.remember(f"place {hero.side}", FIRST if face >= 4 else LAST, span="fight")
    if face >= 4:
        game.say("First strike: {face}, so {who} begins.", face=face, who=hero, public=True)
    else:
        game.say("First strike: {face}, so the adversary begins.", face=face)


def place_of(game: Game, side: str) -> int:
    """A side's place in the order. The adversaries' sides go by order of arrival, latecomers too."""
    if game.recall(f"place {side}") is None:
        count = game.recall("adversaries", default=0) + 1
        game.remember("adversaries", count, span="fight")
        game.remember(f"place {side}", count, span="fight")
    return int(game.recall(f"place {side}"))


@hookimpl
def initiative(game: Game, creature: Creature, value: int) -> int:
    return -place_of(game, creature.side)


def bonus_lost_when_empty(weapon: Item | None) -> int:
    """The bonus that an empty firearm doesn't give."""
    return weapon.number("bonus") if weapon and weapon.get("ammo") == 0 else 0


@hookimpl
def stat_value(game: Game, creature: Creature, stat: str, value: int) -> int | None:
    return value - bonus_lost_when_empty(creature.weapon) if stat == "bonus" else None


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    attacker, weapon = attack.attacker, attack.weapon
    first, second = attack.faces = (
        game.die(6, attacker, "{who} attacks"),
        game.die(6, attacker, "{who} attacks"),
    )
    total = first + second + attack.modifier
    attack.hit = total > HIGHEST_MISS
    if game.is_logging:
        shift = f"{attack.modifier:+}" if attack.modifier else ""
        attack.explain_roll("{dice} = {total}", dice=f"{first}+{second}{shift}", total=total)
    if weapon and weapon.get("ammo") is not None:
        fire(game, attacker, weapon)


def fire(game: Game, shooter: Creature, weapon: Item) -> None:
    if bullets := weapon.number("ammo"):
        game.change_item(shooter, weapon, ammo=bullets - 1)
        game.say(
            "{item}: {count} {count:bullet|bullets} left.",
            item=weapon.name,
            count=bullets - 1,
            about=[shooter],
        )
    else:
        game.say("{item}: empty, so no bonus.", item=weapon.name, about=[shooter])


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int:
    # `stat_value` took off the bonus if the weapon in hand is empty now. Judge instead by this attack's
    # weapon, as it was before it fired.
    bonus = (
        int(attack.weapon_stat("bonus"))
        + bonus_lost_when_empty(attack.attacker.weapon)
        - bonus_lost_when_empty(attack.weapon)
    )
    total = attack.natural + bonus
    if bonus and game.is_logging:
        attack.explain_damage("Damage {sum}", sum=f"{attack.natural}{bonus:+} = {total}")
    return total


@hookimpl
def supplies(creature: Creature, value: dict[str, int]) -> dict[str, int]:
    return value | {tr("bullets").template: sum(item.number("ammo") for item in creature.items)}
