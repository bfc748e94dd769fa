"""Wounds and healing."""

from __future__ import annotations

from paravent.core import limits
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.messages import Text, tr

HEALTH = {"unhurt": tr("unhurt"), "hurt": tr("hurt"), "badly hurt": tr("badly hurt"), "down": tr("down")}


def health(creature: Creature) -> str:
    """All that players learn of a foe's life. Badly hurt is half or less."""
    if creature.is_down:
        return "down"
    if creature.life >= creature.max_life:
        return "unhurt"
    return "hurt" if creature.life * 2 > creature.max_life else "badly hurt"


def status(creature: Creature) -> Text:
    return HEALTH[health(creature)]


def hurt(tx: Transaction, creature: Creature, amount: int) -> int:
    """Take life, and return how much was lost."""
    lost = min(creature.life, max(amount, 0))
    if tx.log is not None:
        tx.log.record_life_change(creature._mention())
    set_life(tx, creature, creature.life - lost)
    return lost


def heal(tx: Transaction, creature: Creature, amount: int, source: str) -> int:
    """Give life, and return how much was gained."""
    limit = min(
        hooks.pass_value(tx, "healing_limit", creature.max_life, creature, amount, source), limits.NUMBER
    )
    gained = max(0, min(amount, limit - creature.life))
    if tx.log is not None:
        tx.log.record_life_change(creature._mention())
    set_life(tx, creature, creature.life + gained)
    return gained


def set_life(tx: Transaction, creature: Creature, life: int) -> None:
    change = life - creature.life
    if change:
        tx.update(creature, life=life)
    if tx.log is not None:
        text = tr("{who} {life}/{max}") if life else tr("{who} 0/{max}, down")
        tx.say(
            text.template,
            public="{who}: {health}",
            who=creature,
            life=life,
            max=creature.max_life,
            health=status(creature),
        )
        tx.log.record_new_life(creature._mention(), change, life, creature.max_life, health(creature))
    if change:
        hooks.fire(tx, "life_changed", creature, change)
