"""A creature's life: how it fares, healing, and the change itself."""

from __future__ import annotations

from collections.abc import Callable

from paravent.core import limits
from paravent.core.history.events import JUST_AMOUNT, Log
from paravent.core.rules.manifest import DOWN
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import public_state
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Arg, Text, secret, tr

HEALTH = {"unhurt": tr("unhurt"), "hurt": tr("hurt"), "badly hurt": tr("badly hurt"), "down": DOWN}


def health(creature: Creature) -> str:
    """All that players learn of a foe's life. Badly hurt is half or less."""
    if creature.is_down:
        return "down"
    if creature.life >= creature.max_life:
        return "unhurt"
    return "hurt" if creature.life * 2 > creature.max_life else "badly hurt"


def status(creature: Creature) -> Arg:
    """The system's word for its state, or else its health. Players read no word that tells a secret stat."""
    true, public = (
        tr(state.word) if state.word else HEALTH[health(creature)]
        for state in (creature.state, public_state(creature))
    )
    return true if true == public else secret(true, public)


def is_dead(creature: Creature) -> bool:
    """Whether the system calls its state "dead". One who is only down or dying is not."""
    return creature.state.word == "dead"


def check_standing(creature: Creature) -> None:
    if creature.is_down:
        raise Refusal("{who} is {state}.", who=creature, state=status(creature))


def heal(
    tx: Transaction, creature: Creature, amount: int, source: str, working: Text | int | None = None
) -> int:
    """Give life, and return how much was gained. With `working`, which gave the amount, the log tells it."""
    gained = possible_gain(tx, creature, amount, source)
    if tx.log is not None:
        _say_healing(tx, creature, amount, gained, working)
    regain(tx, creature, gained)
    return gained


def possible_gain(tx: Transaction, creature: Creature, amount: int, source: str) -> int:
    limit = hooks.pass_value(tx, "healing_limit", creature.max_life, creature, amount, source)
    return max(0, min(amount, min(limit, limits.NUMBER) - creature.life))


def regain(tx: Transaction, creature: Creature, gained: int) -> None:
    if tx.log is not None:
        tx.log.record_life_change(creature._mention())
    set_life(tx, creature, creature.life + gained)


def _say_healing(
    tx: Transaction, creature: Creature, amount: int, gained: int, working: Text | int | None
) -> None:
    if gained >= amount:
        if working is not None:
            tx.say("Healing {sum}.", sum=working, about=[creature], **JUST_AMOUNT)
    elif not gained:
        tx.say("No life to regain.", about=[creature])
    elif working is not None:
        tx.say("Healing {count} (of {sum}).", count=gained, sum=working, about=[creature])
    else:
        tx.say("{count} life regained.", count=gained, about=[creature])


def set_life(
    tx: Transaction, creature: Creature, life: int, then: Callable[[], object] | None = None
) -> None:
    """`then` runs after `life_changed`. Either may change the creature's state, which the log then tells."""
    change = life - creature._sheet.life
    if change:
        tx.update_life(creature, life)
    told = None if tx.log is None else (life, _say_life(tx, tx.log, creature, change))
    if change and tx.chains["life_changed"]:
        hooks.fire(tx, "life_changed", creature, change)
    if then is not None:
        then()
    if told and tx.log is not None and told[0] == creature.life and told[1] != creature.state.word:
        tx.say("{who}: {health}", public=True, who=creature, health=status(creature))
        tx.log.record_new_state(creature._mention(), health(creature), public_state(creature).word)


def _say_life(tx: Transaction, log: Log, creature: Creature, change: int) -> str:
    """Returns the word for its state that the log now has."""
    word, life, most = creature.state.word, creature.life, creature.max_life
    if not word:
        text = tr("{who} {life}/{max}")
    elif word == DOWN.template and not life:
        text = tr("{who} 0/{max}, down")
    else:
        text = tr("{who} {life}/{max}, {health}")
    tx.say(
        text.template, public="{who}: {health}", who=creature, life=life, max=most, health=status(creature)
    )
    log.record_new_life(
        creature._mention(), change, life, most, health(creature), public_state(creature).word
    )
    return word
