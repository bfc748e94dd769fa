"""Creatures coming onto the table, changing, and leaving it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from paravent.core import limits
from paravent.core.combat import order
from paravent.core.model.namesakes import numbered
from paravent.core.model.seat import watched_sides
from paravent.core.model.state import (
    ENEMIES,
    FIRST_PARTY,
    FRENCH_SIDES,
    NEUTRAL,
    PARTY,
    Kind,
    Sheet,
    Stat,
    Template,
    Value,
    entry_key,
)
from paravent.core.rules.absent import TOKEN_LIFE
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import durations, effects, life
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, quote
from paravent.core.text.values import read_name, read_number

_SIDES = {PARTY: tr("party"), ENEMIES: tr("enemies"), NEUTRAL: tr("neutral")}


def side_label(side: str) -> Text | str:
    return _SIDES.get(side, side)


def taken_names(tx: Transaction, is_local: bool) -> Mapping[str, Creature]:
    """By folded name. A monster's name is unique in its scene, and any other creature's in the campaign."""
    return tx.index.names if is_local else {fold(c.name): c for c in tx.creatures.values()}


class Numbering:
    """Names for new creatures, which go on from the highest number among the names that are taken."""

    def __init__(self, tx: Transaction, is_local: bool = True) -> None:
        self._highest: dict[str, int] = {}
        for name in taken_names(tx, is_local):
            self.keep(name)

    def keep(self, name: str) -> str:
        """Count a name as taken. `Mark 2` is the second `Mark`, and the first `Mark 2`."""
        for stem, number in (split_number(fold(name)), (fold(name), 1)):
            self._highest[stem] = max(number, self._highest.get(stem, 0))
        return name

    def has(self, stem: str) -> bool:
        return fold(stem) in self._highest

    def next(self, stem: str, *, alone: bool = True) -> str:
        """The first of its name goes without a number, if it comes `alone`."""
        name = stem if alone and not self.has(stem) else f"{stem} {self._highest.get(fold(stem), 0) + 1}"
        if len(name) > limits.NAME_LENGTH:
            raise Refusal(
                "With its number, this name is longer than {limit} characters. Shorten it.",
                limit=limits.NAME_LENGTH,
            )
        return self.keep(name)


def roll_count(tx: Transaction, name: str, count: int | str) -> int:
    """How many of a monster come."""
    if isinstance(count, int):
        return count
    total = max(0, tx.roll(count, None, tr("How many come").template))
    tx.say("{name}: {dice} = {total}.", name=name, dice=count, total=total, secret=True)
    tx.new_line()
    return total


def free_name(tx: Transaction, name: str, is_local: bool, owner: Creature | None = None) -> str:
    name = read_name(name)
    holder = taken_names(tx, is_local).get(fold(name), owner)
    if holder is not owner:
        raise Refusal("The name {name} is taken. Choose another.", name=holder)
    return name


def free_alias(tx: Transaction, alias: Value, owner: Creature | None = None) -> str:
    """Players must be able to tell strangers apart, so an alias that is taken gets a number."""
    if alias == "":
        return ""
    index, name = tx.index, read_name(alias, "alias")
    stem, number = split_number(name)
    while any(taken.get(fold(name), owner) is not owner for taken in (index.aliases, index.names)):
        number += 1
        name = read_name(f"{stem} {number}", "alias")
    return name


def side_named(tx: Transaction, name: Value) -> str:
    """A side in the spelling that the table already has for it."""
    side = read_name(name, "side")
    return tx.index.sides.get(fold(side)) or FRENCH_SIDES.get(fold(side), side)


def change_side(tx: Transaction, creature: Creature, name: Value) -> None:
    """Its companions change with it."""
    if creature.leader:
        raise Refusal("{who} is on the side of its leader, {leader}.", who=creature, leader=creature.leader)
    side = side_named(tx, name)
    for member in (creature, *companions(tx, creature)):
        tx.update(member, side=side)
    tx.say("{who} changes sides: {side}.", who=creature, side=side_label(side), public=True)


def complete(tx: Transaction, kind: Kind, stats: Mapping[str, Stat], given: Iterable[str]) -> dict[str, Stat]:
    """Stats, `life` and `max_life` among them, once the plugins have filled them in and checked them."""
    if not tx.rules.has_life:
        stats = {**stats, **TOKEN_LIFE}
    filled = dict(stats)
    hooks.fire(tx, "complete_sheet", kind, filled, frozenset(given))
    if filled == stats:
        return filled
    added = {key: value for key, value in filled.items() if stats.get(key) != value}
    return filled | dict(tx.rules.stats.read(key, value) for key, value in added.items())


def create(
    tx: Transaction, template: Template, kind: Kind, leader: Creature | None = None, *, is_npc: bool = False
) -> Creature:
    """Put a new creature in the scene, and in its fight."""
    if len(tx.creatures) >= limits.CREATURES:
        raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
    name = free_name(tx, template.name, kind == "monster" and not is_npc)
    # The plugins see life as a number, and may make it dice again.
    stats = _with_life_rolled(tx, complete(tx, kind, _with_life_rolled(tx, template.stats), template.stats))
    if is_npc and "life" not in stats and "max_life" not in stats:
        stats |= TOKEN_LIFE
    if "life" not in stats and "max_life" not in stats:
        raise Refusal("{name} needs some life: add life=N.", name=name)
    now, most = read_life(stats)
    side = leader.side if leader else side_named(tx, template.side)
    if (
        kind == "hero"
        and side == PARTY
        and tx.party.trail
        and PARTY not in watched_sides(tx.campaign, tx.party_name)
    ):
        tx.change_party(trail=())  # It was the trail of another side, and the party's starts here.
    tx.change(last_id=tx.campaign.last_id + 1)
    sheet = Sheet(
        *(tx.campaign.last_id, name, kind, side, now, most, stats, numbered(template.items)),
        scene=tx.scene,
        leader=leader.id if leader else 0,
        hidden=template.hidden,
        alias=free_alias(tx, template.alias),
        notes=template.notes,
        party=tx.party_name if kind == "hero" else FIRST_PARTY,
        is_npc=is_npc,
    )
    creature = tx.admit(sheet)
    remember_entry(tx, creature, template.entry)
    tx.new_line()
    if life.is_counted(creature):
        tx.say("{who} arrives ({life}/{max}).", public="{who} arrives.", who=creature, life=now, max=most)
    else:
        tx.say("{who} arrives.", who=creature)
    try:
        enter_fight(tx, creature)
    except MissingStat as missing:
        raise Refusal(
            "{name} needs {stat} to join the fight: add {stat}=N.", name=name, stat=missing.stat
        ) from None
    return creature


def _with_life_rolled(tx: Transaction, stats: Mapping[str, Stat]) -> dict[str, Stat]:
    dice = stats.get("life")
    return {**stats, "life": max(1, tx.roll(dice, None, "Life"))} if isinstance(dice, str) else dict(stats)


def remember_entry(tx: Transaction, creature: Creature, entry: str) -> None:
    """Keep the bestiary entry that a creature was made from, unless its name tells it."""
    if entry:
        tx.set_memory(entry_key(creature.id), None if entry == creature._entry_by_name() else entry)


def read_life(stats: dict[str, Stat]) -> tuple[int, int]:
    """Take a new creature's life and its maximum out of its stats. If one is missing, it equals the other."""
    now = read_number("life", stats.pop("life", stats.get("max_life")), 0)
    most = read_number("max_life" if "max_life" in stats else "life", stats.pop("max_life", now), 1)
    if now > most:
        raise Refusal("Life can't go above the maximum, {max}. Give max_life={life} too.", max=most, life=now)
    return now, most


