"""Like monsters share one roll for initiative."""

import re

from paravent import Creature, HouseRule, hookimpl

plugin = HouseRule(
    "group-initiative",
    "Group initiative",
    "Monsters of one kind and one side share the first one's roll, and play one after the other.",
    systems=["generic", "baston", "5e"],
    default_for=["5e"],
)


@hookimpl
def initiative_group(creature: Creature) -> str | None:
    if not creature.is_monster:
        return None
    kind = creature.entry or re.sub(r" [0-9]+$", "", creature.name)
    return f"{creature.side}/{kind.casefold()}"
