"""Changing the scene that the seat looks at: its text, its notes and its monsters."""

from __future__ import annotations

from functools import partial

from paravent.core.model.state import Scene
from paravent.seats import preparing
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.screens.bestiary import open_bestiary, open_encounters
from paravent.tui.screens.command import send_from_dialog


def edit_text(app: BaseApp, key: str, name: str = "") -> None:
    """`key` is "text" or "notes". `name` is that of a scene, if not the one that the seat looks at."""
    from paravent.tui.dialogs.text_editor import TextEditor

    session, translate = app.require_session(), app.translate
    name = name or session.scene.scene
    scene = session.table.campaign.scenes.get(name, Scene())
    intro = (
        translate("To be read aloud. The players see it.")
        if key == "text"
        else translate("For the GM alone.")
    )
    keep = partial(preparing.write_scene, session, name, key)
    app.push_screen(TextEditor(session.scene_title(name), getattr(scene, key), keep, intro=intro))


def open_monsters(app: BaseApp) -> None:
    from paravent.tui.screens.sheet import open_sheet

    session, translate = app.require_session(), app.translate

    def row(monster: CreatureView) -> MenuItem:
        return MenuItem(
            monster.name,
            partial(open_sheet, app, monster),
            f"{monster.life}/{monster.max_life}" if monster.max_life else "",
            tag=translate("hidden") * monster.hidden,
            stays=True,
            verb=translate("Sheet"),
            remove=(
                translate("Delete"),
                partial(send_from_dialog, app, f"remove {session.word_for(monster)}"),
            ),
        )

    def rows() -> list[MenuItem]:
        monsters = [c for c in session.scene.rows.values() if session.tx.creatures[c.id].is_monster]
        add = partial(open_bestiary, app, then=lambda: close_dialogs(app, above=menu))
        return [
            MenuItem(f"+ {translate('Bestiary')}", add, stays=True),
            *map(row, monsters),
            MenuItem(f"+ {translate('Encounters')}", partial(open_encounters, app), stays=True),
        ]

    menu = Menu(translate("Monsters: {scene}", scene=session.scene_title(session.scene.scene)), rows)
    app.push_screen(menu)
