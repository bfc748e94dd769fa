"""The stats of the game, and the shape of its data."""

from dataclasses import dataclass

from paravent import Field, System

TRAITS = ("combat", "dexterity", "lore", "influence", "toughness", "survival")
MOST_FATE = 5


@dataclass(frozen=True)
class Numbers:
    damage_by_combat: tuple[int, int, int, int, int]
    spread: tuple[int, int, int, int, int, int]
    life_over_toughness: int
    starting_armour: int
    test_target: int


plugin = System(
    "baston",
    "Baston",
    "A light 2D6 game in which only adventurers roll, and every failure hurts.",
    stats=[
        Field("combat", "Combat", aliases=["force", "strength"], short="Cbt", only="heroes"),
        Field("dexterity", "Dexterity", aliases=["adresse", "agilité", "agility"], short="Dex"),
        Field("lore", "Lore", aliases=["érudition"], only="heroes"),
        Field("influence", "Influence", only="heroes"),
        Field("toughness", "Toughness", aliases=["robustesse"], only="heroes"),
        Field("survival", "Survival", aliases=["survie"], only="heroes"),
        Field("bonus", "Weapon bonus", default=0, short="Wpn", only="heroes"),
        Field(
            "armour",
            "Armour uses",
            default=0,
            minimum=0,
            aliases=["armor", "armure"],
            short="Arm",
            only="heroes",
        ),
        Field(
            "max_armour", "Armour when mended", minimum=0, aliases=["max_armor", "armure_max"], only="heroes"
        ),
        Field("armed", "Armed", "flag", default=True, aliases=["armé"]),
        Field("fate", "Fate", default=0, maximum=MOST_FATE, aliases=["destin"], only="heroes"),
        Field("weaknesses", "Weaknesses", default=0, minimum=0, aliases=["faiblesses"], only="heroes"),
        Field("xp", "Experience", default=0, minimum=0, aliases=["expérience"], only="heroes"),
        Field("gifts", "Gifts", "text", aliases=["dons", "don", "gift"], only="heroes"),
        Field("difficulty", "Difficulty", aliases=["difficulté"], short="Diff", only="monsters"),
        Field("damage", "Damage", minimum=0, aliases=["dégâts"], short="Dmg", only="monsters"),
        Field("special", "Special attack", "text", aliases=["spécial", "spéciale"], only="monsters"),
    ],
    item_stats=[Field("bonus", "Bonus"), Field("damage", "Damage", minimum=0, aliases=["dégâts"])],
    columns=["combat", "bonus", "armour", "fate", "difficulty", "damage"],
    attack_options="[advantage] [disadvantage] [trait=STAT] [help=OTHER] [range=N] [mod=N]",
    schema=Numbers,
)
