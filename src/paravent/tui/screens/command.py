"""The form of a command. It shows the line that it will send."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from paravent.seats.forms import CommandForm
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form


def open_command(
    app: BaseApp,
    name: str,
    given: Mapping[str, str] | None = None,
    *,
    placeholders: Mapping[str, str] | None = None,
    only: Sequence[str] | None = None,
    title: str = "",
    then: Callable[[], object] = lambda: None,
) -> None:
    """Send a command at once if it takes nothing, or else open its form.

    `given` fills in fields, by argument or stat. With `only`, just those fields show, and the rest is fixed.
    A `title` takes the place of the command's summary, for a form that does one part of it.
    """
    session = app.require_session()
    form = CommandForm(session, name, given or {}, placeholders or {})
    fields = [field for field in form.fields if only is None or field.key in only]
    if title and only:
        form.title, form.intro = title, ""
        fields.sort(key=lambda field: only.index(field.key))
    if not fields:
        session.send(form.line())
        return

    def submit(values: dict[str, str]) -> str:
        refusal = form.submit()
        if not refusal:
            then()
        return refusal

    first = next((index for index, field in enumerate(fields) if not field.value), 0)
    app.push_screen(Form(form.title, fields, submit, intro=form.intro, first=first, preview=form.shown_line))


def send_from_dialog(app: BaseApp, line: str) -> None:
    """Its refusal is shown in the dialog that is open."""
    if refusal := app.require_session().run(line):
        app.complain(refusal)
