"""House rules: their descriptions, switches and options."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, freeze, tr
from paravent.core.text.spelling import quote
from paravent.seats.translator import Translator
from paravent.seats.views.completion import field_choices
from paravent.seats.views.log import LogLine
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.command import spell
from paravent.tui.dialogs.form import Cell, Form
from paravent.tui.dialogs.menu import Entry, Menu
from paravent.tui.dialogs.reader import Reader

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit


def _open_options(cockpit: Cockpit, rule: Plugin, words: Translator) -> None:
    desk = desk_of(cockpit)
    values = desk.session.table.rules.options(rule, desk.session.table.campaign)
    cells = [
        Cell(field.key, words(field.label), spell(values[field.key]), partial(field_choices, field))
        for field in rule.manifest.options
    ]

    def line(chosen: dict[str, str]) -> str:
        return " ".join(
            [f"rule on {rule.id}", *(f"{key}={quote(value)}" for key, value in chosen.items() if value)]
        )

    cockpit.open(
        Form(cockpit, words(rule.manifest.title), cells, lambda chosen: desk.run(line(chosen)), preview=line)
    )


def _entry(cockpit: Cockpit, rule: Plugin) -> Entry:
    desk, manifest = desk_of(cockpit), rule.manifest
    table = desk.session.table
    # A rule that is off is not among the table's words.
    words = Translator(cockpit.language, [table.rules.system, rule])
    is_on, values = rule.id in table.campaign.house_rules, table.rules.options(rule, table.campaign)
    options = [
        words("{name}: {value}.", name=tr(field.label), value=freeze(values[field.key]))
        for field in manifest.options
        if values[field.key] is not None
    ]
    keys: dict[str, tuple[str, Callable[[], object]]] = {}
    if manifest.options:
        keys["f2"] = (words("Options"), partial(_open_options, cockpit, rule, words))
    return Entry(
        f"[{'x' if is_on else ' '}] {words(manifest.title)}",
        lambda: cockpit.complain(desk.run(f"rule {'off' if is_on else 'on'} {rule.id}")),
        rule.id,
        words("on") if is_on else words("off"),
        " ".join([words(manifest.description), *options]),
        stays=True,
        keys=keys,
    )


def _failures(cockpit: Cockpit) -> list[Text]:
    """They name this machine's files, so a remote seat doesn't get them."""
    return cockpit.registry.failures(desk_of(cockpit).session.table.campaign) if cockpit.registry else []


def open_rules(cockpit: Cockpit) -> None:
    table, words = desk_of(cockpit).session.table, cockpit.words
    failures = [LogLine(words(failure)) for failure in _failures(cockpit)]
    title = words("{count} {count:problem|problems} with plugins", count=len(failures))
    show = partial(cockpit.open, Reader.of_lines(cockpit, title, failures))
    problems = [Entry(f"✗ {title}", show, stays=True, verb=words("Open"))] if failures else []

    def entries() -> list[Entry]:
        return [*(_entry(cockpit, rule) for rule in table.rules.on_offer(table.campaign)), *problems]

    if not entries():
        raise Refusal("No house rule is installed for this game.")
    cockpit.open(Menu(cockpit, words("House rules"), entries, verb=words("Switch on or off")))


def reload_plugins(cockpit: Cockpit) -> None:
    desk = desk_of(cockpit)
    if cockpit.registry is not None:
        registry = cockpit.registry.reloaded()
        try:
            desk.session.table.reload(registry, desk.session.seat)
        except (Refusal, PluginFault) as error:
            raise Refusal(
                "{problem} The table plays on with the plugins as they were.", problem=error.text
            ) from error
        cockpit.registry = registry
        desk.reported.clear()
        desk.tell(tr("Plugins reloaded."), "good")
        for failure in _failures(cockpit):
            desk.warn(failure)
