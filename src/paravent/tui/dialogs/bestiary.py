"""The bestiary, and prepared encounters."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from paravent.core.combat.roster import split_number
from paravent.core.model.state import Encounter, Template
from paravent.core.text.messages import freeze
from paravent.core.text.spelling import clean, fold, quote
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.command import open_command, spell
from paravent.tui.dialogs.menu import Entry, Menu
from paravent.tui.session import Session

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit


def _send(cockpit: Cockpit, line: str) -> None:
    if refusal := desk_of(cockpit).run(line):
        cockpit.complain(refusal)


def _numbers(session: Session, template: Template, *, short: bool) -> str:
    def label(key: str) -> str:
        if short and key == "life":
            return session.words("HP")
        field = session.table.rules.stats.find(key)
        return session.words((short and field.short) or field.label) if field else key

    keys = sorted(template.stats, key=lambda key: key != "life")
    return ("  " if short else ", ").join(
        f"{label(k)} {session.word(freeze(template.stats[k]))}" for k in keys
    )


def _monster(cockpit: Cockpit, template: Template) -> Entry:
    session, words = desk_of(cockpit).session, cockpit.words
    numbers = {key: spell(value) for key, value in template.stats.items()}
    add = partial(
        open_command,
        cockpit,
        "add",
        {"name": template.name},
        notes=numbers | {"count": "1"},
        only=["count", "hidden", "side", "alias", *numbers],
        then=cockpit.dialogs.clear,
    )
    written, notes = numbers | {"entry": template.name}, {"notes": clean(template.notes)}
    stats = [field.key for field in session.table.rules.sheet_fields]
    keys = {
        "f2": (words("Edit"), partial(open_command, cockpit, "bestiary", written, notes=notes, only=stats))
    }
    if any(fold(own.name) == fold(template.name) for own in session.table.campaign.bestiary):
        keys["f8"] = (words("Forget"), partial(_send, cockpit, f"bestiary forget {quote(template.name)}"))
    details = [_numbers(session, template, short=False), ", ".join(item.name for item in template.items)]
    detail = " · ".join(filter(None, [*details, notes["notes"]]))
    return Entry(
        template.name,
        add,
        _numbers(session, template, short=True),
        detail=detail,
        stays=True,
        verb=words("Add to the scene"),
        keys=keys,
    )


def open_bestiary(cockpit: Cockpit) -> None:
    table, words = desk_of(cockpit).session.table, cockpit.words

    def entries() -> list[Entry]:
        templates = sorted(table.rules.bestiary(table.campaign).items())
        stats = [field.key for field in table.rules.sheet_fields]
        write = partial(open_command, cockpit, "bestiary", only=["entry", "like", *stats])
        return [
            *(_monster(cockpit, template) for _, template in templates),
            Entry(f"+ {words('Write a new entry')}", write, stays=True),
            Entry(f"+ {words('Add a monster that has no entry')}", partial(open_command, cockpit, "add")),
            Entry(f"+ {words('Encounters')}", partial(open_encounters, cockpit)),
        ]

    menu = Menu(cockpit, words("Bestiary"), entries)
    menu.width = 96
    cockpit.open(menu)


def open_encounters(cockpit: Cockpit) -> None:
    desk, words = desk_of(cockpit), cockpit.words

    def entry(encounter: Encounter) -> Entry:
        counts = Counter(split_number(monster.name)[0] for monster in encounter.monsters)
        cast = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
        name = quote(encounter.name)
        keys = {"f8": (words("Forget"), partial(_send, cockpit, f"encounter forget {name}"))}
        return Entry(encounter.name, partial(desk.send, f"encounter {name}"), cast, keys=keys)

    def entries() -> list[Entry]:
        save = partial(open_command, cockpit, "encounter", {"save": "yes"}, only=["encounter"])
        return [
            *map(entry, desk.session.table.campaign.encounters),
            Entry(f"+ {words('Save the monsters of this scene')}", save, stays=True),
        ]

    intro = words("To prepare one, add its monsters to a scene, then save them here.")
    cockpit.open(Menu(cockpit, words("Encounters"), entries, intro=intro))
