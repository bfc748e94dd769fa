"""Hidden creatures, and lurkers: hidden creatures that take no turn and no number."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import Literal

from paravent.core import limits
from paravent.core.combat import order, roster
from paravent.core.model.state import lurker_key
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import fold

_Field = Literal["name", "alias"]
_FIELDS: tuple[_Field, ...] = ("name", "alias")


def hide(tx: Transaction, creature: Creature) -> None:
    if not tx.sheet(creature).hidden:
        _stop_lurking(tx, creature)  # It may have been revealed by hand, in the file.
    tx.update(creature, hidden=True)
    tx.say("{who} is hidden.", who=creature, secret=True)


def reveal(tx: Transaction, creature: Creature) -> None:
    """A lurker takes the next number of its name, and joins the fight."""
    was_lurking = tx.is_lurking(creature)
    _stop_lurking(tx, creature)
    tx.update(creature, hidden=False)
    tx.say("{who} appears!", who=creature)
    if was_lurking and not creature.in_fight:
        tx.new_line()
        roster.enter_fight(tx, creature)


def lurk(tx: Transaction, creature: Creature) -> None:
    """`Gobelin 2` becomes `Gobelin A`, and `Gobelin 3` takes its number."""
    if creature.is_hero:
        raise Refusal("{who} is a hero, who can't lurk. Use: hide", who=creature)
    if tx.sheet(creature).is_npc:
        raise Refusal("{who} is an NPC, who keeps its name and can't lurk. Use: hide", who=creature)
    order.check_no_other_fight(tx, [creature])
    if tx.is_lurking(creature):
        raise Refusal("{who} is already lurking.", who=creature)
    _stop_lurking(tx, creature)
    old = tx.sheet(creature)
    names = {field: getattr(old, field) for field in _FIELDS if getattr(old, field)}
    _give_letter(tx, creature, {field: split_number(name)[0] for field, name in names.items()})
    if creature.in_fight:
        order.leave(tx, creature)
    tx.say("{name} lurks, as {who}.", name=old.name, who=creature, secret=True)
    for field, name in names.items():
        _close_gap(tx, field, name)


def _give_letter(tx: Transaction, creature: Creature, stems: Mapping[_Field, str]) -> None:
    stems = {field: stem[: limits.NAME_LENGTH - 4] for field, stem in stems.items()}
    letter = _free_letter(tx, tx.sheet(creature).has_local_name, list(stems.values()))
    tx.update(creature, hidden=True, **{field: f"{stem} {letter}" for field, stem in stems.items()})
    tx.set_memory(lurker_key(creature.id), letter)


def _free_letter(tx: Transaction, is_local: bool, stems: list[str]) -> str:
    letters = ("".join(word) for length in count(1) for word in product(ascii_uppercase, repeat=length))
    taken = roster.taken_names(tx, is_local).keys() | tx.index.aliases.keys()
    return next(letter for letter in letters if taken.isdisjoint(fold(f"{stem} {letter}") for stem in stems))


def _close_gap(tx: Transaction, field: _Field, freed: str) -> None:
    """Move those with a higher number down by one. One that is left alone needs no number."""
    stem, freed_number = split_number(freed)
    alike = []
    for other in tx.here:
        other_stem, number = split_number(getattr(tx.sheet(other), field))
        if fold(other_stem) == fold(stem) and tx.sheet(other).has_local_name:
            alike.append((number, other.id))
    for number, other_id in sorted(alike):
        is_alone = len(alike) == 1 and number <= 2
        other, name = tx.creatures[other_id], stem if is_alone else f"{stem} {number - 1}"
        taken = tx.index.names if field == "name" else tx.index.aliases
        if (number > freed_number or is_alone) and fold(name) not in taken:
            tx.say("{name} is now called {who}.", name=getattr(tx.sheet(other), field), who=name, secret=True)
            if field == "name":
                _renumber(tx, other, name)
            else:
                tx.update(other, alias=name)


def rename_newcomers(tx: Transaction, newcomers: Sequence[Creature]) -> None:
    """A monster that enters a scene where its name or alias is taken gets another number or letter."""
    monsters = {creature: None for creature in newcomers if tx.sheet(creature).has_local_name}
    others = (c for c in tx.creatures.values() if c not in monsters)
    sheets = [tx.sheet(c) for c in others if not tx.sheet(c).has_local_name or tx.sheet(c).scene == tx.scene]
    taken = {fold(name) for sheet in sheets for name in (sheet.name, sheet.alias) if name}
    numbering = roster.Numbering(tx)
    for name in tx.index.aliases:
        numbering.keep(name)
    for monster in monsters:
        old, entry = tx.sheet(monster), monster.entry
        names = {field: getattr(old, field) for field in _FIELDS if getattr(old, field)}
        clashes = [field for field, name in names.items() if fold(name) in taken]
        if clashes and tx.is_lurking(monster):
            ending = f" {tx.campaign.memory[lurker_key(monster.id)]}"
            _give_letter(tx, monster, {field: name.removesuffix(ending) for field, name in names.items()})
        elif clashes:
            tx.update(monster, **{field: numbering.next(split_number(names[field])[0]) for field in clashes})
        taken |= {fold(getattr(tx.sheet(monster), field)) for field in names}
        if monster.name != old.name:
            roster.remember_entry(tx, monster, entry)
            tx.say("{name} is now called {who}.", name=old.name, who=monster.name, secret=True)
            tx.new_line()


def _renumber(tx: Transaction, creature: Creature, name: str) -> None:
    """In the players' log, it has always had this name."""
    tx.update(creature, name=name)
    tx.change(masks=tx.campaign.masks | {creature.id: name})


def _stop_lurking(tx: Transaction, creature: Creature) -> None:
    """Swap its letter for a number, unless the GM has renamed it."""
    sheet = tx.sheet(creature)
    if (letter := tx.campaign.memory.get(lurker_key(creature.id))) is None:
        return
    tx.set_memory(lurker_key(creature.id), None)
    if (stem := sheet.name.removesuffix(f" {letter}")) != sheet.name:
        _renumber(tx, creature, roster.Numbering(tx, sheet.has_local_name).next(stem))
    if (stem := sheet.alias.removesuffix(f" {letter}")) != sheet.alias:
        numbered = (split_number(alias) for alias in tx.index.aliases)
        highest = max((number for other, number in numbered if other == fold(stem)), default=0)
        tx.update(
            creature, alias=roster.free_alias(tx, f"{stem} {highest + 1}" if highest else stem, creature)
        )
