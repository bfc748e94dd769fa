"""The list of a party's evenings, and their recaps."""

from __future__ import annotations

from functools import partial
from itertools import islice

from paravent.core.history.evenings import Evening, began_at, evening_at, evenings
from paravent.core.history.recap import Recap
from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.core.text.errors import Refusal
from paravent.seats.feed import date_of
from paravent.seats.session import LongAnswer
from paravent.seats.views.log import word_lines
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.screens.menus import open_answer

# How many evenings are read from the log before the user asks for earlier ones.
_AT_A_TIME = 8


def _show(app: BaseApp, evening: Evening, visibility: Visibility) -> None:
    lines = word_lines(
        Recap(evening, visibility).lines(), visibility, app.translate, is_answer=True, mark_names=True
    )
    open_answer(app, LongAnswer(date_of(began_at(evening), app.translate), lines))


def read_aloud(app: BaseApp, moment: int) -> None:
    """The recap of the evening that was on at a moment, with nothing that the players don't know."""
    session = app.require_session()
    visibility = Visibility(session.table.campaign, Seat("spectator", party=session.tx.party_name))
    _show(app, evening_at(session.table.store, visibility, moment), visibility)


def open_evenings(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate
    visibility, items = session.tx.visibility, list[MenuItem]()
    numbered = enumerate(evenings(session.table.store, visibility), 1)

    def item(number: int, evening: Evening) -> MenuItem:
        places = dict.fromkeys(
            line.scene
            for step in evening
            for line in step.lines
            if line.was_played and line.scene and not line.is_secret
        )
        own = partial(_show, app, evening, visibility)
        found = MenuItem(
            date_of(began_at(evening), translate),
            own,
            ", ".join(map(session.scene_title, places)),
            tag=str(number),
            stays=True,
        )
        if visibility.is_gm:
            found.run, found.verb = partial(read_aloud, app, began_at(evening)), translate("Read aloud")
            found.edit = translate("With the GM's secrets"), own
        return found

    def read_more() -> None:
        items[-1:] = more = [item(*pair) for pair in islice(numbered, _AT_A_TIME)]
        if len(more) == _AT_A_TIME:
            items.append(MenuItem(translate("Earlier evenings…"), show_more, stays=True))

    def show_more() -> None:
        read_more()
        menu.table_changed()

    read_more()
    if not items:
        raise Refusal("There is nothing to tell yet.")
    app.push_screen(menu := Menu(session.with_party_title(translate("Evenings")), lambda: items))
