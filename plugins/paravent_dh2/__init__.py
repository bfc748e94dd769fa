"""Défis de l'Histoire, by the rules of volume 2. The rulings are in docs/dh2.md."""

from paravent_dh2.combat import attack_roll, damage_rolled, fight_starting, initiative, stat_value, supplies
from paravent_dh2.hero import award, fight_ended, life_changed
from paravent_dh2.sheet import plugin

__all__ = [
    "attack_roll",
    "award",
    "damage_rolled",
    "fight_ended",
    "fight_starting",
    "initiative",
    "life_changed",
    "plugin",
    "stat_value",
    "supplies",
]
