"""The course of a fight: its start, the passing of turns and rounds, and its end."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from paravent.core import effects, hooks, items, limits, order, roster
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.events import NO_SIDE, Sentence
from paravent.core.play import Bout, Play
from paravent.core.text import tr


class Standstill(Refusal):
    """Round after round has gone by in which nobody could play."""


def start_fight(play: Play, without: Collection[Creature] = ()) -> None:
    order.start(play, without)
    _start_round(play, play.fight())
    advance(play)


def end_fight(play: Play, xp: int | None) -> None:
    rounds = play.fight().round
    play.say("The fight ends after {count} {count:round|rounds}.", count=rounds)
    play.new_line("heading")
    hooks.fire(play, "fight_ended", xp)
    effects.end_timed(play)
    play.bout = None
    fallen = [creature for creature in play.here if creature.is_monster and creature.is_down]
    loot = tuple(item for creature in fallen for item in creature.items)
    roster.remove(play, fallen)
    play.new_line()
    if loot:
        items.leave_as_loot(play, loot)
        play.say("Loot: {items}.", items=[item.name for item in loot], secret=True)


def actor(play: Play) -> Creature:
    play.fight()
    creature = play.current()
    if creature is None:
        raise Refusal("Nobody can play. The GM ends the fight with: end")
    return creature


def spend_action(play: Play, creature: Creature, *, force: bool = False) -> None:
    """On a creature's own turn, use up its one action."""
    if play.bout is not None and creature is play.current():
        if creature.id in play.bout.acted and not force:
            raise Refusal("{who} has already acted. Pass the turn with: next", who=creature)
        play.bout.acted.add(creature.id)


def standing_sides(play: Play) -> set[str]:
    return {creature.side for creature in play.fighters() if not creature.is_down}


def standing(play: Play) -> dict[Creature, str]:
    """Those who stand in the fight, with their sides."""
    return {creature: creature.side for creature in play.fighters() if not creature.is_down}


def check_playable(play: Play) -> None:
    play.fight()
    if not standing_sides(play):
        raise Refusal("Nobody can play. The GM ends the fight with: end")


def next_turn(play: Play) -> None:
    check_playable(play)
    advance(play)


def settle(play: Play) -> None:
    """Pass the turn on if whoever had it has left."""
    if play.bout is not None:
        if play.current() is None and standing_sides(play):
            advance(play)
        order.prune(play)


def advance(play: Play) -> None:
    """End the turn, and walk the order up to the next creature that can play."""
    bout = play.fight()
    first_round, played = bout.round, False
    play.new_line()
    while True:
        if bout.turn >= 0:
            _leave_slot(play, bout, played=played)
        if bout.turn + 1 >= len(bout.slots):
            if bout.round - first_round > limits.IDLE_ROUNDS:
                raise Standstill("Nobody can play. The GM ends the fight with: end")
            if not standing_sides(play):
                return
            _next_round(play, bout)
        bout.turn += 1
        slot = bout.slots[bout.turn]
        # A change of order can bring the round to a creature for the second time.
        played = slot.who in bout.begun and slot.who in bout.acted
        effects.reach(play, slot, played=played)
        if _begin_turn(play, bout, slot.who):
            return


def _leave_slot(play: Play, bout: Bout, *, played: bool) -> None:
    who = bout.slots[bout.turn].who
    if who in bout.begun and not played:
        _end_turn(play, bout, play.creatures[who])
    effects.leave(play, bout.slots[bout.turn])


def _end_turn(play: Play, bout: Bout, creature: Creature) -> None:
    bout.acted.add(creature.id)
    hooks.fire(play, "turn_ended", creature)
    play.new_line()


def reorder(play: Play, creature: Creature, other: Creature, *, after: bool) -> None:
    """Move a creature in the order. On its own turn, it keeps the turn if it moves up, and else yields it."""
    bout, had_turn = play.fight(), creature is play.current()
    order.move(play, creature, other, after=after)
    if not had_turn:
        return
    index = order.index_of(bout, creature)
    if index < bout.turn:
        effects.rewind(play, {slot.key for slot in bout.slots[index + 1 : bout.turn + 1]})
        bout.turn = index
    elif creature.has_acted:
        _end_turn(play, bout, creature)


def _next_round(play: Play, bout: Bout) -> None:
    hooks.fire(play, "round_ended")
    play.new_line()
    _start_round(play, bout)


def _start_round(play: Play, bout: Bout) -> None:
    bout.round += 1
    bout.turn = -1
    bout.acted.clear()
    bout.begun.clear()
    bout.round_memory = {}
    play.say("Round {round}", round=bout.round)
    play.new_line("heading")
    if bout.round > 1:
        effects.reach_top(play)
    hooks.fire(play, "round_started")
    play.new_line()


def _begin_turn(play: Play, bout: Bout, who: int) -> bool:
    """Say whether someone plays at the slot that the order has come to."""
    creature = play.creatures.get(who)
    if creature is None or creature.is_down or creature.id in bout.acted:
        return False
    if play.log is not None:
        play.say("{who}'s turn.", who=creature)
        play.new_line("turn")
    if creature.id in bout.begun:
        return True
    bout.begun.add(creature.id)
    if not play.chains["turn_started"]:
        return True
    hooks.fire(play, "turn_started", creature)
    play.new_line()
    return play.current() is creature and not creature.is_down and not creature.has_acted


def upcoming(play: Play) -> Creature | None:
    """Who would play after `next`, as far as the seat can tell."""
    if play.bout is None:
        return None
    slots, turn = play.bout.slots, play.bout.turn
    later = [slot for slot in slots[turn + 1 :] if slot.who not in play.bout.acted]
    for slot in later + slots:
        creature = play.creatures.get(slot.who)
        if creature and not creature.is_down and play.sight.sees(play.sheet(creature)):
            return creature
    return None


def announce_victory(play: Play, before: Mapping[Creature, str]) -> None:
    """Say so if one side alone now stands. Players are told by what they see, or silence would be a clue."""
    now = standing(play)
    winner = _sole_survivor(before, now)
    apparent = _sole_survivor(
        *({c: s for c, s in then.items() if not play.sheet(c).hidden} for then in (before, now))
    )
    play.new_line()
    if winner is not None:
        play.say(
            "Only one side is left standing: {side}.", side=roster.side_label(winner), secret=not apparent
        )
        play.say("To finish the fight, type: end", secret=True)
    elif apparent is not None and play.log is not None:
        truth = tr(
            "Only hidden foes still stand against this side: {side}.", side=roster.side_label(apparent)
        )
        public = tr("Only one side is left standing: {side}.")
        play.log.sentences.append(Sentence(truth, (NO_SIDE,), public.template))


def _sole_survivor(before: Mapping[Creature, str], now: Mapping[Creature, str]) -> str | None:
    sides = set(now.values())
    return sides.pop() if len(sides) == 1 and len(set(before.values())) > 1 else None
