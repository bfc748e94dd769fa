"""A scene's loot as it lies, and what play has done to it. Money is counted as an item with no name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.fields import MONEY
from paravent.core.model.namesakes import numbered_loot, unnumbered
from paravent.core.model.state import COINS, ON_ITS_STACK, Fate, Item, LootChange, Scene, Sheet
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets import stacks

# What lies in a scene and was not there as it was prepared. It is the first to go when some is taken.
SURPLUS: tuple[Fate, ...] = ("dropped", "spoils", "added")


class Lot(NamedTuple):
    """So many of one item, in sight or hidden."""

    item: Item
    number: int
    hidden: bool = False
    # Its index among the scene's items.
    at: int = ON_ITS_STACK


def lot_of(rules: Ruleset, item: Item, hidden: bool = False, at: int = ON_ITS_STACK) -> Lot:
    return Lot(stacks.with_count(rules, unnumbered(item), 1), stacks.count_of(rules, item), hidden, at)


def carried(rules: Ruleset, sheets: Iterable[Sheet]) -> Counter[Hashable]:
    """How many of each kind of item these creatures have, money included."""
    counts = Counter[Hashable]()
    for sheet in sheets:
        for item in sheet.items:
            counts[stacks.kind(rules, item)] += stacks.count_of(rules, item)
        if type(money := sheet.stats.get(MONEY.key)) is int:
            counts[stacks.kind(rules, COINS)] += money
    return counts


def stacked_lots(rules: Ruleset, scene: Scene) -> list[Lot]:
    """All that lies in a scene, with like things as one."""
    found: dict[Hashable, Lot] = {}
    for hidden, items, money in _halves(scene):
        for lot in (*(lot_of(rules, item, hidden) for item in items), Lot(COINS, money, hidden)):
            first = found.get(key := (stacks.kind(rules, lot.item), hidden))
            found[key] = first._replace(number=first.number + lot.number) if first else lot
    return [lot for lot in found.values() if lot.number]


def _halves(scene: Scene) -> tuple[tuple[bool, tuple[Item, ...], int], ...]:
    return (False, scene.loot, scene.money), (True, scene.hidden_loot, scene.hidden_money)


def difference(rules: Ruleset, before: Scene, after: Scene) -> tuple[list[Lot], list[Lot]]:
    """What has gone, from the last item back, and what has come. Only items that are new objects are read."""
    gone, come = list[Lot](), list[Lot]()
    for (hidden, old, old_money), (_, new, new_money) in zip(_halves(before), _halves(after), strict=True):
        arrivals: dict[Hashable, Lot] = {}
        for _, item in () if old is new else _only_in(new, old):
            lot, first = lot_of(rules, item, hidden), arrivals.get(kind := stacks.kind(rules, item))
            arrivals[kind] = first._replace(number=first.number + lot.number) if first else lot
        for at, item in () if old is new else reversed(_only_in(old, new)):
            lot, still = lot_of(rules, item, hidden, at), arrivals.get(kind := stacks.kind(rules, item))
            if still and still.number:
                arrivals[kind] = still._replace(number=max(0, still.number - lot.number))
                lot = lot._replace(number=max(0, lot.number - still.number), at=ON_ITS_STACK)
            gone.append(lot)
        gone.append(Lot(COINS, max(0, old_money - new_money), hidden))
        come += [*arrivals.values(), Lot(COINS, max(0, new_money - old_money), hidden)]
    return [lot for lot in gone if lot.number], [lot for lot in come if lot.number]


def _only_in(items: tuple[Item, ...], others: tuple[Item, ...]) -> list[tuple[int, Item]]:
    known, found = Counter(map(id, others)), []
    for at, item in enumerate(items):
        known[id(item)] -= 1
        if known[id(item)] < 0:
            found.append((at, item))
    return found


class Ledger:
    """A working copy of what play has done to one scene's loot."""

    def __init__(self, rules: Ruleset, changes: Iterable[LootChange]) -> None:
        self._rules = rules
        self._changes = list(changes)
        self._places: dict[Hashable, list[int]] = {}
        for at, change in enumerate(self._changes):
            self._places.setdefault(self._key(change.fate, change.item, change.hidden), []).append(at)

    def _key(self, fate: Fate, item: Item, hidden: bool) -> Hashable:
        return fate, stacks.kind(self._rules, item), hidden

    def changes(self) -> tuple[LootChange, ...]:
        return tuple(change for change in self._changes if change.count)

    def lots(self, *fates: Fate) -> list[Lot]:
        return [Lot(c.item, c.count, c.hidden, c.at) for c in self.changes() if c.fate in fates]

    def add(self, fate: Fate, lot: Lot) -> None:
        """An item that was taken from a place of its own gets a line of its own, to go back there."""
        if not lot.number:
            return
        places = self._places.setdefault(self._key(fate, lot.item, lot.hidden), [])
        at = lot.at if fate == "taken" else ON_ITS_STACK
        if places and at == ON_ITS_STACK == self._changes[places[-1]].at:
            last = self._changes[places[-1]]
            self._changes[places[-1]] = replace(last, count=min(last.count + lot.number, limits.NUMBER))
        else:
            places.append(len(self._changes))
            self._changes.append(LootChange(fate, lot.item, lot.number, lot.hidden, at))

    def strike(self, fate: Fate, lot: Lot) -> int:
        """Strike out up to so many of this fate, and say how many there were."""
        left = lot.number
        for at in self._places.get(self._key(fate, lot.item, lot.hidden), ()):
            struck = min(left, self._changes[at].count)
            self._changes[at] = replace(self._changes[at], count=self._changes[at].count - struck)
            left -= struck
        return lot.number - left


