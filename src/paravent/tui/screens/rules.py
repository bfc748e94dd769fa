"""House rules: their descriptions, switches and options."""

from __future__ import annotations

from functools import partial

from textual.content import Content

from paravent.core.api import display
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, freeze, tr
from paravent.core.text.spelling import quote
from paravent.seats.forms import stat_field
from paravent.seats.translator import Translator
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render.cells import wrap
from paravent.tui.screens.command import send_from_dialog
from paravent.tui.screens.rule_form import delete_rule, fits_the_form, open_rule_form


def _open_options(app: BaseApp, rule: Plugin, translate: Translator) -> None:
    session = app.require_session()
    values = session.table.rules.options(rule, session.table.campaign)
    fields = [stat_field(option, translate, values[option.key]) for option in rule.manifest.options]

    def line() -> str:
        return " ".join([f"rule on {rule.id}", *(f"{f.key}={quote(f.value)}" for f in fields if f.value)])

    app.push_screen(
        Form(translate(rule.manifest.title), fields, lambda values: session.run(line()), preview=line)
    )


def _item(app: BaseApp, rule: Plugin) -> MenuItem:
    table, manifest = app.require_session().table, rule.manifest
    # The table's translator doesn't know a rule that is off.
    translate = Translator(app.language, [table.rules.system, rule])
    is_on, values = rule.id in table.campaign.house_rules, table.rules.options(rule, table.campaign)
    options = [
        translate("{name}: {value}.", name=tr(option.label), value=freeze(values[option.key]))
        for option in manifest.options
        if values[option.key] is not None
    ]
    advice = display.advice(table.look(app.require_session().seat), rule)
    item = MenuItem(
        f"[{'x' if is_on else ' '}] {translate(manifest.title)}",
        partial(send_from_dialog, app, f"rule {'off' if is_on else 'on'} {rule.id}"),
        rule.id,
        tag=translate("on") if is_on else translate("off"),
        detail=" ".join([translate(manifest.description), *options, *map(translate.render, advice)]),
        stays=True,
        edit=(translate("Options"), partial(_open_options, app, rule, translate))
        if manifest.options
        else None,
    )
    if own := next((own for own in table.campaign.rules if own.get("id") == rule.id), None):
        item.remove = translate("Delete"), partial(delete_rule, app, rule.id)
        item.edit = (translate("Edit"), partial(open_rule_form, app, own)) if fits_the_form(own) else None
    return item


def _failures(app: BaseApp) -> list[Text]:
    """They name this machine's files, so a guest doesn't get them."""
    if app.registry is None:
        return []
    campaign = app.require_session().table.campaign
    slips = [slip for found in app.registry.warnings(campaign).values() for slip in found]
    return [*app.registry.failures(campaign), *(tr("Warning: {problem}", problem=slip) for slip in slips)]


def open_rules(app: BaseApp) -> None:
    table, translate = app.require_session().table, app.translate
    failures = [Content(translate(failure)) for failure in _failures(app)]
    title = translate("{count} {count:problem|problems} with plugins", count=len(failures))

    def show_failures() -> None:
        app.push_screen(
            Reader(title, lambda width: [row for text in failures for row in wrap(text, width, indent=2)])
        )

    def items() -> list[MenuItem]:
        problems = (
            [MenuItem(f"✗ {title}", show_failures, stays=True, verb=translate("Open"))] if failures else []
        )
        new = MenuItem(
            f" +  {translate('New rule')}…",
            partial(open_rule_form, app),
            detail=translate("Make a simple rule for this campaign, and see what it is worth."),
            stays=True,
            verb=translate("Open"),
        )
        rules = [_item(app, rule) for rule in table.rules.on_offer(table.campaign)]
        # The form's rules are about fights, and it weighs them by a forecast.
        return [*rules, *[new] * table.rules.has_attacks, *problems]

    app.push_screen(Menu(translate("House rules"), items, verb=translate("Switch on or off")))


def reload_plugins(app: BaseApp) -> None:
    session, registry = app.require_session(), app.require_registry().reloaded()
    try:
        session.table.reload(registry, session.seat)
    except (Refusal, PluginFault) as error:
        raise Refusal(
            "{problem} The table plays on with the plugins as they were.", problem=error.text
        ) from error
    app.registry = registry
    session.forget_faults()
    session.tell(session.translate("Plugins reloaded."), "good")
    for failure in _failures(app):
        session.warn(failure)
