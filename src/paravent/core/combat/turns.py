"""The course of a fight: its start, the passing of turns and rounds, and its end."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from paravent.core import limits
from paravent.core.combat import effects, items, order, roster
from paravent.core.history.events import NO_SIDE, Sentence
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import MutableFight, Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr


class NobodyCanPlay(Refusal):
    """Too many rounds in a row have passed in which nobody could play."""


def start_fight(tx: Transaction, without: Collection[Creature] = ()) -> None:
    order.start(tx, without)
    _start_round(tx, tx.require_fight())
    advance(tx)


def end_fight(tx: Transaction, xp: int | None) -> None:
    rounds = tx.require_fight().round
    tx.say("The fight ends after {count} {count:round|rounds}.", count=rounds)
    tx.new_line("heading")
    hooks.fire(tx, "fight_ended", xp)
    effects.end_timed(tx)
    tx.fight = None
    fallen = [creature for creature in tx.here if creature.is_monster and creature.is_down]
    loot = tuple(item for creature in fallen for item in creature.items)
    roster.remove(tx, fallen)
    tx.new_line()
    if loot:
        items.leave_as_loot(tx, loot)
        tx.say("Loot: {items}.", items=[item.name for item in loot], secret=True)


def actor(tx: Transaction) -> Creature:
    tx.require_fight()
    creature = tx.current()
    if creature is None:
        raise Refusal("Nobody can play. The GM ends the fight with: end")
    return creature


def spend_action(tx: Transaction, creature: Creature, *, force: bool = False) -> None:
    """On a creature's own turn, use up its one action."""
    if tx.fight is not None and creature is tx.current():
        if creature.id in tx.fight.acted and not force:
            raise Refusal("{who} has already acted. Pass the turn with: next", who=creature)
        tx.fight.acted.add(creature.id)


def act(tx: Transaction, creature: Creature, *, force: bool = False) -> None:
    """`spend_action`, for what a creature can also do out of a fight, but not while it is down."""
    if creature.is_down:
        raise Refusal("{who} is down.", who=creature)
    spend_action(tx, creature, force=force)
    if tx.log is not None:
        tx.log.actor = creature._mention()


def standing_sides(tx: Transaction) -> set[str]:
    return {creature.side for creature in tx.fighters() if not creature.is_down}


def standing_fighters(tx: Transaction) -> dict[Creature, str]:
    """Those who stand in the fight, with their sides."""
    return {creature: creature.side for creature in tx.fighters() if not creature.is_down}


def check_playable(tx: Transaction) -> None:
    tx.require_fight()
    if not standing_sides(tx):
        raise Refusal("Nobody can play. The GM ends the fight with: end")


def next_turn(tx: Transaction) -> None:
    check_playable(tx)
    advance(tx)


def pass_turn_if_vacant(tx: Transaction) -> None:
    """Pass the turn on if whoever had it has left."""
    if tx.fight is not None:
        if tx.current() is None and standing_sides(tx):
            advance(tx)
        order.drop_empty_slots(tx)


def advance(tx: Transaction) -> None:
    """End the turn, and walk the order up to the next creature that can play."""
    fight = tx.require_fight()
    first_round, played = fight.round, False
    tx.new_line()
    while True:
        if fight.turn >= 0:
            _leave_slot(tx, fight, played=played)
        if fight.turn + 1 >= len(fight.slots):
            if fight.round - first_round > limits.IDLE_ROUNDS:
                raise NobodyCanPlay("Nobody can play. The GM ends the fight with: end")
            if not standing_sides(tx):
                return
            _next_round(tx, fight)
        fight.turn += 1
        slot = fight.slots[fight.turn]
        # A change of order can bring the round to a creature for the second time.
        played = slot.who in fight.begun and slot.who in fight.acted
        effects.on_slot_reached(tx, slot, played=played)
        if _begin_turn(tx, fight, slot.who):
            return


