"""Quantities of like items, in what a creature carries or in a scene's loot."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from paravent.core.limits import NUMBER
from paravent.core.model.fields import COUNT
from paravent.core.model.state import Item
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold
from paravent.core.text.values import check_size

Items = tuple[Item, ...]


def count_of(rules: Ruleset, item: Item) -> int:
    return max(1, item.number(COUNT.key)) if rules.stacks_items else 1


def with_count(rules: Ruleset, item: Item, count: int) -> Item:
    if count == count_of(rules, item):
        return item
    if not rules.stacks_items:
        raise Refusal("Here, count is a plugin's own number, so items come one at a time.")
    check_size(count)
    others = {key: value for key, value in item.props.items() if key != COUNT.key}
    return replace(item, props=others | {COUNT.key: count} if count > 1 else others)


def kind(rules: Ruleset, item: Item) -> Hashable:
    """The same for items that differ only in how many there are."""
    props = with_count(rules, item, 1).props
    return fold(item.name), item.extra, frozenset((key, type(value), value) for key, value in props.items())


def _places(rules: Ruleset, items: Items, item: Item) -> list[int]:
    name, wanted = fold(item.name), kind(rules, item)
    return [at for at, other in enumerate(items) if fold(other.name) == name and kind(rules, other) == wanted]


def total(rules: Ruleset, items: Items, item: Item) -> int:
    """How many there are like this one."""
    return sum(count_of(rules, items[at]) for at in _places(rules, items, item))


def stacked(rules: Ruleset, items: Iterable[Item]) -> Items:
    """Like items as one, in the place of the first."""
    if not rules.stacks_items:
        return tuple(items)
    found: dict[object, tuple[Item, int]] = {}
    for item in items:
        first, count = found.get(key := kind(rules, item), (item, 0))
        found[key] = first, min(count + count_of(rules, item), NUMBER)
    return tuple(with_count(rules, item, count) for item, count in found.values())


def added(rules: Ruleset, items: Items, item: Item, *, merge: bool) -> Items:
    """With `merge`, the item joins the first that is like it."""
    if not (merge and rules.stacks_items and (places := _places(rules, items, item))):
        return (*items, item)
    old = items[at := places[0]]
    return (
        *items[:at],
        with_count(rules, old, count_of(rules, old) + count_of(rules, item)),
        *items[at + 1 :],
    )


def removed(rules: Ruleset, items: Items, item: Item, count: int) -> Items:
    """The items less `count` of those that are like this one, starting with the first."""
    left = {at: count_of(rules, items[at]) for at in _places(rules, items, item)}
    if count > (there := sum(left.values())):
        raise Refusal("There {total:is|are} only {total} of {item}.", total=there, item=item.label)
    for at, have in left.items():
        left[at], count = max(0, have - count), max(0, count - have)
    return tuple(
        with_count(rules, one, left[at]) if at in left else one
        for at, one in enumerate(items)
        if left.get(at, 1)
    )


def label(rules: Ruleset, item: Item) -> Text | str:
    """Such as `torch ×3`."""
    count = count_of(rules, item)
    return tr("{name} ×{count}", name=item.label, count=count) if count > 1 else item.label
