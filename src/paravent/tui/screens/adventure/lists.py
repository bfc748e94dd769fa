"""What a campaign knows: its items, its random tables and the lists of its plugins."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from paravent.core.model.state import Item
from paravent.core.model.tables import table_keys, table_name
from paravent.core.rules.grammar import Part
from paravent.core.rules.ruleset import Verb
from paravent.core.sheets import items
from paravent.core.text.spelling import always_quote, clean
from paravent.seats import preparing
from paravent.seats.forms import YES_OR_NO, FormField, spell, stat_field
from paravent.seats.views.completion import Suggestions
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.screens.command import open_command, send_from_dialog


def _edit_item(app: BaseApp, item: Item) -> None:
    session, translate = app.require_session(), app.translate
    numbers = [
        stat_field(field, translate, item.get(field.key))
        for field in session.table.rules.item_stats
        if field.key not in ("count", "broken")
    ]
    name = FormField("@name", translate("Name"), item.name)
    shop = FormField("@shop", translate("In the players' shop"), spell(item.shop), lambda: YES_OR_NO)

    def submit(values: dict[str, str]) -> str:
        new_name, in_shop = values.pop(name.key), values.pop(shop.key)
        return preparing.write_item(session, item.name, new_name, values, in_shop)

    app.push_screen(Form(translate("Item"), [name, *numbers, shop], submit))


def open_items(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def row(item: Item) -> MenuItem:
        numbers = session.render(items.describe(session.tx, item)).removeprefix(item.name)
        forget = translate("Forget"), partial(preparing.write_item, session, item.name, item.name, None)
        return MenuItem(
            item.name,
            partial(_edit_item, app, item),
            numbers,
            tag=translate("shop") * bool(item.shop),
            stays=True,
            remove=forget,
        )

    def rows() -> list[MenuItem]:
        new = MenuItem(f"+ {translate('An item')}", partial(_edit_item, app, Item("")), stays=True)
        return [*map(row, session.table.campaign.items), new]

    intro = translate("The campaign's own items. Players see only those that you put in their shop.")
    app.push_screen(Menu(translate("Items"), rows, intro=intro, verb=translate("Edit")))


def _edit_table(app: BaseApp, table: Mapping[str, Any]) -> None:
    from paravent.tui.dialogs.text_editor import TextEditor

    session, translate, old_name = app.require_session(), app.translate, table_name(table)
    dice = str(table.get(table_keys(table).get("dice", "dice"), ""))
    fields = [
        FormField("name", translate("Name"), old_name),
        FormField(
            "dice", translate("Dice"), dice, placeholder=translate("empty: one die, up to the last row")
        ),
    ]

    def go_on(values: dict[str, str]) -> str | None:
        if not values["name"]:
            return translate("Fill in: {label}", label=fields[0].label)
        keep = partial(preparing.write_table, session, old_name, values["name"], values["dice"])
        intro = translate("Write a row on each line, as in: 1-3 Nothing")
        app.push_screen(
            TextEditor(values["name"], preparing.rows_as_text(table), keep, intro=intro, always_keeps=True)
        )
        return None

    app.push_screen(Form(translate("Random table"), fields, go_on))


def open_tables(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def row(table: Mapping[str, Any]) -> MenuItem:
        name = table_name(table)
        return MenuItem(
            name,
            partial(_draw, app, name),
            detail=" · ".join(map(clean, preparing.rows_as_text(table).split("\n"))),
            verb=translate("Roll it"),
            edit=(translate("Edit"), partial(_edit_table, app, table)),
            remove=(translate("Forget"), partial(preparing.write_table, session, name, name, "", None)),
        )

    def rows() -> list[MenuItem]:
        new = MenuItem(f"+ {translate('New table')}", partial(_edit_table, app, {}), stays=True)
        return [*(row(table) for table in session.table.campaign.tables if table_name(table)), new]

    intro = translate("Only you read the result. To show it to the players, type: draw TABLE public")
    app.push_screen(Menu(translate("Random tables"), rows, intro=intro))


def _draw(app: BaseApp, name: str) -> None:
    close_dialogs(app)
    app.require_session().send(f"draw {always_quote(name)}")


def plugin_lists(app: BaseApp) -> dict[str, Callable[[], object]]:
    """By its title, the list of each command that is named after what it writes, as in `ship SHIP …`."""
    return {
        app.translate(_plural(name).capitalize()): partial(_open_entries, app, verb)
        for name, verb in app.require_session().table.rules.verbs.items()
        if verb.plugin and verb.grammar.parts[:1] == (Part("", name.upper(), False),)
        if not verb.grammar.parts[0].names_creature and name not in ("dice", "stat", "text")
    }


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def _open_entries(app: BaseApp, verb: Verb) -> None:
    session, translate, noun = app.require_session(), app.translate, verb.command.name
    arguments = verb.grammar.arguments()
    values = [key for key in arguments if key not in (noun, "forget")]

    def row(name: str) -> MenuItem:
        unchanged = {key: translate("empty: as it is") for key in values if not arguments[key]}
        edit = partial(open_command, app, noun, {noun: name}, placeholders=unchanged, only=values, title=name)
        forget = translate("Forget"), partial(send_from_dialog, app, f"{noun} {always_quote(name)} forget")
        return MenuItem(name, edit, stays=True, remove=forget if "forget" in arguments else None)

    def rows() -> list[MenuItem]:
        names, title = Suggestions(session.tx, verb).values(noun.upper()), translate(f"New {noun}")
        write = partial(open_command, app, noun, only=[noun, *values], title=title)
        return [*map(row, names), MenuItem(f"+ {title}", write, stays=True)]

    app.push_screen(Menu(translate(_plural(noun).capitalize()), rows, verb=translate("Edit")))
