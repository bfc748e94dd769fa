"""A hero's natural 1 or 2 is a master stroke."""

from paravent import Attack, Game, HouseRule, hookimpl

plugin = HouseRule(
    "coup-de-maitre",
    "Coup de maître",
    "A hero's natural 1 or 2 hits, can't be parried, and ignores armour.",
    systems=["oeil-noir"],
)


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    if attack.attacker.is_hero and attack.natural <= 2:
        attack.hit = True
        attack.can_defend = False
        attack.armour_counts = False
        game.say("Coup de maître: no parry, no PR.")
