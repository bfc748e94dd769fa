"""The table's small dialogs: a creature's commands and tests, a new hero, and what a command says."""

from __future__ import annotations

from functools import partial

from paravent.core.language.french import by_language, usable_french_name
from paravent.core.language.usage import usage_text
from paravent.core.rules.ruleset import Verb
from paravent.core.text.errors import Refusal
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
            session.render(by_language(name, usable_french_name(session.table.rules, verb))),
            partial(open_command, app, name),
            translate(verb.command.summary),
            tag=app.key_for(name, picking=True) if name in ACTIONS else "",
            detail=translate.render(usage_text(session.table.rules, verb)),
        )

    verbs = commands_for(session.tx, session.tx.creatures[creature.id])
    items = [*action_items(app, creature), *map(item, verbs)]
    if not items:
        raise Refusal("There is nothing that you can do to {name} now.", name=creature.name)
    app.push_screen(Menu(creature.name, lambda: items, width=96))


def _stat_items(app: BaseApp, creature: CreatureView, stats: list[str], command: str) -> list[MenuItem]:
    """Each stat with its letter and its value. Choosing one sends `command`, followed by the stat's key."""
    session = app.require_session()
    labels = [session.render(session.table.rules.stats.label(stat)) for stat in stats]
    return [
        MenuItem(
            f"{letter or ' '}  {label}",
            partial(session.send, command + stat),
            tag=str(session.scene.value(creature, stat)),
        )
        for stat, label, letter in zip(stats, labels, letters_for(labels), strict=True)
    ]


def open_tests(app: BaseApp, creature: CreatureView) -> None:
    session, translate = app.require_session(), app.translate
    stats = testable_stats(session.tx, session.tx.creatures[creature.id]) if creature.life is not None else []
    if not stats:
        raise Refusal("{name} has no stat to test.", name=creature.name)
    items = _stat_items(app, creature, stats, f"test {session.word_for(creature)} ")
    for item, stat in zip(items, stats, strict=True):
        item.edit = translate("Modifier"), partial(_test_with_modifier, app, creature, stat)
    app.push_screen(
        LetterMenu(translate("Test {name}", name=creature.name), items, translate("A letter rolls."), 48)
    )


def open_indirect_attacks(app: BaseApp, target: CreatureView) -> None:
    """In a game whose attacks have an option that takes a stat."""
    session, translate = app.require_session(), app.translate
    options = session.table.rules.verbs["attack"].grammar.options
    option = next((key for key, hole in options.items() if hole == "STAT"), None)
    if option is None:
        raise Refusal("This game has no indirect attack.")
    attacker = session.scene.turn
    stats = (
        testable_stats(session.tx, session.tx.creatures[attacker.id]) if attacker and attacker.life else []
    )
    if attacker is None or not stats:
        raise Refusal("Nobody here can act.")
    items = _stat_items(app, attacker, stats, f"attack {session.word_for(target)} {option}=")
    title = translate("Indirect attack on {name}", name=target.name)
    app.push_screen(LetterMenu(title, items, translate("A letter rolls."), 48))


def _test_with_modifier(app: BaseApp, creature: CreatureView, stat: str) -> None:
    app.pop_screen()
    open_command(app, "test", {"who": creature.name, "stat": stat})


def open_new_hero(app: BaseApp) -> None:
    translate, verbs = app.translate, app.require_session().table.rules.verbs.values()
    by_rules = next((verb for verb in verbs if verb.plugin and verb.command.makes == "heroes"), None)
    if by_rules is None:
        open_command(app, "hero")
        return

    def go_on_to_the_shop() -> None:
        app.require_session().shops_next = True

    # The rules roll or ask for the rest.
    asked = [name for name in by_rules.grammar.arguments() if name != "stats"]
    items = [
        MenuItem(
            translate("Make one by the rules"),
            partial(open_command, app, by_rules.command.name, only=asked, then=go_on_to_the_shop),
            detail=translate(by_rules.command.summary),
        ),
        MenuItem(translate("Copy a paper sheet"), partial(open_command, app, "hero")),
    ]
    app.push_screen(Menu(translate("New hero"), lambda: items))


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
