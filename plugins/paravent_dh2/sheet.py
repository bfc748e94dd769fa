"""The stats of the game."""

from paravent import Creature, Field, Game, System

XP_PER_SPECIAL_POINT = 10

plugin = System(
    "dh2",
    "Défis de l'Histoire",
    "Herbie Brennan's gamebooks, for one reader or a table: 2d6 are both the blow and its damage.",
    stats=[
        Field("bonus", "Weapon bonus", default=0, short="Bonus"),
        Field(
            "xp",
            "Experience",
            default=0,
            maximum=XP_PER_SPECIAL_POINT - 1,
            aliases=["expérience"],
            short="XP",
            only="heroes",
        ),
        Field(
            "special",
            "Special points",
            default=0,
            minimum=0,
            aliases=["spéciaux", "points spéciaux"],
            short="SP",
            only="heroes",
        ),
        Field("money", "Money", default=0, minimum=0, aliases=["argent"], short="$", only="heroes"),
    ],
    item_stats=[
        Field("bonus", "Bonus"),
        Field("ammo", "Bullets", minimum=0, aliases=["munitions", "balles"]),
    ],
    columns=["xp", "special", "money"],
    coins=dict.fromkeys(("$", "dollar", "gp", "po", "gold piece", "gold coin", "pièce d'or"), 1),
    down="dead",
    gamebook=True,
)


@plugin.column("Weapon")
def weapon_column(game: Game, creature: Creature) -> str:
    ammo = creature.weapon.get("ammo") if creature.weapon else None
    bonus = creature.stat("bonus")
    return f"{bonus:+}" if ammo is None else f"{bonus:+}×{ammo}"
