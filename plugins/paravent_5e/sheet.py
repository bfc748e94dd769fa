"""The game's manifest, and what a sheet holds."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from paravent import Creature, Field, Game, Kind, Refusal, System, from_sheet, hookimpl
from paravent_5e import published, terms
from paravent_5e.library import MONSTERS, other_names
from paravent_5e.migration import migrate
from paravent_5e.moves import Move, Spell, average

_SLOTS = re.compile(r"[0-9]{1,2}(?:,[0-9]{1,2}){0,8}")


@dataclass(frozen=True, eq=False)
class Homebrew:
    """What a campaign adds under `[data.5e]`."""

    spells: list[Spell] = field(default_factory=list)


_SCORES = [
    Field("str", "Str", default=10, minimum=1, maximum=30, aliases=["strength", "for", "force"]),
    Field("dex", "Dex", default=10, minimum=1, maximum=30, aliases=["dexterity", "dextérité"]),
    Field("con", "Con", default=10, minimum=1, maximum=30, aliases=["constitution"]),
    Field("int", "Int", default=10, minimum=1, maximum=30, aliases=["intelligence"]),
    Field("wis", "Wis", default=10, minimum=1, maximum=30, aliases=["wisdom", "sag", "sagesse"]),
    Field("cha", "Cha", default=10, minimum=1, maximum=30, aliases=["charisma", "charisme"]),
]
_SAVES = [
    Field("str_save", "Str save", aliases=["js_for"]),
    Field("dex_save", "Dex save", aliases=["js_dex"]),
    Field("con_save", "Con save", aliases=["js_con"]),
    Field("int_save", "Int save", aliases=["js_int"]),
    Field("wis_save", "Wis save", aliases=["js_sag"]),
    Field("cha_save", "Cha save", aliases=["js_cha"]),
]
_MAGIC = [
    Field("spell_dc", "Spell DC", aliases=["dd_sorts"]),
    Field("spell_attack", "Spell attack", aliases=["attaque_sorts"]),
    Field("spell_mod", "Spell modifier", aliases=["mod_sorts"]),
    Field("slots", "Slots", "text", aliases=["emplacements"]),
    Field("spells", "Spells", "list", aliases=["sorts"]),
]
_HARMS = (*terms.DAMAGE_TYPES, *terms.CONDITIONS)
_BODY = [
    Field("resist", "Resists", "list", choices=terms.DAMAGE_TYPES, aliases=["resistances", "résistances"]),
    Field("immune", "Immune to", "list", choices=_HARMS, aliases=["immunities", "immunités"]),
    Field("vulnerable", "Vulnerable to", "list", choices=terms.DAMAGE_TYPES, aliases=["vulnérabilités"]),
    Field("size", "Size", "text", default="medium", choices=terms.SIZES, aliases=["taille"]),
    Field("kind", "Type", "text", default="humanoid", choices=terms.KINDS, aliases=["type"]),
    Field("species", "Species", "text", aliases=["espèce", "race"]),
    Field("speed", "Speed", "text", aliases=["vitesse"]),
    Field("senses", "Senses", "text", aliases=["sens"]),
]
# Added to every roll of their kind. Effects shift them.
_BONUSES = [
    Field("attack", "Attack rolls", aliases=["hit", "to_hit", "attaque"]),
    Field("saves", "Saves", aliases=["sauvegardes"]),
    Field("checks", "Checks", aliases=["tests"]),
    Field("damage", "Damage", "dice", aliases=["dégâts"]),
    Field("damage_type", "Damage type", "text", choices=terms.DAMAGE_TYPES),
    Field("critical", "Critical from", minimum=2, maximum=20, aliases=["critique"]),
    Field("unarmored_ac", "AC without armour", aliases=["ca_sans_armure"]),
]
_COUNTS = [
    Field("temp", "Temp HP", default=0, minimum=0, aliases=["temporaires"]),
    Field("successes", "Successes", default=0, maximum=3, aliases=["réussites"]),
    Field("failures", "Failures", default=0, maximum=3, aliases=["échecs"]),
    Field("stable", "Stable", "flag", aliases=["stabilisé"]),
    Field("dead", "Dead", "flag", default=False, aliases=["mort"]),
    Field("exhaustion", "Exhaustion", maximum=6, aliases=["épuisement"]),
    Field("hit_dice", "Hit dice left", minimum=0, aliases=["dés_de_vie"], only="heroes"),
    Field("max_slots", "Slots when rested", "text", aliases=["emplacements_max"]),
    Field("legendary", "Legendary actions", minimum=0, aliases=["légendaires"], only="monsters"),
    Field("max_legendary", "Legendary a round", minimum=0, only="monsters"),
    Field("life_dice", "Hit dice", "dice", only="monsters"),
]

plugin = System(
    "5e",
    "Fifth edition",
    "5E compatible: d20 against AC, saves, conditions and spells, with 330 monsters.",
    stats=[
        Field("ac", "AC", default=10, aliases=["ca", "armor class", "classe d'armure"]),
        Field("level", "Level", default=1, minimum=1, maximum=20, aliases=["niveau"], only="heroes"),
        Field(
            "cr", "CR", "text", choices=list(terms.EXPERIENCE), aliases=["fp", "challenge"], only="monsters"
        ),
        *_SCORES,
        Field("hit_die", "Hit die", minimum=2, maximum=20, aliases=["dé_de_vie"], only="heroes"),
        Field("attacks", "Attacks", minimum=1, maximum=12, aliases=["attaques"]),
        Field("initiative", "Initiative", aliases=["init"]),
        *_MAGIC,
        *_SAVES,
        *(Field(key, label.template, aliases=[french]) for key, (label, _, french) in terms.SKILLS.items()),
        *_BODY,
        Field("xp", "XP", default=0, minimum=0, aliases=["px", "expérience"]),
        Field("money", "Gold", minimum=0, aliases=["gp", "po", "or"], only="heroes"),
        *_BONUSES,
        *_COUNTS,
        Field("actions", "Actions", "table", schema=list[Move]),
    ],
    item_stats=[
        Field("hit", "To hit", aliases=["toucher"]),
        Field("damage", "Damage", "dice", minimum=0, aliases=["dégâts"]),
        Field("type", "Type", "text", choices=terms.DAMAGE_TYPES),
        Field(
            "ability", "Ability", "text", choices=[*terms.ABILITIES, "finesse"], aliases=["caractéristique"]
        ),
        Field("magic", "Magic", aliases=["magie"]),
        Field("reach", "Reach", minimum=0, aliases=["allonge"]),
        Field("range", "Range", minimum=0, aliases=["portée"]),
        Field("thrown", "Thrown", minimum=0, aliases=["lancer"]),
        Field("long_range", "Long range", minimum=0, aliases=["longue_portée"]),
        Field("ac", "AC", aliases=["ca"]),
        Field("max_dex", "Dex up to", minimum=0, aliases=["dex_max"]),
        Field("shield", "Adds to AC", aliases=["bouclier"]),
    ],
    options=[
        Field("rolled_life", "Monsters roll their hit dice", "flag", default=False),
        Field("area_targets", "Foes that an area catches in auto and forecasts", default=2, minimum=1),
    ],
    columns=["ac"],
    conditions=published.CONDITIONS,
    features=published.FEATURES,
    moments=published.MOMENTS,
    turn_parts=terms.TURN_PARTS,
    migrate=migrate,
    damage_types=terms.DAMAGE_TYPES,
    attack_options="[advantage] [disadvantage] [mod=N] [range=N]",
    test_options="[dc=N] [advantage] [disadvantage]",
    down="dead",
    tactic="all",
    bestiary=MONSTERS,
    other_names=other_names,
    coins={
        **dict.fromkeys(("gp", "po", "gold", "gold piece", "gold coin", "pièce d'or"), 1),
        **dict.fromkeys(("pp", "platinum piece", "platinum coin", "pièce de platine"), 10),
        **dict.fromkeys(("ep", "pe", "electrum piece", "electrum coin", "pièce d'électrum"), 0.5),
        **dict.fromkeys(("sp", "pa", "silver", "silver piece", "silver coin", "pièce d'argent"), 0.1),
        **dict.fromkeys(("cp", "pc", "copper", "copper piece", "copper coin", "pièce de cuivre"), 0.01),
    },
    schema=Homebrew,
    translations={"en": {"Range (m)": "Range (ft)"}},
)


def _highest_slots(first: str, second: str) -> str:
    """The greater number at each level of spell."""
    levels = zip_longest(first.split(","), second.split(","), fillvalue="0")
    return ",".join(max(counts, key=int) for counts in levels)


@hookimpl
def complete_sheet(game: Game, kind: Kind, stats: dict[str, Any], given: frozenset[str]) -> None:
    for key in given & {"slots", "max_slots"} & stats.keys():
        stats[key] = re.sub(r"\s*[,/ ]\s*", ",", str(stats[key]).strip())
        if stats[key] and not _SLOTS.fullmatch(stats[key]):
            raise Refusal("{key} takes a number for each level of spell, as in {key}=4,3,2.", key=key)
    for key in given & {"spells", "resist", "immune", "vulnerable"} & stats.keys():
        stats[key] = list(dict.fromkeys(stats[key]))
    if "slots" in given and "max_slots" not in given and stats.get("slots") and stats.get("max_slots"):
        stats["max_slots"] = _highest_slots(stats["slots"], stats["max_slots"])
    if "legendary" in given and "max_legendary" not in given and "max_legendary" in stats:
        stats["max_legendary"] = max(stats["legendary"], stats["max_legendary"])
    for key in ("slots", "legendary"):
        if stats.get(key):
            stats.setdefault(f"max_{key}", stats[key])
    if kind == "monster" and "cr" in given and "xp" not in given and "cr" in stats:
        stats["xp"] = terms.EXPERIENCE[stats["cr"]]
    if "dead" in given and stats.get("dead") and "max_life" in stats:
        stats["life"] = 0
    is_new = "max_life" not in stats and "life_dice" in stats
    if is_new and game.option("rolled_life") and stats.get("life") == average(str(stats["life_dice"])):
        stats["life"] = stats["life_dice"]


@from_sheet
def number(creature: Creature, stat: str, default: int = 0) -> int:
    """A number in force, that a sheet may lack."""
    return int(creature.value(stat, default) or 0)


@from_sheet
def modifier(creature: Creature, ability: str) -> int:
    return (creature.stat(ability) - 10) // 2


@from_sheet
def proficiency(creature: Creature) -> int:
    rank = int(Fraction(str(creature.base("cr") or creature.stat("level"))))
    return 2 + max(0, rank - 1) // 4


def is_bloodied(creature: Creature) -> bool:
    return creature.life * 2 <= creature.max_life


@from_sheet
def moves_of(creature: Creature) -> list[Move]:
    moves: list[Move] = creature.table("actions") or []
    return moves


@hookimpl
def features(creature: Creature, value: dict[str, int]) -> dict[str, int]:
    """A trait has the rules of the feature of its name, if there is one."""
    return value | {move.name: move.uses for move in moves_of(creature) if move.kind == "trait"}
