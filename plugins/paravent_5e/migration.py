"""Converting what formats 1 and 2 kept of a creature's effects and traits."""

import json
from contextlib import suppress
from typing import Any

# The stats to which these effects added a die. Their rules do that now.
_FORMER_DICE = {"Divine Favor": "damage", "Guidance": "checks"}
_KEPT = (
    "spell",
    "ends_on_damage",
    "ends_on_attack",
    "inside",
    "escape",
    "save",
    "dc",
    "then_repeat",
    "rounds",
)


def migrate(saved: dict[str, Any]) -> None:
    memory, effects = saved["memory"], {effect["name"]: effect for effect in saved["effects"]}
    for name, effect in effects.items():
        if name in _FORMER_DICE and effect["dice"] == {_FORMER_DICE[name]: "+1d4"}:
            effect["dice"], effect["origin"] = {}, name
            effect["data"] |= {"skill": ""} if name == "Guidance" else {}
    for key in [key for key in memory if key.startswith("ties ")]:
        # A text that was spoilt by hand tied nothing to its effect.
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            _tie(effects, key.removeprefix("ties "), json.loads(memory.pop(key)))
    if type(spent := memory.pop("used Legendary Resistance (trait)", None)) is int:
        saved["spent"]["Legendary Resistance"] = spent


def _tie(effects: dict[str, Any], name: str, ties: dict[str, Any]) -> None:
    effect = effects[name]
    data = {key: ties[key] for key in _KEPT if isinstance(ties.get(key), int | str)}
    data |= {"then": str(ties["then"][0])} if "then" in ties else {}
    data |= {"held": "source" if effect["source"] else "self"} if "holder" in ties else {}
    effect["data"], effect["origin"] = effect["data"] | data, effect["origin"] or "5e"
    for other in (effects[other] for other in ties.get("others", ()) if other in effects):
        other |= {"parent": name, "origin": effect["origin"], "source": effect["source"]}
