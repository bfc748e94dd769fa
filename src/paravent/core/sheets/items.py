"""What creatures carry."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.fields import COUNT, ITEM_KEYS, Fields, shown
from paravent.core.model.state import Item, Value
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, life, stacks
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_name


def read_props(tx: Transaction, raw: Mapping[str, object]) -> dict[str, Value]:
    fields = tx.rules.item_stats
    if any(fields.find(key) is None for key in raw):
        # An item may have the numbers of a house rule that is still switched off.
        others = [field for rule in tx.rules.on_offer(tx.campaign) for field in rule.manifest.item_stats]
        fields = Fields([*others, *fields], is_open=fields.is_open, reserved=ITEM_KEYS)
    props = dict(fields.read(key, value) for key, value in raw.items())
    if "effect" in props:
        effects.read_modifiers(tx.rules.stats, str(props["effect"]))
    return props


def make(tx: Transaction, name: str, raw: Mapping[str, object]) -> Item:
    """An item, with the numbers that the system or the campaign knows for it."""
    listed = tx.rules.items(tx.campaign)
    known = listed.get(fold(name)) or _translated(tx, listed.values(), name) or Item(read_name(name))
    return Item(known.name, known.props | read_props(tx, raw))


def _translated(tx: Transaction, listed: Iterable[Item], name: str) -> Item | None:
    """The known item of which this is a translation, under that name."""
    spelled = ((item, word) for item in listed for word in tx.rules.spellings(item.name))
    return next((replace(item, name=word) for item, word in spelled if fold(word) == fold(name)), None)


def find(items: Sequence[Item], name: str) -> Item | None:
    """The item of that name, or that start of a name. Of two with one name, it prefers an unbroken one."""
    chosen = pick(name, [item.name for item in items])
    alike = [item for item in items if chosen and fold(item.name) == fold(chosen)]
    return min(alike, key=lambda item: bool(item.get("broken")), default=None)


def carried(creature: Creature, name: str) -> Item:
    item = find(creature.items, name)
    if item is None:
        known = hint(name, [item.name for item in creature.items])
        raise Refusal('{who} carries no "{name}". {hint}', who=creature, name=name, hint=known)
    return item


def suggest(tx: Transaction, owner: Creature | None, keys: Sequence[str] = ()) -> list[str]:
    """The names of a creature's items, if the seat may know them: those with one of `keys`, or else all."""
    if owner is None or not tx.visibility.knows_numbers(owner.side):
        return []
    fitting = [item for item in owner.items if item.props.keys() & keys]
    return [item.name for item in fitting or owner.items]


def usable_weapon(creature: Creature, name: str) -> Item:
    item = carried(creature, name)
    if not item.is_weapon:
        raise Refusal("{item} is no weapon: it has no damage and no bonus.", item=item.name)
    if item.get("broken"):
        raise Refusal("{item} is broken.", item=item.name)
    return item


def without(items: tuple[Item, ...], item: Item, *new: Item) -> tuple[Item, ...]:
    """The items less one, with `new` in its place."""
    index = items.index(item)
    return (*items[:index], *new, *items[index + 1 :])


def give(tx: Transaction, creature: Creature, item: Item, *, merge: bool = False) -> None:
    """With `merge`, it joins a like item that the creature carries."""
    _carry(tx, creature, stacks.added(tx.rules, creature.items, item, merge=merge))
    hooks.fire(tx, "items_changed", creature, item, stacks.count_of(tx.rules, item))


def take_away(tx: Transaction, creature: Creature, item: Item, count: int = 1) -> Item:
    """Returns what was taken."""
    tx.update(creature, items=stacks.removed(tx.rules, creature.items, item, count))
    hooks.fire(tx, "items_changed", creature, item, -count)
    return stacks.with_count(tx.rules, item, count)


def _carry(tx: Transaction, creature: Creature, items: tuple[Item, ...]) -> None:
    if len(items) > limits.ITEMS:
        raise Refusal("A creature carries {limit} items at most.", limit=limits.ITEMS)
    tx.update(creature, items=items)


def change(tx: Transaction, creature: Creature, item: Item, raw: Mapping[str, object]) -> Item:
    changed = replace(item, props=item.props | read_props(tx, raw))
    tx.update(creature, items=without(creature.items, item, changed))
    return changed


def change_one(tx: Transaction, creature: Creature, item: Item, raw: Mapping[str, object]) -> Item:
    """When one of three daggers breaks, the two others stay whole."""
    if COUNT.key in item.props and COUNT.key not in raw and (count := stacks.count_of(tx.rules, item)) > 1:
        one, others = (stacks.with_count(tx.rules, item, number) for number in (1, count - 1))
        _carry(tx, creature, without(creature.items, item, one, others))
        item = one
    return change(tx, creature, item, raw)


def use(tx: Transaction, creature: Creature, item: Item) -> None:
    heal, effect = item.get("heal"), item.get("effect")
    tx.say("{who} uses {item}.", who=creature, item=item.name, public=True)
    if heal is not None:
        amount = max(0, tx.roll(heal, creature, "{who} heals"))
        life.heal(tx, creature, amount, "item", amount)
    if effect is not None:
        modifiers = effects.read_modifiers(tx.rules.stats, str(effect))
        effects.add(tx, creature, effects.make(item.name, modifiers, item.number("rounds")))
    if not hooks.pass_value(tx, "item_used", heal is not None or effect is not None, creature, item):
        raise Refusal("{item} does nothing when used: it has no heal= and no effect=.", item=item.name)
    if item in creature.items:
        take_away(tx, creature, item)


def describe(tx: Transaction, item: Item) -> Text:
    fields = tx.rules.item_stats
    details = [
        fields.label(key)
        if value is True
        else tr("{stat} {value}", stat=fields.label(key), value=shown(fields.find(key), value))
        for key, value in stacks.with_count(tx.rules, item, 1).props.items()
        if value is not False
    ]
    name = stacks.label(tx.rules, item)
    return tr("{name} ({details})", name=name, details=details) if details else tr("{name}", name=name)
