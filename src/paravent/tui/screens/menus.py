"""The table's small dialogs: a creature's commands and tests, a new hero, scenes, and what a command says."""

from __future__ import annotations

from functools import partial

from paravent.core.rules.ruleset import Verb
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import quote
from paravent.core.text.usage import usage_text
from paravent.folders import error_log
from paravent.seats.menus import commands_for, testable_stats
from paravent.seats.question import letters_for
from paravent.seats.session import LongAnswer, PluginProblem
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import LetterMenu, Menu, MenuItem
from paravent.tui.dialogs.reader import Reader
from paravent.tui.keys.actions import ACTIONS
from paravent.tui.render.log import log_rows
from paravent.tui.screens.actions import action_items
from paravent.tui.screens.command import open_command


def open_creature_menu(app: BaseApp, creature: CreatureView) -> None:
    session, translate = app.require_session(), app.translate

    def item(verb: Verb) -> MenuItem:
        name = verb.command.name
        return MenuItem(
            name,
            partial(open_command, app, name),
            translate(verb.command.summary),
            tag=app.key_for(name, picking=True) if name in ACTIONS else "",
            detail=translate.render(usage_text(verb.grammar.usage)),
        )

    verbs = commands_for(session.tx, session.tx.creatures[creature.id])
    items = [*action_items(app, creature), *map(item, verbs)]
    if not items:
        raise Refusal("There is nothing that you can do to {name} now.", name=creature.name)
    app.push_screen(Menu(creature.name, lambda: items, width=96))


def open_tests(app: BaseApp, creature: CreatureView) -> None:
    session, translate = app.require_session(), app.translate
    stats = testable_stats(session.tx, session.tx.creatures[creature.id]) if creature.life is not None else []
    if not stats:
        raise Refusal("{name} has no stat to test.", name=creature.name)
    labels = [session.render(session.table.rules.stats.label(stat)) for stat in stats]
    items = [
        MenuItem(
            f"{letter or ' '}  {label}",
            partial(session.send, f"test {session.word_for(creature)} {stat}"),
            tag=str(session.scene.value(creature, stat)),
            edit=(translate("Modifier"), partial(_test_with_modifier, app, creature, stat)),
        )
        for stat, label, letter in zip(stats, labels, letters_for(labels), strict=True)
    ]
    app.push_screen(
        LetterMenu(translate("Test {name}", name=creature.name), items, translate("A letter rolls."), 48)
    )


def _test_with_modifier(app: BaseApp, creature: CreatureView, stat: str) -> None:
    app.pop_screen()
    open_command(app, "test", {"who": creature.name, "stat": stat})


def open_new_hero(app: BaseApp) -> None:
    translate, verbs = app.translate, app.require_session().table.rules.verbs.values()
    by_rules = next((verb for verb in verbs if verb.plugin and verb.command.makes == "heroes"), None)
    if by_rules is None:
        open_command(app, "hero")
        return
    # The rules roll or ask for the rest.
    asked = [name for name in by_rules.grammar.arguments() if name != "stats"]
    items = [
        MenuItem(
            translate("Make one by the rules"),
            partial(open_command, app, by_rules.command.name, only=asked),
            detail=translate(by_rules.command.summary),
        ),
        MenuItem(translate("Copy a paper sheet"), partial(open_command, app, "hero")),
    ]
    app.push_screen(Menu(translate("New hero"), lambda: items))


def open_scenes(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def item(name: str) -> MenuItem:
        campaign = session.table.campaign
        stored = campaign.scenes.get(name)
        there = ", ".join(sheet.name for sheet in campaign.creatures.values() if sheet.scene == name)
        return MenuItem(
            f"{'▶' if name == session.scene.scene else ' '} {name}",
            partial(session.send, f"scene {quote(name)}"),
            there or translate("Nobody."),
            tag=translate("Round {round}", round=stored.fight.round) if stored and stored.fight else "",
        )

    def items() -> list[MenuItem]:
        return [
            *map(item, session.table.campaign.scene_names()),
            MenuItem(f"+ {translate('Send creatures to a scene')}", partial(open_command, app, "move")),
            MenuItem(f"+ {translate('New scene')}", partial(open_command, app, "scene")),
        ]

    app.push_screen(Menu(translate("Scenes"), items))


def open_answer(app: BaseApp, answer: LongAnswer) -> None:
    session, lines = app.require_session(), [line._replace(secret=False) for line in answer.lines]
    app.push_screen(
        Reader(
            answer.command, lambda width: [row for line in lines for row in log_rows(session, line, width)]
        )
    )


def open_plugin_problem(app: BaseApp, problem: PluginProblem) -> None:
    session, translate = app.require_session(), app.translate
    items = [MenuItem(translate("Play on"), lambda: None)]
    if problem.plugin in session.table.campaign.house_rules:
        label = translate("Switch {id} off", id=translate.plugin_title(problem.plugin))
        items.insert(0, MenuItem(label, partial(session.send, f"rule off {problem.plugin}")))
    where = " " + translate("The details are in {log}.", log=error_log()) if app.is_local else ""
    app.push_screen(Menu(translate("A plugin failed"), lambda: items, intro=problem.text + where))
