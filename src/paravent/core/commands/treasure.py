"""Commands for a scene's loot, and for money."""

from collections.abc import Sequence

from paravent.core.combat import roster
from paravent.core.commands.items import is_gift_seen, known_items, new_item, part_with
from paravent.core.commands.registry import CommandList
from paravent.core.history.recap import FOUND, SHARED
from paravent.core.model.fields import MONEY, PRICE
from paravent.core.model.namesakes import unnumbered
from paravent.core.model.state import Item
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items, stacks, treasure
from paravent.core.sheets.treasure import Hoard, coins, hoard_of, money_of
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, hint, quote
from paravent.core.text.values import read_number

commands = CommandList()


def say_loot(tx: Transaction) -> None:
    if any(hoard := hoard_of(tx.place)):
        tx.say("In sight: {items}.", items=hoard.labels(tx.rules))
    if any(hoard := hoard_of(tx.place, hidden=True)):
        tx.say("Hidden: {items}.", items=hoard.labels(tx.rules), secret=True)
    tx.new_line()


@commands(
    "loot [reveal] [clear] [ITEM] [xN] [hidden] [money=N] [KEY=V…]",
    "Put an item or money in the scene. Or show the players what was hidden, or clear it: all, or one item.",
    complete={
        "ITEM": lambda tx, owner: [*(i.gm_label for i in treasure.known_loot(tx)), *known_items(tx, owner)]
    },
)
def loot(
    tx: Transaction,
    props: dict[str, str],
    item: str = "",
    count: int | None = None,
    money: int = 0,
    hidden: bool = False,
    reveal: bool = False,
    clear: bool = False,
) -> None:
    if (reveal or clear) and (props or money or hidden or (reveal and clear)):
        raise Refusal("Give reveal or clear alone, or with an item's name.")
    if not item and (props or count or not (money or reveal or clear)):
        raise Refusal("Name an item, or give money=N.")
    if reveal:
        _reveal(tx, item, count)
    elif clear:
        _clear(tx, item, count)
    else:
        made = [new_item(tx, item, props, count)] if item else []
        treasure.leave(tx, made, money, hidden=hidden)
        added = [*(items.describe(tx, one) for one in made), *([coins(money)] if money else [])]
        if hidden:
            tx.say("Hidden here: {items}.", items=added, secret=True)
        else:
            tx.say("Put here: {items}.", items=added, secret=True)


def _reveal(tx: Transaction, name: str, count: int | None) -> None:
    found, left = hoard_of(tx.place, hidden=True), Hoard()
    if name:
        item = treasure.find(tx, name, found.items)
        count = count or stacks.total(tx.rules, found.items, item)
        left = Hoard(stacks.removed(tx.rules, found.items, item, count), found.money)
        found = Hoard((stacks.with_count(tx.rules, item, count),))
    if not any(found):
        raise Refusal("Nothing is hidden here.")
    treasure.set_hoard(tx, left, hidden=True)
    treasure.leave(tx, *found)
    tx.say(FOUND, items=Hoard(tuple(map(unnumbered, found.items)), found.money).labels(tx.rules))


def _clear(tx: Transaction, name: str, count: int | None) -> None:
    known, place = treasure.known_loot(tx), tx.place
    if name:
        item = treasure.find(tx, name, known)
        gone = Hoard((treasure.pick_up(tx, item, count or stacks.total(tx.rules, known, item)),))
    else:
        gone = Hoard(known, place.money + place.hidden_money)
        tx.change_place(loot=(), money=0, hidden_loot=(), hidden_money=0)
    if not any(gone):
        raise Refusal("There is no loot here.")
    tx.say("Cleared away: {items}.", items=gone.labels(tx.rules), secret=True)


def _change_money(tx: Transaction, creature: Creature, change: int) -> None:
    money = money_of(creature)
    if (written := creature.base(MONEY.key)) not in (None, money):
        raise Refusal('The money of {who} is "{value}", which is no number.', who=creature, value=written)
    if money + change < 0 and change < 0:
        raise Refusal("That costs {sum}, and {who} has {left}.", sum=coins(-change), who=creature, left=money)
    roster.set_stats(tx, creature, dict([tx.rules.stats.read(MONEY.key, money + change)]))


def _settle(tx: Transaction, creature: Creature, change: int) -> None:
    _change_money(tx, creature, change)
    tx.say("{who} now has {sum}.", who=creature, sum=coins(money_of(creature)))


def _price(tx: Transaction, item: Item) -> int:
    if (price := tx.rules.price(tx.campaign, item)) is None:
        raise Refusal("{item} has no price. Add price=N.", item=item.name)
    return price


