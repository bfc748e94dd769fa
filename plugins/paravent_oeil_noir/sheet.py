"""The stats of the game, and the shape of its data."""

from dataclasses import dataclass, field

from paravent import Field, System

QUALITIES = ("courage", "intelligence", "charisma", "dexterity", "strength")
# On a d20, this and above always fail.
BLUNDER = 19


@dataclass(frozen=True)
class HeroType:
    life: int
    needs: tuple[str, ...] = ()
    astral: int = 0


@dataclass(frozen=True)
class Spell:
    cost: int
    heal: int | str | None = None
    damage: int | str | None = None
    effect: str | None = None
    rounds: int | None = None


@dataclass(frozen=True)
class Numbers:
    default_type: str
    needed: int
    bare_hands: int | str
    missiles_can_be_parried: bool
    level_step: int
    level_quality: int
    types: dict[str, HeroType]
    spells: dict[str, Spell] = field(default_factory=dict)


plugin = System(
    "oeil-noir",
    "L'Œil Noir",
    "The first edition of Das Schwarze Auge: attack and parry on a d20, one parry a round.",
    stats=[
        Field("courage", "Courage", aliases=["co"], short="CO"),
        Field("intelligence", "Intelligence", short="IN"),
        Field("charisma", "Charisma", aliases=["charisme"], short="CH"),
        Field("dexterity", "Dexterity", aliases=["adresse"], short="DX"),
        Field("strength", "Strength", aliases=["force", "force physique"], short="ST"),
        Field("at", "AT", aliases=["attaque", "attack"]),
        Field("pa", "PA", aliases=["parade", "parry"]),
        Field("pr", "PR", default=0, minimum=0, aliases=["protection"]),
        Field(
            "damage", "Damage", "dice", minimum=0, aliases=["pi", "dégâts", "points d'impact"], short="Dmg"
        ),
        Field("parries", "Parries a round", default=1, minimum=0, aliases=["parades"]),
        Field("astral", "Astral points", default=0, minimum=0, aliases=["énergie astrale", "points astraux"]),
        Field("type", "Type", "text", only="heroes"),
        Field("class", "Monster class", default=0, minimum=0, aliases=["classe"], only="monsters"),
        Field("level", "Level", minimum=1, aliases=["niveau"], only="heroes"),
        Field("xp", "Experience", default=0, minimum=0, aliases=["expérience"], only="heroes"),
        Field("money", "Silver", default=0, minimum=0, aliases=["argent"], only="heroes"),
    ],
    item_stats=[
        Field("damage", "Damage", "dice", minimum=0, aliases=["pi", "dégâts"]),
        Field("pr", "PR", minimum=0, aliases=["protection"]),
        Field("break", "Breaks on", minimum=0, aliases=["rupture", "cassure"]),
    ],
    columns=["at", "pa", "pr"],
    attack_options="[range=N] [mod=N]",
    armour="PR",
    schema=Numbers,
)
