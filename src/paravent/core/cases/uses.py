"""The uses of a feature or a house rule: what a creature has left, spending them, and getting them back."""

from __future__ import annotations

from paravent.core.cases.carrier import HeldStep
from paravent.core.runtime.creature import Creature
from paravent.core.text.messages import Arg, secret, tr
from paravent.core.text.spelling import fold

_UNNAMED = tr("an ability")


def spent_key(name: str, creature_id: int) -> str:
    """The key of the campaign's memory that counts the uses that a creature has spent."""
    return f"spent:{fold(name)}#{creature_id}"


def left(creature: Creature, held: HeldStep) -> int:
    spent = creature._tx.campaign.memory.get(spent_key(held.carrier.name, creature.id), 0)
    return max(0, min(held.uses, held.uses - spent)) if type(spent) is int else held.uses


def change(creature: Creature, held: HeldStep, count: int) -> None:
    """Give back so many uses, or spend them if `count` is negative."""
    tx, before = creature._tx, left(creature, held)
    after = max(0, min(held.uses, before + count))
    if after != before:
        tx.set_memory(spent_key(held.carrier.name, creature.id), held.uses - after or None)
        name = label(held, creature)
        message = (
            tr("{name}: {left} of {uses} left.") if count < 0 else tr("{who}, {name}: {left} of {uses} left.")
        )
        tx.say(
            message.template,
            who=creature,
            name=name,
            left=after,
            uses=held.uses,
            about=[creature],
            secret=held.step.is_secret,
        )


def label(held: HeldStep, bearer: Creature, name: Arg = "") -> Arg:
    """A carrier's name for the log, or that of its action. It could give a secret or an alias away."""
    return secret(name or held.carrier.label, _UNNAMED, of=owner(held, bearer))


def owner(held: HeldStep, bearer: Creature) -> Creature | None:
    """Whom a carrier's name would give away: its bearer, or the source of a condition that isn't the game's.

    It is None if the name is always secret, as it is once a source that went by an alias has left the table.
    """
    effect, tx = held.effect, bearer._tx
    if held.step.is_secret:
        return None
    if effect is None or fold(effect.name) in tx.rules.common_conditions:
        return bearer
    source = tx.creatures.get(effect.source)
    return None if effect.unnamed or effect.secret else source if source and source._sheet.alias else bearer
