"""What a move uses up: a recharge, so many uses a day, a legendary action."""

from collections.abc import Callable

from paravent import Creature, Game, Text, tr
from paravent_5e.moves import Move
from paravent_5e.repertoire import repertoire
from paravent_5e.rules.announcing import name_of


def _key(move: Move) -> str:
    # A spell may be both an action and a legendary action, each with its own limit.
    return f"used {move.shares or move.name}" + ("" if move.kind == "action" else f" ({move.kind})")


def used(game: Game, creature: Creature, move: Move) -> int:
    if move.kind == "trait" and move.uses and (left := game.uses_left(creature, move.name)) is not None:
        return move.uses - left
    return int(game.recall(_key(move), creature, default=0)) if move.is_limited else 0


def why_not(game: Game, creature: Creature, move: Move) -> Text | None:
    return obstacle(creature, move, used(game, creature, move))


def obstacle(creature: Creature, move: Move, times_used: int) -> Text | None:
    if move.kind == "legendary" and not creature.base("legendary"):
        return tr("{who} has no legendary action left until its turn starts.", who=creature)
    if move.kind == "legendary" and int(creature.base("legendary") or 0) < move.cost:
        return tr("{name} costs {cost} legendary actions.", name=move.label, cost=move.cost)
    if times_used < (move.uses or 1):
        return None
    if move.recharge:
        return tr("{name} is spent, until a d6 shows {face} or more.", name=move.label, face=move.recharge)
    if move.uses:
        return tr("{name} has no use left before a rest.", name=move.label)
    return tr("{name} can't be used again until {who} plays.", name=move.label, who=creature)


def spend(game: Game, creature: Creature, move: Move) -> None:
    if move.kind == "legendary" and game.round:
        game.set(creature, legendary=max(0, int(creature.base("legendary") or 0) - move.cost))
    if move.is_limited:
        game.remember(_key(move), used(game, creature, move) + 1, creature)
    if move.kind == "action" and repertoire(creature).multiattack and creature is game.turn:
        game.remember("made", f"{made(game, creature)}|{move.name}", creature, span="round")


def made(game: Game, creature: Creature) -> str:
    """The names of the actions of its Multiattack that it has taken in this turn, with `|` between them."""
    names: str = game.recall("made", creature, default="")
    return names


def restore(game: Game, creature: Creature, is_back: Callable[[Move], bool]) -> None:
    # Moves that share a recharge roll one die between them.
    for move in {_key(move): move for move in repertoire(creature).limited}.values():
        if game.recall(_key(move), creature) and is_back(move):
            game.remember(_key(move), None, creature)


def refill_legendary(game: Game, creature: Creature) -> None:
    if (most := creature.base("max_legendary")) and most != creature.base("legendary"):
        game.set(creature, legendary=most)


def recharge(game: Game, creature: Creature) -> None:
    """As its turn starts."""
    refill_legendary(game, creature)

    def is_back(move: Move) -> bool:
        if not move.recharge:
            return not move.uses
        face = game.die(6, creature, "{who} rolls to recharge")
        message = (
            tr("{name} recharges ({face}).")
            if face >= move.recharge
            else tr("{name} is still spent ({face}).")
        )
        game.say(message.template, name=name_of(move.label, creature), face=face, about=[creature])
        return face >= move.recharge

    restore(game, creature, is_back)
