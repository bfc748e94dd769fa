"""A scene's loot, and the shop."""

from __future__ import annotations

from functools import partial

from paravent.core.model.state import Item
from paravent.core.sheets import items, stacks
from paravent.core.sheets.treasure import coins, money_of, on_sale
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote
from paravent.seats.session import Session
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.screens.command import open_command, send_from_dialog


def _picked_friend(session: Session) -> CreatureView | None:
    """The picked hero or companion, or else the first hero."""
    picked = session.picker.creature
    heroes = (creature for creature in session.scene.rows.values() if creature.is_hero)
    return picked if picked and (picked.is_hero or picked.led) else next(heroes, None)


def _numbers(session: Session, item: Item, *, without: str = "") -> str:
    bare = Item("", {key: value for key, value in item.props.items() if key not in ("count", without)})
    return session.render(items.describe(session.tx, bare)).strip(" ()")


def open_loot(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate
    rules, taker = session.table.rules, _picked_friend(session)

    def row(item: Item, *, is_hidden: bool) -> MenuItem:
        name, count = always_quote(items.label_for(session.tx, item)), stacks.count_of(rules, item)
        given = {
            "who": taker.name if taker else "",
            "item": items.label_for(session.tx, item),
            "count": str(count) * (count > 1),
        }
        reveal = partial(send_from_dialog, app, f"loot reveal {name}")
        return MenuItem(
            session.render(stacks.label(rules, item)),
            partial(open_command, app, "take", given, only=["who", "count"]),
            _numbers(session, item),
            tag=translate("hidden") * is_hidden,
            names=[item.name],
            stays=True,
            verb=translate("Take"),
            edit=(translate("Show to the players"), reveal) if is_hidden else None,
            remove=(translate("Clear away"), partial(send_from_dialog, app, f"loot clear {name}")),
        )

    def sending(label: str, line: str, tag: str = "") -> MenuItem:
        return MenuItem(label, partial(send_from_dialog, app, line), tag=tag, stays=True)

    def form(label: str, only: list[str]) -> MenuItem:
        return MenuItem(f"+ {label}", partial(open_command, app, "loot", only=only, title=label), stays=True)

    def rows() -> list[MenuItem]:
        seen, hidden = session.scene.loot, session.scene.hidden_loot
        found = [row(item, is_hidden=False) for item in stacks.stacked(rules, seen.items)]
        found += [row(item, is_hidden=True) for item in stacks.stacked(rules, hidden.items)]
        if seen.money:
            found.append(sending(translate("Share out {sum}", sum=coins(seen.money)), "split"))
        if any(hidden):
            money = translate(coins(hidden.money)) if hidden.money else ""
            found.append(sending(translate("Show the players all that is hidden"), "loot reveal", money))
        numbers = [field.key for field in rules.item_stats if field.key != "count"]
        found += [
            form(translate("An item"), ["item", "count", "hidden", *numbers]),
            form(translate("Money"), ["money", "hidden"]),
        ]
        return found + [sending(translate("Clear it all away"), "loot clear")] * any((*seen, *hidden))

    app.push_screen(Menu(translate("Loot: {items}", items=session.scene_title(session.scene.scene)), rows))


class Shop(Menu):
    def __init__(self, session: Session, buyer: CreatureView) -> None:
        self._session, self._buyer = session, buyer
        super().__init__(session.translate("Shop"), self._rows)
        self._show_purse()

    def table_changed(self) -> None:
        if self._buyer.id in self._session.tx.creatures:
            self._show_purse()
            super().table_changed()
        else:
            self.close()

    def choose(self, item: MenuItem) -> None:
        self.show_error("")
        super().choose(item)
        self.search.select_all()  # The next item can be typed at once.

    def _show_purse(self) -> None:
        session = self._session
        creature = session.tx.creatures[self._buyer.id]
        carried = [stacks.label(session.table.rules, item) for item in creature.items]
        self.intro = session.translate("{who} has {sum}.", who=creature, sum=coins(money_of(creature)))
        self.intro += f" {session.translate('Items: {items}.', items=carried)}" if carried else ""

    def _rows(self) -> list[MenuItem]:
        session, translate = self._session, self._session.translate
        rules, campaign = session.table.rules, session.table.campaign
        carried = stacks.stacked(rules, campaign.creatures[self._buyer.id].items)
        self._in_shop = {item.name for item, _ in rules.shop(campaign)}
        other = partial(open_command, self.app, "buy", {"who": self._buyer.name})
        return [
            *(self._row("buy", item.name, item, price) for item, price in on_sale(session.tx)),
            MenuItem(f"+ {translate('Buy something else')}", other, stays=True),
            *(
                self._row("sell", translate("Sell: {item}", item=stacks.label(rules, item)), item, price // 2)
                for item in carried
                if (price := rules.price(campaign, item)) is not None
            ),
        ]

    def _row(self, command: str, label: str, item: Item, price: int) -> MenuItem:
        session, translate = self._session, self._session.translate
        name = items.label_for(session.tx, item)
        given = {"who": self._buyer.name, "item": name}
        form = partial(open_command, self.app, command, given, only=["count", "price"])
        return MenuItem(
            label,
            partial(
                send_from_dialog,
                self.app,
                f"{command} {session.word_for(self._buyer)} {always_quote(name)}",
            ),
            _numbers(session, item, without="price"),
            tag=str(price)
            if command == "sell" or item.name in self._in_shop
            else f"{translate('GM only')} · {price}",
            stays=True,
            verb=translate("Buy") if command == "buy" else translate("Sell"),
            edit=(translate("Quantity, price"), form),
        )


def open_shop(app: BaseApp) -> None:
    session = app.require_session()
    if (buyer := _picked_friend(session)) is None:
        raise Refusal("Nobody is here yet.")
    app.push_screen(Shop(session, buyer))
