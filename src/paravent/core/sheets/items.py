"""What creatures carry."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.fields import COUNT, ITEM_KEYS, LASTS, TEXT, Fields, shown
from paravent.core.model.namesakes import as_players_know, unnumbered
from paravent.core.model.state import Item, Value
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, life, stacks
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Arg, Text, secret, tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.times import read_time
from paravent.core.text.values import read_name

_NUMBERED = re.compile(r"(.*[^ #]) ?# ?([0-9]{1,9})((?:[a-z][0-9]*)?)")
_MOST_LISTED = 8


def read_props(tx: Transaction, raw: Mapping[str, object]) -> dict[str, Value]:
    fields = tx.rules.item_stats
    if any(fields.find(key) is None for key in raw):
        # An item may have the numbers of a house rule that is still switched off.
        others = [field for rule in tx.rules.on_offer(tx.campaign) for field in rule.manifest.item_stats]
        fields = Fields([*others, *fields], is_open=fields.is_open, reserved=ITEM_KEYS)
    props = dict(fields.read(key, value) for key, value in raw.items())
    if "effect" in props:
        effects.read_modifiers(tx.rules.stats, str(props["effect"]))
    length_of_effect(tx.rules, props)
    return props


def length_of_effect(rules: Ruleset, props: Mapping[str, Value]) -> int:
    """The milliseconds that an item `lasts` once it is used, or 0."""
    return read_time(props[LASTS.key]) if rules.times_items and props.get(LASTS.key) else 0


def make(tx: Transaction, name: str, raw: Mapping[str, object]) -> Item:
    """An item, with the numbers that the system or the campaign knows for it."""
    listed = tx.rules.items(tx.campaign)
    known = listed.get(fold(name)) or _translated(tx, listed.values(), name) or Item(read_name(name))
    return Item(known.name, known.props | read_props(tx, raw))


def _translated(tx: Transaction, listed: Iterable[Item], name: str) -> Item | None:
    """The known item of which this is a translation, under that name."""
    spelled = ((item, word) for item in listed for word in tx.rules.spellings(item.name))
    return next((replace(item, name=word) for item, word in spelled if fold(word) == fold(name)), None)


def label_for(tx: Transaction, item: Item) -> str:
    """An item as the seat's lists and commands name it."""
    return item.gm_label if tx.seat.is_gm else item.label


def namesakes(items: Sequence[Item], name: str, *, with_twins: bool = False) -> list[Item]:
    """One of each different item that has this name, or this start of a name. `sword #2` picks by number.

    Only `with_twins` do items that differ in nothing but their notes count as different.
    """
    names = [item.name for item in items]
    match = _NUMBERED.fullmatch(name) if fold(name) not in map(fold, names) else None
    if not (chosen := pick(match[1], names) if match else None):
        match, chosen = None, pick(name, names)
    found: dict[tuple[int, str], Item] = {}
    for item in (item for item in items if chosen and fold(item.name) == fold(chosen)):
        found.setdefault((item.ordinal or 1, item.twin if with_twins else ""), item)
    # A lone item has no number, so `#1` from an older list can't reach what is left of its namesakes.
    if match and not any(item.ordinal or twin for (_, twin), item in found.items()):
        return []
    return [
        item
        for (number, twin), item in sorted(found.items())
        if match is None or (number == int(match[2]) and match[3] in ("", twin))
    ]


def find(
    tx: Transaction, items: Sequence[Item], name: str, prefer: Callable[[Item], bool] = lambda item: True
) -> Item | None:
    """Of different items of one name, the only one that is unbroken and preferred. Else it needs a number."""
    found = namesakes(items, name, with_twins=tx.seat.is_gm)
    found = [item for item in found if not item.get("broken")] or found
    found = list(filter(prefer, found)) or found
    if len(found) > 1:
        raise Refusal(
            'There are several "{name}": {items}. Add the number, as in: {name} #{number}',
            name=found[0].name,
            items=[
                describe(tx, item if item.twin else replace(item, ordinal=item.ordinal or 1))
                for item in found[:_MOST_LISTED]
            ],
            number=label_for(tx, found[-1]).rpartition("#")[2],
        )
    return found[0] if found else None


def carried(creature: Creature, name: str, prefer: Callable[[Item], bool] = lambda item: True) -> Item:
    item = find(creature._tx, creature.items, name, prefer)
    if item is None:
        known = hint(name, [item.label for item in creature.items])
        raise Refusal('{who} carries no "{name}". {hint}', who=creature, name=name, hint=known)
    return item


def suggest(tx: Transaction, owner: Creature | None, keys: Sequence[str] = ()) -> list[str]:
    """The names of a creature's items, if the seat may know them: those with one of `keys`, or else all."""
    if owner is None or not tx.visibility.knows_numbers(owner.side):
        return []
    fitting = [item for item in owner.items if item.props.keys() & keys]
    return [label_for(tx, item) for item in fitting or owner.items]


