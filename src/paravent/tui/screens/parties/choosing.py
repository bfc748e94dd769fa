"""Which party plays, who is absent, and who is in which party."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from paravent.core.history.evenings import last_played_at
from paravent.core.model.parties import guests_of, heroes_of, parties_in_use, party_label, party_named
from paravent.core.model.state import Sheet
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote
from paravent.core.text.values import read_name
from paravent.seats.feed import date_of
from paravent.seats.forms import FormField
from paravent.seats.question import letters_for
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import LetterMenu, Menu, MenuItem
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.screens.command import send_from_dialog
from paravent.tui.screens.parties.evenings import read_aloud


def _words(heroes: list[Sheet]) -> str:
    return ",".join(always_quote(hero.name) for hero in heroes)


def _party_item(app: BaseApp, name: str, run: Callable[[], object]) -> MenuItem:
    session, translate = app.require_session(), app.translate
    campaign, names = session.table.campaign, []
    for hero in heroes_of(campaign, name):
        absent = translate("{name} ({details})", name=hero.name, details=translate("absent"))
        names.append(absent if hero.absent else hero.name)
    hosts = (sheet.party for sheet in campaign.creatures.values() if sheet.guest_from == name)
    empty = (
        translate("with {party}", party=party_label(host))
        if (host := next(hosts, ""))
        else translate("Nobody.")
    )
    fights = any(scene.fight and scene.fight.party == name for scene in campaign.scenes.values())
    return MenuItem(
        session.render(party_label(name)),
        run,
        ", ".join(names) or empty,
        tag=translate("in a fight") if fights else session.scene_title(campaign.parties[name].scene),
    )


def _parties(app: BaseApp) -> list[str]:
    """The current one comes first."""
    session = app.require_session()
    current = session.tx.party_name
    return sorted(parties_in_use(session.table.campaign, current), key=lambda name: name != current)


def _turn_to(app: BaseApp, name: str) -> None:
    if name != (session := app.require_session()).tx.party_name:
        session.send(f"party {always_quote(name)}")


def ask_who_plays(app: BaseApp) -> None:
    """As a campaign with several parties opens."""

    def choose(name: str) -> None:
        _turn_to(app, name)
        if heroes_of(app.require_session().table.campaign, name):
            open_attendance(app, offers_recap=True)

    items = [_party_item(app, name, partial(choose, name)) for name in _parties(app)]
    app.push_screen(Menu(app.translate("Who plays tonight?"), lambda: items))


def _tick_list(
    app: BaseApp,
    title: str,
    intro: str,
    first: list[MenuItem],
    heroes: list[Sheet],
    is_ticked: Callable[[Sheet], bool],
    toggle: Callable[[Sheet], object],
    note: Callable[[Sheet], str],
) -> None:
    """A menu in which each hero's letter ticks it. The `first` items come above the heroes."""
    items, letters = list[MenuItem](), letters_for([hero.name for hero in heroes])

    def tick(hero: Sheet) -> None:
        toggle(hero)
        list_items()
        menu.table_changed()

    def list_items() -> None:
        items[:] = first
        for hero, letter in zip(heroes, letters, strict=True):
            label = f"{letter or ' '}  {'◉' if is_ticked(hero) else '○'} {hero.name}"
            items.append(
                MenuItem(label, partial(tick, hero), note(hero), stays=True, verb=app.translate("Tick"))
            )

    list_items()
    app.push_screen(menu := LetterMenu(title, items, intro, 64))


def open_attendance(app: BaseApp, *, offers_recap: bool = False) -> None:
    session, translate = app.require_session(), app.translate

    def is_here(hero: Sheet) -> bool:
        return not session.table.campaign.creatures.get(hero.id, hero).absent

    def toggle(hero: Sheet) -> None:
        send_from_dialog(app, f"{'absent' if is_here(hero) else 'present'} {always_quote(hero.name)}")

    first = [MenuItem(f"→  {translate('Start playing')}", lambda: None)]
    if offers_recap and (moment := last_played_at(session.table.store, session.tx.visibility)):
        label = translate("Read last time's recap")
        first.append(
            MenuItem(
                f"→  {label}", partial(read_aloud, app, moment), tag=date_of(moment, translate), stays=True
            )
        )
    _tick_list(
        app,
        session.with_party_title(translate("Who is here tonight?")),
        translate("A hero's letter marks them absent, or back."),
        first,
        heroes_of(session.table.campaign, session.tx.party_name),
        is_here,
        toggle,
        lambda hero: "" if is_here(hero) else translate("absent"),
    )


