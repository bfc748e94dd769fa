"""Rules 2 to 5: first strike, blows, weapons and bullets."""

from paravent import Attack, Creature, Game, hookimpl

HIGHEST_MISS = 4


@hookimpl
def fight_starting(game: Game, creatures: list[Creature]) -> None:
    hero = next((creature for creature in creatures if creature.is_hero), creatures[0])
    face = game.die(6, hero, "{who} rolls for the first strike")
    others = list(dict.fromkeys(creature.side for creature in creatures if creature.side != hero.side))
    for side in others:
        place_of(game, side)
    game.remember(f"place {hero.side}", 0 if face >= 4 else 1_000_000, span="fight")
    if face >= 4:
        game.say("First strike: {face}, so {who} begins.", face=face, who=hero, public=True)
    else:
        game.say("First strike: {face}, so the adversary begins.", face=face)


def place_of(game: Game, side: str) -> int:
    """Adversaries follow each other in order of arrival, also when a side comes in late."""
    if game.recall(f"place {side}") is None:
        count = game.recall("adversaries", default=0) + 1
        game.remember("adversaries", count, span="fight")
        game.remember(f"place {side}", count, span="fight")
    return int(game.recall(f"place {side}"))


@hookimpl
def initiative(game: Game, creature: Creature, value: int) -> int:
    return -place_of(game, creature.side)


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    attacker, weapon = attack.attacker, attack.weapon
    attack.faces = (game.die(6, attacker, "{who} attacks"), game.die(6, attacker, "{who} attacks"))
    attack.hit = attack.natural + attack.modifier > HIGHEST_MISS
    attack.explain_roll(
        "{first}+{second} = {total}", first=attack.faces[0], second=attack.faces[1], total=attack.natural
    )
    if weapon and weapon.number("ammo"):
        # `attack.weapon` stays as it was, loaded, for the damage of this blow.
        left = game.change_item(attacker, weapon, ammo=weapon.number("ammo") - 1).number("ammo")
        game.say(
            "{item}: {count} {count:bullet|bullets} left.", item=weapon.name, count=left, about=[attacker]
        )


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int:
    bonus = int(attack.weapon_stat("bonus"))
    if attack.weapon and attack.weapon.get("ammo") == 0:
        bonus -= attack.weapon.number("bonus")
    if bonus:
        attack.explain_damage(
            "{roll}{bonus} = {total}", roll=attack.natural, bonus=f"{bonus:+}", total=attack.natural + bonus
        )
    return attack.natural + bonus
