"""Money, and what lies in a scene."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from paravent.core import limits
from paravent.core.model.fields import MONEY
from paravent.core.model.namesakes import as_players_know, unnumbered
from paravent.core.model.state import Item, Scene
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items, stacks
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import hint
from paravent.core.text.values import check_size


class Hoard(NamedTuple):
    """The part of a scene's treasure that is in sight, or the part that is hidden."""

    items: tuple[Item, ...] = ()
    money: int = 0

    def known_to_players(self) -> Hoard:
        return Hoard(tuple(map(as_players_know, self.items)), self.money)

    def labels(self, rules: Ruleset) -> list[Text | str]:
        names = [stacks.label(rules, item) for item in stacks.stacked(rules, self.known_to_players().items)]
        return [*names, coins(self.money)] if self.money else names


def coins(count: int) -> Text:
    return tr("{count} {count:coin|coins}", count=count)


def money_of(creature: Creature) -> int:
    money = creature.base(MONEY.key)
    return money if type(money) is int else 0


def hoard_of(scene: Scene, *, hidden: bool = False) -> Hoard:
    return Hoard(scene.hidden_loot, scene.hidden_money) if hidden else Hoard(scene.loot, scene.money)


def set_hoard(tx: Transaction, hoard: Hoard, *, hidden: bool = False) -> None:
    check_size(hoard.money)
    if len(hoard.items) + len(hoard_of(tx.place, hidden=not hidden).items) > limits.ENTRIES:
        raise Refusal(
            "A scene's loot holds {limit} items at most. Remove the fallen, or use another scene.",
            limit=limits.ENTRIES,
        )
    if hidden:
        tx.change_place(hidden_loot=hoard.items, hidden_money=hoard.money)
    else:
        tx.change_place(loot=hoard.items, money=hoard.money)


def leave(tx: Transaction, left: Iterable[Item], money: int = 0, *, hidden: bool = False) -> None:
    """Single items are kept apart, and are stacked when they are shown."""
    old, left = hoard_of(tx.place, hidden=hidden), tuple(map(unnumbered, left))
    if old.money + money < 0:
        raise Refusal("There is only {sum} here.", sum=coins(old.money))
    loot = old.items + tuple(item for item in left if stacks.count_of(tx.rules, item) == 1)
    for item in (item for item in left if stacks.count_of(tx.rules, item) > 1):
        loot = stacks.added(tx.rules, loot, item, merge=True)
    set_hoard(tx, Hoard(loot, old.money + money), hidden=hidden)


def on_sale(tx: Transaction) -> list[tuple[Item, int]]:
    """What the seat can buy, with the prices."""
    return tx.rules.price_list(tx.campaign) if tx.seat.is_gm else tx.rules.shop(tx.campaign)


def known_loot(tx: Transaction) -> tuple[Item, ...]:
    """What the seat knows to be in the scene."""
    return tx.place.loot + (tx.place.hidden_loot if tx.seat.is_gm else ())


def find(tx: Transaction, name: str, among: tuple[Item, ...]) -> Item:
    if (found := items.find(tx, among, name)) is None:
        raise Refusal(
            'The loot has no "{name}". {hint}', name=name, hint=hint(name, [i.label for i in among])
        )
    return found


def pick_up_alike(tx: Transaction, item: Item, count: int) -> list[Item]:
    """For a player, whose list shows an item and its twins as one stack."""
    look, taken = as_players_know(stacks.with_count(tx.rules, item, 1)), []
    stacks.removed(tx.rules, hoard_of(tx.place).known_to_players().items, look, count)  # It refuses too many.
    for twin in stacks.stacked(tx.rules, tx.place.loot):
        if count and stacks.total(tx.rules, (as_players_know(twin),), look):
            taken.append(pick_up(tx, twin, min(count, stacks.count_of(tx.rules, twin))))
            count -= stacks.count_of(tx.rules, taken[-1])
    return taken


def pick_up(tx: Transaction, item: Item, count: int) -> Item:
    """Take so many of an item out of the scene: those in sight first."""
    place = tx.place
    stacks.removed(tx.rules, known_loot(tx), item, count)  # It refuses if there are too few.
    in_sight = min(count, stacks.total(tx.rules, place.loot, item))
    tx.change_place(
        loot=stacks.removed(tx.rules, place.loot, item, in_sight),
        hidden_loot=stacks.removed(tx.rules, place.hidden_loot, item, count - in_sight),
    )
    return stacks.with_count(tx.rules, unnumbered(item), count)
