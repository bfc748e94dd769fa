"""The life that a move would take on average, and whom to aim it at. It only guides a choice."""

from math import ceil

from paravent import Action, Creature, Game, from_sheet, mean_roll
from paravent_5e.moves import Move, Spell, split_damage, with_bonus
from paravent_5e.rules import effects, spellbook
from paravent_5e.rules.listing import can_be_aimed
from paravent_5e.rules.weapons import damage_bonus, weapon_move
from paravent_5e.sheet import Homebrew, modifier, moves_of, number


def as_played(game: Game, creature: Creature, move: Move) -> Move:
    """A spell gets its caster's numbers."""
    if isinstance(move, Spell):
        is_held = move.again and effects.concentration(game, creature) == move.name
        return (
            move
            if is_held
            else spellbook.as_cast(creature, move, spellbook.lowest_slot(creature, move), None)
        )
    return spellbook.as_granted(creature, game.data(Homebrew), move)


def _chance(face: int) -> float:
    """Of a d20 showing so much or more."""
    return min(0.95, max(0.05, (21 - face) / 20))


@from_sheet
def _one_blow(
    target: Creature, damage: tuple[str, ...], hit: int | None, save: str, dc: int, half: bool
) -> float:
    total = 0.0
    for dice, kind in map(split_damage, damage):
        factor = 0.5 if kind in target.words("resist") else 2 if kind in target.words("vulnerable") else 1
        total += 0 if kind in target.words("immune") else factor * mean_roll(dice)
    if hit is not None:
        return total * _chance(target.stat("ac") - hit)
    if not save:
        return total
    saved = _chance(dc - number(target, f"{save}_save", modifier(target, save)))
    return total * (1 - (saved / 2 if half else saved))


def _blow(move: Move, target: Creature) -> float:
    return _one_blow(target, move.damage, move.hit, move.save, move.dc, move.half)


def of_attack(creature: Creature, action: Action, target: Creature) -> float:
    """One attack, with a weapon or from a stat block."""
    if isinstance(action.data, Move):
        return _blow(action.data, target)
    weapon = action.item
    dice = (weapon.get("damage") if weapon else creature.base("damage")) or 1
    damage = f"{with_bonus(dice, damage_bonus(creature, weapon))} {(weapon and weapon.get('type')) or ''}"
    return _one_blow(target, (damage.strip(),), weapon_move(creature, weapon).hit, "", 0, False)


def of_move(game: Game, creature: Creature, move: Move, foes: list[Creature]) -> tuple[float, list[Creature]]:
    """`move` comes from `as_played`. Damage past a foe's life is wasted."""
    foes = [foe for foe in foes if can_be_aimed(move, creature, foe)] if move.needs else foes
    if not foes:
        return 0, []
    if move.steps:
        own = {
            other.name: other for other in moves_of(creature) if other.kind == "action" and other.is_attack
        }
        blows = [next((_blow(own[name], foes[0]) for name in step if name in own), 0) for step in move.steps]
        return min(foes[0].life, sum(blows)), foes[:1]
    if isinstance(move, Spell) and move.rays:
        return _of_rays(move, foes)
    if move.hit is None and not (move.save or getattr(move, "zone", "")):
        return 0, []
    count = game.option("area_targets") if move.area and not move.is_attack else getattr(move, "targets", 1)
    return sum([min(foe.life, _blow(move, foe)) for foe in foes[:count]]), foes[:count]


def _of_rays(spell: Spell, foes: list[Creature]) -> tuple[float, list[Creature]]:
    """Each foe in turn gets as many as should drop it."""
    total, aims = 0.0, list[Creature]()
    for foe in foes:
        if (left := spell.targets - len(aims)) and (each := _blow(spell, foe)) > 0:
            rays = min(left, ceil(foe.life / each))
            total, aims = total + min(foe.life, rays * each), aims + [foe] * rays
    return total, aims
