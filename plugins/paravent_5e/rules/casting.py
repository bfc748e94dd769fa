"""Casting a spell, and the reactions that turn a hit into a miss."""

from collections.abc import Sequence

from paravent import Action, Attack, Creature, Game, Refusal, from_sheet, hookimpl
from paravent_5e.moves import Move, Spell
from paravent_5e.rules import effects, health, limits, outcomes, spellbook
from paravent_5e.rules.announcing import say_cast, say_use
from paravent_5e.rules.attacks import check_able, is_melee, move_of
from paravent_5e.rules.budget import REACTION, cost_of
from paravent_5e.sheet import moves_of, number, plugin
from paravent_5e.words import in_both_languages


@plugin.command(
    "cast SPELL [on TARGET…] [by WHO] [level=N]",
    "Cast a spell, and spend its slot.",
    players="own",
    complete={"SPELL": lambda game: in_both_languages(tuple(spellbook.spell_names(game)))},
    offered=lambda game, creature: any(other.base("slots") for other in game.creatures),
)
def cast(
    game: Game,
    spell: str,
    target: Sequence[Creature] = (),
    who: Creature | None = None,
    level: int | None = None,
) -> None:
    caster, found = game.actor(who), spellbook.typed_spell(game, spell)
    granted = [move for move in moves_of(caster) if move.spell == found.name and move.kind != "legendary"]
    move = next(
        (move for move in granted if not limits.why_not(game, caster, move)), granted[0] if granted else None
    )
    if level is not None and not found.level <= level <= (found.level and 9):
        raise Refusal(
            "{spell} is of level {level}, and can't be cast at level {asked}.",
            spell=found.label,
            level=found.level,
            asked=level,
        )
    game.act(caster, force=who is not None, spends=cost_of(caster, move or found, limits.made(game, caster)))
    check_able(caster)
    cast_spell(game, caster, found, target, level, move)


def cast_spell(
    game: Game,
    caster: Creature,
    spell: Spell,
    targets: Sequence[Creature],
    level: int | None,
    granted: Move | None,
) -> None:
    """With the move that `granted` it, it spends that move's uses and no slot."""
    level = level or max(spell.level, granted.level if granted else 0)
    if problem := limits.why_not(game, caster, granted) if granted else spellbook.lack_of_slot(caster, level):
        raise Refusal(problem)
    cast = spellbook.as_cast(caster, spell, level, granted)
    targets = _checked_targets(caster, cast, targets)
    if granted:
        limits.spend(game, caster, granted)
    else:
        spellbook.spend_slot(game, caster, level)
    say_cast(game, caster, spell.label, level if level > spell.level else 0)
    effects.break_invisibility(game, caster)
    if spell.concentration:
        effects.concentrate(game, caster, spell, level)
    play(game, caster, cast, targets)
    if not spell.is_played:
        game.say("What {spell} does is the GM's to apply.", spell=spell.label, secret=True)
    elif spell.concentration and spell.effects and not spell.again and not effects.held_by(game, caster):
        effects.stop_concentrating(game, caster)
    outcomes.leave_to_gm(game, spell)


def _checked_targets(caster: Creature, spell: Spell, targets: Sequence[Creature]) -> Sequence[Creature]:
    if not spell.is_played:
        return targets
    if not targets and not (spell.helps or spell.again):
        raise Refusal("{action} needs a target: add on WHO.", action=spell.label)
    if len(targets) > spell.targets and not spell.area:
        raise Refusal(
            "{action} takes {count} {count:target|targets} at most.", action=spell.label, count=spell.targets
        )
    return targets or ([caster] if spell.helps else [])


def in_turn(targets: Sequence[Creature], index: int) -> Creature | None:
    """The target of one of several blows. The last one named takes the rest, and the dead take none."""
    start = min(index, len(targets) - 1)
    return next((target for target in [*targets[start:], *targets] if not target.base("dead")), None)