def enter_fight(tx: Transaction, creature: Creature) -> None:
    if tx.fight is not None and order.takes_turns(creature) and order.may_join(tx, creature):
        order.join(tx, creature)


def check_life(name: str, now: int, most: int) -> None:
    if now > most:
        raise Refusal(
            "Life can't go above the maximum, {max}. Raise it too: set {name} life={life} max_life={life}",
            name=quote(name),
            max=most,
            life=now,
        )


def set_stats(tx: Transaction, creature: Creature, changes: Mapping[str, Stat]) -> None:
    """Write checked values on a sheet. Only a change of life is logged."""
    sheet = tx.sheet(creature)
    stats = {"life": sheet.life, "max_life": sheet.max_life, **sheet.stats, **changes}
    stats = complete(tx, sheet.kind, stats, changes)
    now, most = read_number("life", stats.pop("life"), 0), read_number("max_life", stats.pop("max_life"), 1)
    # Life that a rule has taken above the maximum may stay there, but not move further from it.
    if "life" in changes and now - most > max(0, sheet.life - sheet.max_life):
        check_life(sheet.name, now, most)
    elif most < sheet.max_life:
        now = min(now, most)
    tx.update(creature, stats=stats, max_life=most)
    if (now, most) != (sheet.life, sheet.max_life):
        life.set_life(tx, creature, now)


def companions(tx: Transaction, leader: Creature) -> list[Creature]:
    return list(tx.index.led.get(leader.id, ()))


def _leave_scene(tx: Transaction, creatures: Sequence[Creature]) -> None:
    order.check_no_other_fight(tx, creatures)
    if fighters := [creature for creature in creatures if creature.in_fight]:
        order.leave(tx, *fighters)
    durations.drop_anchors(tx, {creature.id for creature in creatures})


def remove(tx: Transaction, creatures: Sequence[Creature]) -> None:
    gone = {creature.id for creature in creatures}
    sheets = [tx.sheet(creature) for creature in creatures]
    _leave_scene(tx, creatures)
    tx.dismiss(gone)
    effects.forget_sources(tx, sheets)
    for creature in tx.creatures.values():
        if tx.sheet(creature).leader in gone:
            tx.update(creature, leader=0)
    tx.change(masks=_masks_after(tx.campaign.masks, sheets), memory=_without(tx.campaign.memory, gone))
    fights = ((name, scene.fight.party) for name, scene in tx.campaign.scenes.items() if scene.fight)
    for place in dict.fromkeys([(tx.scene, tx.party_name), *fights]):
        with tx.visiting(*place):
            if fight := tx.fight:
                for ids in (fight.acted, fight.begun, fight.veterans):
                    ids.difference_update(gone)
                fight.memory, fight.round_memory = (
                    _without(fight.memory, gone),
                    _without(fight.round_memory, gone),
                )


def _masks_after(masks: dict[int, str], removed: Sequence[Sheet]) -> dict[int, str]:
    masks = dict(masks)
    for sheet in removed:
        if sheet.hidden or sheet.alias:
            masks[sheet.id] = "" if sheet.hidden else sheet.alias
        elif masks.get(sheet.id, sheet.name) != sheet.name:
            del masks[sheet.id]
    return masks


def _without(memory: dict[str, Stat], gone: set[int]) -> dict[str, Stat]:
    endings = set(map(str, gone))
    return {key: value for key, value in memory.items() if key.rpartition("#")[2] not in endings}


def depart(tx: Transaction, creatures: Sequence[Creature], scene: str) -> None:
    """Send creatures of the current scene to another."""
    _leave_scene(tx, creatures)
    for creature in creatures:
        tx.update(creature, scene=scene)
    tx.refresh_scene()
