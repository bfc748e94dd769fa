"""Creatures coming onto the table, changing, and leaving it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from paravent.core import effects, hooks, life, limits, order
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.fields import read_name, read_number
from paravent.core.play import Play
from paravent.core.spelling import fold, quote
from paravent.core.state import ENEMIES, PARTY, Kind, Sheet, Template, Value
from paravent.core.text import Text, tr

_NUMBERED = re.compile(r"(.+) (\d{1,9})", re.ASCII)
_SIDES = {PARTY: tr("the party"), ENEMIES: tr("the enemy side")}


def side_label(side: str) -> Text | str:
    return _SIDES.get(side, side)


def split_number(name: str) -> tuple[str, int]:
    """`Orc 2` is `("Orc", 2)`, and a lone `Orc` counts as 1."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 1)


def highest_number(play: Play, stem: str) -> int:
    wanted = fold(stem)
    names = [fold(creature.name) for creature in play.creatures.values()]
    numbers = [number for start, number in map(split_number, names) if start == wanted]
    return max(numbers, default=int(wanted in names))


def copy_names(play: Play, stem: str, count: int) -> list[str]:
    highest = highest_number(play, stem)
    if count == 1 and not highest:
        return [stem]
    return [f"{stem} {highest + number}" for number in range(1, count + 1)]


def free_name(play: Play, name: str, owner: Creature | None = None) -> str:
    name = read_name(name)
    wanted = fold(name)
    for creature in play.creatures.values():
        if creature is not owner and fold(creature.name) == wanted:
            raise Refusal("The name {name} is taken. Choose another.", name=creature.name)
    return name


def side_named(play: Play, name: Value) -> str:
    """A side in the spelling that the table already has for it."""
    side = read_name(name, "side")
    known = (PARTY, ENEMIES, *(creature.side for creature in play.creatures.values()))
    return next((other for other in known if fold(other) == fold(side)), side)


def complete(play: Play, kind: Kind, stats: Mapping[str, Value], given: Iterable[str]) -> dict[str, Value]:
    """Stats, `life` and `max_life` among them, once the plugins have filled them in and checked them."""
    filled = dict(stats)
    hooks.fire(play, "complete_sheet", kind, filled, frozenset(given))
    added = {key: value for key, value in filled.items() if stats.get(key) != value}
    return filled | dict(play.rules.stats.read(key, value) for key, value in added.items())


def create(play: Play, template: Template, kind: Kind, leader: Creature | None = None) -> Creature:
    """Put a new creature in the scene, and in its fight."""
    if len(play.creatures) >= limits.CREATURES:
        raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
    name = free_name(play, template.name)
    stats = dict(template.stats)
    if isinstance(stats.get("life"), str):
        stats["life"] = max(1, play.roll(stats["life"], None, "Life"))
    stats = complete(play, kind, stats, stats)
    if "life" not in stats and "max_life" not in stats:
        raise Refusal("{name} needs some life: add life=N.", name=name)
    now = read_number("life", stats.pop("life", stats.get("max_life")), 0)
    most = read_number("max_life", stats.pop("max_life", now), 1)
    check_life(name, now, most)
    side = leader.side if leader else side_named(play, template.side)
    play.change(last_id=play.campaign.last_id + 1)
    sheet = Sheet(
        *(play.campaign.last_id, name, kind, side, now, most, stats, template.items),
        scene=play.scene,
        leader=leader.id if leader else 0,
        hidden=template.hidden,
        alias=template.alias and read_name(template.alias, "alias"),
        notes=template.notes,
    )
    creature = play.creatures[sheet.id] = Creature(play, sheet)
    play.here.append(creature)
    if creature.is_hero:
        play.take_stock()
    play.new_line()
    play.say("{who} arrives ({life}/{max}).", public="{who} arrives.", who=creature, life=now, max=most)
    _enter_fight(play, creature)
    return creature


def _enter_fight(play: Play, creature: Creature) -> None:
    if play.bout is not None and not creature.is_down and order.wants_in(play, creature):
        order.join(play, creature)


def check_life(name: str, now: int, most: int) -> None:
    if now > most:
        raise Refusal(
            "Life can't go above the maximum, {max}. Raise it too: set {name} life={life} max_life={life}",
            name=quote(name),
            max=most,
            life=now,
        )


def set_stats(play: Play, creature: Creature, changes: Mapping[str, Value]) -> None:
    """Write checked values on a sheet. Only a change of life is logged."""
    sheet = play.sheet(creature)
    stats = {"life": sheet.life, "max_life": sheet.max_life, **sheet.stats, **changes}
    stats = complete(play, sheet.kind, stats, changes)
    now, most = read_number("life", stats.pop("life"), 0), read_number("max_life", stats.pop("max_life"), 1)
    # Life that a rule has taken above the maximum may stay there, but not move further from it.
    if "life" in changes and now - most > max(0, sheet.life - sheet.max_life):
        check_life(sheet.name, now, most)
    elif most < sheet.max_life:
        now = min(now, most)
    play.update(creature, stats=stats, max_life=most)
    if (now, most) != (sheet.life, sheet.max_life):
        life.set_life(play, creature, now)


def companions(play: Play, leader: Creature) -> list[Creature]:
    return [creature for creature in play.creatures.values() if creature.leader is leader]


def _leave_scene(play: Play, creature: Creature) -> None:
    if creature.in_fight:
        order.leave(play, creature)
    else:
        effects.forget(play, creature)


def remove(play: Play, creatures: Sequence[Creature]) -> None:
    gone = {creature.id for creature in creatures}
    sheets = [play.sheet(creature) for creature in creatures]
    for creature in creatures:
        _leave_scene(play, creature)
    play.creatures = {key: creature for key, creature in play.creatures.items() if key not in gone}
    play.take_stock()
    for creature in play.creatures.values():
        if play.sheet(creature).leader in gone:
            play.update(creature, leader=0)
    masks = {sheet.id: "" if sheet.hidden else sheet.alias for sheet in sheets if sheet.hidden or sheet.alias}
    play.change(masks=play.campaign.masks | masks, memory=_without(play.campaign.memory, gone))
    for scene in {play.scene, *play.campaign.scenes}:
        with play.visiting(scene):
            if bout := play.bout:
                for ids in (bout.acted, bout.begun, bout.veterans):
                    ids.difference_update(gone)
                bout.memory, bout.round_memory = (
                    _without(bout.memory, gone),
                    _without(bout.round_memory, gone),
                )


def _without(memory: dict[str, Value], gone: set[int]) -> dict[str, Value]:
    endings = tuple(f"#{key}" for key in gone)
    return {key: value for key, value in memory.items() if not key.endswith(endings)}


def depart(play: Play, creature: Creature, scene: str) -> None:
    """The first half of a move, played in the scene that is left."""
    play.say("{who} leaves for {scene}.", public="{who} leaves.", who=creature, scene=scene)
    play.new_line()
    _leave_scene(play, creature)
    play.update(creature, scene=scene)
    play.take_stock()


def arrive(play: Play, creature: Creature) -> None:
    """The second half, played in the scene that is entered."""
    effects.carry_in(play, creature)
    play.say("{who} arrives in {scene}.", who=creature, scene=play.scene, public=True)
    _enter_fight(play, creature)
