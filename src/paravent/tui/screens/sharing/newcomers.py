"""A newcomer's hero: making it in a terminal, and the GM's reading of it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from textual.content import Content

from paravent.core.model.state import Sheet
from paravent.seats.forms import FormField, stat_field
from paravent.seats.sharing import newcomers
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.translator import Translator
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import MenuItem
from paravent.tui.dialogs.preview_menu import PreviewMenu
from paravent.tui.render.sheet import sheet_lines


def _sheet(host: Host, hero: Sheet, language: str, width: int) -> list[Content]:
    view = newcomers.view_of(host.table, hero, language)
    return [Content.styled(hero.name, "bold"), *sheet_lines(view, view.scene.rows[hero.id], width)]


def open_proposal(app: BaseApp, host: Host, guest: Guest, hero: Sheet) -> None:
    translate, preview = app.translate, partial(_sheet, host, hero, app.language)

    def accept() -> None:
        session = app.require_session()
        if error := session.receive(host.accept(guest, hero, session.seat)):
            app.complain(error)

    def turn_down() -> None:
        app.require_session()
        host.propose(guest, None)

    items = [
        MenuItem(translate("Accept"), accept, preview=preview),
        MenuItem(translate("Turn down"), turn_down, preview=preview),
    ]
    title = translate("A new player's hero, try {n}", n=guest.tries)
    app.push_screen(PreviewMenu(title, lambda: items))


class _HeroForm(Form):
    def action_close(self) -> None:
        self.app.exit()


class _Waiting(PreviewMenu):
    def action_close(self) -> None:
        self.app.exit()


def show_newcomer(app: BaseApp, host: Host, guest: Guest, has_left: Callable[[], bool]) -> None:
    """The form, or the hero that waits for the GM. Neither shows anything of the table."""
    translate = Translator(app.language, host.table.rules.translated)

    def propose(hero: Sheet | None) -> None:
        if guest.is_newcomer and not has_left():
            guest.rate_limit.commands.spend(1)
            host.propose(guest, hero)

    if (hero := guest.proposal) is not None:
        change = MenuItem(
            translate("Change it"), partial(propose, None), preview=partial(_sheet, host, hero, app.language)
        )
        app.show_only(_Waiting(translate("The GM is reading your hero."), lambda: [change]))
        return
    fields = [
        FormField("name", translate("Name")),
        *(stat_field(f, translate) for f in newcomers.hero_fields(host.table)),
    ]
    title = (
        translate("Your last hero was not kept. Make another.")
        if guest.tries
        else translate("Make your hero")
    )
    app.show_only(
        _HeroForm(
            title,
            fields,
            lambda values: propose(newcomers.make_hero(host.table, values["name"], values)),
            intro=translate(newcomers.advice(host.table)),
        )
    )
