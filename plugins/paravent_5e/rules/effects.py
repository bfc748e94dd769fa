"""Putting on the conditions that come with a hit or a failed save, and what ends them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal

from paravent import Creature, Effect, Event, Game, Refusal, Value, hookimpl, tr
from paravent_5e.moves import Move, Rider, Spell, named, split_damage
from paravent_5e.rules.announcing import name_of
from paravent_5e.rules.d20 import saving_throw
from paravent_5e.rules.spellbook import written_spell
from paravent_5e.terms import ABILITIES, ROUND_SECONDS, SIZES, SKILLS


def is_from(creature: Creature, name: str, source: Creature) -> bool:
    """Whether one of a creature's effects of this name comes from that source."""
    return any(effect.source == source.id and effect.name == name for effect in creature.active_effects)


def meets_needs(move: Move, user: Creature, target: Creature) -> bool:
    """A grapple or a charm that the GM put on with no source counts as anyone's."""

    def is_met(name: str) -> bool:
        if not (move.needs_own and name in ("grappled", "charmed")):
            return target.has_effect(name)
        return any(effect.name == name and effect.source in (0, user.id) for effect in target.active_effects)

    return any(map(is_met, move.needs))


def unmet_needs(move: Move, user: Creature, target: Creature) -> Refusal:
    words = {"name": move.label, "conditions": list(map(tr, move.needs)), "who": target}
    if any(map(target.has_effect, move.needs)):
        return Refusal(
            "{name} needs a target that is {conditions} by {user}, unlike {who}.", user=user, **words
        )
    if "willing" in move.needs:
        return Refusal(
            "{name} needs a target that is {conditions}. If {who} consents: effect {who} willing", **words
        )
    return Refusal("{name} needs a target that is {conditions}, unlike {who}.", **words)


def source_of(game: Game, effect: Effect) -> Creature | None:
    return next((creature for creature in game.creatures if creature.id == effect.source), None)


def fits_size(creature: Creature, largest: str) -> bool:
    return not largest or SIZES.index(str(creature.base("size"))) <= SIZES.index(largest)


def can_touch(rider: Rider, target: Creature) -> bool:
    kinds = {target.base("kind"), str(target.base("species") or "").casefold().replace("elfe", "elf")}
    return (
        not (target.base("dead") or kinds & set(rider.spares) or any(map(target.has_effect, rider.spares)))
        and (not rider.only or bool(kinds & set(rider.only)))
        and fits_size(target, rider.size)
    )


def _kept_with(source: Creature, target: Creature, move: Move, rider: Rider) -> dict[str, Value]:
    """The `data` of an effect: what ends it, and who holds it."""
    is_spell = isinstance(move, Spell)
    data: dict[str, Value] = {
        "spell": is_spell,
        "held": isinstance(move, Spell) and move.concentration and ("self" if source is target else "source"),
        "ends_on_damage": rider.ends_on_damage,
        "ends_on_attack": rider.ends_on_attack,
        # Such as being swallowed: only the death of its source ends it.
        "inside": bool(rider.hurt) and not (is_spell or rider.repeat or rider.rounds or rider.until),
        "escape": rider.escape or (move.dc if is_spell and "restrained" in rider.conditions else 0),
    }
    if rider.repeat:
        data |= {"save": rider.save or move.save, "dc": rider.dc or move.dc, "rounds": rider.rounds}
        data |= {"then": rider.then[0], "then_repeat": rider.then_repeat} if rider.then else {}
    return {key: value for key, value in data.items() if value}


def _chosen_skill(game: Game, caster: Creature, move: Move) -> str:
    """ "" leaves the choice to the target's next skill check."""
    choices = {"next": tr("the next one that is tested")} | {key: skill[0] for key, skill in SKILLS.items()}
    chosen = game.ask("Which skill is {name} for?", choices, caster, name=move.label)
    return "" if chosen == "next" else chosen


