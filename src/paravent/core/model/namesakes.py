"""Numbers for different items of one name, so that commands and lists can tell them apart.

An item keeps its number for as long as its holder has it and a namesake. Like items share a number.
So do twins, which differ only in the GM's notes: a number would give the notes away, so the GM gets a letter.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from msgspec.structs import replace

from paravent.core.model.state import Item
from paravent.core.text.spelling import fold

Items = tuple[Item, ...]


def unnumbered(item: Item) -> Item:
    """An item as it is between two holders."""
    return replace(item, ordinal=0, twin="") if item.ordinal or item.twin else item


def as_players_know(item: Item) -> Item:
    if not (item.twin or item.extra or "notes" in item.props):
        return item
    props = {key: value for key, value in item.props.items() if key != "notes"}
    return replace(item, props=props, extra="", twin="")


def _kind(item: Item) -> tuple[str, object]:
    """The same for items that players can't tell apart."""
    known = as_players_know(item).props.items()
    return fold(item.name), frozenset((key, type(value), value) for key, value in known if key != "count")


def _disputed_names(items: Items) -> set[str]:
    """The folded names whose items may need numbers, or have some. Most names are of neither kind."""
    firsts: dict[str, Item] = {}
    names = set()
    for item in items:
        first = firsts.setdefault(name := fold(item.name), item)
        if item.ordinal or item.twin or first.props != item.props or first.extra != item.extra:
            names.add(name)
    return names


def _called(items: Items, names: set[str]) -> Items:
    return tuple(item for item in items if fold(item.name) in names)


def _put_back(items: Items, names: set[str], changed: Iterator[Item]) -> Items:
    return tuple(next(changed) if fold(item.name) in names else item for item in items)


def _lettered(items: Items) -> Items:
    """Of items that look the same, the one with no notes comes first."""
    kinds, secrets = list(map(_kind, items)), [(str(item.get("notes") or ""), item.extra) for item in items]
    twins: dict[object, list[tuple[str, str]]] = {}
    for kind, secret in sorted(set(zip(kinds, secrets, strict=True)), key=lambda pair: pair[1]):
        twins.setdefault(kind, []).append(secret)
    letters = {
        (kind, secret): ascii_lowercase[at % 26] + str(at // 26 or "")
        for kind, found in twins.items()
        for at, secret in enumerate(found)
        if len(found) > 1
    }
    twinned = (letters.get(pair, "") for pair in zip(kinds, secrets, strict=True))
    return tuple(
        item if item.twin == letter else replace(item, twin=letter)
        for item, letter in zip(items, twinned, strict=True)
    )


def numbered(items: Items) -> Items:
    """The items of one holder, each with the number and the letter that it needs."""
    return numbered_loot(items, ())[0]


def _with_ordinals(items: Items) -> Items:
    """An earlier item wins a disputed number."""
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
    if not (names := _disputed_names(in_sight + hidden)):
        return in_sight, hidden
    seen = _with_ordinals(_called(in_sight, names))
    first = (item if item.ordinal else replace(item, ordinal=1) for item in seen)
    unseen = _with_ordinals((*first, *_called(hidden, names)))[len(seen) :] if hidden else ()
    changed = iter(_lettered(seen + unseen))
    return _put_back(in_sight, names, changed), _put_back(hidden, names, changed)
