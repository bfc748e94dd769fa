"""The fifteen conditions. What they do to rolls is in `rules/d20.py` and `rules/attacks.py`."""

from paravent import Condition

CONDITIONS = [
    Condition(
        "blinded", "Its attacks have disadvantage, and attacks on it have advantage.", aliases=["aveuglée"]
    ),
    Condition("charmed", "It can't attack whoever charmed it.", aliases=["charmée"]),
    Condition("deafened", "It can't hear.", aliases=["assourdie"]),
    Condition(
        "exhaustion", "Each level takes 2 from every d20. The sixth kills.", aliases=["exhausted", "épuisé"]
    ),
    Condition("frightened", "Its attacks and checks have disadvantage.", aliases=["effrayée"]),
    Condition(
        "grappled",
        "It can't move, and attacks anyone but its grappler with disadvantage.",
        aliases=["agrippée"],
    ),
    Condition(
        "incapacitated", "It loses its turns, its reactions and its concentration.", aliases=["neutralisée"]
    ),
    Condition("invisible", "Its attacks have advantage, and attacks on it have disadvantage."),
    Condition(
        "paralyzed",
        "As stunned, and a hit from 5 feet is a critical.",
        implies=["incapacitated"],
        aliases=["paralysed", "paralysée"],
    ),
    Condition(
        "petrified",
        "As stunned, and it resists all damage.",
        implies=["incapacitated"],
        aliases=["pétrifiée"],
    ),
    Condition("poisoned", "Its attacks and checks have disadvantage.", aliases=["empoisonnée"]),
    Condition(
        "prone", "Its attacks have disadvantage. Attacks on it have advantage from 5 feet, else disadvantage."
    ),
    Condition(
        "restrained",
        "Its attacks and Dexterity saves have disadvantage, and attacks on it have advantage.",
        aliases=["entravée"],
    ),
    Condition(
        "stunned",
        "It loses its turns, and fails Strength and Dexterity saves. Attacks on it have advantage.",
        implies=["incapacitated"],
        aliases=["étourdie"],
    ),
    Condition(
        "unconscious",
        "As paralyzed, and prone.",
        implies=["incapacitated", "prone"],
        aliases=["inconsciente"],
    ),
]
HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious")
INCAPACITATING = ("incapacitated", *HELPLESS)