def _choose_heroes(app: BaseApp, name: str) -> None:
    """Those who are ticked move into the party of this name, which may be new."""
    session, translate = app.require_session(), app.translate
    heroes = [s for s in session.table.campaign.creatures.values() if s.kind == "hero" and s.party != name]
    if not heroes:
        raise Refusal("No other hero can join. Make one first.")
    chosen: list[Sheet] = []

    def move() -> None:
        if not chosen:
            raise Refusal("Tick a hero first.")
        if refusal := session.run(f"party {always_quote(name)} with {_words(chosen)}"):
            app.complain(refusal)
        else:
            close_dialogs(app)

    _tick_list(
        app,
        translate("Who joins {party}?", party=party_label(name)),
        translate("A hero's letter ticks them."),
        [MenuItem(f"→  {translate('Do it')}", move, stays=True)],
        heroes,
        chosen.__contains__,
        lambda hero: chosen.remove(hero) if hero in chosen else chosen.append(hero),
        lambda hero: session.render(party_label(hero.party)),
    )


def _new_party(app: BaseApp) -> None:
    def submit(values: dict[str, str]) -> None:
        name = read_name(values["name"])
        if party_named(app.require_session().table.campaign, name):
            raise Refusal("The name {name} is taken. Choose another.", name=name)
        close_dialogs(app)
        _choose_heroes(app, name)

    app.push_screen(Form(app.translate("New party"), [FormField("name", app.translate("Name"))], submit))


def _rename(app: BaseApp, name: str) -> None:
    def submit(values: dict[str, str]) -> str:
        return app.require_session().run(
            f"party {always_quote(name)} name={always_quote(read_name(values['name']))}"
        )

    field = FormField("name", app.translate("Name"), app.require_session().render(party_label(name)))
    app.push_screen(Form(app.translate("Rename"), [field], submit))


def _part(app: BaseApp, line: str, host: str) -> None:
    """The GM stays with the hosts."""
    app.require_session().send(line)
    _turn_to(app, host)


def _joint_items(app: BaseApp) -> list[MenuItem]:
    """To part again from each guest of the current party, and to play with each other party."""
    session, translate = app.require_session(), app.translate
    campaign, current = session.table.campaign, session.tx.party_name
    own, items = heroes_of(campaign, current), []
    for name in guests_of(own):
        line = f"party {always_quote(name)} with {_words([hero for hero in own if hero.guest_from == name])}"
        label = translate("Part again from {party}", party=party_label(name))
        items.append(MenuItem(label, partial(_part, app, line, current)))
    for name in campaign.parties if own else ():
        if name != current and (heroes := heroes_of(campaign, name)):
            line = f"party {always_quote(current)} with {_words(heroes)}"
            label = translate("A joint evening with {party}", party=party_label(name))
            items.append(MenuItem(label, partial(session.send, line)))
    return items


def open_parties(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def items() -> list[MenuItem]:
        current, listed = session.tx.party_name, []
        for name in _parties(app):
            item = _party_item(app, name, partial(_turn_to, app, name))
            item.edit, item.verb = (translate("Rename"), partial(_rename, app, name)), translate("Turn to it")
            if name != current and not heroes_of(session.table.campaign, name):
                item.remove = (
                    translate("Delete"),
                    partial(send_from_dialog, app, f"party {always_quote(name)} forget"),
                )
            listed.append(item)
        listed.append(MenuItem(translate("Who is here tonight?"), partial(open_attendance, app)))
        listed.append(MenuItem(f"+ {translate('New party')}", partial(_new_party, app), stays=True))
        if len(listed) > 3:
            label = translate("Bring heroes into {party}", party=party_label(current))
            listed.append(MenuItem(label, partial(_choose_heroes, app, current), stays=True))
        return listed + _joint_items(app)

    app.push_screen(Menu(translate("Parties"), items))
