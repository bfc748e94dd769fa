"""The stats of the game, and the shape of its data."""

from dataclasses import dataclass

from paravent import Field, Refusal, System

TRAITS = ("combat", "dexterity", "lore", "influence", "toughness", "survival")
SCORES = range(1, 6)
MOST_FATE = 5


@dataclass(frozen=True)
class Numbers:
    damage_by_combat: tuple[int, int, int, int, int]
    spread: tuple[int, int, int, int, int, int]
    life_over_toughness: int
    starting_armour: int
    test_target: int

    def __post_init__(self) -> None:
        """Check the numbers, since a campaign may override any of them."""
        if not all(score in SCORES for score in self.spread):
            raise Refusal("spread takes six scores from 1 to 5, not {scores}.", scores=self.spread)
        lowest = {
            "damage_by_combat": min(self.damage_by_combat),
            "life_over_toughness": self.life_over_toughness,
            "starting_armour": self.starting_armour,
        }
        for key, value in lowest.items():
            if value < 0:
                raise Refusal("{key} must be {low} or more, not {value}.", key=key, low=0, value=value)


plugin = System(
    "baston",
    "Baston",
    "A light 2D6 game in which only adventurers roll, and every failure hurts.",
    stats=[
        Field("combat", "Combat", aliases=["force", "strength"], short="Cbt", only="heroes"),
        Field("dexterity", "Dexterity", aliases=["adresse", "agilité", "agility"], short="Dex"),
        Field("lore", "Lore", aliases=["érudition"], short="Lor", only="heroes"),
        Field("influence", "Influence", short="Inf", only="heroes"),
        Field("toughness", "Toughness", aliases=["robustesse"], short="Tou", only="heroes"),
        Field("survival", "Survival", aliases=["survie"], short="Sur", only="heroes"),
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
        Field("xp", "Experience", default=0, minimum=0, aliases=["expérience"], short="XP", only="heroes"),
        Field("gifts", "Gifts", "text", aliases=["dons", "don", "gift"], only="heroes"),
        Field("difficulty", "Difficulty", aliases=["difficulté"], short="Diff", only="monsters"),
        Field("damage", "Damage", minimum=0, aliases=["dégâts"], short="Dmg", only="monsters"),
        Field("special", "Special attack", "text", aliases=["spécial", "spéciale"], only="monsters"),
    ],
    item_stats=[Field("bonus", "Bonus"), Field("damage", "Damage", minimum=0, aliases=["dégâts"])],
    coins=dict.fromkeys(("gp", "po", "gold piece", "gold coin", "pièce d'or"), 1),
    columns=["combat", "bonus", "armour", "fate", "difficulty", "damage"],
    attack_options="[advantage] [disadvantage] [trait=STAT] [help=OTHER] [range=N] [mod=N]",
    round_seconds=3.2,
    schema=Numbers,
)
plugin.key("T", "attack", ask="trait", name="indirect", label="Attack it with another stat")
