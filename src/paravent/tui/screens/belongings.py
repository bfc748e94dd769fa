"""The list on a creature's sheet: its items and effects, and what can be added."""

from __future__ import annotations

from functools import partial

from paravent.core.model.state import Item
from paravent.core.sheets.items import label_for
from paravent.core.text.spelling import always_quote, fold, quote
from paravent.seats.forms import FormField, spell
from paravent.seats.sheet_edits import change_field
from paravent.seats.views.scene import CreatureView
from paravent.seats.views.sheet import SheetView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.render.sheet import item_mark
from paravent.tui.screens.command import open_command, send_from_dialog


def belongings(app: BaseApp, sheet: SheetView, *, hidden_stats: list[str]) -> list[MenuItem]:
    """`hidden_stats` are the keys of those that the sheet leaves out, because they are 0."""
    session, translate, creature = app.require_session(), app.translate, sheet.row
    lines = []
    for view in sheet.items:
        name = label_for(session.tx, view.item)
        numbers = session.render(view.text).removeprefix(name)
        run = partial(_open_item, app, creature, view.item)
        lines.append(MenuItem(item_mark(view.in_hand) + name, run, numbers, names=[view.item.name]))
    for name, text in sheet.effects:
        end = partial(send_from_dialog, app, f"clear {session.word_for(creature)} {quote(name)}")
        lines.append(MenuItem(f"◆ {session.render(text)}", end, f"  {translate('Enter ends it')}"))
    additions = {"give": translate("Give an item"), "effect": translate("Put on an effect")}
    if session.scene.loot.items or session.scene.hidden_loot.items:
        additions["take"] = translate("Take from the loot")
    for command, label in additions.items():
        lines.append(MenuItem("", partial(open_command, app, command, {"who": creature.name}), f"+ {label}"))
    if hidden_stats or session.table.rules.stats.is_open:
        run = partial(_open_other_stat, app, creature, hidden_stats)
        lines.append(MenuItem("", run, f"+ {translate('Set another stat')}"))
    return lines


def _open_item(app: BaseApp, creature: CreatureView, item: Item) -> None:
    translate, name = app.translate, label_for(app.require_session().tx, item)
    subject = f"{app.require_session().word_for(creature)} {always_quote(name)}"
    given = {key: spell(value) for key, value in item.props.items()} | {
        "who": creature.name,
        "item": name,
    }
    command, label = ("wield", translate("Take in hand")) if item.is_weapon else ("use", translate("Use"))
    items = [
        MenuItem(label, partial(send_from_dialog, app, f"{command} {subject}")),
        MenuItem(translate("Edit"), partial(open_command, app, "item", given)),
        MenuItem(translate("Drop"), partial(send_from_dialog, app, f"drop {subject}")),
        MenuItem(
            translate("Hand to someone"),
            partial(open_command, app, "hand", {"who": creature.name, "item": name, "other": ""}),
        ),
    ]
    app.push_screen(Menu(name, lambda: items, width=50))


def _open_other_stat(app: BaseApp, creature: CreatureView, keys: list[str]) -> None:
    session, translate = app.require_session(), app.translate
    labels = {session.render(session.table.rules.stats.label(key)): key for key in keys}
    fields = [
        FormField("stat", translate("Stat"), choices=lambda: list(labels)),
        FormField("value", translate("Value")),
    ]

    def submit(values: dict[str, str]) -> str:
        if not fold(values["stat"]):
            return translate("Fill in: {label}", label=fields[0].label)
        key = labels.get(values["stat"]) or "_".join(values["stat"].split())
        return change_field(session, creature, key, values["value"])

    app.push_screen(Form(translate("Set another stat"), fields, submit))