def usable_weapon(creature: Creature, name: str, prefer: Callable[[Item], bool] = lambda item: True) -> Item:
    item = carried(creature, name, prefer)
    if not item.is_weapon:
        raise Refusal("{item} is no weapon: it has no damage and no bonus.", item=item.label)
    if item.get("broken"):
        raise Refusal("{item} is broken.", item=item.label)
    return item


def _place_of(items: Sequence[Item], item: Item) -> int:
    """An item's number may have changed since a rule got hold of it."""
    return list(map(unnumbered, items)).index(unnumbered(item))


def without(items: tuple[Item, ...], item: Item, *new: Item) -> tuple[Item, ...]:
    """The items less one, with `new` in its place."""
    index = _place_of(items, item)
    return (*items[:index], *new, *items[index + 1 :])


def give(tx: Transaction, creature: Creature, item: Item, *, merge: bool = False) -> None:
    """With `merge`, it joins a like item that the creature carries."""
    item = unnumbered(item)
    _carry(tx, creature, stacks.added(tx.rules, creature.items, item, merge=merge))
    if len(alike := namesakes(creature.items, item.name)) > 1 and tx.log is not None:
        tx.say(
            "{who} now carries {items}.",
            who=creature,
            items=[describe(tx, one) for one in alike[-_MOST_LISTED:]],
        )
    hooks.fire(tx, "items_changed", creature, item, stacks.count_of(tx.rules, item))


def take_away(tx: Transaction, creature: Creature, item: Item, count: int = 1) -> Item:
    """Returns what was taken."""
    tx.update(creature, items=stacks.removed(tx.rules, creature.items, item, count))
    hooks.fire(tx, "items_changed", creature, item, -count)
    return stacks.with_count(tx.rules, unnumbered(item), count)


def _carry(tx: Transaction, creature: Creature, items: tuple[Item, ...]) -> None:
    if len(items) > limits.ITEMS:
        raise Refusal("A creature carries {limit} items at most.", limit=limits.ITEMS)
    tx.update(creature, items=items)


def change(tx: Transaction, creature: Creature, item: Item, raw: Mapping[str, object]) -> Item:
    changed, place = replace(item, props=item.props | read_props(tx, raw)), _place_of(creature.items, item)
    tx.update(creature, items=without(creature.items, item, changed))
    return creature.items[place]


def change_one(tx: Transaction, creature: Creature, item: Item, raw: Mapping[str, object]) -> Item:
    """When one of three daggers breaks, the two others stay whole."""
    if COUNT.key in item.props and COUNT.key not in raw and (count := stacks.count_of(tx.rules, item)) > 1:
        one, others = (stacks.with_count(tx.rules, item, number) for number in (1, count - 1))
        _carry(tx, creature, without(creature.items, item, one, others))
        item = one
    return change(tx, creature, item, raw)


def use(tx: Transaction, creature: Creature, item: Item) -> None:
    heal, effect = item.get("heal") if tx.rules.has_life else None, item.get("effect")
    tx.say("{who} uses {item}.", who=creature, item=name_for_others(creature, item), public=True)
    if heal is not None:
        life.heal_with(tx, [creature], heal, "item", creature)
    if length := length_of_effect(tx.rules, item.props):
        effect = effect or ""
    if effect is not None:
        modifiers = effects.read_modifiers(tx.rules.stats, str(effect))
        effects.add(
            tx, creature, effects.make(item.name, modifiers, 0 if length else item.number("rounds")), length
        )
    if not hooks.pass_value(tx, "item_used", heal is not None or effect is not None, creature, item):
        raise Refusal("{item} does nothing when used: it has no heal=, effect= or lasts=.", item=item.name)
    if unnumbered(item) in map(unnumbered, creature.items):
        take_away(tx, creature, item)


def name_for_others(creature: Creature, item: Item) -> Arg:
    """For a public sentence. The name of what a creature uses could give its alias away."""
    return secret(item.label, tr("something"), of=creature)


def describe(tx: Transaction, item: Item) -> Arg:
    """An item with its numbers and its text. Only the GM reads its notes, and a twin's letter."""
    known = _described(tx, as_players_know(item))
    if not (item.twin or "notes" in item.props):
        return known
    return secret(_described(tx, replace(item, name=item.gm_label, ordinal=0)), known)


def _described(tx: Transaction, item: Item) -> Text:
    fields = tx.rules.item_stats

    def detail(key: str, value: Value) -> Arg:
        if key == TEXT.key and isinstance(value, str):
            return value
        label = fields.label(key)
        return (
            label if value is True else tr("{stat} {value}", stat=label, value=shown(fields.find(key), value))
        )

    props = stacks.with_count(tx.rules, item, 1).props
    details = [detail(key, value) for key, value in props.items() if value is not False]
    name = stacks.label(tx.rules, item)
    return tr("{name} ({details})", name=name, details=details) if details else tr("{name}", name=name)
