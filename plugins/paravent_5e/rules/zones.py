"""Spells whose area goes on striking those who are in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from paravent import Creature, Game
from paravent_5e.moves import Spell
from paravent_5e.rules import effects, outcomes, spellbook
from paravent_5e.rules.announcing import say_use
from paravent_5e.sheet import moves_of


def held_spell(game: Game, caster: Creature) -> Spell | None:
    """The spell that a creature concentrates on, as it strikes after its casting."""
    name = effects.concentration(game, caster)
    spell = spellbook.written_spell(game, name) if name else None
    if spell is None:
        return None
    granted = next((move for move in moves_of(caster) if move.spell == name), None)
    level = game.recall("concentration level", caster, default=spell.level)
    return _as_later(spellbook.as_cast(caster, spell, level, granted))


@lru_cache(maxsize=512)
def _as_later(spell: Spell) -> Spell:
    damage = spell.later_damage or spell.damage
    return (
        replace(spell, damage=damage)
        if spell.later_save
        else replace(spell, damage=damage, save="", half=False)
    )


def _was_struck(game: Game, spell: Spell, target: Creature) -> bool:
    return game.turn is not None and game.recall(f"struck by {spell.name}", target) == game.turn.id


def not_yet_struck(game: Game, spell: Spell, targets: Sequence[Creature]) -> list[Creature]:
    """A creature saves against an area once in a turn. Those that it now strikes are noted."""
    if not (spell.save and spell.later_save):
        return list(targets)
    fresh = []
    for target in targets:
        if _was_struck(game, spell, target):
            game.say("{who} has already faced it in this turn.", who=target)
            continue
        fresh.append(target)
        if game.turn is not None:
            game.remember(f"struck by {spell.name}", game.turn.id, target, span="round")
    return fresh


def ask_at_edge(game: Game, creature: Creature, edge: str) -> None:
    """As a turn starts or ends, ask the GM whether its creature is in the area of a foe's spell."""
    # The answer is no unless someone gives another, so callers skip this where there is no log.
    for caster in game.order:
        spell = held_spell(game, caster) if caster.side != creature.side else None
        if spell is None or spell.zone != edge or creature.base("dead") or _was_struck(game, spell, creature):
            continue
        is_held = any(bearer is creature for bearer, _ in effects.held_by(game, caster))
        if not (is_held and edge == "start") and game.confirm(
            "Is {who} in {spell}?", default=False, who=creature, spell=spell.label
        ):
            game.new_line()
            say_use(game, caster, spell.label)
            outcomes.resolve(game, caster, spell, not_yet_struck(game, spell, [creature]))
