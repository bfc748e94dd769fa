"""The names that GMs give to the commonest stats, whatever the game calls them.

A synonym gives way to a plugin's field or a sheet's own stat of that name, and to the stat that it means.
"""

from __future__ import annotations

from collections.abc import Collection

from paravent.core.text.spelling import fold_key

# For each meaning: the keys that a system may have for it, then its other names.
_MEANINGS = (
    (
        "life",
        "hp hps hit_points hitpoints health pdv pvs current_hp hp_current current_hit_points pv_actuels",
    ),
    (
        "max_life",
        "max_hp maxhp hp_max hpmax maximum_hp max_hit_points maximum_hit_points hit_point_maximum"
        " hit_points_max max_health max_pv pdv_max points_de_vie_max",
    ),
    ("ac armor_class armour_class defence", "ca armorclass classe_d'armure classe_darmure classe_armure"),
    ("initiative", "init ini"),
    ("to_hit attack_bonus attack", "tohit hit_bonus atk toucher au_toucher bonus_d'attaque bonus_attaque"),
    ("damage", "dmg"),
    ("xp", "px exp experience_points"),
)
# Their numbers are added to the die, with or without a sign.
BONUS_NAMES = frozenset(
    fold_key(name)
    for stat in ("init", "initiative")
    for word in ("bonus", "mod", "modifier", "modificateur")
    for name in (f"{stat}_{word}", f"{stat}{word}", f"{word}_{stat}", f"{word}_d'{stat}")
)
# In a game with rules of its own, these may be scores to roll under.
_ONLY_IN_OPEN_SYSTEMS = ("attack", "defence")


def synonyms_of(keys: Collection[str], *, is_open: bool) -> dict[str, str]:
    """By folded synonym, the name among `keys` that it stands for."""
    found: dict[str, str] = {}
    for usual, others in _MEANINGS:
        anchors = [key for key in usual.split() if is_open or key not in _ONLY_IN_OPEN_SYSTEMS]
        if key := next((key for key in anchors if key in keys), None):
            names = [*usual.split(), *others.split(), *(BONUS_NAMES if key == "initiative" else ())]
            found |= {name: key for name in names if name not in keys and name not in _ONLY_IN_OPEN_SYSTEMS}
    return found
