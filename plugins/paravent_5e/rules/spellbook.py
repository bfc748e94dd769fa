"""Spells by name, a caster's numbers, and slots."""

from dataclasses import replace
from functools import lru_cache

from paravent import Creature, Game, Text, from_sheet, tr
from paravent_5e.library import SPELLS, listed_spell
from paravent_5e.moves import Move, Spell, multiplied, split_damage, with_bonus
from paravent_5e.sheet import Homebrew, modifier, number, proficiency
from paravent_5e.words import choose, exactly


def spell_names(game: Game) -> list[str]:
    return [*(spell.name for spell in game.data(Homebrew).spells), *SPELLS]


def _by_name(homebrew: Homebrew, name: str) -> Spell:
    return next((spell for spell in homebrew.spells if spell.name == name), None) or listed_spell(name)


def typed_spell(game: Game, typed: str) -> Spell:
    return _by_name(game.data(Homebrew), choose(game, typed, spell_names(game)))


def written_spell(game: Game, written: str) -> Spell | None:
    return spell_called(game.data(Homebrew), written)


@lru_cache(maxsize=1024)
def spell_called(homebrew: Homebrew, written: str) -> Spell | None:
    """One that a sheet names, in either language."""
    own = [spell.name for spell in homebrew.spells]
    name = written if written in SPELLS else exactly(written, tuple(own)) or exactly(written, tuple(SPELLS))
    return _by_name(homebrew, name) if name else None


def slots(creature: Creature) -> list[int]:
    return [int(count) for count in str(creature.base("slots") or "").split(",") if count]


def lowest_slot(creature: Creature, spell: Spell) -> int:
    """The level of the lowest slot left that can cast a spell, or else the spell's own."""
    levels = (level for level, count in enumerate(slots(creature), 1) if count and level >= spell.level)
    return spell.level and next(levels, spell.level)


def lack_of_slot(creature: Creature, level: int) -> Text | None:
    left = slots(creature)
    if not level or (level <= len(left) and left[level - 1]):
        return None
    if not left:
        return tr("{who} has no slots. Give some with: set {who} slots=4,3,2", who=creature)
    return tr(
        "{who} has no slot of level {level} left: {slots}.",
        who=creature,
        level=level,
        slots=creature.base("slots"),
    )


def spend_slot(game: Game, creature: Creature, level: int) -> None:
    if level:
        left = slots(creature)
        left[level - 1] -= 1
        game.set(creature, slots=",".join(map(str, left)))


@from_sheet
def as_cast(caster: Creature, spell: Spell, level: int, granted: Move | None) -> Spell:
    """A spell with its caster's numbers, at that level. `granted` is a stat block's move that casts it."""
    skill = proficiency(caster)
    if granted and granted.dc:
        dc, bonus = granted.dc, granted.dc - 8 - skill
        hit = dc - 8 if granted.hit is None else granted.hit
    else:
        bonus = number(caster, "spell_mod", max(modifier(caster, key) for key in ("int", "wis", "cha")))
        dc, hit = number(caster, "spell_dc", 8 + skill + bonus), number(caster, "spell_attack", skill + bonus)
    tier = sum(caster.stat("level") >= step for step in (5, 11, 17))
    return _scaled(spell, level - spell.level if spell.level else tier, dc, hit, bonus)


def as_granted(caster: Creature, homebrew: Homebrew, move: Move) -> Move:
    """The spell that a stat block's move casts, with its numbers, or else the move itself."""
    spell = spell_called(homebrew, move.spell) if move.spell else None
    return as_cast(caster, spell, max(spell.level, move.level), move) if spell else move


@lru_cache(maxsize=512)
def _scaled(spell: Spell, above: int, dc: int, hit: int, bonus: int) -> Spell:
    def grown(text: str) -> str:
        dice, kind = split_damage(text)
        step, step_kind = split_damage(spell.upcast or "0")
        if above and spell.upcast and step_kind in ("", kind):
            dice = (
                with_bonus(dice, int(step) * above) if step.isdigit() else f"{dice}+{multiplied(step, above)}"
            )
        elif not spell.level and not spell.rays:
            dice = multiplied(dice, above + 1)
        return f"{with_bonus(dice, bonus if spell.modifier else 0)} {kind}".strip()

    return replace(
        spell.lasting_longer(above),
        dc=dc,
        hit=hit if spell.attack else None,
        reach=5 if spell.attack == "melee" else 0,
        range=(120,) if spell.attack == "ranged" else (),
        damage=tuple(map(grown, spell.damage)),
        later_damage=tuple(map(grown, spell.later_damage)),
        heal=spell.heal and grown(spell.heal),
        temp=spell.temp and grown(spell.temp),
        targets=spell.targets + above * spell.more_targets,
    )
