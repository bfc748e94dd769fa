"""Numbers for different items of one name, so that commands and lists can tell them apart.

An item keeps its number for as long as its holder has it and a namesake. Like items share a number.
"""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from paravent.core.model.state import Item
from paravent.core.text.spelling import fold

Items = tuple[Item, ...]


def unnumbered(item: Item) -> Item:
    """An item as it is between two holders."""
    return replace(item, ordinal=0) if item.ordinal else item


def _kind(item: Item) -> tuple[str, object]:
    values = frozenset((key, type(value), value) for key, value in item.props.items() if key != "count")
    return fold(item.name), (item.extra, values)


def numbered(items: Items) -> Items:
    """The items of one holder, each with the number that it needs. An earlier item wins a disputed number."""
    if len({fold(item.name) for item in items}) == len(items) and not any(item.ordinal for item in items):
        return items
    kinds = list(map(_kind, items))
    namesakes = Counter(name for name, _ in set(kinds))
    ordinals = {kind: 0 for kind in kinds if namesakes[kind[0]] == 1}
    taken, highest = set[tuple[str, int]](), Counter[str]()
    for item, kind in zip(items, kinds, strict=True):
        if item.ordinal and kind not in ordinals and (kind[0], item.ordinal) not in taken:
            ordinals[kind] = item.ordinal
            taken.add((kind[0], item.ordinal))
            highest[kind[0]] = max(highest[kind[0]], item.ordinal)
    for kind in (kind for kind in kinds if kind not in ordinals):
        ordinals[kind] = highest[kind[0]] = highest[kind[0]] + 1
    return tuple(
        item if item.ordinal == ordinals[kind] else replace(item, ordinal=ordinals[kind])
        for item, kind in zip(items, kinds, strict=True)
    )


def numbered_loot(in_sight: Items, hidden: Items) -> tuple[Items, Items]:
    """What is in sight is numbered alone, since a number or a gap would tell players of a hidden namesake."""
    in_sight = numbered(in_sight)
    if not hidden:
        return in_sight, hidden
    first = (item if item.ordinal else replace(item, ordinal=1) for item in in_sight)
    return in_sight, numbered((*first, *hidden))[len(in_sight) :]
