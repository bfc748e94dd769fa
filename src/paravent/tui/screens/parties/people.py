"""The list of the campaign's NPCs, alive or dead."""

from __future__ import annotations

from functools import partial

from paravent.core.model.state import Sheet
from paravent.core.text.spelling import always_quote
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.screens.command import open_command, send_from_dialog
from paravent.tui.screens.sheet import open_sheet


def open_people(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def read(sheet: Sheet) -> None:
        if sheet.scene != session.scene.scene:
            session.send(f"scene {always_quote(sheet.scene)}")
        if row := session.scene.rows.get(sheet.id):
            session.picker.pick(row.id)
            open_sheet(app, row)

    def item(sheet: Sheet) -> MenuItem:
        creature, place = session.tx.creatures[sheet.id], session.scene_title(sheet.scene)
        move = f"move {always_quote(sheet.name)} to {always_quote(session.scene.scene)}"
        return MenuItem(
            sheet.name,
            partial(read, sheet),
            f"{place} · {translate(creature.state.word)}" if creature.is_down else place,
            detail=sheet.notes,
            keywords=f"{sheet.alias} {sheet.notes}",
            verb=translate("Sheet"),
            edit=None
            if sheet.scene == session.scene.scene
            else (translate("Bring here"), partial(send_from_dialog, app, move)),
        )

    def items() -> list[MenuItem]:
        title = translate("New NPC")
        new = partial(open_command, app, "npc", only=("name", "notes", "from_", "hidden"), title=title)
        people = (sheet for sheet in session.table.campaign.creatures.values() if sheet.is_npc)
        here_first = sorted(people, key=lambda sheet: sheet.scene != session.scene.scene)
        return [MenuItem(f"+ {title}", new, stays=True), *map(item, here_first)]

    app.push_screen(Menu(translate("People"), items))
