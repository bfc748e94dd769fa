"""The course of a fight: its start, the passing of turns and rounds, and its end."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from paravent.core import limits
from paravent.core.combat import budget, order, roster, spoils
from paravent.core.history.events import NO_SIDE, Sentence
from paravent.core.history.recap import FIGHT_ENDS, ROUND
from paravent.core.rules.action import ACTION
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import MutableFight, Transaction
from paravent.core.sheets import durations, effects, life
from paravent.core.sheets.durations import NO_DEADLINES
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.timeline import passing


class NobodyCanPlay(Refusal):
    """Too many rounds in a row have passed in which nobody could play."""


def start_fight(tx: Transaction, without: Collection[Creature] = ()) -> None:
    order.start(tx, without)
    _start_round(tx, tx.require_fight())
    advance(tx)


def end_fight(tx: Transaction, xp: int | None) -> None:
    rounds = tx.require_fight().round
    tx.say(FIGHT_ENDS, count=rounds)
    tx.new_line("heading")
    hooks.fire(tx, "fight_ended", xp)
    durations.end_timed(tx)
    tx.fight = None
    tx.fighters_changed()
    tx.forget_facts("round")
    tx.refresh_states()
    fallen = [
        creature
        for creature in tx.here
        if tx.sheet(creature).has_local_name and creature.is_down and not tx.is_absent(creature)
    ]
    spoils.leave_behind(tx, fallen)
    roster.remove(tx, fallen)


def actor(tx: Transaction) -> Creature:
    creature = tx.current()
    if creature is None:
        tx.require_fight()
        raise Refusal("Nobody can play. The GM ends the fight with: end")
    return creature


def has_the_turn(tx: Transaction, creature: Creature) -> bool:
    """A companion who is out of the fight has no turn, and uses its leader's."""
    current = tx.current()
    return current is not None and (
        creature is current or (creature.leader is current and not creature.in_fight)
    )


def act(tx: Transaction, creature: Creature, *, force: bool = False, spends: budget.Cost = ACTION) -> None:
    """For what a creature can also do out of a fight, but not while it is down. Its own turn pays for it."""
    life.check_standing(creature)
    if creature is tx.current():
        budget.pay(tx, creature, spends, force=force)
    if tx.log is not None:
        tx.log.actor = creature._mention()


def standing_sides(tx: Transaction) -> set[str]:
    return set(tx.foes())


def standing_fighters(tx: Transaction) -> dict[Creature, str]:
    """Those who stand in the fight, with their sides."""
    return {c: c.side for c in tx.fighters() if not (c.is_down or tx.sheet(c).is_neutral)}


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
    fight = tx.fight or tx.require_fight()
    first_round, played = fight.round, False
    if tx.log is not None:
        tx.new_line()
    while True:
        if fight.turn >= 0:
            who = fight.slots[fight.turn].who
            if who in fight.begun and not played:
                end_turn(tx, fight, tx.creatures[who])
            if tx.deadlines is not NO_DEADLINES:
                durations.on_slot_left(tx, fight.slots[fight.turn])
        if fight.resume and not _resume_round(tx, fight):
            if begin_waiting_turn(tx, fight):
                return
            played = False
            continue
        if fight.turn + 1 >= len(fight.slots) and not _next_round(tx, fight, first_round):
            return
        fight.turn += 1
        slot = fight.slots[fight.turn]
        who = slot.who
        # A change of order can bring the round to a creature for the second time.
        played = who in fight.begun and who in fight.acted
        if tx.deadlines is not NO_DEADLINES:
            durations.on_slot_reached(tx, slot, played=played)
        if _begin_turn(tx, fight, who):
            return


def _resume_round(tx: Transaction, fight: MutableFight) -> bool:
    """Go back to where the round had got to, unless someone still waits for a turn."""
    if fight.waiting & fight.members:
        return False
    fight.turn, fight.resume = order.index_of_key(fight, fight.resume), 0
    durations.on_slot_left(tx, fight.slots[fight.turn])
    return True


def begin_waiting_turn(tx: Transaction, fight: MutableFight) -> bool:
    """Give the turn to the first of those who wait for it, and return whether it gets to play."""
    fight.turn, slot = next((at, slot) for at, slot in enumerate(fight.slots) if slot.who in fight.waiting)
    fight.waiting.remove(slot.who)
    if slot.who not in fight.begun:
        durations.on_slot_reached(tx, slot)
    return _begin_turn(tx, fight, slot.who)


def end_turn(tx: Transaction, fight: MutableFight, creature: Creature) -> None:
    if fight.ended == creature.id:
        return
    fight.ended = creature.id
    fight.acted.add(creature.id)
    if tx.chains["turn_ended"]:
        hooks.fire_on(tx, "turn_ended", creature)
    if tx.log is not None:
        tx.new_line()


def _next_round(tx: Transaction, fight: MutableFight, last_played: int) -> bool:
    """Returns False if nobody stands to play it."""
    if fight.round - last_played > limits.IDLE_ROUNDS:
        raise NobodyCanPlay("Nobody can play. The GM ends the fight with: end")
    if not tx.foes():
        return False
    if tx.log is not None or tx.chains["round_ended"]:
        hooks.fire(tx, "round_ended")
        tx.new_line()
    _start_round(tx, fight)
    return True


def _start_round(tx: Transaction, fight: MutableFight) -> None:
    fight.round += 1
    tx.forget_facts("round")
    fight.turn = -1
    fight.acted.clear()
    fight.begun.clear()
    forgotten, fight.round_memory = fight.round_memory, {}
    fight.resume = 0
    fight.waiting.clear()
    if forgotten:
        tx.refresh_states()
    if tx.log is not None:
        tx.say(ROUND, round=fight.round)
        tx.new_line("heading")
    tx.elapsed += tx.round_length
    if tx.elapsed >= tx.next_due:
        passing.reach_round(tx)
    if fight.round > 1 and tx.deadlines is not NO_DEADLINES:
        durations.on_round_start(tx)
    if tx.log is not None or tx.chains["round_started"]:
        hooks.fire(tx, "round_started")
        tx.new_line()


def _begin_turn(tx: Transaction, fight: MutableFight, who: int) -> bool:
    """Start a creature's turn, and return whether it gets to play."""
    creature = tx.creatures.get(who)
    if creature is None or who in fight.acted:
        return False
    state = creature._state or creature.state
    if state.is_down and (who in fight.begun or not state.takes_turns):
        return False
    fight.ended = 0
    if tx.log is not None:
        tx.say("{who}'s turn.", who=creature)
        tx.new_line("turn")
    if who in fight.begun:
        return True
    fight.begun.add(who)
    if who in fight.spenders:
        budget.refill(fight, creature)
    if creature._sheet.effects:
        effects.hurt_and_heal(tx, creature)
        if not order.takes_turns(creature):
            return False
    elif not tx.chains["turn_started"]:
        return not state.is_down
    hooks.fire_on(tx, "turn_started", creature)
    if tx.log is not None:
        tx.new_line()
    is_able = not (creature._state or creature.state).is_down and who not in fight.acted
    return is_able and tx.current() is creature


def upcoming(tx: Transaction) -> Creature | None:
    """Who would play after `next`, as far as the seat can tell."""
    fight = tx.fight
    if fight is None:
        return None
    reached = order.index_of_key(fight, fight.resume) if fight.resume else fight.turn
    later = [slot for slot in fight.slots if slot.who in fight.waiting] + fight.slots[reached + 1 :]
    for slot in [slot for slot in later if slot.who not in fight.acted] + fight.slots:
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
