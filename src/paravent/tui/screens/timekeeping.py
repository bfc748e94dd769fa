"""The party's progress clocks and reminders, in one menu."""

from __future__ import annotations

from functools import partial

from paravent.core.api.panes import RowView
from paravent.core.model.calendar import ProgressClock, Reminder
from paravent.core.text.spelling import always_quote
from paravent.core.text.times import worded
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.render.panes import row_bar
from paravent.tui.screens.command import open_command, send_from_dialog


def open_clocks(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate

    def is_ours(name: str) -> bool:
        """A plugin's command of the same name takes other words."""
        return session.table.rules.verbs[name].plugin is None

    def items() -> list[MenuItem]:
        party = session.tx.party
        new_clock = partial(
            open_command,
            app,
            "clock",
            {"size": "4"} if is_ours("clock") else {},
            only=("name", "size", "secret") if is_ours("clock") else None,
            title=translate("New clock"),
        )
        return [
            *(_clock_item(app, clock) for clock in party.clocks if is_ours("clock")),
            *(_reminder_item(app, *pair) for pair in enumerate(party.reminders, 1)),
            MenuItem(f"+ {translate('New clock')}", new_clock, stays=True),
            MenuItem(f"+ {translate('New reminder')}", partial(open_command, app, "remind"), stays=True),
        ]

    app.push_screen(Menu(translate("Clocks and reminders"), items))


def _clock_item(app: BaseApp, clock: ProgressClock) -> MenuItem:
    translate = app.translate

    def sending(words: str) -> partial[None]:
        return partial(send_from_dialog, app, f"clock {always_quote(clock.name)} {words}")

    def open_changes() -> None:
        resize = partial(open_command, app, "clock", {"name": clock.name}, only=("size",))
        changes = [
            MenuItem(translate("Show to the players"), sending("reveal"))
            if clock.secret
            else MenuItem(translate("Hide from the players"), sending("secret")),
            MenuItem(translate("Empty a segment"), sending("tick=-1")),
            MenuItem(translate("Empty it"), sending(f"tick=-{clock.size}")),
            MenuItem(translate("Change its size"), partial(resize, title=translate("Change its size"))),
            MenuItem(translate("Delete"), sending("forget")),
        ]
        app.push_screen(Menu(clock.name, lambda: changes, width=48))

    return MenuItem(
        clock.name,
        sending("tick=1"),
        translate("secret") * clock.secret,
        tag=row_bar(RowView("", clock.filled, clock.size, "", clock.secret)).plain,
        stays=True,
        verb=translate("Fill a segment"),
        edit=(translate("More"), open_changes),
        remove=(translate("Delete"), sending("forget")),
    )


def _reminder_item(app: BaseApp, number: int, reminder: Reminder) -> MenuItem:
    session, translate = app.require_session(), app.translate
    left = max(0, reminder.time - session.tx.time)
    return MenuItem(
        reminder.text,
        partial(open_command, app, "wait", {"time": session.render(worded(left))}),
        session.render(session.table.campaign.calendar.text(reminder.time, short=True)),
        tag=session.render(worded(left, 2)),
        detail=reminder.text,
        verb=translate("Wait for it"),
        remove=(translate("Delete"), partial(send_from_dialog, app, f"unremind {number}")),
    )
