"""Initiative: the rank that gives each creature its place in the order."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from paravent.core.model.state import initiative_key
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.messages import tr

# The score, then the tie-breaks.
Rank = tuple[int, ...]


def group_of(tx: Transaction, creature: Creature) -> str:
    """Those of one group share a score. A creature whose own was called out is in none."""
    if not tx.chains["initiative_group"] or initiative_key(creature.id) in tx.campaign.memory:
        return ""
    return hooks.consult(tx, "initiative_group", "", lambda group: True, creature)


def rank_of(tx: Transaction, creature: Creature) -> Rank:
    """A score that was called out serves once, in place of the roll."""
    tx.new_line()
    none: Rank = ()
    score = tx.campaign.memory.get(initiative_key(creature.id))
    if score is not None:
        tx.set_memory(initiative_key(creature.id), None)
    if type(score) is not int:
        outer, tx.effect_dice = tx.effect_dice, {}
        score, tx.effect_dice = hooks.pass_value(tx, "initiative", 0, creature), outer
    breaks = hooks.pass_value(tx, "tie_break", none, creature) if tx.chains["tie_break"] else none
    tx.new_line()
    if not breaks:
        return (score,)
    if not all(isinstance(number, int) for number in breaks):
        raise hooks.broken_contract(tx.chains["tie_break"][-1], tr("it must return whole numbers."))
    return score, *map(int, breaks)


def ranked(tx: Transaction, creatures: Iterable[Creature]) -> list[tuple[Creature, Rank]]:
    """Roll for creatures that have no leader, in the order given, and put them in the order of play."""
    ranks, firsts, others = dict[Creature, Rank](), dict[str, Creature](), dict[Creature, list[Creature]]()
    for creature in creatures:
        group = group_of(tx, creature)
        if group and (first := firsts.setdefault(group, creature)) is not creature:
            others.setdefault(first, []).append(creature)
        else:
            ranks[creature] = rank_of(tx, creature)
    return [
        (member, rank)
        for rank, tied in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__)
        for first in _draw_lots(tx, list(tied))
        for member in (first, *others.get(first, ()))
    ]


def _draw_lots(tx: Transaction, tied: list[Creature]) -> list[Creature]:
    if len(tied) == 1:
        return tied
    drawn = hooks.pass_value(tx, "draw_lots", list(tied))
    tx.new_line()
    if len(drawn) != len(tied) or set(map(id, drawn)) != set(map(id, tied)):
        raise hooks.broken_contract(tx.chains["draw_lots"][-1], tr("it must return the same creatures."))
    return drawn
