"""Putting on the conditions that come with a hit or a failed save, and what ends them."""

import json
from dataclasses import replace
from typing import Any, Literal

from paravent import Creature, Game, hookimpl, tr
from paravent_5e.conditions import INCAPACITATING
from paravent_5e.moves import Move, Rider, Spell, named, split_damage
from paravent_5e.rules.announcing import name_of
from paravent_5e.rules.d20 import saves
from paravent_5e.terms import SIZES

# What is remembered of an effect: the save that ends it, who concentrates on it, what goes with it.
Ties = dict[str, Any]


def ties(game: Game, creature: Creature, name: str) -> Ties:
    text = game.recall(f"ties {name}", creature)
    return json.loads(text) if text else {}


def tied_effects(game: Game, creature: Creature) -> list[tuple[str, Ties]]:
    names = creature.effects
    return [(name, found) for name in names if (found := ties(game, creature, name))] if names else []


def fits_size(creature: Creature, largest: str) -> bool:
    return not largest or SIZES.index(str(creature.base("size"))) <= SIZES.index(largest)


def can_touch(rider: Rider, target: Creature) -> bool:
    kinds = {target.base("kind"), str(target.base("species") or "").casefold().replace("elfe", "elf")}
    return (
        not (target.base("dead") or kinds & set(rider.spares))
        and (not rider.only or bool(kinds & set(rider.only)))
        and fits_size(target, rider.size)
    )


def put_on(game: Game, source: Creature, target: Creature, move: Move, rider: Rider) -> None:
    is_spell = isinstance(move, Spell)
    keys: Ties = {
        "spell": is_spell,
        "holder": source.id if isinstance(move, Spell) and move.concentration else 0,
        "ends_on_damage": rider.ends_on_damage,
        "ends_on_attack": rider.ends_on_attack,
        # Such as being swallowed: only the death of its source ends it.
        "inside": bool(rider.hurt) and not (is_spell or rider.repeat or rider.rounds or rider.until),
        "escape": rider.escape or (move.dc if is_spell and "restrained" in rider.conditions else 0),
    }
    if rider.repeat:
        keys |= {"save": rider.save or move.save, "dc": rider.dc or move.dc}
        keys |= {"then": rider.then, "then_repeat": rider.then_repeat, "rounds": rider.rounds}
    dice, kind = split_damage(rider.hurt) if rider.hurt else ("", "")
    length: dict[str, Any] = {"rounds": rider.rounds or None}
    if rider.until:
        edge: Literal["start", "end"] = "start" if rider.until.endswith("start") else "end"
        length = {"until": (edge, source if rider.until.startswith("own") else target)}
    first, *others = rider.conditions
    if first == "prone" and target.has_effect("prone"):
        return
    if game.add_effect(
        target,
        named(first),
        rider.shifts,
        source=None if source is target else source,
        hurt=dice or 0,
        type=kind,
        **length,
    ):
        keys["others"] = [
            name
            for name in others
            if not target.has_effect(name) and game.add_effect(target, name, source=source)
        ]
        _tie(game, target, first, keys)
    elif others and first not in ("poisoned", "charmed", "grappled"):
        # After these three, the others only last "while" the first does.
        put_on(game, source, target, move, replace(rider, conditions=tuple(others)))


def _tie(game: Game, creature: Creature, name: str, keys: Ties) -> None:
    if creature.has_effect(name) and (kept := {key: value for key, value in keys.items() if value}):
        game.remember(f"ties {name}", json.dumps(kept), creature)


def repeat_saves(game: Game, creature: Creature) -> None:
    """As its turn ends."""
    for name, keys in tied_effects(game, creature):
        if "save" not in keys or name not in creature.effects:
            continue
        if saves(game, creature, keys["save"], keys["dc"], magic=keys.get("spell", False)):
            game.remove_effect(creature, name)
        elif "then" in keys:
            _worsen(game, creature, name, keys)


def _worsen(game: Game, creature: Creature, name: str, keys: Ties) -> None:
    source, worse = creature.effect_source(name), keys.pop("then")[0]
    if game.add_effect(creature, worse, source=source, rounds=keys.get("rounds")):
        _tie(game, creature, worse, keys if keys.get("then_repeat") else keys | {"save": ""})
    game.remove_effect(creature, name)


def concentration(game: Game, caster: Creature) -> str:
    """The name of the spell that it holds, or ""."""
    return str(game.recall("concentration", caster, default=""))


def concentrate(game: Game, caster: Creature, spell: Spell, level: int) -> None:
    stop_concentrating(game, caster)
    game.remember("concentration level", level, caster)
    game.remember("concentration", spell.name, caster)
    if game.round and spell.rounds:
        game.remember("concentration ends", game.round + spell.rounds, caster, span="fight")


def held_by(game: Game, caster: Creature) -> list[tuple[Creature, str]]:
    return [
        (creature, name)
        for creature in game.creatures
        for name, keys in tied_effects(game, creature)
        if keys.get("holder") == caster.id
    ]


def stop_concentrating(game: Game, caster: Creature) -> None:
    if spell := concentration(game, caster):
        game.remember("concentration", None, caster)
        game.remember("concentration level", None, caster)
        if game.round:
            game.remember("concentration ends", None, caster, span="fight")
        game.say("{who} no longer concentrates on {spell}.", who=caster, spell=name_of(named(spell), caster))
        for creature, name in held_by(game, caster):
            game.remove_effect(creature, name)


def let_go(game: Game, creature: Creature) -> None:
    """One who is incapacitated holds no spell and no foe."""
    stop_concentrating(game, creature)
    for other in game.creatures:
        if other.effects and other.effect_source("grappled") is creature:
            game.remove_effect(other, "grappled")


def break_invisibility(game: Game, creature: Creature) -> None:
    """It has attacked, or cast a spell."""
    if creature.effects and ties(game, creature, "invisible").get("ends_on_attack"):
        game.remove_effect(creature, "invisible")


def release_swallowed(game: Game, dead: Creature) -> None:
    for other in game.creatures:
        for name in other.effects:
            if other.effect_source(name) is dead and ties(game, other, name).get("inside"):
                game.remove_effect(other, name)


@hookimpl
def effect_allowed(game: Game, creature: Creature, name: str) -> bool:
    if name in creature.words("immune") or (name == "poisoned" and creature.has_effect("petrified")):
        return False
    game.remember(f"ties {name}", None, creature)
    if name in INCAPACITATING:
        let_go(game, creature)
    elif name == "exhaustion":
        level = min(6, int(creature.base("exhaustion") or 0) + 1)
        game.say("{who}: level {level} of {name}.", who=creature, level=level, name=tr("exhaustion"))
        game.set(creature, exhaustion=level, **({"dead": True} if level == 6 else {}))
    return True


@hookimpl
def effect_ended(game: Game, creature: Creature, name: str) -> None:
    keys = ties(game, creature, name)
    game.remember(f"ties {name}", None, creature)
    for other in keys.get("others", ()):
        game.remove_effect(creature, other)
    if name == "unconscious" and not creature.base("dead"):
        game.add_effect(creature, "prone")
    elif name == "exhaustion":
        game.set(creature, exhaustion=0)
    for holder in (c for c in game.creatures if c.id == keys.get("holder") and not held_by(game, c)):
        stop_concentrating(game, holder)
