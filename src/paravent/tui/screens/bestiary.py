"""The bestiary, and prepared encounters."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.content import Content

from paravent.core.dice.expression import Dice, sum_of
from paravent.core.dice.notation import parse_dice
from paravent.core.model.fields import shown
from paravent.core.model.state import Encounter, Template
from paravent.core.runtime.creature import as_value
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import freeze
from paravent.core.text.spelling import clean, fold, quote
from paravent.seats.forms import spell
from paravent.seats.session import Session
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.preview_menu import PreviewMenu
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.render.cells import wrap
from paravent.tui.render.sheet import sheet_lines
from paravent.tui.screens.command import open_command, send_from_dialog

# Of an entry's notes, this much is shown under the list.
_NOTES_SHOWN = 400


def _stat_labels(session: Session, *, short: bool) -> dict[str, str]:
    translate = session.translate
    labels = {stat.key: translate((short and stat.short) or stat.label) for stat in session.table.rules.stats}
    return labels | {"life": translate("HP")} if short else labels


def _numbers(session: Session, template: Template, labels: dict[str, str]) -> list[str]:
    stats = sorted(template.stats.items(), key=lambda stat: stat[0] != "life")
    return [f"{labels.get(key, key)} {session.render(freeze(value))}" for key, value in stats if spell(value)]


def _sheet(session: Session, template: Template, width: int) -> list[Content]:
    try:
        view, creature = session.preview(template)
    except Refusal as refusal:
        return wrap(Content(session.render(refusal.text)), width)
    return [Content.styled(creature.name, "bold"), *sheet_lines(view, creature, width)]


def _add_monster(app: BaseApp, template: Template, then: Callable[[], object]) -> None:
    numbers = {key: spell(value) for key, value in template.stats.items()}
    only = ["count", "hidden", "side", "alias", *numbers]
    placeholders = numbers | {"count": "1"}
    open_command(app, "add", {"name": template.name}, placeholders=placeholders, only=only, then=then)


def _edit_entry(app: BaseApp, template: Template) -> None:
    given = {key: spell(value) for key, value in template.stats.items()} | {"entry": template.name}
    stats = [field.key for field in app.require_session().table.rules.sheet_fields]
    open_command(app, "bestiary", given, placeholders={"notes": clean(template.notes)}, only=stats)


def open_bestiary(app: BaseApp, then: Callable[[], object] | None = None, search: str = "") -> None:
    """`then` comes once a monster is added. By default, it is the table."""
    session, translate = app.require_session(), app.translate
    table = session.table
    short, long = _stat_labels(session, short=True), _stat_labels(session, short=False)
    is_large = table.rules.has_large_bestiary
    add, edit, forget = translate("Add to the scene"), translate("Edit"), translate("Forget")

    def monster(template: Template, *, is_own: bool) -> MenuItem:
        details = [
            ", ".join(_numbers(session, template, long)),
            ", ".join(item.name for item in template.items),
        ]
        remove = partial(send_from_dialog, app, f"bestiary forget {quote(template.name)}")
        return MenuItem(
            template.name,
            partial(_add_monster, app, template, then or partial(close_dialogs, app)),
            "  ".join(_numbers(session, template, short)),
            detail=" · ".join(filter(None, [*details, clean(template.notes[:_NOTES_SHOWN])])),
            stays=True,
            verb=add,
            edit=(edit, partial(_edit_entry, app, template)),
            remove=(forget, remove) if is_own else None,
        )

    def listed(template: Template, *, is_own: bool) -> MenuItem:
        """In a large bestiary: a name in the seat's language, what sorts it, and its sheet."""
        name = template.name if is_own else translate(template.name)
        template = table.rules.bestiary(table.campaign).get(fold(name), template)
        sorts = [
            (f, template.stats.get(f.key, f.default))
            for f in table.rules.stats
            if f.kind == "text" and f.choices
        ]
        words = [
            (translate(f.label), session.render(shown(f, as_value(value)))) for f, value in sorts if value
        ]
        spellings = table.rules.spellings(template.entry or template.name)
        return replace(
            monster(template, is_own=is_own),
            note="",
            detail="",
            tag=" ".join(words[0]) if words else "",
            keywords=" ".join([*spellings, *map(" ".join, words), *(str(value) for _, value in sorts)]),
            names=spellings,
            preview=partial(_sheet, session, template),
        )

    def items() -> list[MenuItem]:
        own = {fold(entry.name) for entry in table.campaign.bestiary}
        stats = [field.key for field in table.rules.sheet_fields]
        write = partial(open_command, app, "bestiary", only=["entry", "like", *stats])
        row = listed if is_large else monster
        rows = [row(entry, is_own=key in own) for key, entry in table.rules.bestiary(table.campaign).items()]
        return [
            *sorted(rows, key=lambda item: item.searched[0]),
            MenuItem(f"+ {translate('Write a new entry')}", write, stays=True),
            MenuItem(f"+ {translate('Add a monster that has no entry')}", partial(open_command, app, "add")),
            MenuItem(
                f"+ {translate('Paste monsters or heroes')}", partial(app.action_perform, "paste"), stays=True
            ),
            MenuItem(f"+ {translate('Encounters')}", partial(open_encounters, app)),
        ]

    title = translate("Bestiary")
    menu = PreviewMenu(title, items) if is_large else Menu(title, items, width=96)
    app.push_screen(menu)
    menu.call_later(menu.search.insert_text_at_cursor, search)


def open_encounters(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def item(encounter: Encounter) -> MenuItem:
        counts: dict[str, list[Dice]] = {}
        for monster in encounter.monsters:
            stem = split_number(monster.name)[0]
            counts.setdefault(stem, []).append(parse_dice(monster.count))
        totals = {name: sum_of(count).value for name, count in counts.items()}
        monsters = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in totals.items())
        name = quote(encounter.name)
        remove = (translate("Forget"), partial(send_from_dialog, app, f"encounter forget {name}"))
        return MenuItem(encounter.name, partial(session.send, f"encounter {name}"), monsters, remove=remove)

    def items() -> list[MenuItem]:
        save = partial(open_command, app, "encounter", {"save": "yes"}, only=["encounter"])
        return [
            *map(item, session.table.campaign.encounters),
            MenuItem(f"+ {translate('Save the monsters of this scene')}", save, stays=True),
        ]

    intro = translate("To prepare one, add its monsters to a scene, then save them here.")
    app.push_screen(Menu(translate("Encounters"), items, intro=intro))
