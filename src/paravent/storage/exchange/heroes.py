"""Copying heroes into a campaign. One that is replaced keeps the GM's notes, and the things that it had."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import order, places, roster
from paravent.core.model.fields import MONEY
from paravent.core.model.seat import watched_scenes
from paravent.core.model.state import COINS, Campaign, Item, Sheet, Template, lurker_key
from paravent.core.prepared.loot import carried, lot_of
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import stacks
from paravent.core.sheets.treasure import Hoard
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold


def _with_the_party(tx: Transaction) -> AbstractContextManager[None]:
    """New heroes join the party, since their players would see a scene that the GM is still preparing."""
    is_watched = watched_scenes(tx.campaign, tx.party_name)
    return tx.visiting(places.arrival_scene(tx.campaign, tx.party_name, tx.scene) if is_watched else tx.scene)


def copy_party(tx: Transaction, party: Sequence[Sheet], source: Campaign) -> None:
    """`party` has heroes of another campaign, then their companions."""
    present = {fold(creature.name): creature for creature in tx.creatures.values()}
    with _with_the_party(tx):
        for sheet in party:
            _check_fit(tx, sheet)
            leader = present.get(fold(source.creatures[sheet.leader].name)) if sheet.leader else None
            old = present.get(fold(sheet.name))
            creature = present[fold(sheet.name)] = _copy_creature(tx, sheet, old, leader)
            if old is None and sheet.hidden and (letter := source.memory.get(lurker_key(sheet.id))):
                _lurk(tx, creature, str(letter))
            tx.new_line()


def copy_heroes(tx: Transaction, heroes: Sequence[Template]) -> None:
    """These come from a file that is no campaign."""
    present = {fold(creature.name): creature for creature in tx.creatures.values()}
    with _with_the_party(tx):
        for hero in heroes:
            _copy_hero(tx, hero, present.get(fold(hero.name)))
            tx.new_line()


def joined_notes(own: str, imported: str) -> str:
    """The GM's notes come first. They alone stay if there is no room for both."""
    if own in imported or imported in own:
        return max(own, imported, key=len)
    both = f"{own}\n\n{imported}"
    return both if len(both) <= limits.TEXT_LENGTH else own


def _replace_things(tx: Transaction, creature: Creature, old: Sheet, items: tuple[Item, ...]) -> None:
    """Give a replaced creature the imported items, and the items and money that `old` had beyond them."""
    new = replace(tx.sheet(creature), items=items)
    surplus, kept = carried(tx.rules, [old]) - carried(tx.rules, [new]), []
    for item in old.items:
        lot, kind = lot_of(tx.rules, item), stacks.kind(tx.rules, item)
        if count := min(lot.number, surplus[kind]):
            surplus[kind] -= count
            kept.append(stacks.with_count(tx.rules, lot.item, count))
    money = max(0, surplus[stacks.kind(tx.rules, COINS)]) if MONEY.key in old.stats else 0
    purse = {MONEY.key: old.stats[MONEY.key]} if money else {}
    tx.update(creature, items=(*items, *kept) if items else old.items, stats=new.stats | purse)
    if (kept and items) or money:
        labels = Hoard(tuple(kept) if items else (), money).labels(tx.rules)
        tx.say("{who} also keeps: {items}.", who=creature, items=labels, secret=True)


def _lurk(tx: Transaction, creature: Creature, letter: str) -> None:
    tx.set_memory(lurker_key(creature.id), letter)
    if creature.in_fight:
        order.leave(tx, creature)


def _copy_hero(tx: Transaction, hero: Template, creature: Creature | None) -> None:
    if creature is None:
        creature = roster.create(tx, hero, "hero")
    elif not creature.is_hero:
        raise Refusal("The name {name} is taken. Choose another.", name=creature.name)
    else:
        # A row gives only some of a sheet, so the rest stays.
        old, stats = tx.sheet(creature), dict(hero.stats)
        if isinstance(life := stats.get("life"), str):
            stats["life"] = max(1, tx.roll(life, creature, "Life"))
        tx.say("{who} is replaced by the imported sheet.", who=creature, secret=True)
        roster.set_stats(tx, creature, ({"max_life": stats["life"]} if "life" in stats else {}) | stats)
        _replace_things(tx, creature, old, hero.items)
        tx.update(creature, notes=joined_notes(tx.sheet(creature).notes, hero.notes))
    tx.update(creature, extra=hero.extra or tx.sheet(creature).extra)


def _check_fit(tx: Transaction, sheet: Sheet) -> None:
    """Refuse a sheet that needs data which only its own campaign has."""
    try:
        roster.complete(tx, sheet.kind, {"life": sheet.life, "max_life": sheet.max_life} | sheet.stats, ())
    except Refusal as refusal:
        raise Refusal(
            "{name} doesn't suit this campaign: {problem} Copy what it needs from its own [data] first.",
            name=sheet.name,
            problem=refusal.text,
        ) from refusal


def _copy_creature(
    tx: Transaction, sheet: Sheet, creature: Creature | None, leader: Creature | None
) -> Creature:
    """Copy a creature with its wounds, but without the effects that end with a fight."""
    if creature is None:
        # Leave out choices such as a class, so that the rules don't check them as for a new hero.
        choices = {field.key for field in tx.rules.stats if field.kind == "text"}
        stats = {key: value for key, value in sheet.stats.items() if key not in choices}
        stats |= {"life": min(sheet.life, sheet.max_life), "max_life": sheet.max_life}
        template = Template(sheet.name, stats, sheet.items, sheet.side, sheet.hidden, sheet.alias)
        creature = roster.create(tx, template, sheet.kind, leader)
    elif tx.sheet(creature).kind != sheet.kind:
        raise Refusal("The name {name} is taken. Choose another.", name=creature.name)
    else:
        # It keeps its id, and so its player's seat and its place in the fight.
        old = tx.sheet(creature)
        tx.say("{who} is replaced by the imported sheet.", who=creature, secret=True)
        tx.update(creature, max_life=sheet.max_life, stats=sheet.stats)
        _replace_things(tx, creature, old, sheet.items)
        notes = joined_notes(old.notes, sheet.notes)
        sheet = replace(sheet, stats=tx.sheet(creature).stats, notes=notes, extra=sheet.extra or old.extra)
    lasting = tuple(
        replace(effect, source=0) for effect in sheet.effects if not (effect.timed or effect.ends)
    )
    tx.update(
        creature, life=sheet.life, stats=sheet.stats, effects=lasting, notes=sheet.notes, extra=sheet.extra
    )
    return creature