def play(game: Game, caster: Creature, spell: Spell, targets: Sequence[Creature]) -> None:
    for target in targets if spell.cures else ():
        _cure(game, target, spell)
    if spell.heal:
        outcomes.heal(game, caster, spell, targets)
    if spell.temp:
        health.temp(game, list(targets), spell.temp)
    if not (spell.attack or spell.rays):
        if spell.damage or spell.effects:
            outcomes.resolve(game, caster, spell, targets)
        return
    for index in range(spell.targets if spell.rays else len(targets)):
        aim = in_turn(targets, index)
        if aim is not None and spell.attack:
            game.attack(caster, aim, Action(spell.label, data=spell))
        elif aim is not None and not (spell.name == "Magic Missile" and _is_shielded(game, aim)):
            outcomes.resolve(game, caster, spell, [aim])


def _cure(game: Game, target: Creature, spell: Spell) -> None:
    if "dead" in spell.cures:
        if not target.base("dead"):
            raise Refusal("{who} is not dead.", who=target)
        game.heal(target, 1)
    elif "dying" in spell.cures:
        if not health.is_dying(target):
            raise Refusal("{who} is not dying.", who=target)
        health.stabilise(game, target)
    else:
        for name in [name for name in target.effects if name in spell.cures][: None if spell.heal else 1]:
            game.remove_effect(target, name)


def _shield(game: Game, creature: Creature) -> Move | None:
    """The Shield spell, or the move that grants it, if the creature can cast it now."""
    for move in moves_of(creature):
        if move.spell == "Shield" and not limits.why_not(game, creature, move):
            return move
    for written in creature.words("spells"):
        spell = spellbook.written_spell(game, written)
        if spell and spell.name == "Shield" and any(spellbook.slots(creature)):
            return spell
    return None


def _can_react(game: Game, creature: Creature) -> bool:
    return not (creature.is_down or creature.has_effect("incapacitated")) and bool(
        game.left(creature, REACTION)
    )


def _react(game: Game, creature: Creature, move: Move) -> None:
    game.spend(creature, REACTION)
    if move.amount:
        limits.spend(game, creature, move)
        say_use(game, creature, move.label)
    elif isinstance(move, Spell):
        cast_spell(game, creature, move, [], spellbook.lowest_slot(creature, move), None)
    else:
        cast_spell(game, creature, spellbook.typed_spell(game, move.spell), [], None, move)


def _wants(game: Game, creature: Creature, move: Move) -> bool:
    return game.confirm(
        "Does {who} react with {name}?", creature, default=True, who=creature, name=move.label
    )


def _is_shielded(game: Game, creature: Creature) -> bool:
    shield = None if creature.has_effect("Shield") else _shield(game, creature)
    if shield and _can_react(game, creature) and _wants(game, creature, shield):
        _react(game, creature, shield)
    return creature.has_effect("Shield")


@from_sheet
def _may_defend(creature: Creature) -> bool:
    moves = moves_of(creature)
    return bool(creature.words("spells")) or any(move.kind == "reaction" or move.spell for move in moves)


def _defence(game: Game, attack: Attack) -> Move | None:
    """A reaction that would make this hit a miss."""
    if not _may_defend(attack.target):
        return None
    target, margin = attack.target, attack.natural + attack.modifier - attack.target.stat("ac")
    if attack.natural >= number(attack.attacker, "critical", 20):
        return None
    for move in moves_of(target):
        is_parry = move.kind == "reaction" and move.amount > margin and not limits.why_not(game, target, move)
        if is_parry and (not move.reach or is_melee(attack, move_of(attack))):
            return move
    return _shield(game, target) if margin < 5 and not target.has_effect("Shield") else None


@hookimpl
def defence_allowed(game: Game, attack: Attack) -> bool:
    move = _defence(game, attack)
    return move is not None and _can_react(game, attack.target) and _wants(game, attack.target, move)


@hookimpl
def defence_roll(game: Game, attack: Attack) -> None:
    if move := _defence(game, attack):
        _react(game, attack.target, move)
        game.say("The attack misses.")
        attack.defended = True
