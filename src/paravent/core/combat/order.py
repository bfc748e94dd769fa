"""The turn order: who is in a fight, and in which place."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection

from msgspec.structs import replace

from paravent.core.combat import initiative
from paravent.core.combat.initiative import Rank
from paravent.core.model.parties import party_label
from paravent.core.model.state import Fight, Slot
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.transaction import MutableFight, Transaction
from paravent.core.sheets import durations, life
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import quote

_LAST: Rank = (-(10**12),)


def start(tx: Transaction, without: Collection[Creature] = ()) -> None:
    """Set the order of a new fight. No turn has begun yet. Those who stay out keep their companions out."""
    if tx.fight is not None:
        raise Refusal("A fight is already on. End it first with: end")
    check_no_other_fight(tx)
    absent = {member for leader in without for member in (leader, *tx.index.led.get(leader.id, ()))}
    entering = [c for c in tx.here if takes_turns(c) and c not in absent and may_join(tx, c)]
    # Credit a rule that kept someone out on the line that lists the fighters, not on the initiative rolls.
    credit = tx.log.withdraw_credit() if tx.log else ()
    if all(creature.is_down for creature in entering):
        raise Refusal("Nobody here can fight. Bring someone in with hero or add.")
    fight = tx.fight = MutableFight(Fight(round=0, slots=(), turn=-1))
    hooks.fire(tx, "fight_starting", list(entering))
    for creature, rank in initiative.ranked(tx, [c for c in entering if c.leader is None]):
        _insert(fight, len(fight.slots), creature, rank)
    fight.veterans = {creature.id for creature in entering}
    for creature in entering:
        if creature.id not in fight.members:
            _place_after_leader(tx, creature)
    if tx.log is not None:
        tx.log.restore_credit(credit)
        tx.say("The fight begins: {order}.", order=tx.fighters(), public=True)
        tx.new_line()


def check_no_other_fight(tx: Transaction, creatures: Collection[Creature] | None = None) -> None:
    """Refuse to disturb another party's fight in this scene, or these creatures if they are in it."""
    if (fight := tx.other_partys_fight) and (
        creatures is None or not {slot.who for slot in fight.slots}.isdisjoint(c.id for c in creatures)
    ):
        raise Refusal(
            "The party {party} has a fight on here. To end it, first turn to them: party {name}",
            party=party_label(fight.party),
            name=quote(fight.party),
        )


def takes_turns(creature: Creature) -> bool:
    """One who is down may still get turns, such as to roll against death."""
    state = creature._state or creature.state
    return not state.is_down or state.takes_turns


def may_join(tx: Transaction, creature: Creature) -> bool:
    """Whether it enters a fight without the GM's `join`."""
    if tx.is_lurking(creature) or tx.is_absent(creature) or (creature.leader or creature)._sheet.is_npc:
        return False
    return not tx.chains["joins_fight"] or hooks.pass_value(tx, "joins_fight", True, creature)


def check_in_fight(fight: MutableFight, creature: Creature) -> None:
    if creature.id not in fight.members:
        raise Refusal("{who} is not in the fight. The GM brings it in with: join {who}", who=creature)


def index_of_key(fight: MutableFight, key: int) -> int:
    return next(index for index, slot in enumerate(fight.slots) if slot.key == key)


def index_of(fight: MutableFight, creature: Creature) -> int:
    check_in_fight(fight, creature)
    return next(index for index, slot in enumerate(fight.slots) if slot.who == creature.id)


def _insert(fight: MutableFight, index: int, creature: Creature, rank: Rank) -> None:
    fight.last_key += 1
    fight.slots.insert(index, Slot(fight.last_key, creature.id, rank))
    fight.members.add(creature.id)
    creature._tx.fighters_changed()
    if index <= fight.turn:
        fight.turn += 1


def _led_by(tx: Transaction, leader: Creature) -> list[Creature]:
    return [creature for creature in tx.index.led.get(leader.id, ()) if creature.in_fight]


def _end_of_group(tx: Transaction, head: Creature, before: int | None = None) -> int:
    """The index just past a creature and those of its companions (older than `before`) who come next."""
    fight = tx.require_fight()
    group = {0} | {c.id for c in _led_by(tx, head) if before is None or c.id < before}
    end = index_of(fight, head) + 1
    for index in range(end, len(fight.slots)):
        if fight.slots[index].who not in group:
            break
        if fight.slots[index].who:
            end = index + 1
    return end


def _place_after_leader(tx: Transaction, creature: Creature) -> None:
    fight, leader = tx.require_fight(), creature.leader
    if leader is None or not leader.in_fight:
        _insert(fight, len(fight.slots), creature, _LAST)
    else:
        index = _end_of_group(tx, leader, before=creature.id)
        _insert(fight, index, creature, fight.slots[index - 1].rank)


def _vacate(tx: Transaction, fight: MutableFight, creatures: Collection[Creature]) -> dict[int, int]:
    """Empty the slots of creatures, and return the key of each one's, by id."""
    for creature in creatures:
        check_in_fight(fight, creature)
    ids = {creature.id for creature in creatures}
    keys = {slot.who: slot.key for slot in fight.slots if slot.who in ids}
    fight.slots = [replace(slot, who=0) if slot.who in ids else slot for slot in fight.slots]
    fight.members -= ids
    tx.fighters_changed()
    return keys


