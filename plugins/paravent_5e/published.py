"""What the game publishes for rules to name: its rolls, its moments, its conditions and its features."""

import tomllib
from pathlib import Path

from paravent import Condition, Feature, Field, Moment, Roll, RollType, tr
from paravent_5e.terms import ABILITIES

_RULES = tomllib.loads((Path(__file__).parent / "data" / "rules.toml").read_text("utf-8"))
CONDITIONS = [
    *(Condition(name, **keys) for name, keys in _RULES["conditions"].items()),
    *(Condition(name, listed=False, **keys) for name, keys in _RULES["effects"].items()),
]
FEATURES = [Feature(name, **keys) for name, keys in _RULES["features"].items()]

_ABILITY = Field("ability", "Ability", "text", choices=list(ABILITIES))
_OUTCOMES = (tr("failure").template, tr("success").template)
MISS, HIT, CRITICAL = tr("miss").template, tr("hit").template, tr("critical").template


def _attack_degree(roll: Roll) -> str:
    """A 1 always misses. A face in the attacker's critical range always hits."""
    if roll.natural >= int(roll.facts["critical_from"]):
        return CRITICAL
    return HIT if roll.natural > 1 and roll.total >= (roll.target or 0) else MISS


def _test_degree(roll: Roll) -> str:
    """With no DC, a test succeeds from 10."""
    return _OUTCOMES[roll.total >= (10 if roll.target is None else roll.target)]


_SAVE_FACTS = [_ABILITY, Field("magic", "Magic", "flag"), Field("concentration", "Concentration", "flag")]
_SAVES = tr("{who} makes a save").template
MOMENTS = [
    RollType(
        "attack",
        purpose=tr("{who} attacks").template,
        degrees=(MISS, HIT, CRITICAL),
        success=HIT,
        judge=_attack_degree,
    ),
    RollType("save", purpose=_SAVES, facts=_SAVE_FACTS, judge=_test_degree),
    RollType("death-save", purpose=_SAVES, counts_as="save"),
    RollType("check", purpose=tr("{who} makes a check").template, facts=[_ABILITY], judge=_test_degree),
    RollType(
        "initiative", purpose=tr("{who} rolls initiative").template, facts=[_ABILITY], counts_as="check"
    ),
    Moment("attack-roll", gives=["roll"]),
    Moment(
        "save-damage",
        facts=[Field("half", "Half", "flag")],
        amount="The share of the damage, in per cent.",
        gives=["roll"],
    ),
    Moment("lethal-damage", amount="The life that the creature is left with.", gives=["damage"]),
    Moment(
        "cast",
        facts=[
            Field("spell", "Spell", "text"),
            Field("spell_level", "Level"),
            Field("spell_concentration", "Concentration", "flag"),
        ],
    ),
    Moment("temporary-life", amount="The temporary life that the creature is offered."),
    Moment("short-rest"),
    Moment("long-rest", amount="The life that it gives back."),
    Moment("death"),
]
