"""The fifth edition, from its open rules (SRD 5.2.1). docs/5e.md has the rulings and the credit."""

from paravent_5e import cues, display, importers
from paravent_5e.forecasts.choosing import best_action
from paravent_5e.forecasts.reporting import abilities, supplies
from paravent_5e.rules.attacks import after_attack, attack_roll, before_attack, check_attack, damage_rolled
from paravent_5e.rules.budget import action_size, turn_budget
from paravent_5e.rules.casting import defence_allowed, defence_roll
from paravent_5e.rules.d20 import initiative, roll_test, stat_in_roll
from paravent_5e.rules.effects import (
    effect_allowed,
    effect_ended,
    on_effect_end,
    on_effect_start,
    timer_ended,
)
from paravent_5e.rules.health import (
    after_damage,
    before_damage,
    life_changed,
    life_loss,
    life_state,
)
from paravent_5e.rules.listing import actions, actions_as_things_stand
from paravent_5e.rules.resting import fresh_start
from paravent_5e.rules.turns import (
    award,
    between_fights,
    fight_ended,
    fight_starting,
    tactic,
    turn_ended,
    turn_started,
)
from paravent_5e.rules.weapons import stat_value
from paravent_5e.sheet import complete_sheet, features, plugin

__all__ = [
    "abilities",
    "action_size",
    "actions",
    "actions_as_things_stand",
    "after_attack",
    "after_damage",
    "attack_roll",
    "award",
    "before_attack",
    "before_damage",
    "best_action",
    "between_fights",
    "check_attack",
    "complete_sheet",
    "cues",
    "damage_rolled",
    "defence_allowed",
    "defence_roll",
    "display",
    "effect_allowed",
    "effect_ended",
    "features",
    "fight_ended",
    "fight_starting",
    "fresh_start",
    "importers",
    "initiative",
    "life_changed",
    "life_loss",
    "life_state",
    "on_effect_end",
    "on_effect_start",
    "plugin",
    "roll_test",
    "stat_in_roll",
    "stat_value",
    "supplies",
    "tactic",
    "timer_ended",
    "turn_budget",
    "turn_ended",
    "turn_started",
]
