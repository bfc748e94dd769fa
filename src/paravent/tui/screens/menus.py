"""The table's small dialogs: a creature's commands and tests, a plugin's key and panes, a new hero."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from paravent.core.api.panes import PaneView, RowView
from paravent.core.language.french import by_language, command_text, usable_french_name
from paravent.core.language.usage import usage_text
from paravent.core.rules.grammar import argument_name
from paravent.core.rules.manifest import KeyBinding
from paravent.core.rules.ruleset import Verb
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.core.text.spelling import clean
from paravent.folders import error_log
from paravent.seats.forms import CommandForm
from paravent.seats.menus import commands_for, subject_of, testable_stats
from paravent.seats.question import letters_for
from paravent.seats.session import LongAnswer, PluginProblem
from paravent.seats.views.completion import Suggestions
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import LetterMenu, Menu, MenuItem
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render.log import log_rows
from paravent.tui.render.panes import row_bar, row_text
from paravent.tui.screens.actions import action_items
from paravent.tui.screens.command import open_command, send_from_dialog


def open_creature_menu(app: BaseApp, creature: CreatureView) -> None:
    session, translate = app.require_session(), app.translate

    def item(verb: Verb) -> MenuItem:
        name = verb.command.name
        return MenuItem(
            session.render(by_language(name, usable_french_name(session.table.rules, verb))),
            partial(open_command, app, name),
            translate(verb.command.summary),
            tag=app.key_for(name, picking=True) if name in app.keymap.actions else "",
            detail=translate.render(usage_text(session.table.rules, verb)),
        )

    verbs = commands_for(session.tx, session.tx.creatures[creature.id])
    items = [*action_items(app, creature), *map(item, verbs)]
    if not items:
        raise Refusal("There is nothing that you can do to {name} now.", name=creature.name)
    app.push_screen(Menu(creature.name, lambda: items, width=96))


def _stat_items(
    app: BaseApp, creature: CreatureView, stats: list[str], choose: Callable[[str], object]
) -> list[MenuItem]:
    """Each stat with its letter and its value. `choose` gets the key of the one that is chosen."""
    session = app.require_session()
    labels = [session.render(session.table.rules.stats.label(stat)) for stat in stats]
    return [
        MenuItem(
            f"{letter or ' '}  {label}",
            partial(choose, stat),
            tag=str(session.scene.value(creature, stat)),
        )
        for stat, label, letter in zip(stats, labels, letters_for(labels), strict=True)
    ]


def open_tests(app: BaseApp, creature: CreatureView) -> None:
    session, translate = app.require_session(), app.translate
    stats = testable_stats(session.tx, session.tx.creatures[creature.id]) if creature.is_known else []
    if not stats:
        raise Refusal("{name} has no stat to test.", name=creature.name)
    items = _stat_items(
        app, creature, stats, lambda stat: session.send(f"test {session.word_for(creature)} {stat}")
    )
    for item, stat in zip(items, stats, strict=True):
        item.edit = translate("Modifier"), partial(_test_with_modifier, app, creature, stat)
    app.push_screen(
        LetterMenu(translate("Test {name}", name=creature.name), items, translate("A letter rolls."), 48)
    )


def open_binding(app: BaseApp, binding: KeyBinding, label: Text) -> None:
    """What a plugin's key does: it opens its command's form, or a menu of the values of one argument."""
    session, name = app.require_session(), binding.command
    verb = session.table.rules.verbs[name]
    holes = {argument_name(key): hole for key, hole in verb.grammar.options.items()}
    holes |= {part.argument: part.hole for part in verb.grammar.parts}
    if binding.ask not in holes:
        open_command(app, name)
        return

    def choose(value: str) -> None:
        """The form opens only if the command needs more than the picked creature and this value."""
        form = CommandForm(session, name, {binding.ask: value}, {})
        if form.missing():
            open_command(app, name, {binding.ask: value})
        else:
            session.send(form.line())

    subject, picked = subject_of(verb), session.picker.creature
    owner = picked if subject and subject.argument == "who" else session.scene.turn or session.own_hero
    creature = session.tx.creatures[owner.id] if owner else None
    if holes[binding.ask] == "STAT" and owner and creature:
        items = _stat_items(app, owner, testable_stats(session.tx, creature), choose)
    else:
        hole = holes[binding.ask]
        values = Suggestions(session.tx, verb).values(hole, creature) if hole != "STAT" else []
        items = [
            MenuItem(f"{letter or ' '}  {clean(value)}", partial(choose, value))
            for value, letter in zip(values, letters_for(values), strict=True)
        ]
    if not items:
        raise Refusal("There is nothing to choose from now.")
    intro = app.translate("Target: {name}.", name=picked.name) + " " if subject and picked else ""
    title = app.translate(label).partition(". ")[0].rstrip(".")
    app.push_screen(LetterMenu(title, items, intro + app.translate("A letter chooses."), 48))


def open_panes(app: BaseApp) -> None:
    """Every row of the plugins' panes, for the keyboard and for a screen that has no room for them."""
    session = app.require_session()

    def item(pane: PaneView, row: RowView) -> MenuItem:
        return MenuItem(
            row_text(session, row).plain,
            partial(send_from_dialog, app, row.command) if row.command else lambda: None,
            session.render(pane.title) if len(session.scene.panes) > 1 else "",
            tag=row_bar(row).plain,
            detail=session.render(command_text(session.table.rules, row.command)),
            stays=True,
        )

    title = ", ".join(session.render(pane.title) for pane in session.scene.panes)
    app.push_screen(
        Menu(title, lambda: [item(pane, row) for pane in session.scene.panes for row in pane.rows])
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
