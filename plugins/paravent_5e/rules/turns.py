"""What is due as turns and fights start and end, and what `auto` chooses."""

from paravent import Action, Choice, Creature, Game, hookimpl
from paravent_5e.moves import Move, Spell
from paravent_5e.repertoire import repertoire
from paravent_5e.rules import effects, health, limits, zones
from paravent_5e.rules.listing import can_be_aimed, can_stand
from paravent_5e.sheet import moves_of
from paravent_5e.terms import LEVELS


@hookimpl
def fight_starting(game: Game, creatures: list[Creature]) -> None:
    for creature in creatures:
        limits.refill_legendary(game, creature)


@hookimpl
def turn_started(game: Game, creature: Creature) -> None:
    if not creature.life and health.is_dying(creature):
        health.death_save(game, creature)
    own = repertoire(creature)
    if own.regeneration:
        health.regenerate(game, creature)
    if creature.is_down:
        return
    if own.limited or own.is_legendary:
        limits.recharge(game, creature)
    if (ends := game.recall("concentration ends", creature)) and game.round >= ends:
        effects.stop_concentrating(game, creature)
    if is_logging := game.is_logging:
        zones.ask_at_edge(game, creature, "start")
    if creature.active_effects:
        _start_with_effects(game, creature)
    for move in moves_of(creature) if is_logging else ():
        if move.is_aura:
            game.say("If anyone is near {who}: {name}.", who=creature, name=move.label, secret=True)


def _start_with_effects(game: Game, creature: Creature) -> None:
    if creature.has_effect("incapacitated"):
        game.say("{who} is incapacitated, and can't act.", who=creature)
        game.skip_turn(creature)
    can_rise = creature.has_effect("prone") and can_stand(creature)
    if can_rise and game.confirm("Does {who} stand up?", creature, default=True, who=creature):
        game.remove_effect(creature, "prone")


@hookimpl
def turn_ended(game: Game, creature: Creature) -> None:
    if game.is_logging:
        zones.ask_at_edge(game, creature, "end")
    if creature.active_effects and not creature.base("dead"):
        effects.repeat_saves(game, creature)


@hookimpl
def fight_ended(game: Game, xp: int | None) -> None:
    for creature in game.creatures:
        limits.restore(game, creature, lambda move: not move.uses)
        if effects.holds_short_spell(game, creature):
            effects.stop_concentrating(game, creature)
    for side in dict.fromkeys(creature.side for creature in game.veterans if creature.is_hero):
        fallen = [foe for foe in game.veterans if foe.side != side and foe.is_monster and foe.is_down]
        game.share(side, sum(foe.stat("xp") for foe in fallen) if xp is None else xp)


@hookimpl
def between_fights(game: Game, creature: Creature) -> None:
    """With no foe left, its friends have the time to stabilise one who is dying."""
    health.stabilise(game, creature)


@hookimpl
def award(game: Game, creature: Creature, points: int) -> None:
    game.set(creature, xp=(total := creature.stat("xp") + points))
    if (level := sum(total >= needed for needed in LEVELS)) > creature.stat("level"):
        game.say("{who} has the experience for level {level}.", who=creature, level=level)


def _is_in_tactic(move: Move) -> bool:
    if move.spell or isinstance(move, Spell) or move.kind not in ("action", "bonus"):
        return False
    # What is left to the GM may be whom a move can reach. A breath and a constriction reach almost anyone.
    is_constriction = not move.needs and any(rider.escape for rider in move.effects)
    is_safe = not move.manual or move.recharge or is_constriction
    return move.is_attack or bool(move.save and move.damage and is_safe)


@hookimpl
def tactic(
    game: Game, creature: Creature, actions: list[Action], foes: list[Creature], value: Choice
) -> Choice | None:
    """A breath as soon as it is ready, else attacks. Then any other harm that the turn has room for."""
    for action in actions:
        move = action.data
        if isinstance(move, Move) and (value.action is None or move.recharge) and _is_in_tactic(move):
            aims = [
                foe
                for foe in foes
                if can_be_aimed(move, creature, foe) and not effects.is_from(creature, "charmed", foe)
            ]
            if aims:
                return Choice(action, aims[: game.option("area_targets") if action.most > 1 else 1])
    return None
