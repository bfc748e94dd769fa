"""Playing a cue. It sends an ordinary command, for whoever the GM chooses, or opens something."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import partial

from paravent.core.language.french import command_text
from paravent.core.notes.cues import Cue
from paravent.core.notes.links import Target
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import always_quote
from paravent.seats.forms import FormField
from paravent.seats.question import letters_for
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import LetterMenu, MenuItem, confirm
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.dialogs.targets import choose_targets


def play_cue(app: BaseApp, cue: Cue, read: Callable[[Target], object]) -> None:
    """`read` opens a page, or a scene's notes."""
    if cue.asks_who:
        _choose_who(app, cue)
    elif cue.command and cue.target and (count := _copies_here(app, cue.target.name)):
        warning = app.translate("This scene already has {name} ×{count}.", name=cue.target.name, count=count)
        confirm(app, _worded(app, cue.command), partial(_send, app, cue.command), warning)
    elif cue.command:
        _send(app, cue.command)
    elif cue.target and cue.target.kind in ("page", "scene"):
        read(cue.target)
    elif cue.target:
        _open(app, cue.target)


def _worded(app: BaseApp, line: str) -> str:
    session = app.require_session()
    return session.render(command_text(session.table.rules, line))


def _send(app: BaseApp, line: str) -> None:
    """Its result is in the log, so the dialogs make way."""
    close_dialogs(app)
    app.require_session().send(line)


def _copies_here(app: BaseApp, entry: str) -> int:
    session = app.require_session()
    names = set(session.table.rules.spellings(entry))
    return sum(split_number(row.name)[0] in names for row in session.scene.rows.values() if not row.is_hero)


def _choose_who(app: BaseApp, cue: Cue) -> None:
    session, translate = app.require_session(), app.translate
    creatures = [row for side in (*session.hero_sides, *session.enemy_sides) for row in side.creatures]
    verb = session.table.rules.verbs.get(cue.command.partition(" ")[0])
    title = _worded(app, cue.line_for("…"))

    def send(chosen: list[CreatureView]) -> None:
        if not chosen:
            raise Refusal("Nobody is here yet.")
        _send(app, cue.line_for(",".join(map(session.word_for, chosen))))

    def amend() -> None:
        line = _worded(app, cue.line_for(session.word_for(session.picker.creature or creatures[0])))
        field = FormField("line", translate("Command"), line)
        app.push_screen(Form(title, [field], lambda given: session.run(given["line"])))

    if len(creatures) < 2:
        return send(creatures)
    letters = letters_for([creature.name for creature in creatures])
    items = [
        MenuItem(f"{letter or ' '}  {creature.name}", partial(send, [creature]))
        for creature, letter in zip(creatures, letters, strict=True)
    ]
    if verb and any(part.hole == "WHO…" for part in verb.grammar.parts):
        heroes = [creature for creature in creatures if creature.is_hero and not creature.down]
        several = partial(choose_targets, app, title, creatures, None, len(creatures), send)
        items += [MenuItem(f"*  {translate('All the heroes')}", partial(send, heroes))] * (len(heroes) > 1)
        items.append(MenuItem(f"+  {translate('Several…')}", several))
    items.append(MenuItem(f":  {translate('Change the command…')}", amend))
    app.push_screen(LetterMenu(title, items, translate("For whom? A letter rolls."), 64))
    return None


def _open(app: BaseApp, target: Target) -> None:
    session = app.require_session()
    if target.kind == "table":
        _send(app, f"draw {always_quote(target.name)}")
    elif target.kind == "entry":
        from paravent.tui.screens.bestiary import open_bestiary

        open_bestiary(app, search=target.name)
    elif row := session.scene.rows.get(target.id):
        from paravent.tui.screens.sheet import open_sheet

        open_sheet(app, row)
    else:
        _show_elsewhere(app, target)


def _show_elsewhere(app: BaseApp, target: Target) -> None:
    """The sheet of a creature of another scene is only read."""
    from paravent.seats.seat_view import SeatView
    from paravent.tui.dialogs.reader import Reader
    from paravent.tui.render.sheet import sheet_lines

    session = app.require_session()
    sheet, seat = session.table.campaign.creatures[target.id], copy(session.seat)
    seat.scene = sheet.scene
    seat.party = sheet.party if sheet.kind == "hero" else seat.party
    view = SeatView(session.table, seat, session.language)
    if (row := view.scene.rows.get(sheet.id)) is None:
        raise Refusal("{name} is with another party.", name=sheet.name)
    app.push_screen(
        Reader(f"{sheet.name} · {session.scene_title(sheet.scene)}", partial(sheet_lines, view, row))
    )
