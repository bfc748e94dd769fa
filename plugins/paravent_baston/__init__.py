"""Baston, a light 2D6 game. The numbers are in data.toml, and the rulings in docs/baston.md."""

from paravent_baston.adventurers import (
    award,
    complete_sheet,
    fight_ended,
    life_changed,
    roll_test,
    supplies,
    time_passed,
)
from paravent_baston.combat import (
    after_attack,
    attack_roll,
    check_attack,
    damage_absorbed,
    damage_rolled,
    initiative,
    items_changed,
    tie_break,
)
from paravent_baston.sheet import plugin
from paravent_baston.weaknesses import weakness

__all__ = [
    "after_attack",
    "attack_roll",
    "award",
    "check_attack",
    "complete_sheet",
    "damage_absorbed",
    "damage_rolled",
    "fight_ended",
    "initiative",
    "items_changed",
    "life_changed",
    "plugin",
    "roll_test",
    "supplies",
    "tie_break",
    "time_passed",
    "weakness",
]
