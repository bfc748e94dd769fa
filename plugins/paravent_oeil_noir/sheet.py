"""The stats of the game, and the shape of its data."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from paravent import Field, Refusal, System

QUALITIES = ("courage", "intelligence", "charisma", "dexterity", "strength")
# On a d20, this and above always fail.
BLUNDER = 19
_TERM = r"(?:\d*[dw]\d*(?:k[hl]\d+)?|\d+)"
_DICE = re.compile(rf"{_TERM}(?:[-+−]{_TERM})*", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class HeroType:
    life: int = field(metadata={"aliases": ["vie", "pv", "énergie vitale"]})
    needs: tuple[str, ...] = field(default=(), metadata={"aliases": ["requis", "qualités"]})
    astral: int = field(default=0, metadata={"aliases": ["énergie astrale", "points astraux"]})


@dataclass(frozen=True)
class Spell:
    cost: int = field(metadata={"aliases": ["coût"]})
    heal: int | str | None = field(default=None, metadata={"aliases": ["soin", "soins"]})
    damage: int | str | None = field(default=None, metadata={"aliases": ["dégâts", "pi"]})
    effect: str | None = field(default=None, metadata={"aliases": ["effet"]})
    rounds: int | None = field(default=None, metadata={"aliases": ["durée", "assauts"]})


@dataclass(frozen=True)
class Numbers:
    default_type: str
    needed: int
    bare_hands: int | str = field(metadata={"aliases": ["mains nues"]})
    missiles_can_be_parried: bool
    level_step: int
    level_quality: int
    rest_life: int | str
    rest_astral: int | str
    types: dict[str, HeroType]
    spells: dict[str, Spell] = field(default_factory=dict, metadata={"aliases": ["sorts", "sortilèges"]})

    def __post_init__(self) -> None:
        """Check the numbers, since a campaign may override any of them."""
        at_least(1, "level_step", self.level_step)
        at_least(0, "level_quality", self.level_quality)
        amount("bare_hands", self.bare_hands)
        amount("rest_life", self.rest_life)
        amount("rest_astral", self.rest_astral)
        one_of(self.types, "default_type", self.default_type)
        for name, kind in self.types.items():
            at_least(1, f"types.{name}.life", kind.life)
            at_least(0, f"types.{name}.astral", kind.astral)
            for quality in kind.needs:
                one_of(QUALITIES, f"types.{name}.needs", quality)
        for name, spell in self.spells.items():
            at_least(1, f"spells.{name}.rounds", spell.rounds)
            at_least(0, f"spells.{name}.cost", spell.cost)
            amount(f"spells.{name}.heal", spell.heal)
            amount(f"spells.{name}.damage", spell.damage)


def at_least(low: int, key: str, value: int | str | None) -> None:
    if isinstance(value, int) and value < low:
        raise Refusal("{key} must be {low} or more, not {value}.", key=key, low=low, value=value)


def one_of(names: Collection[str], key: str, value: str) -> None:
    if value not in names:
        raise Refusal('{key} takes one of {names}, not "{value}".', key=key, names=list(names), value=value)


def amount(key: str, value: int | str | None) -> None:
    if isinstance(value, str) and not _DICE.fullmatch(value.replace(" ", "")):
        raise Refusal('{key} takes a number or dice such as 1d6+2, not "{value}".', key=key, value=value)
    at_least(0, key, value)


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
        Field("parries", "Parries a round", default=1, minimum=0, aliases=["parades"], short="Par"),
        Field(
            "astral",
            "Astral points",
            default=0,
            minimum=0,
            aliases=["énergie astrale", "points astraux"],
            short="AP",
        ),
        Field("max_astral", "Astral points when rested", minimum=0, aliases=["astral_max"], only="heroes"),
        Field("type", "Type", "text", only="heroes"),
        Field(
            "class", "Monster class", default=0, minimum=0, aliases=["classe"], short="MC", only="monsters"
        ),
        Field("level", "Level", minimum=1, aliases=["niveau"], short="Lvl", only="heroes"),
        Field("xp", "Experience", default=0, minimum=0, aliases=["expérience"], short="XP", only="heroes"),
        Field("money", "Silver", default=0, minimum=0, aliases=["argent"], only="heroes"),
    ],
    item_stats=[
        Field("damage", "Damage", "dice", minimum=0, aliases=["pi", "dégâts"]),
        Field("pr", "PR", minimum=0, aliases=["protection"]),
        Field("break", "Breaks on", minimum=0, aliases=["rupture", "cassure"]),
    ],
    columns=["at", "pa", "pr"],
    coins={
        **dict.fromkeys(("pa", "sp", "silver", "silver piece", "silver coin", "pièce d'argent", "thaler"), 1),
        **dict.fromkeys(("po", "gp", "gold", "gold piece", "gold coin", "pièce d'or", "ducat"), 10),
    },
    attack_options="[range=N] [mod=N]",
    armour="PR",
    down="dead",
    round_seconds=2,
    schema=Numbers,
)
