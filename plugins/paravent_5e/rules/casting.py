"""Casting a spell, and the reactions that turn a hit into a miss."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paravent import Action, Attack, Creature, Game, Refusal, from_sheet, hookimpl, read_dice, tr
from paravent_5e.moves import Move, Spell, first_dice, split_damage
from paravent_5e.rules import effects, health, limits, outcomes, spellbook, zones
from paravent_5e.rules.announcing import say_cast, say_use
from paravent_5e.rules.attacks import check_able, check_not_charmed
from paravent_5e.rules.budget import cost_of
from paravent_5e.rules.facts import is_melee, move_of
from paravent_5e.sheet import moves_of, number, plugin
from paravent_5e.terms import REACTION
from paravent_5e.words import in_both_languages

# The label of the flag `ritual` in the form of `cast`.
RITUAL = tr("Ritual")


@plugin.command(
    "cast SPELL [on TARGET…] [by WHO] [level=N] [ritual]",
    "Cast a spell, and spend its slot. A ritual takes ten minutes instead.",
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
    ritual: bool = False,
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
    if ritual:
        _cast_ritual(game, caster, found, target, level)
        return
    paid = move or (replace(found, readies=False) if found.readies and not target else found)
    game.act(caster, force=who is not None, spends=cost_of(caster, paid, limits.made(game, caster)))
    check_able(caster)
    cast_spell(game, caster, found, target, level, move)


def _cast_ritual(
    game: Game, caster: Creature, spell: Spell, targets: Sequence[Creature], level: int | None
) -> None:
    if not spell.ritual:
        raise Refusal("{spell} is no ritual.", spell=spell.label)
    if level not in (None, spell.level):
        raise Refusal("A ritual is cast at its spell's own level.")
    if game.round:
        raise Refusal("A ritual takes ten minutes. First finish the fight with: end")
    game.act(caster)
    check_able(caster)
    game.wait("10m")
    cast_spell(game, caster, spell, targets, None, None, is_free=True)


def cast_spell(
    game: Game,
    caster: Creature,
    spell: Spell,
    targets: Sequence[Creature],
    level: int | None,
    granted: Move | None,
    *,
    is_free: bool = False,
) -> None:
    """With the move that `granted` it, it spends that move's uses and no slot."""
    level = level or max(spell.level, granted.level if granted else 0)
    slot = 0 if is_free else level
    if problem := limits.why_not(game, caster, granted) if granted else spellbook.lack_of_slot(caster, slot):
        raise Refusal(problem)
    cast = spellbook.as_cast(caster, spell, level, granted)
    targets = _checked_targets(caster, cast, targets)
    if granted:
        limits.spend(game, caster, granted)
    else:
        spellbook.spend_slot(game, caster, slot)
    say_cast(game, caster, spell.label, level if level > spell.level else 0)
    effects.break_invisibility(game, caster)
    if spell.concentration:
        effects.concentrate(game, caster, cast, level)
    aim = targets[0] if targets else None
    game.announce(
        "cast", caster, aim, spell=spell.name, spell_level=level, spell_concentration=spell.concentration
    )
    play(game, caster, _as_smite(game, caster, cast, aim) if spell.smite else cast, targets)
    if not spell.is_played:
        game.say("What {spell} does is the GM's to apply.", spell=spell.label, secret=True)
    elif spell.concentration and spell.effects:
        effects.stop_if_spent(game, caster)
    outcomes.leave_to_gm(game, spell)


def _as_smite(game: Game, caster: Creature, spell: Spell, target: Creature | None) -> Spell:
    hit = game.recall("last hit", caster)
    if not (hit and target and hit["target"] == target.id):
        return spell
    game.remember("last hit", None, caster, span="round")
    parts = map(split_damage, spell.damage)
    return replace(
        spell, damage=tuple(f"{read_dice(dice, hit['dice'])} {kind}".strip() for dice, kind in parts)
    )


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
    for target in () if spell.helps else targets:
        check_not_charmed(caster, target)
    if spell.zone:
        targets = zones.not_yet_struck(game, spell, targets)
    for target in targets if spell.cures else ():
        _cure(game, caster, target, spell)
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
            game.attack(caster, aim, Action(spell.label, data=spell, damage=first_dice(spell)))
        elif aim is not None and not _is_warded(game, aim, spell):
            outcomes.resolve(game, caster, spell, [aim])


def _cure(game: Game, caster: Creature, target: Creature, spell: Spell) -> None:
    if "dead" in spell.cures:
        if not target.base("dead"):
            raise Refusal("{who} is not dead.", who=target)
        game.heal(target, 1)
    elif "dying" in spell.cures:
        if not health.is_dying(target):
            raise Refusal("{who} is not dying.", who=target)
        health.stabilise(game, target)
    else:
        names = [name for name in target.effects if name in spell.cures]
        if len(names) > 1 and not spell.heal:
            names = [effects.chosen_condition(game, caster, spell, target, names)]
        for name in names:
            game.remove_effect(target, name)


def _reactions(game: Game, creature: Creature) -> Iterator[tuple[Move, Move]]:
    """Each reaction that it has the means for, with what it plays: itself, or the spell that it casts."""
    for move in moves_of(creature):
        played = spellbook.written_spell(game, move.spell) if move.spell else move
        if played and played.kind == "reaction" and not limits.why_not(game, creature, move):
            yield move, played
    for written in creature.words("spells"):
        spell = spellbook.written_spell(game, written)
        if (
            spell
            and spell.kind == "reaction"
            and not spellbook.lack_of_slot(creature, spellbook.lowest_slot(creature, spell))
        ):
            yield spell, spell


def _can_react(game: Game, creature: Creature) -> bool:
    return not (creature.is_down or creature.has_effect("incapacitated")) and bool(
        game.left(creature, REACTION)
    )


def _react(game: Game, creature: Creature, move: Move) -> None:
    game.spend(creature, REACTION)
    if isinstance(move, Spell):
        cast_spell(game, creature, move, [], spellbook.lowest_slot(creature, move), None)
    elif move.spell:
        cast_spell(game, creature, spellbook.typed_spell(game, move.spell), [], None, move)
    else:
        limits.spend(game, creature, move)
        say_use(game, creature, move.label)


def _wants(game: Game, creature: Creature, move: Move) -> bool:
    return game.confirm(
        "Does {who} react with {name}?", creature, default=True, who=creature, name=move.label
    )


def _is_warded(game: Game, creature: Creature, spell: Spell) -> bool:
    """Whether a creature has, or now puts up, the effect of a spell that stops this one."""

    def stops(played: Move | None) -> bool:
        return isinstance(played, Spell) and spell.name in played.stops

    def has_ward() -> bool:
        return any(stops(spellbook.written_spell(game, name)) for name in creature.effects)

    move = (
        None if has_ward() else next((m for m, played in _reactions(game, creature) if stops(played)), None)
    )
    if move and _can_react(game, creature) and _wants(game, creature, move):
        _react(game, creature, move)
    return has_ward()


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
    fitting = [
        move
        for move, played in _reactions(game, target)
        if played.amount > margin
        and played.amount
        and not target.has_effect(played.name)
        and (not played.reach or is_melee(attack, move_of(attack)))
    ]
    # A parry costs less than a spell.
    return min(fitting, key=lambda move: isinstance(move, Spell) or bool(move.spell), default=None)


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