class Floor:
    """A working copy of what lies in a scene."""

    def __init__(self, rules: Ruleset, scene: Scene) -> None:
        self._rules, self._scene = rules, scene
        # Each entry is a list of an item and its count, so that `_stacks` can share it.
        self._entries: tuple[list[list[Lot]], list[list[Lot]]] = ([], [])
        self._stacks: dict[Hashable, list[list[Lot]]] = {}
        for hidden, items, money in _halves(scene):
            for item in items:
                self._insert(Lot(stacks.with_count(rules, item, 1), stacks.count_of(rules, item), hidden))
            self._insert(Lot(COINS, money, hidden))

    def _like(self, lot: Lot) -> list[list[Lot]]:
        return self._stacks.setdefault((stacks.kind(self._rules, lot.item), lot.hidden), [])

    def _insert(self, lot: Lot) -> None:
        entries, entry = self._entries[lot.hidden], [lot]
        entries.insert(len(entries) if lot.at == ON_ITS_STACK else lot.at, entry)
        self._like(lot).append(entry)

    def put(self, lot: Lot) -> None:
        like = [entry for entry in self._like(lot) if entry[0].number] if lot.at == ON_ITS_STACK else []
        if like:
            like[-1][0] = like[-1][0]._replace(number=min(like[-1][0].number + lot.number, limits.NUMBER))
        else:
            self._insert(lot)

    def take(self, lot: Lot) -> int:
        """Take up to so many, starting with the last, and say how many there were."""
        left = lot.number
        for entry in reversed(self._like(lot)):
            taken = min(left, entry[0].number)
            entry[0], left = entry[0]._replace(number=entry[0].number - taken), left - taken
        return lot.number - left

    def scene(self) -> Scene:
        seen, hidden = ([lot for (lot,) in entries if lot.number] for entries in self._entries)
        loot, hidden_loot = numbered_loot(self._items(seen), self._items(hidden))
        money, hidden_money = (
            sum(lot.number for lot in lots if lot.item == COINS) for lots in (seen, hidden)
        )
        return replace(
            self._scene, loot=loot, hidden_loot=hidden_loot, money=money, hidden_money=hidden_money
        )

    def _items(self, lots: list[Lot]) -> tuple[Item, ...]:
        things = [lot for lot in lots if lot.item != COINS]
        if self._rules.stacks_items:
            return tuple(stacks.with_count(self._rules, lot.item, lot.number) for lot in things)
        return tuple(lot.item for lot in things for _ in range(min(lot.number, limits.ENTRIES)))


def restocked(rules: Ruleset, scene: Scene, changes: Iterable[LootChange], *, keeps_dropped: bool) -> Scene:
    """The scene with what was taken put back, and without what monsters left or a search brought out."""
    floor, ledger = Floor(rules, scene), Ledger(rules, changes)
    for lot in ledger.lots("spoils") + ([] if keeps_dropped else ledger.lots("dropped")):
        floor.take(lot)
    for lot in reversed(ledger.lots("taken")):
        floor.put(lot)
    return floor.scene()
