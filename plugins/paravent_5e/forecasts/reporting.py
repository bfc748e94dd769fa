"""What a forecast's report says of a party and its foes."""

from paravent import Action, Creature, Game, Text, hookimpl, tr
from paravent_5e.moves import Move
from paravent_5e.repertoire import repertoire
from paravent_5e.rules import limits, spellbook
from paravent_5e.sheet import moves_of, number, plugin
from paravent_5e.terms import BUDGETS

_MOST_LISTED = 12


@hookimpl
def supplies(game: Game, creature: Creature, value: dict[str, int]) -> dict[str, int]:
    moves = {move.shares or move.name: move for move in repertoire(creature).limited if move.uses}
    own = {
        tr("spell slots").template: sum(spellbook.slots(creature)),
        tr("hit dice").template: number(creature, "hit_dice", creature.stat("level")),
    }
    return value | own | {name: move.uses - limits.used(game, creature, move) for name, move in moves.items()}


@hookimpl
def abilities(value: list[Action]) -> list[Action]:
    """Not what anyone can do, nor what is played without being chosen."""
    return [
        action
        for action in value
        if action.item
        or (action.feature and action.data is None)
        or (isinstance(action.data, Move) and action.data.name != "Multiattack" and not action.data.amount)
    ]


@plugin.forecast_note()
def experience_budget(game: Game) -> Text | None:
    heroes = [creature for creature in game.creatures if creature.is_hero]
    if not heroes:
        return None
    foes = [c for c in game.creatures if c.is_monster and c.side != heroes[0].side and not c.is_down]
    low, moderate, high = map(sum, zip(*(BUDGETS[hero.stat("level") - 1] for hero in heroes), strict=True))
    return tr(
        "XP: {xp}, for a budget of {low} (low), {moderate} (moderate) or {high} (high).",
        xp=sum(foe.stat("xp") for foe in foes),
        low=low,
        moderate=moderate,
        high=high,
    )


@plugin.forecast_note()
def left_to_the_gm(game: Game) -> Text | None:
    moves = (move for creature in game.creatures for move in moves_of(creature))
    names = list({move.name: move.label for move in moves if move.manual or move.on_death}.values())
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED:] = [tr("{count} more", count=len(names) - _MOST_LISTED)]
    return tr("Not played, or not in full: {names}.", names=names) if names else None