def _leave_slot(tx: Transaction, fight: MutableFight, *, played: bool) -> None:
    who = fight.slots[fight.turn].who
    if who in fight.begun and not played:
        _end_turn(tx, fight, tx.creatures[who])
    effects.on_slot_left(tx, fight.slots[fight.turn])


def _end_turn(tx: Transaction, fight: MutableFight, creature: Creature) -> None:
    fight.acted.add(creature.id)
    hooks.fire(tx, "turn_ended", creature)
    tx.new_line()


def reorder(tx: Transaction, creature: Creature, other: Creature, *, after: bool) -> None:
    """Move a creature in the order. On its own turn, it keeps the turn if it moves up, and else yields it."""
    fight, had_turn = tx.require_fight(), creature is tx.current()
    order.move(tx, creature, other, after=after)
    if not had_turn:
        return
    index = order.index_of(fight, creature)
    if index < fight.turn:
        effects.extend_for_second_pass(tx, {slot.key for slot in fight.slots[index + 1 : fight.turn + 1]})
        fight.turn = index
    elif creature.has_acted:
        _end_turn(tx, fight, creature)


def _next_round(tx: Transaction, fight: MutableFight) -> None:
    hooks.fire(tx, "round_ended")
    tx.new_line()
    _start_round(tx, fight)


def _start_round(tx: Transaction, fight: MutableFight) -> None:
    fight.round += 1
    fight.turn = -1
    fight.acted.clear()
    fight.begun.clear()
    fight.round_memory = {}
    tx.say("Round {round}", round=fight.round)
    tx.new_line("heading")
    if fight.round > 1:
        effects.on_round_start(tx)
    hooks.fire(tx, "round_started")
    tx.new_line()


def _begin_turn(tx: Transaction, fight: MutableFight, who: int) -> bool:
    """Start a creature's turn, and return whether it gets to play."""
    creature = tx.creatures.get(who)
    if creature is None or creature.is_down or creature.id in fight.acted:
        return False
    if tx.log is not None:
        tx.say("{who}'s turn.", who=creature)
        tx.new_line("turn")
    if creature.id in fight.begun:
        return True
    fight.begun.add(creature.id)
    if not tx.chains["turn_started"]:
        return True
    hooks.fire(tx, "turn_started", creature)
    tx.new_line()
    return tx.current() is creature and not creature.is_down and not creature.has_acted


def upcoming(tx: Transaction) -> Creature | None:
    """Who would play after `next`, as far as the seat can tell."""
    if tx.fight is None:
        return None
    slots, turn = tx.fight.slots, tx.fight.turn
    later = [slot for slot in slots[turn + 1 :] if slot.who not in tx.fight.acted]
    for slot in later + slots:
        creature = tx.creatures.get(slot.who)
        if creature and not creature.is_down and tx.visibility.sees(tx.sheet(creature)):
            return creature
    return None


def announce_victory(tx: Transaction, before: Mapping[Creature, str]) -> None:
    """Say so if only one side still stands. For players hidden creatures don't count, or they'd guess."""
    now = standing_fighters(tx)
    winner = _sole_survivor(before, now)
    apparent = _sole_survivor(
        *({c: s for c, s in then.items() if not tx.sheet(c).hidden} for then in (before, now))
    )
    tx.new_line()
    if winner is not None:
        tx.say("Only one side is left standing: {side}.", side=roster.side_label(winner), secret=not apparent)
        tx.say("To finish the fight, type: end", secret=True)
    elif apparent is not None and tx.log is not None:
        truth = tr(
            "Only hidden foes still stand against this side: {side}.", side=roster.side_label(apparent)
        )
        public = tr("Only one side is left standing: {side}.")
        tx.log.sentences.append(Sentence(truth, (NO_SIDE,), public.template))


def _sole_survivor(before: Mapping[Creature, str], now: Mapping[Creature, str]) -> str | None:
    sides = set(now.values())
    return sides.pop() if len(sides) == 1 and len(set(before.values())) > 1 else None
