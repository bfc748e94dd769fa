"""The turn order: who is in a fight, and in which place."""

from __future__ import annotations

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
    entering = [c for c in play.here if not c.is_down and c not in without and wants_in(play, c)]
    if not entering:
        raise Refusal("Nobody here can fight. Bring someone in with hero or add.")
    bout = play.bout = Bout(Fight(round=0, slots=(), turn=-1))
    hooks.fire(play, "fight_starting", list(entering))
    ranks = {c: _rank(play, c) for c in entering if c.leader is None}
    for rank, tied in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
        for creature in _draw_lots(play, list(tied)):
            bout.slots.append(Slot(len(bout.slots) + 1, creature.id, rank))
    bout.members = {creature.id for creature in ranks}
    bout.veterans = {creature.id for creature in entering}
    for creature in entering:
        if creature not in ranks:
            _seat_by_leader(play, creature)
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
    if len(drawn) != len(tied) or any(creature not in drawn for creature in tied):
        raise hooks.broken_contract(play.chains["draw_lots"][-1], tr("it must return the same creatures."))
    return drawn


def index_of(bout: Bout, creature: Creature) -> int:
    if creature.id not in bout.members:
        raise Refusal("{who} is not in the fight. The GM brings it in with: join {who}", who=creature)
    return next(index for index, slot in enumerate(bout.slots) if slot.who == creature.id)


def _insert(bout: Bout, index: int, creature: Creature, rank: Rank) -> None:
    key = max((slot.key for slot in bout.slots), default=0) + 1
    bout.slots.insert(index, Slot(key, creature.id, rank))
    bout.members.add(creature.id)
    if index <= bout.turn:
        bout.turn += 1


def _led_by(play: Play, leader: Creature) -> list[Creature]:
    return [creature for creature in play.here if creature.leader is leader and creature.in_fight]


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


def _vacate(play: Play, creature: Creature) -> Slot:
    bout = play.fight()
    index = index_of(bout, creature)
    slot = bout.slots[index]
    bout.slots[index] = replace(slot, who=0)
    bout.members.remove(creature.id)
    return slot


def _bring_along(play: Play, leader: Creature) -> None:
    for companion in _led_by(play, leader):
        if companion is not play.current():
            _vacate(play, companion)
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
        index = next((i for i, slot in enumerate(bout.slots) if slot.rank < rank), len(bout.slots))
        _insert(bout, index, creature, rank)
        _bring_along(play, creature)
    else:
        _seat_by_leader(play, creature)
    bout.veterans.add(creature.id)
    play.say("{who} joins the fight.", who=creature)


def leave(play: Play, creature: Creature) -> None:
    """Take a creature out of the order. If it was its turn, `turns.settle` passes the turn on."""
    effects.pin(play, _vacate(play, creature))


def move(play: Play, creature: Creature, other: Creature, *, after: bool) -> None:
    """Put a creature, with its companions, next to another. It takes that one's rank."""
    bout = play.fight()
    index_of(bout, other)
    if other is creature or other.leader is creature:
        raise Refusal("Name someone other than {who} and its companions.", who=creature)
    _vacate(play, creature)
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