def chosen_condition(game: Game, user: Creature, move: Move, target: Creature, names: Sequence[str]) -> str:
    choices = {name: named(name) for name in names}
    return game.ask("{name} on {who}: which condition?", choices, user, name=move.label, who=target)


def _length_of_spell(game: Game, caster: Creature, spell: Spell) -> dict[str, Any]:
    """An effect that a held spell puts on later lasts only as long as that spell still does."""
    if not spell.lasts:
        return {"rounds": spell.rounds or None}
    return {"lasts": (spell.concentration and game.time_left(caster, "concentration")) or spell.lasts}


def put_on(game: Game, source: Creature, target: Creature, move: Move, rider: Rider) -> None:
    if rider.one_of:
        chosen = chosen_condition(game, source, move, target, rider.conditions)
        rider = replace(rider, conditions=(chosen,), one_of=False)
    data = _kept_with(source, target, move, rider)
    data |= {"skill": _chosen_skill(game, source, move)} if rider.skill else {}
    dice, kind = split_damage(rider.hurt) if rider.hurt else ("", "")
    length: dict[str, Any] = {"rounds": rider.rounds or None}
    if rider.until:
        edge: Literal["start", "end"] = "start" if rider.until.endswith("start") else "end"
        length = {"until": (edge, source if rider.until.startswith("own") else target)}
    first, *others = rider.conditions
    if isinstance(move, Spell) and not (rider.rounds or rider.until) and first != "prone":
        length = _length_of_spell(game, source, move)
    if first == "prone" and target.has_effect("prone"):
        return
    cause: dict[str, Any] = {"source": None if source is target else source, "origin": move.name}
    if game.add_effect(
        target, named(first), rider.shifts, hurt=dice or 0, type=kind, data=data, **cause, **length
    ):
        for name in others:
            if target.has_effect(first) and not (name == "prone" and target.has_effect(name)):
                game.add_effect(target, name, parent=first, **cause)
    elif others and first not in ("poisoned", "charmed", "grappled"):
        # After these three, the others only last "while" the first does.
        put_on(game, source, target, move, replace(rider, conditions=tuple(others)))


def end_where(game: Game, creature: Creature, key: str) -> None:
    """End each of a creature's effects whose data has this key."""
    for effect in creature.active_effects:
        if effect.data.get(key):
            game.remove_effect(creature, effect)


def repeat_saves(game: Game, creature: Creature) -> None:
    """As its turn ends."""
    for effect in creature.active_effects:
        ability, dc = effect.data.get("save"), effect.data.get("dc")
        if ability not in ABILITIES or type(dc) is not int or effect not in creature.active_effects:
            continue
        if saving_throw(game, creature, str(ability), dc, magic=effect.data.get("spell", False)).success:
            game.remove_effect(creature, effect)
        elif "then" in effect.data:
            _worsen(game, creature, effect)


def _worsen(game: Game, creature: Creature, effect: Effect) -> None:
    data, rounds = dict(effect.data), effect.data.get("rounds")
    worse = str(data.pop("then"))
    if not data.get("then_repeat"):
        del data["save"]
    length = rounds if type(rounds) is int else None
    game.add_effect(
        creature, worse, source=source_of(game, effect), rounds=length, origin=effect.origin, data=data
    )
    game.remove_effect(creature, effect)


def concentration(game: Game, caster: Creature) -> str:
    """The name of the spell that it holds, or ""."""
    return str(game.recall("concentration", caster, default=""))


def concentrate(game: Game, caster: Creature, spell: Spell, level: int) -> None:
    stop_concentrating(game, caster)
    game.remember("concentration level", level, caster)
    game.remember("concentration", spell.name, caster)
    if game.round and spell.rounds:
        game.remember("concentration ends", game.round + spell.rounds, caster, span="fight")
    game.set_timer(caster, "concentration", spell.lasts or spell.rounds * ROUND_SECONDS or None)


