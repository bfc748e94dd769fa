"""What a creature's moves, slots and items can bring into a turn, so that the rules skip what it lacks."""

from dataclasses import dataclass
from functools import lru_cache

from paravent import Creature, from_sheet
from paravent_5e.moves import Move
from paravent_5e.sheet import moves_of


@dataclass(frozen=True, eq=False, slots=True)
class Repertoire:
    # The moves that have a recharge, a number of uses, or a limit of one a round.
    limited: tuple[Move, ...]
    multiattack: Move | None
    regeneration: Move | None
    is_legendary: bool
    # True if it has slots, or a move that casts a spell.
    casts: bool
    # True if it can do something for a fallen hero: it is no monster, or it has a potion.
    tends: bool


@from_sheet
def repertoire(creature: Creature) -> Repertoire:
    is_legendary, has_slots = bool(creature.base("max_legendary")), bool(creature.base("slots"))
    tends = not creature.is_monster or any(item.get("heal") for item in creature.items)
    return _repertoire(tuple(moves_of(creature)), is_legendary, has_slots, tends)


@lru_cache(maxsize=1024)
def _repertoire(moves: tuple[Move, ...], is_legendary: bool, has_slots: bool, tends: bool) -> Repertoire:
    """This cache serves where a sheet's own facts aren't kept, as in a game that has a log."""
    return Repertoire(
        limited=tuple(move for move in moves if move.is_limited),
        multiattack=next((move for move in moves if move.name == "Multiattack"), None),
        regeneration=next((move for move in moves if move.kind == "trait" and move.amount), None),
        is_legendary=is_legendary,
        casts=has_slots or any(move.spell for move in moves),
        tends=tends,
    )
