"""The game's fixed lists."""

from paravent import tr

ABILITIES = {
    "str": tr("Strength"),
    "dex": tr("Dexterity"),
    "con": tr("Constitution"),
    "int": tr("Intelligence"),
    "wis": tr("Wisdom"),
    "cha": tr("Charisma"),
}
# Each with its label, the ability that it falls back on, and its French name.
SKILLS = {
    "acrobatics": (tr("Acrobatics"), "dex", "acrobaties"),
    "animal_handling": (tr("Animal Handling"), "wis", "dressage"),
    "arcana": (tr("Arcana"), "int", "arcanes"),
    "athletics": (tr("Athletics"), "str", "athlétisme"),
    "deception": (tr("Deception"), "cha", "tromperie"),
    "history": (tr("History"), "int", "histoire"),
    "insight": (tr("Insight"), "wis", "intuition"),
    "intimidation": (tr("Intimidation"), "cha", "intimidation"),
    "investigation": (tr("Investigation"), "int", "investigation"),
    "medicine": (tr("Medicine"), "wis", "médecine"),
    "nature": (tr("Nature"), "int", "nature"),
    "perception": (tr("Perception"), "wis", "perception"),
    "performance": (tr("Performance"), "cha", "représentation"),
    "persuasion": (tr("Persuasion"), "cha", "persuasion"),
    "religion": (tr("Religion"), "int", "religion"),
    "sleight_of_hand": (tr("Sleight of Hand"), "dex", "escamotage"),
    "stealth": (tr("Stealth"), "dex", "discrétion"),
    "survival": (tr("Survival"), "wis", "survie"),
}
ACTION, BONUS, REACTION = TURN_PARTS = ("action", tr("bonus action").template, tr("reaction").template)
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
KINDS = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
# By challenge rating.
EXPERIENCE = dict(
    zip(
        ["0", "1/8", "1/4", "1/2", *map(str, range(1, 31))],
        [
            *(10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400),
            *(10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000),
            *(75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
        ],
        strict=True,
    )
)
# The experience that each level takes.
LEVELS = (
    *(0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000),
    *(165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
)
# For a hero of each level: the experience of a fight of low, moderate and high difficulty.
BUDGETS = (
    *((50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1_100)),
    *((600, 1_000, 1_400), (750, 1_300, 1_700), (1_000, 1_700, 2_100), (1_300, 2_000, 2_600)),
    *((1_600, 2_300, 3_100), (1_900, 2_900, 4_100), (2_200, 3_700, 4_700), (2_600, 4_200, 5_400)),
    *((2_900, 4_900, 6_200), (3_300, 5_400, 7_800), (3_800, 6_100, 9_800), (4_500, 7_200, 11_700)),
    *((5_000, 8_700, 14_200), (5_500, 10_700, 17_200), (6_400, 13_200, 22_000)),
)
ROUND_SECONDS = 6