def holds_short_spell(game: Game, caster: Creature) -> bool:
    """Whether it concentrates on a spell of a minute or less, which ends with a fight."""
    if not ((name := concentration(game, caster)) and (spell := written_spell(game, name))):
        return False
    level = game.recall("concentration level", caster, default=spell.level)
    return bool(spell.lasting_longer(level - spell.level).rounds)


@hookimpl
def timer_ended(game: Game, creature: Creature, name: str) -> None:
    """In a fight, a short spell lasts for all its rounds, and ends as a turn of its caster starts."""
    if creature.in_fight and holds_short_spell(game, creature):
        ends = game.recall("concentration ends", creature, default=game.round + 1)
        if ends >= game.round:
            game.remember("concentration ends", ends, creature, span="fight")
            game.set_timer(creature, name, ROUND_SECONDS)
            return
    stop_concentrating(game, creature)


def _holder_id(bearer: Creature, effect: Effect) -> int:
    """The id of whoever concentrates on an effect, or 0."""
    return {"self": bearer.id, "source": effect.source}.get(str(effect.data.get("held")), 0)


def held_by(game: Game, caster: Creature) -> list[tuple[Creature, Effect]]:
    return [
        (creature, effect)
        for creature in game.creatures
        for effect in creature.active_effects
        if _holder_id(creature, effect) == caster.id
    ]


def stop_if_spent(game: Game, caster: Creature) -> None:
    """A spell ends with its last effect, unless it has an area or can be used again."""
    spell = written_spell(game, concentration(game, caster))
    if spell and not (spell.area or spell.again or spell.moves or held_by(game, caster)):
        stop_concentrating(game, caster)


def stop_concentrating(game: Game, caster: Creature) -> None:
    if spell := concentration(game, caster):
        game.remember("concentration", None, caster)
        game.remember("concentration level", None, caster)
        game.set_timer(caster, "concentration", None)
        if game.round:
            game.remember("concentration ends", None, caster, span="fight")
        game.say("{who} no longer concentrates on {spell}.", who=caster, spell=name_of(named(spell), caster))
        for creature, effect in held_by(game, caster):
            game.remove_effect(creature, effect)


def let_go(game: Game, creature: Creature) -> None:
    """One who is incapacitated holds no spell and no foe."""
    stop_concentrating(game, creature)
    _end_from(game, creature, lambda effect: effect.name == "grappled")


def _end_from(game: Game, source: Creature, ends: Callable[[Effect], object]) -> None:
    for other in game.creatures:
        for effect in other.active_effects:
            if effect.source == source.id and ends(effect):
                game.remove_effect(other, effect)


def break_invisibility(game: Game, creature: Creature) -> None:
    """It has attacked, dealt damage, or cast a spell."""
    end_where(game, creature, "ends_on_attack")


def release_swallowed(game: Game, dead: Creature) -> None:
    _end_from(game, dead, lambda effect: effect.data.get("inside"))


@hookimpl
def effect_allowed(creature: Creature, name: str) -> bool | None:
    return False if name in creature.words("immune") else None


@hookimpl
def on_effect_start(game: Game, event: Event) -> None:
    creature, effect = event.creature, event.effect
    if creature.has_effect("incapacitated"):
        let_go(game, creature)
    if effect and effect.name == "exhaustion":
        level = min(6, effect.value or int(creature.base("exhaustion") or 0) + 1)
        game.say("{who}: level {level} of {name}.", who=creature, level=level, name=tr("exhaustion"))
        game.set(creature, exhaustion=level, **({"dead": True} if level == 6 else {}))


@hookimpl
def effect_ended(game: Game, creature: Creature, name: str) -> None:
    if name == "unconscious" and not creature.base("dead") and not creature.has_effect("prone"):
        game.add_effect(creature, "prone")
    elif name == "exhaustion":
        game.set(creature, exhaustion=0)


@hookimpl
def on_effect_end(game: Game, event: Event) -> None:
    holder = event.effect and _holder_id(event.creature, event.effect)
    for caster in game.creatures if holder else ():
        if caster.id == holder:
            stop_if_spent(game, caster)
