"""Menus of things to do: all of them, those for one creature, making a hero, and scenes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from paravent.core.rules.ruleset import Verb
from paravent.core.text.spelling import quote
from paravent.core.text.usage import usage_text
from paravent.seats.views.completion import verbs_of
from paravent.tui.actions import desk_of, picked
from paravent.tui.dialogs.command import open_command, subject_of
from paravent.tui.dialogs.menu import Entry, Menu

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

_IN_A_FIGHT = ("join", "order", "odds")


def _verb_entry(cockpit: Cockpit, verb: Verb) -> Entry:
    name = verb.command.name
    summary = cockpit.words(verb.command.summary)
    return Entry(
        name,
        partial(open_command, cockpit, name),
        summary,
        detail=cockpit.words.render(usage_text(verb.grammar.usage)),
    )


def open_palette(cockpit: Cockpit) -> None:
    session, keymap = desk_of(cockpit).session, cockpit.keymap

    def entries() -> list[Entry]:
        actions = [
            Entry(action.id, partial(keymap.run, action), cockpit.words(action.label), keymap.keys_of(action))
            for action in keymap.available()
            if action.id != "palette"
        ]
        covered = {entry.label for entry in actions}
        verbs = [] if session.screened else [v for v in verbs_of(session.tx) if v.command.name not in covered]
        return actions + [_verb_entry(cockpit, verb) for verb in verbs]

    menu = Menu(cockpit, cockpit.words("All commands"), entries)
    menu.width = 96
    cockpit.open(menu)


def open_creature_menu(cockpit: Cockpit) -> None:
    session, row = desk_of(cockpit).session, picked(cockpit)
    verbs = [verb for verb in verbs_of(session.tx) if subject_of(verb)]
    if not session.view.round:
        verbs = [v for v in verbs if v.command.players != "turn" and v.command.name not in _IN_A_FIGHT]
    # The game's own come first, and last those that have a key already.
    if session.seat.is_gm:
        verbs.sort(key=lambda verb: (verb.plugin is None, verb.command.name in cockpit.keymap.keys))
    menu = Menu(cockpit, row.name, lambda: [_verb_entry(cockpit, verb) for verb in verbs])
    menu.width = 96
    cockpit.open(menu)


def open_new_hero(cockpit: Cockpit) -> None:
    verbs, words = desk_of(cockpit).session.table.rules.verbs, cockpit.words
    if "create" not in verbs:
        open_command(cockpit, "hero")
        return
    # The rules roll or ask for the rest.
    asked = [name for name in verbs["create"].grammar.arguments() if name != "stats"]
    entries = [
        Entry(
            label, partial(open_command, cockpit, name, only=only), detail=words(verbs[name].command.summary)
        )
        for name, label, only in (
            ("create", words("Make one by the rules"), asked),
            ("hero", words("Copy a paper sheet"), None),
        )
    ]
    cockpit.open(Menu(cockpit, words("New hero"), lambda: entries))


def open_scenes(cockpit: Cockpit) -> None:
    desk, words = desk_of(cockpit), cockpit.words

    def entry(name: str) -> Entry:
        campaign = desk.session.table.campaign
        stored = campaign.scenes.get(name)
        there = ", ".join(sheet.name for sheet in campaign.creatures.values() if sheet.scene == name)
        tag = words("Round {round}", round=stored.fight.round) if stored and stored.fight else ""
        mark = "▶" if name == desk.session.view.scene else " "
        return Entry(
            f"{mark} {name}", partial(desk.send, f"scene {quote(name)}"), there or words("Nobody."), tag
        )

    def entries() -> list[Entry]:
        return [
            *map(entry, desk.session.table.campaign.scene_names()),
            Entry(f"+ {words('Send creatures to a scene')}", partial(open_command, cockpit, "move")),
            Entry(f"+ {words('New scene')}", partial(open_command, cockpit, "scene")),
        ]

    cockpit.open(Menu(cockpit, words("Scenes"), entries))
