"""What a creature does in a forecast that uses everything."""

from paravent import Action, Choice, Creature, Game, Item, from_sheet, hookimpl, mean_roll
from paravent_5e.forecasts import worth
from paravent_5e.moves import Move, Spell, split_damage
from paravent_5e.rules import effects
from paravent_5e.sheet import moves_of
from paravent_5e.terms import ACTION

# A slot or a use is spent only if it does this many times as much as what costs nothing.
_THRIFT = 1.25
_Options = list[tuple[Action, Move]]


@from_sheet
def _has_choices(creature: Creature) -> bool:
    return bool(
        creature.words("spells")
        or any(item.get("heal") for item in creature.items)
        or any(move.kind == "legendary" or move.spell or move.heal for move in moves_of(creature))
    )


@hookimpl
def best_action(
    game: Game, creature: Creature, actions: list[Action], foes: list[Creature], value: Choice
) -> Choice | None:
    """Healing comes first, then a remedy or a breath, then whatever should do the most damage."""
    if not _has_choices(creature):
        return None
    is_own_turn = game.turn in (creature, None)
    kinds = ("action", "bonus") if is_own_turn else ("legendary",)
    options = [
        (action, worth.as_played(game, creature, action.data))
        for action in actions
        if isinstance(action.data, Move)
        and action.data.kind in kinds
        and not (is_own_turn and action.is_attack)
    ]
    if is_own_turn and (healing := _healing(game, creature, actions, options)):
        return healing
    if not foes or (value.action and not value.action.is_attack):
        return None
    aims = [foe for foe in foes if not effects.is_from(creature, "charmed", foe)]
    return _most_harmful(game, creature, options, aims, value)


def _healing(game: Game, creature: Creature, actions: list[Action], options: _Options) -> Choice | None:
    """For the friend who is lowest. In a fight, a bonus action comes before what takes the action."""
    cures = [(action, move) for action, move in options if move.heal and not (move.manual or move.steps)]
    pouring = next((action for action in actions if isinstance(action.data, Item)), None)
    if not (cures or pouring):
        return None
    friends = [c for c in game.order or game.creatures if c.is_low and c.side == creature.side]
    low = sorted((c for c in friends if not c.base("dead")), key=lambda friend: friend.life / friend.max_life)
    cures.sort(
        key=lambda cure: (
            bool(game.round) and cure[1].kind != "bonus",
            -mean_roll(split_damage(cure[1].heal)[0]),
        )
    )
    for friend in low:
        for action, move in cures:
            if friend is creature or not _is_for_itself(move):
                return Choice(action, [friend, *(c for c in low if c is not friend)][: action.most])
        if pouring and friend.is_down and not friend.is_monster:
            return Choice(pouring, [friend])
    return None


def _is_for_itself(move: Move) -> bool:
    """Such as Second Wind. A move that heals others has a reach or a range."""
    return not (isinstance(move, Spell) or move.reach or move.range)


def _most_harmful(
    game: Game, creature: Creature, options: _Options, foes: list[Creature], usual: Choice
) -> Choice | None:
    held, best, most = effects.concentration(game, creature), None, 0.0
    if usual.action:
        attacks = game.left(creature, ACTION)
        most = worth.of_attack(creature, usual.action, usual.targets[0]) * max(1, attacks)
        most = min(most, sum(foe.life for foe in foes[:attacks]))
    for action, move in options:
        is_new_spell = isinstance(move, Spell) and not (move.again and held == move.name)
        if move.name == "Multiattack" or (held and is_new_spell and getattr(move, "concentration", False)):
            continue
        if not action.spends and game.turn is creature and game.recall("struck again", creature):
            continue
        harm, aims = worth.of_move(game, creature, move, foes)
        harm /= action.data.cost * (_THRIFT if (is_new_spell and move.level) or action.data.uses else 1)
        if harm > most:
            best, most = Choice(action, aims), harm
            is_free_to_repeat = getattr(move, "again", "") == "free"
    if best and is_free_to_repeat:
        game.remember("struck again", True, creature, span="round")
    return best
