"""L'Œil Noir, first edition. The numbers are in data.toml, and the rulings in docs/oeil-noir.md."""

from paravent_oeil_noir.combat import (
    attack_roll,
    check_attack,
    damage_absorbed,
    damage_rolled,
    defence_allowed,
    defence_roll,
    draw_lots,
    initiative,
    stat_value,
)
from paravent_oeil_noir.forecasts import best_action, supplies
from paravent_oeil_noir.heroes import award, complete_sheet, fight_ended, roll_test
from paravent_oeil_noir.magic import actions
from paravent_oeil_noir.resting import rest
from paravent_oeil_noir.sheet import plugin
from paravent_oeil_noir.spellbook import spell

__all__ = [
    "actions",
    "attack_roll",
    "award",
    "best_action",
    "check_attack",
    "complete_sheet",
    "damage_absorbed",
    "damage_rolled",
    "defence_allowed",
    "defence_roll",
    "draw_lots",
    "fight_ended",
    "initiative",
    "plugin",
    "rest",
    "roll_test",
    "spell",
    "stat_value",
    "supplies",
]
