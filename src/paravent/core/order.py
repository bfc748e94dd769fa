"""The turn order: who is in a fight, and in which place."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection
from itertools import groupby

from msgspec.structs import replace

from paravent.core import effects, hooks
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Bout, Play
from paravent.core.state import Fight, Slot
from paravent.core.text import tr

Rank = tuple[int, ...]
_LAST: Rank = (-(10**12),)


def start(play: Play, without: Collection[Creature] = ()) -> None:
    """Set the order of a new fight. No turn has begun yet."""
    if play.bout is not None:
        raise Refusal("A fight is already on. End it first with: end")
    absent = set(without)
    entering = [c for c in play.here if not c.is_down and c not in absent and wants_in(play, c)]
    # A rule that kept someone out changed the line that lists the fighters, not the rolls before it.
    credit = play.log.withdraw_credit() if play.log else ()
    if not entering:
        raise Refusal("Nobody here can fight. Bring someone in with hero or add.")
    bout = play.bout = Bout(Fight(round=0, slots=(), turn=-1))
    hooks.fire(play, "fight_starting", list(entering))
    ranks = {c: _rank(play, c) for c in entering if c.leader is None}
    for rank, tied in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
        for creature in _draw_lots(play, list(tied)):
            _insert(bout, len(bout.slots), creature, rank)
    bout.veterans = {creature.id for creature in entering}
    for creature in entering:
        if creature not in ranks:
            _seat_by_leader(play, creature)
    if play.log is not None:
        play.log.restore_credit(credit)
    play.say("The fight begins: {order}.", order=play.fighters(), public=True)
    play.new_line()


def wants_in(play: Play, creature: Creature) -> bool:
    return hooks.fold(play, "joins_fight", True, creature)


def _rank(play: Play, creature: Creature) -> Rank:
    play.new_line()
    none: Rank = ()
    rank = (hooks.fold(play, "initiative", 0, creature), *hooks.fold(play, "tie_break", none, creature))
    play.new_line()
    if not all(isinstance(number, int) for number in rank):
        raise hooks.broken_contract(play.chains["tie_break"][-1], tr("it must return whole numbers."))
    return tuple(map(int, rank))


def _draw_lots(play: Play, tied: list[Creature]) -> list[Creature]:
    if len(tied) == 1:
        return tied
    drawn = hooks.fold(play, "draw_lots", list(tied))
    play.new_line()
    if len(drawn) != len(tied) or set(map(id, drawn)) != set(map(id, tied)):
        raise hooks.broken_contract(play.chains["draw_lots"][-1], tr("it must return the same creatures."))
    return drawn


def check_in_fight(bout: Bout, creature: Creature) -> None:
    if creature.id not in bout.members:
        raise Refusal("{who} is not in the fight. The GM brings it in with: join {who}", who=creature)


def index_of(bout: Bout, creature: Creature) -> int:
    check_in_fight(bout, creature)
    return next(index for index, slot in enumerate(bout.slots) if slot.who == creature.id)


def _insert(bout: Bout, index: int, creature: Creature, rank: Rank) -> None:
    bout.last_key += 1
    bout.slots.insert(index, Slot(bout.last_key, creature.id, rank))
    bout.members.add(creature.id)
    bout.foes = None
    if index <= bout.turn:
        bout.turn += 1


def _led_by(play: Play, leader: Creature) -> list[Creature]:
    return [creature for creature in play.census.led.get(leader.id, ()) if creature.in_fight]


def _end_of_group(play: Play, head: Creature, before: int | None = None) -> int:
    """The index just past a creature and those of its companions (older than `before`) who come next."""
    bout = play.fight()
    group = {0} | {c.id for c in _led_by(play, head) if before is None or c.id < before}
    end = index_of(bout, head) + 1
    for index in range(end, len(bout.slots)):
        if bout.slots[index].who not in group:
            break
        if bout.slots[index].who:
            end = index + 1
    return end


def _seat_by_leader(play: Play, creature: Creature) -> None:
    bout, leader = play.fight(), creature.leader
    if leader is None or not leader.in_fight:
        _insert(bout, len(bout.slots), creature, _LAST)
    else:
        index = _end_of_group(play, leader, before=creature.id)
        _insert(bout, index, creature, bout.slots[index - 1].rank)


def _vacate(bout: Bout, creatures: Collection[Creature]) -> dict[int, int]:
    """Empty the slots of creatures, and return the key of each one's, by id."""
    for creature in creatures:
        check_in_fight(bout, creature)
    ids = {creature.id for creature in creatures}
    keys = {slot.who: slot.key for slot in bout.slots if slot.who in ids}
    bout.slots = [replace(slot, who=0) if slot.who in ids else slot for slot in bout.slots]
    bout.members -= ids
    bout.foes = None
    return keys


def _bring_along(play: Play, leader: Creature) -> None:
    for companion in _led_by(play, leader):
        if companion is not play.current():
            _vacate(play.fight(), [companion])
            _seat_by_leader(play, companion)


def join(play: Play, creature: Creature) -> None:
    """An arrival takes its place after those it ties with. Whose turn it is doesn't change."""
    bout = play.fight()
    if creature.in_fight:
        raise Refusal("{who} is already in the fight.", who=creature)
    if creature.is_down:
        raise Refusal("{who} is down.", who=creature)
    if creature.leader is None:
        rank = _rank(play, creature)
        index = bisect_left(bout.slots, True, key=lambda slot: slot.rank < rank)
        # A leader who comes back goes before the companions who kept its place.
        kept = [
            at
            for at in (index_of(bout, led) for led in _led_by(play, creature))
            if bout.slots[at].rank == rank
        ]
        _insert(bout, min(kept, default=index), creature, rank)
        _bring_along(play, creature)
    else:
        _seat_by_leader(play, creature)
    bout.veterans.add(creature.id)
    play.say("{who} joins the fight.", who=creature)


def leave(play: Play, *creatures: Creature) -> None:
    """Take creatures out of the order. If it was the turn of one, `turns.settle` passes the turn on."""
    bout = play.fight()
    effects.pin(play, _vacate(bout, creatures))
    # Leaving was their turn: coming back gives no other in this round.
    bout.acted |= bout.begun & {creature.id for creature in creatures}


def move(play: Play, creature: Creature, other: Creature, *, after: bool) -> None:
    """Put a creature, with its companions, next to another. It takes that one's rank."""
    bout = play.fight()
    check_in_fight(bout, other)
    if other is creature or other.leader is creature:
        raise Refusal("Name someone other than {who} and its companions.", who=creature)
    _vacate(bout, [creature])
    index = _end_of_group(play, other) if after else index_of(bout, other)
    _insert(bout, index, creature, bout.slots[index - 1 if after else index].rank)
    _bring_along(play, creature)


def prune(play: Play) -> None:
    """Drop the empty slots at which no effect ends."""
    bout = play.fight()
    if len(bout.slots) > len(bout.members):
        current = bout.slots[bout.turn]
        wanted = effects.slots_in_use(play) | {current.key}
        bout.slots = [slot for slot in bout.slots if slot.who or slot.key in wanted]
        bout.turn = bout.slots.index(current)
