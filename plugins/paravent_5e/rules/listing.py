"""What a creature can do: its stat block's moves, its weapons, its spells, and what anyone can."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from paravent import Action, Creature, Effect, Game, Item, Text, from_sheet, hookimpl, secret, tr
from paravent_5e.moves import Move, Spell, Steps, first_dice, named
from paravent_5e.repertoire import repertoire
from paravent_5e.rules import budget, casting, effects, health, limits, outcomes, spellbook, zones
from paravent_5e.rules.announcing import say_use
from paravent_5e.rules.attacks import check_not_charmed
from paravent_5e.rules.d20 import check_bonus, has_any
from paravent_5e.sheet import Homebrew, moves_of
from paravent_5e.terms import ACTION, BONUS
from paravent_5e.wording import summary

_ANY_NUMBER = 500
_DODGE = tr("Dodge")


@hookimpl
@from_sheet
def actions(game: Game, creature: Creature, value: list[Action]) -> list[Action]:
    """The list of a creature that has used nothing up. Dodge comes last."""
    moves, spells = _moves_and_spells(creature, game.data(Homebrew), (), "")
    carried = _carried(creature, value, has_attacks=bool(moves) and moves[0].is_attack)
    listed = [*moves, *carried, *spells] if moves and creature.is_monster else [*carried, *moves, *spells]
    return [*listed, Action(_DODGE, _dodge, "none", spends={ACTION: budget.parts_of_action(creature)})]


@hookimpl(specname="actions")
def actions_as_things_stand(game: Game, creature: Creature, value: list[Action]) -> list[Action] | None:
    """It runs right after `actions`, and changes that list by what is on no sheet."""
    own, listed = repertoire(creature), value
    if own.limited or own.multiattack:
        listed = _after_use(game, creature, listed)
    held = effects.concentration(game, creature)
    if held and (again := _held_spell(game, creature)):
        listed = [*(action for action in listed[:-1] if action.name != again.name), again, listed[-1]]
    if not creature.in_fight:
        listed = listed[:-1]
    if has_effects := creature.active_effects:
        listed = [*listed, *_against_effects(game, creature)]
    if held:
        listed = [*listed, _END_CONCENTRATION]
    if own.tends and (fallen := _fallen(game)):
        listed = [*listed, *_for_the_fallen(creature, fallen)]
    if has_effects and creature.has_effect("incapacitated") and not creature.is_down:
        refusal = tr("{who} is incapacitated, and can't act.", who=creature)
        return [action.changed(refusal=refusal) for action in listed]
    return None if listed is value else listed


def _after_use(game: Game, creature: Creature, listed: list[Action]) -> list[Action]:
    """The list with what the creature has used up, and with the steps that its Multiattack has made."""
    counts = ((move, limits.used(game, creature, move)) for move in repertoire(creature).limited)
    used = tuple([(move, count) for move, count in counts if count])
    made = limits.made(game, creature) if budget.multiattack(creature) else ""
    if not (used or made):
        return listed
    moves, spells = _moves_and_spells(creature, game.data(Homebrew), used, made)
    by_move = {id(action.data): action for action in (*moves, *spells) if action.data}
    return [by_move.get(id(action.data), action) for action in listed]


@from_sheet
def _moves_and_spells(
    creature: Creature, homebrew: Homebrew, used: tuple[tuple[Move, int], ...], made: str
) -> tuple[list[Action], list[Action]]:
    """Its moves, attacks first, and its spells."""
    moves, times = [move for move in moves_of(creature) if is_taken(move, homebrew)], dict(used)
    attacks = sorted(
        (move for move in moves if move.is_attack), key=partial(_rank, budget.multiattack(creature))
    )
    ordered = [*attacks, *(move for move in moves if not move.is_attack)]
    return (
        [_action(creature, homebrew, move, times.get(move, 0), made) for move in ordered],
        [_spell_action(creature, homebrew, written, made) for written in creature.words("spells")],
    )


def is_taken(move: Move, homebrew: Homebrew) -> bool:
    """Traits and parries come into play by themselves, but for an aura, whose targets the GM names."""
    if move.kind == "trait":
        return move.is_aura
    spell = spellbook.spell_called(homebrew, move.spell) if move.spell else None
    return not (move.kind == "reaction" and (spell or move).amount)


def _rank(routines: Sequence[Steps], move: Move) -> tuple[bool, int, int, int]:
    """The first attack that can be paid for is then the next one of the Multiattack."""
    places = [
        (routine, step.index(move.name), at)
        for routine, steps in enumerate(routines)
        for at, step in enumerate(steps)
        if move.name in step
    ]
    return move.kind != "action", *min(places, default=(_ANY_NUMBER, 0, 0))


def _carried(creature: Creature, usual: list[Action], *, has_attacks: bool) -> Iterator[Action]:
    whole = budget.parts_of_action(creature) if budget.multiattack(creature) else 1
    for action in usual:
        if not action.is_attack:
            yield action.changed(spends=BONUS) if action.item else action
        elif action.item is None:
            yield from [] if has_attacks else [action]
        elif not (has_attacks and creature.is_monster and action.item.get("hit") is None):
            yield action if whole == 1 else action.changed(spends={ACTION: whole})


def _aim(move: Move) -> tuple[Literal["foe", "ally", "none"], int]:
    """Whom a move is for, and how many at most."""
    if isinstance(move, Spell):
        if not move.is_played:
            return "none", 1
        return "ally" if move.helps else "foe", _ANY_NUMBER if move.area else move.targets
    if move.steps:
        return "foe", _ANY_NUMBER
    if move.is_attack or move.save or move.damage:
        return "foe", _ANY_NUMBER if move.area and not move.is_attack else 1
    return ("ally" if move.heal or move.effects else "none"), 1


def _action(creature: Creature, homebrew: Homebrew, move: Move, used: int, made: str) -> Action:
    played = spellbook.as_granted(creature, homebrew, move)
    targets, most = _aim(played)
    if len(move.steps) == 1 and all(m.is_attack for m in moves_of(creature) if m.name in move.steps[0]):
        most = 1
    return Action(
        move.label,
        None if move.is_attack else partial(perform, move),
        targets,
        most,
        spends=budget.cost_of(creature, move, made),
        out_of_turn=move.kind in ("reaction", "legendary", "trait"),
        summary=summary(move, played, used),
        refusal=limits.obstacle(creature, move, used) or "",
        data=move,
        damage=first_dice(move),
    )


def perform(move: Move, game: Game, creature: Creature, targets: Sequence[Creature]) -> None:
    """A move that is not one attack roll."""
    if spell := spellbook.written_spell(game, move.spell) if move.spell else None:
        casting.cast_spell(game, creature, spell, targets, None, move)
    else:
        for target in (target for target in targets if not can_be_aimed(move, creature, target)):
            raise effects.unmet_needs(move, creature, target)
        for target in targets if move.save or move.damage else ():
            check_not_charmed(creature, target)
        limits.spend(game, creature, move)
        say_use(game, creature, move.label)
        if move.heal:
            outcomes.heal(game, creature, move, [creature] if move.steps else targets)
        if move.steps:
            _take_steps(game, creature, move, targets)
        else:
            outcomes.resolve(game, creature, move, targets)
    outcomes.leave_to_gm(game, move)


def can_be_aimed(move: Move, user: Creature, target: Creature) -> bool:
    return not move.needs or effects.meets_needs(move, user, target)


def _take_steps(game: Game, creature: Creature, routine: Move, targets: Sequence[Creature]) -> None:
    usable = {
        move.name: move for move in reversed(moves_of(creature)) if move.kind == "action" and not move.steps
    }
    for index, step in enumerate(routine.steps):
        target = casting.in_turn(targets, index)
        if target is None or creature.is_down:
            return
        ready = (
            usable[name]
            for name in step
            if name in usable and not limits.why_not(game, creature, usable[name])
        )
        move = next((move for move in ready if can_be_aimed(move, creature, target)), None)
        if move and move.is_attack:
            game.attack(creature, target, Action(move.label, data=move, damage=first_dice(move)))
        elif move:
            game.new_line()
            perform(move, game, creature, targets if move.area else [target])


def _spell_action(creature: Creature, homebrew: Homebrew, written: str, made: str) -> Action:
    spell = spellbook.spell_called(homebrew, written)
    if spell is None:
        return Action(
            written, lambda *_: None, "none", refusal=tr('No spell is called "{name}".', name=written)
        )
    level = spellbook.lowest_slot(creature, spell)
    played = spellbook.as_cast(creature, spell, level, None)
    return Action(
        spell.label,
        partial(_cast, spell, level),
        *_aim(played),
        spends=budget.cost_of(creature, spell, made),
        out_of_turn=spell.kind == "reaction",
        summary=summary(spell, played, level),
        refusal=spellbook.lack_of_slot(creature, level) or "",
        data=spell,
    )


def _cast(spell: Spell, level: int, game: Game, creature: Creature, targets: list[Creature]) -> None:
    casting.cast_spell(game, creature, spell, targets, level, None)


def _held_spell(game: Game, creature: Creature) -> Action | None:
    """A held spell that strikes again, or whose mark moves on from one who has dropped."""
    spell = zones.held_spell(game, creature)
    marks = effects.held_by(game, creature) if spell and spell.moves else []
    if spell is None or not (spell.again or (spell.moves and not any(c.life for c, _ in marks))):
        return None
    spends = {"action": {ACTION: budget.parts_of_action(creature)}, "free": {}}.get(spell.again, {BONUS: 1})

    def run(game: Game, creature: Creature, targets: list[Creature]) -> None:
        say_use(game, creature, spell.label)
        for bearer, mark in marks:
            game.remove_effect(bearer, mark)
        casting.play(game, creature, spell, targets)

    words = tr("again: {details}", details=summary(spell))
    return Action(
        spell.label, run, *_aim(spell), spends=spends, out_of_turn=not spends, summary=words, data=spell
    )


def _fallen(game: Game) -> list[Creature]:
    return [c for c in game.creatures if not c.is_monster and c.state.can_be_attacked]


def _against_effects(game: Game, creature: Creature) -> Iterator[Action]:
    whole = {ACTION: budget.parts_of_action(creature)}
    holds = [effect for effect in creature.active_effects if type(effect.data.get("escape")) is int]
    for index, effect in enumerate(holds):
        dc = int(effect.data["escape"])
        yield Action(
            tr("Escape {number}", number=index + 1) if index else tr("Escape"),
            partial(_escape, effect, dc),
            "none",
            spends=whole,
            summary=tr("{text}", text=secret(_dc(dc))),
        )
    if "prone" in creature.effects and can_stand(creature):
        yield Action(
            tr("Stand up"), lambda game, creature, _: game.remove_effect(creature, "prone"), "none", spends={}
        )


def _for_the_fallen(creature: Creature, heroes: list[Creature]) -> Iterator[Action]:
    if not creature.is_monster and (dying := list(filter(health.is_dying, heroes))):
        whole = {ACTION: budget.parts_of_action(creature)}
        yield Action(tr("Stabilize"), _stabilise, dying, spends=whole, summary=_dc(10))
    potions = {item.label: item for item in creature.items if item.get("heal")}
    for index, potion in enumerate(potions.values()):
        yield Action(
            tr("Pour {item}", item=potion.label) if index else tr("Pour a potion"),
            partial(_pour, potion),
            heroes,
            spends=BONUS,
            summary=named(potion.label),
            data=potion,
        )


def can_stand(creature: Creature) -> bool:
    return not has_any(creature, "grappled", "restrained", "incapacitated")


def _dc(dc: int) -> Text:
    return tr("DC {dc}", dc=dc)


def _dodge(game: Game, creature: Creature, targets: list[Creature]) -> None:
    game.add_effect(creature, _DODGE, until=("start", creature))


def _end_concentration(game: Game, creature: Creature, targets: list[Creature]) -> None:
    effects.stop_concentrating(game, creature)


_END_CONCENTRATION = Action(tr("End concentration"), _end_concentration, "none", spends={}, out_of_turn=True)


def _escape(effect: Effect, dc: int, game: Game, creature: Creature, targets: list[Creature]) -> None:
    skills = ("athletics", "acrobatics") if effect.name == "grappled" else ("athletics",)
    best = max(skills, key=partial(check_bonus, creature))
    if game.test(creature, best, dc=dc):
        game.remove_effect(creature, effect)


def _stabilise(game: Game, creature: Creature, targets: list[Creature]) -> None:
    if game.test(creature, "medicine", dc=10):
        health.stabilise(game, targets[0])


def _pour(potion: Item, game: Game, creature: Creature, targets: list[Creature]) -> None:
    say_use(game, creature, named(potion.name))
    game.heal_with(str(potion.get("heal")), targets[:1], "item", creature)
    # Changing an item sets one of a stack apart.
    game.remove_item(creature, game.change_item(creature, potion, broken=True))
