"""Everything that a key, the footer or the palette can do. Dialogs load when they are first opened."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import quote
from paravent.seats.translator import LANGUAGES
from paravent.seats.views.scene import CreatureView
from paravent.tui.config import note_screened
from paravent.tui.dialogs.menu import confirm
from paravent.tui.keymap import Action
from paravent.tui.themes import LOOKS

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit
    from paravent.tui.desk import Desk

Run = Callable[["Cockpit"], object]


def desk_of(cockpit: Cockpit) -> Desk:
    if cockpit.desk is None:
        raise Refusal("Open a campaign first.")
    return cockpit.desk


def picked(cockpit: Cockpit) -> CreatureView:
    row = desk_of(cockpit).picker.row
    if row is None:
        raise Refusal("Nobody is here yet.")
    return row


def _opens(place: str, *args: str) -> Run:
    module, _, function = place.partition(".")
    return lambda cockpit: getattr(import_module(f"paravent.tui.dialogs.{module}"), function)(cockpit, *args)


def _sends(line: str) -> Run:
    return lambda cockpit: desk_of(cockpit).send(line)


def _form(verb: str) -> Run:
    return _opens("command.open_command", verb)


def _attack(cockpit: Cockpit) -> None:
    desk = desk_of(cockpit)
    desk.picker.note_target()
    desk.send(f"attack {desk.session.ref(picked(cockpit))}")


def _fight(cockpit: Cockpit) -> None:
    desk = desk_of(cockpit)
    if desk.session.view.round:
        raise Refusal("A fight is already on. To end it, press {key}.", key=cockpit.keymap.key_of("end"))
    desk.send("fight")


def _end(cockpit: Cockpit) -> None:
    desk_of(cockpit).session.tx.require_fight()
    _opens("command.open_end")(cockpit)


def _shift(steps: int) -> Run:
    def shift(cockpit: Cockpit) -> None:
        desk, row = desk_of(cockpit), picked(cockpit)
        order = [other for other in desk.session.view.order if row.led or not other.led]
        if row not in order or not 0 <= order.index(row) + steps < len(order):
            raise Refusal("{name} can't move that way in the order.", name=row.name)
        other = desk.session.ref(order[order.index(row) + steps])
        desk.send(f"order {desk.session.ref(row)} {'before' if steps < 0 else 'after'} {other}")

    return shift


def _toggle_hidden(cockpit: Cockpit) -> None:
    desk, row = desk_of(cockpit), picked(cockpit)
    desk.send(f"{'reveal' if row.hidden else 'hide'} {desk.session.ref(row)}")


def _next_scene(cockpit: Cockpit) -> None:
    desk = desk_of(cockpit)
    scenes = desk.session.scenes()
    if len(scenes) == 1:
        raise Refusal("There is one scene. To split the party, pick a creature and move it to another.")
    desk.send(f"scene {quote(_after(desk.session.view.scene, scenes))}")


def _after(current: str, cycle: list[str]) -> str:
    return cycle[(cycle.index(current) + 1) % len(cycle)]


def _real_dice(cockpit: Cockpit) -> None:
    desk = desk_of(cockpit)
    desk.send(f"table real-dice={_after(desk.session.table.campaign.real_dice, ['no', 'heroes', 'all'])}")


def _players_view(cockpit: Cockpit) -> None:
    desk = desk_of(cockpit)
    desk.screen(not desk.session.screened)
    if cockpit.opened is not None:
        note_screened(cockpit.opened.path, screened=desk.session.screened)


def _theme(cockpit: Cockpit) -> None:
    cockpit.set_look(LOOKS[_after(cockpit.look.name, list(LOOKS))])
    if cockpit.desk is not None:
        cockpit.desk.tell(tr("Theme: {name}", name=cockpit.look.label))


def _language(cockpit: Cockpit) -> None:
    cockpit.set_language(_after(cockpit.language, list(LANGUAGES)))
    cockpit.dialogs.clear()
    if cockpit.desk is None:
        _opens("start.open_start")(cockpit)


def unless_unsaved(cockpit: Cockpit, leave: Callable[[], object]) -> None:
    if cockpit.opened is not None and cockpit.opened.table.store.unsaved:
        warning = cockpit.words("The last save failed. If it fails again, what was played since is lost.")
        confirm(cockpit, cockpit.words("Leave anyway"), leave, warning)
    else:
        leave()


def _quit(cockpit: Cockpit) -> None:
    unless_unsaved(cockpit, cockpit.app.exit)


_ALL = (
    # The fight
    Action("fight", tr("Start a fight"), _fight, ("f5", "f"), "fight", discreet=True, short=tr("Fight")),
    Action(
        "next",
        tr("Next turn"),
        _sends("next"),
        ("ctrl+n", "n", "space"),
        "next",
        discreet=True,
        short=tr("Next"),
    ),
    Action(
        "auto",
        tr("Attack the weakest foe, then next turn"),
        _sends("auto"),
        ("ctrl+t", "t"),
        "auto",
        discreet=True,
        short=tr("Auto"),
    ),
    Action("undo", tr("Undo"), _sends("undo"), ("ctrl+z", "u"), "undo", discreet=True),
    Action("redo", tr("Redo"), _sends("redo"), ("ctrl+y", "y"), "redo", discreet=True),
    Action("end", tr("End the fight"), _end, ("f6", "F"), "end", short=tr("End")),
    # The picked creature
    Action(
        "attack",
        tr("Attack the picked creature"),
        _attack,
        ("a",),
        "attack",
        discreet=True,
        short=tr("Strike"),
    ),
    Action("aim", tr("Attack it, with options"), _form("attack"), ("A",), "attack"),
    Action("damage", tr("Hurt it"), _form("damage"), ("d",), "damage", short=tr("Hurt")),
    Action("heal", tr("Heal it"), _form("heal"), ("h",), "heal", short=tr("Heal")),
    Action("effect", tr("Put an effect on it"), _form("effect"), ("e",), "effect", short=tr("Effect")),
    Action("sheet", tr("Open its sheet"), _opens("sheet.open_sheet"), ("s",), short=tr("Sheet")),
    Action(
        "more",
        tr("All that can be done to it"),
        _opens("palette.open_creature_menu"),
        ("m",),
        "note",
        short=tr("More"),
    ),
    Action("hide", tr("Hide or reveal it"), _toggle_hidden, ("v",), "hide"),
    Action("earlier", tr("Move it up the order"), _shift(-1), ("<",), "order"),
    Action("later", tr("Move it down the order"), _shift(1), (">",), "order"),
    # Preparation
    Action(
        "new-hero", tr("New hero"), _opens("palette.open_new_hero"), ("f2", "c"), "hero", short=tr("Hero")
    ),
    Action("monsters", tr("Bestiary"), _opens("bestiary.open_bestiary"), ("f3", "b"), "add"),
    Action("encounters", tr("Encounters"), _opens("bestiary.open_encounters"), ("B",), "encounter"),
    Action("rules", tr("House rules"), _opens("rules.open_rules"), ("R",), "rule"),
    Action(
        "next-scene", tr("Next scene"), _next_scene, ("f4", "g"), "scene", discreet=True, short=tr("Scene")
    ),
    Action("scenes", tr("Scenes"), _opens("palette.open_scenes"), ("G",), "move"),
    Action(
        "forecast",
        tr("Forecast the fight"),
        _opens("forecast.open_forecast"),
        ("f11", "o"),
        seats="gm",
        short=tr("Forecast"),
    ),
    Action("roll", tr("Roll dice"), _form("roll"), ("r",), "roll", short=tr("Dice")),
    Action(
        "real-dice",
        tr("Real dice: no, for heroes, for everyone"),
        _real_dice,
        ("f8",),
        "table",
        discreet=True,
    ),
    Action("players-view", tr("Players' view"), _players_view, ("f7",), seats="gm", discreet=True),
    # The app
    Action("search", tr("Search the log"), _opens("search.open_search"), ("ctrl+f", "/"), discreet=True),
    Action(
        "palette",
        tr("All commands"),
        _opens("palette.open_palette"),
        ("ctrl+p", "p"),
        discreet=True,
        short=tr("Menu"),
    ),
    Action("keys", tr("Help"), _opens("help.open_help"), ("f1", "?"), discreet=True, anywhere=True),
    Action("theme", tr("Next theme"), _theme, ("f9",), discreet=True, anywhere=True),
    Action("language", tr("Language: English, français"), _language, ("f12",), discreet=True, anywhere=True),
    Action("share", tr("Open the table to others"), _opens("share.open_share"), seats="gm"),
    Action("campaigns", tr("Open another campaign"), _opens("start.leave_for_start"), seats="local"),
    Action("import", tr("Import heroes or a bestiary"), _opens("files.open_import"), seats="local"),
    Action(
        "export", tr("Export the log, the bestiary or a copy"), _opens("files.open_export"), seats="local"
    ),
    Action("backups", tr("Restore a backup"), _opens("files.open_backups"), seats="local"),
    Action("reload", tr("Reload plugins"), _opens("rules.reload_plugins"), ("ctrl+r",), seats="local"),
    Action(
        "screenshot", tr("Save a screenshot"), _opens("files.save_screenshot"), seats="local", discreet=True
    ),
    Action("quit", tr("Quit"), _quit, ("f10", "ctrl+q"), discreet=True, anywhere=True),
)
ACTIONS = {action.id: action for action in _ALL}