def _regroup_companions(tx: Transaction, leader: Creature) -> None:
    for companion in _led_by(tx, leader):
        if companion is not tx.current():
            _vacate(tx, tx.require_fight(), [companion])
            _place_after_leader(tx, companion)


def _after_ties(fight: MutableFight, rank: Rank) -> int:
    return bisect_left(fight.slots, True, key=lambda slot: slot.rank < rank)


def _last_of_its_group(tx: Transaction, creature: Creature) -> Creature | None:
    group = initiative.group_of(tx, creature)
    others = reversed(tx.fighters()) if group else ()
    return next((other for other in others if initiative.group_of(tx, other) == group), None)


def _rank_of_latecomer(tx: Transaction, creature: Creature) -> Rank:
    """An NPC who lacks the numbers for initiative plays last."""
    try:
        return initiative.rank_of(tx, creature)
    except MissingStat:
        if tx.sheet(creature).is_npc:
            return _LAST
        raise


def join(tx: Transaction, creature: Creature) -> None:
    """A latecomer takes its place after those it ties with. Whose turn it is doesn't change."""
    fight = tx.require_fight()
    if creature.in_fight:
        raise Refusal("{who} is already in the fight.", who=creature)
    if tx.is_absent(creature):
        raise Refusal(
            "{who} is absent. First type: present {leader}", who=creature, leader=creature.leader or creature
        )
    if not takes_turns(creature):
        life.check_standing(creature)
    if creature.leader is None and (last := _last_of_its_group(tx, creature)):
        index = _end_of_group(tx, last)
        _insert(fight, index, creature, fight.slots[index - 1].rank)
        _regroup_companions(tx, creature)
    elif creature.leader is None:
        rank = _rank_of_latecomer(tx, creature)
        index = _after_ties(fight, rank)
        # A leader who comes back goes before the companions who kept its place.
        kept = [
            at
            for at in (index_of(fight, led) for led in _led_by(tx, creature))
            if fight.slots[at].rank == rank
        ]
        _insert(fight, min(kept, default=index), creature, rank)
        _regroup_companions(tx, creature)
    else:
        _place_after_leader(tx, creature)
    fight.veterans.add(creature.id)
    tx.say("{who} joins the fight.", who=creature)


def leave(tx: Transaction, *creatures: Creature) -> None:
    """Take creatures out of the order. If one had the turn, call `turns.pass_turn_if_vacant` next."""
    fight = tx.require_fight()
    durations.anchor_to_slots(tx, _vacate(tx, fight, creatures))
    # Those whose turn had begun count as having acted, so that rejoining gives no second turn.
    fight.acted |= fight.begun & {creature.id for creature in creatures}


def move(tx: Transaction, creature: Creature, other: Creature, *, after: bool) -> None:
    """Put a creature, with its companions, next to another. It takes that one's rank."""
    fight = tx.require_fight()
    check_in_fight(fight, other)
    if other is creature or other.leader is creature:
        raise Refusal("Name someone other than {who} and its companions.", who=creature)
    _vacate(tx, fight, [creature])
    index = _end_of_group(tx, other) if after else index_of(fight, other)
    _insert(fight, index, creature, fight.slots[index - 1 if after else index].rank)
    _regroup_companions(tx, creature)


def place_by_score(tx: Transaction, creature: Creature, score: int) -> None:
    """It keeps its tie-breaks. Among those that it still ties with, it goes by order of arrival."""
    fight = tx.require_fight()
    rank = (score, *fight.slots[index_of(fight, creature)].rank[1:])
    _vacate(tx, fight, [creature])
    index = _after_ties(fight, rank)
    for at in reversed(range(index)):
        other = tx.creatures.get(fight.slots[at].who)
        if fight.slots[at].rank != rank or (other and (other.leader or other).id < creature.id):
            break
        index = at if other else index
    _insert(fight, index, creature, rank)
    _regroup_companions(tx, creature)


def reroll(tx: Transaction) -> None:
    """Roll initiative again for all who take turns. Between two rounds, each takes its slot along."""
    fight = tx.require_fight()
    leaders = [c for c in tx.here if c.in_fight and c.leader is None and takes_turns(c)]
    ranked = initiative.ranked(tx, leaders)
    led = [companion for leader in leaders for companion in _led_by(tx, leader)]
    keys = _vacate(tx, fight, [*leaders, *led])
    for creature, rank in ranked:
        _insert(fight, _after_ties(fight, rank), creature, rank)
    for companion in led:
        _place_after_leader(tx, companion)
    if fight.turn < 0:
        left = set(keys.values())
        fight.slots = [replace(s, key=keys.get(s.who, s.key)) for s in fight.slots if s.key not in left]
    tx.say("The new order: {order}.", order=tx.fighters(), public=True)
    tx.new_line()


def drop_empty_slots(tx: Transaction) -> None:
    """Drop the empty slots at which no effect ends."""
    fight = tx.require_fight()
    if len(fight.slots) > len(fight.members):
        current = fight.slots[fight.turn]
        wanted = durations.slots_in_use(tx) | {current.key, fight.resume}
        fight.slots = [slot for slot in fight.slots if slot.who or slot.key in wanted]
        fight.turn = fight.slots.index(current)
