"""Experience: giving it, and sharing it within a side."""

from paravent.core.history.recap import GAINS
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal


def veterans(tx: Transaction) -> list[Creature]:
    """With those that fell and were removed, which nothing can change any more."""
    if tx.fight is None:
        return []
    gone = [Creature(tx, sheet) for sheet in tx.fight.fallen]
    for creature in gone:
        creature._state = tx.rules.down
    fighters = (tx.creatures[number] for number in tx.fight.veterans)
    # Absent heroes earn nothing, and a neutral NPC is no foe to beat.
    counted = [
        c for c in fighters if not (tx.is_absent(c) or c._sheet.is_neutral or tx.is_of_another_party(c))
    ]
    return sorted([*gone, *counted], key=lambda one: one.id)


def award(tx: Transaction, creature: Creature, points: int) -> None:
    if not tx.chains["award"]:
        raise Refusal("This game has no experience.")
    if not creature.is_hero:
        raise Refusal("{who} is no hero, and earns no experience.", who=creature)
    if tx.is_absent(creature):
        tx.say("{who} is absent, and earns nothing.", who=creature)
        return
    tx.say(GAINS, who=creature, points=points)
    hooks.fire(tx, "award", creature, points)


def share(tx: Transaction, side: str, points: int) -> None:
    """Split points among a side's heroes who were in the fight. The remainder waits for the next share."""
    heroes = [creature for creature in veterans(tx) if creature.is_hero and creature.side == side]
    if not heroes or points <= 0:
        return
    each, left = divmod(points + tx.party.pools.get(side, 0), len(heroes))
    tx.change_party(pools={name: pool for name, pool in (tx.party.pools | {side: left}).items() if pool})
    for hero in tx.each(heroes if each else ()):
        award(tx, hero, each)
    if left:
        tx.say("{points} xp left for the next share.", points=left, about=heroes)
        tx.new_line()
