"""A creature's life: how it fares, healing, and the change itself."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.dice.notation import parse_roll
from paravent.core.history.events import JUST_AMOUNT, Log
from paravent.core.rules.manifest import DOWN
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.moments import Event, announce
from paravent.core.runtime.secret_stats import public_state
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Arg, Text, secret, tr

HEALTH = {"unhurt": tr("unhurt"), "hurt": tr("hurt"), "badly hurt": tr("badly hurt"), "down": DOWN}
# The word for a creature's state that counts as death.
DEAD = "dead"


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
    return creature.state.word == DEAD


def check_standing(creature: Creature) -> None:
    if creature.is_down:
        raise Refusal("{who} is {state}.", who=creature, state=status(creature))


def heal(
    tx: Transaction,
    creature: Creature,
    amount: int,
    source: str,
    working: Text | int | None = None,
    healer: Creature | None = None,
) -> int:
    """Give life, and return how much was gained. With `working`, which gave the amount, the log tells it."""
    return _receive(tx, creature, offer(tx, creature, FixedHealing(amount, working), source, healer), source)


def heal_with(
    tx: Transaction, creatures: Iterable[Creature], dice: int | str, source: str, healer: Creature | None
) -> int:
    """The dice are rolled once for all, if the rules leave any need to. Returns the life gained."""
    healing = RolledHealing(tx, dice, healer)
    return sum(_receive(tx, one, offer(tx, one, healing, source, healer), source) for one in creatures)


class FixedHealing(NamedTuple):
    amount: int
    working: Text | int | None


class RolledHealing:
    """Healing whose dice are rolled when its amount is first needed."""

    def __init__(self, tx: Transaction, dice: int | str, roller: Creature | None) -> None:
        parsed = parse_roll(dice)
        self.dice = tx.with_stats(parsed, roller) if parsed.stats else parsed
        self._roll = partial(tx.roll, self.dice, roller, tr("{who} heals").template)
        self.total: int | None = None

    def roll(self) -> int:
        if self.total is None:
            self.total = max(0, self._roll())
        return self.total


def offer(
    tx: Transaction,
    creature: Creature,
    healing: FixedHealing | RolledHealing,
    source: str,
    healer: Creature | None,
) -> FixedHealing:
    """The healing that a creature is given, once the rules of the `healing` moment have had their say."""
    event = Event("healing", creature, healer, {"healing_source": source})
    if isinstance(healing, FixedHealing):
        event._amount, (first, working) = healing.amount, healing
        amount = max(0, announce(tx, event).amount)
    else:
        event._amount, event._highest = healing.roll, healing.dice.highest()
        amount = max(0, announce(tx, event).amount)
        working = first = amount if healing.total is None else healing.total
        if healing.dice.terms and healing.total is not None and tx.log is not None:
            working = tr("{dice} = {total}", dice=str(healing.dice), total=first)
    if amount != first:
        working = tr("{sum} → {number}", sum=first if working is None else working, number=amount)
    return FixedHealing(amount, working)


def _receive(tx: Transaction, creature: Creature, healing: FixedHealing, source: str) -> int:
    gained = possible_gain(tx, creature, healing.amount, source)
    if tx.log is not None:
        _say_healing(tx, creature, healing.amount, gained, healing.working)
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
    tx: Transaction, creature: Creature, life: int, damage: Any = None, *, is_dealt: bool = False
) -> None:
    """With `is_dealt`, `after_damage` follows `life_changed`. The log tells the state that they leave."""
    change = life - creature._sheet.life
    may_fall = change < 0 and tx.chains["on_down"] and not creature.is_down
    if change:
        tx.update_life(creature, life)
    told = None if tx.log is None else (life, _say_life(tx, tx.log, creature, change))
    if change and tx.chains["life_changed"]:
        hooks.fire(tx, "life_changed", creature, change)
    if is_dealt and tx.chains["after_damage"]:
        hooks.fire_on(tx, "after_damage", damage)
    if may_fall and creature.is_down:
        announce(tx, Event("down", creature, damage and damage.attacker, damage=damage))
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


def is_counted(creature: Creature) -> bool:
    """Whether its life is a number worth showing. An NPC who was given none has 1, which any blow takes."""
    sheet = creature._sheet
    return creature._tx.rules.has_life and not (sheet.is_npc and sheet.max_life == 1)
