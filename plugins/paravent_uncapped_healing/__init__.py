"""Remedies and rest heal past the starting total."""

from paravent import Creature, Game, HouseRule, hookimpl

plugin = HouseRule(
    "uncapped-healing",
    "Uncapped healing",
    "Remedies and rest can take life above its starting total.",
    systems=["dh2"],
)


@hookimpl
def healing_limit(game: Game, creature: Creature, amount: int, source: str, value: int) -> int | None:
    return max(value, creature.life + amount) if source in ("item", "rest") else None
