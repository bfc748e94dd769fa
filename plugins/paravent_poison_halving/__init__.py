"""Poison halves what a creature can do."""

from paravent import Attack, Creature, Field, Game, HouseRule, Refusal, hookimpl, tr

POISONED = tr("poisoned")
HALVED = frozenset({"courage", "intelligence", "charisma", "dexterity", "strength", "at", "pa"})

plugin = HouseRule(
    "poison-halving",
    "Poison",
    "Poison halves qualities, AT, PA and damage. Adds poison, cure, and poison=yes on a weapon.",
    systems=["oeil-noir"],
    item_stats=[Field("poison", "Poison", "flag")],
    options=[Field("life", "A dose also halves life", "flag", default=False)],
)


def half(number: int) -> int:
    return -(-number // 2)


def is_poisoned(creature: Creature) -> bool:
    return creature.has_effect(POISONED.template)


def dose(game: Game, victim: Creature, rounds: int | None = None) -> None:
    first = not is_poisoned(victim)
    game.add_effect(victim, POISONED, rounds=rounds)
    if first and victim.life > 1 and game.option("life"):
        game.say("The poison halves life.", about=[victim])
        game.hurt(victim, victim.life - half(victim.life))


@plugin.command(
    "poison WHO… [rounds=N]",
    "Poison creatures, until they are cured or for some rounds.",
    offered=lambda game, creature: not creature.is_down,
)
def poison(game: Game, who: list[Creature], rounds: int | None = None) -> None:
    for victim in who:
        game.new_line()
        dose(game, victim, rounds)


@plugin.command("cure WHO…", "Cure poison.", offered=lambda game, creature: is_poisoned(creature))
def cure(game: Game, who: list[Creature]) -> None:
    if not any(map(is_poisoned, who)):
        raise Refusal("Nobody among {names} is poisoned.", names=who)
    for victim in who:
        game.new_line()
        game.remove_effect(victim, POISONED.template)


@hookimpl(trylast=True)
def stat_value(game: Game, creature: Creature, stat: str, value: int) -> int | None:
    return half(value) if stat in HALVED and is_poisoned(creature) else None


@hookimpl(trylast=True)
def damage_rolled(game: Game, attack: Attack, value: int) -> int | None:
    return half(value) if is_poisoned(attack.attacker) else None


@hookimpl
def after_attack(game: Game, attack: Attack) -> None:
    if attack.loss and attack.weapon and attack.weapon.get("poison"):
        dose(game, attack.target)