@commands(
    "buy WHO ITEM [xN] [price=N]",
    "Buy an item. The price is for one.",
    players="own",
    not_in_fights=True,
    complete={"ITEM": lambda tx, owner: [item.name for item, _ in treasure.on_sale(tx)]},
    offered=lambda tx, creature: not (creature.is_monster or creature.in_fight),
    menu_rank=24,
    implies_hero=True,
)
def buy(
    tx: Transaction, who: Creature, item: str, count: int | None = None, price: int | None = None
) -> None:
    if price is not None and not tx.seat.is_gm:
        raise Refusal("Only the GM gives price=. You buy at the shop's price.")
    # A player must not learn of an item that the shop doesn't list.
    if price is None and not (tx.seat.is_gm and fold(item) in tx.rules.items(tx.campaign)):
        names = [known.name for known, _ in treasure.on_sale(tx)]
        if (found := pick(item, names)) is None:
            problem = (
                tr('The shop has no "{name}". {hint} Or add price=N.')
                if tx.seat.is_gm
                else tr('The shop has no "{name}". {hint}')
            )
            raise Refusal(problem.template, name=item, hint=hint(item, names))
        item = found
    made = new_item(tx, item, {}, count)
    if price is None:
        price = _price(tx, made)
    elif tx.rules.price(tx.campaign, made) is None:
        made = new_item(tx, item, {PRICE.key: str(read_number("price", price, 0))}, count)
    cost = read_number("price", price, 0) * (count or 1)
    tx.say("{who} buys {item} for {sum}.", who=who, item=stacks.label(tx.rules, made), sum=coins(cost))
    _settle(tx, who, -cost)
    items.give(tx, who, made, merge=bool(count))


@commands(
    "sell WHO ITEM [xN] [price=N]",
    "Sell an item for half its price, or for the price given. That is for one.",
    offered=lambda tx, creature: creature.items and not (creature.is_monster or creature.in_fight),
    menu_rank=25,
    implies_hero=True,
)
def sell(
    tx: Transaction, who: Creature, item: str, count: int | None = None, price: int | None = None
) -> None:
    number = count or 1
    each = _price(tx, items.carried(who, item)) // 2 if price is None else read_number("price", price, 0)
    part_with(tx, who, item, count, tr("{who} sells {item} for {sum}.", who=who, sum=coins(each * number)))
    _settle(tx, who, each * number)


@commands(
    "pay WHO N [to OTHER]",
    "Spend money, or hand it to someone.",
    players="own",
    not_in_fights=True,
    offered=lambda tx, creature: money_of(creature),
    menu_rank=26,
    implies_hero=True,
)
def pay(tx: Transaction, who: Creature, n: int, other: Creature | None = None) -> None:
    amount = read_number("N", n, 1)
    if other is who:
        raise Refusal("{who} has it already. Name someone else.", who=who)
    if other is None:
        tx.say("{who} pays {sum}.", who=who, sum=coins(amount))
    else:
        tx.say(
            "{who} pays {sum} to {other}.",
            who=who,
            sum=coins(amount),
            other=other,
            about=[who],
            public=is_gift_seen(who, other),
        )
    _settle(tx, who, -amount)
    if other is not None:
        _settle(tx, other, amount)


def _sharers(tx: Transaction, named: Sequence[Creature]) -> list[Creature]:
    """A companion gets no share beside its leader, so the name of a side pays no follower."""
    if absent := [creature for creature in named if creature.is_absent]:
        raise Refusal("{who} is absent, and earns nothing.", who=absent[0])
    if named:
        return [c for c in named if c.leader not in named]
    heroes = [creature for creature in tx.here if creature.is_hero and not creature.is_absent]
    if not heroes:
        raise Refusal("No hero is here to share with.")
    if len(sides := dict.fromkeys(hero.side for hero in heroes)) > 1:
        raise Refusal(
            "Heroes of several sides are here: {names}. Say who shares, as in: split among {side}",
            names=[*map(roster.side_label, sides)],
            side=quote(heroes[0].side),
        )
    return heroes


@commands(
    "split [among WHO…]",
    "Share the scene's money among its heroes. The remainder stays.",
    offered=lambda tx, creature: False,
)
def split(tx: Transaction, who: Sequence[Creature] = ()) -> None:
    heroes, money = _sharers(tx, who), tx.place.money
    each, left = divmod(money, len(heroes))
    if not each and tx.place.hidden_money:
        raise Refusal("The money here is still hidden. First type: loot reveal")
    if not each:
        raise Refusal("There is too little to share: {sum}.", sum=coins(money))
    tx.change_place(money=left)
    tx.say(SHARED, sum=coins(money), each=each)
    if left:
        tx.say("{sum} left over.", sum=coins(left))
    for hero in heroes:
        _change_money(tx, hero, each)
