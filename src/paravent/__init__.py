"""Paravent's public API: all that a plugin may import, along with `paravent.testing`."""

import sys

# `python -m paravent` puts the current folder first on the path, and it may be a stranger's campaign.
# This must come before any other import.
if (
    sys.argv[:1] == ["-m"]
    and not sys.flags.safe_path
    and sys.orig_argv[-len(sys.argv) :][0].removeprefix("-m").partition(".")[0] == "paravent"
):
    del sys.path[0]

from paravent.core.api.game import Game
from paravent.core.api.hookspecs import hookimpl
from paravent.core.api.panes import PaneRow
from paravent.core.combat.attack import Attack
from paravent.core.combat.rolls import Roll
from paravent.core.dice.chances import mean_roll
from paravent.core.dice.notation import read_dice
from paravent.core.model.calendar import GameDate
from paravent.core.model.fields import Field
from paravent.core.model.state import Effect, Item, Kind, Value
from paravent.core.rules.action import Action, Choice
from paravent.core.rules.facts import from_sheet
from paravent.core.rules.importers import Imported, ImportSource
from paravent.core.rules.manifest import HouseRule, System
from paravent.core.rules.moments import Moment, RollType
from paravent.core.rules.states import Condition, Feature, LifeState
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.moments import Event
from paravent.core.sheets.damage import Damage, DamagePart
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, secret, tr
from paravent.core.text.times import read_seconds, time_text

__all__ = [
    "Action",
    "Attack",
    "Choice",
    "Condition",
    "Creature",
    "Damage",
    "DamagePart",
    "Effect",
    "Event",
    "Feature",
    "Field",
    "Game",
    "GameDate",
    "HouseRule",
    "ImportSource",
    "Imported",
    "Item",
    "Kind",
    "LifeState",
    "Moment",
    "PaneRow",
    "Refusal",
    "Roll",
    "RollType",
    "System",
    "Text",
    "Value",
    "from_sheet",
    "hookimpl",
    "mean_roll",
    "read_dice",
    "read_seconds",
    "secret",
    "time_text",
    "tr",
]
