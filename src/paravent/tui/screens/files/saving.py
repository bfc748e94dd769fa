"""Export, backups and screenshots, for the GM at this machine."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from pathlib import Path

from paravent import storage
from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_flag, read_number
from paravent.files import disk
from paravent.files.errors import cause
from paravent.seats.forms import FormField, flag_field
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem, confirm
from paravent.tui.screens.start import restore, short_path, typed_path


def open_export(app: BaseApp) -> None:
    session, opened, translate = app.require_session(), app.require_file(), app.translate
    stem = short_path(opened.path.resolve().with_suffix(""))
    names = [f"{stem}.md", f"{stem}.csv", f"{stem}-copy.toml", f"{stem}-adventure.md"]
    adventure = f"{stem}-adventure.toml"
    fields = [
        FormField("file", translate("File"), names[0], lambda: names),
        flag_field("recap", translate("Only the evening's recap")),
        flag_field("players", translate("Only what players know")),
        FormField(
            "evening",
            translate("Evening"),
            help=translate("1 is the latest. Empty: the whole log, or the latest recap."),
        ),
        flag_field(
            "adventure",
            translate("The adventure, as prepared"),
            help=translate(
                "No hero and no trace of play. Unless you name a file, it is {file}.",
                file=Path(adventure).name,
            ),
        ),
        flag_field("force", translate("Write over the file")),
    ]

    def submit(values: dict[str, str]) -> None:
        flags = {key: read_flag(key, values[key]) for key in ("adventure", "recap", "players", "force")}
        flags["adventure"] |= values["file"] == names[-1]
        out = typed_path(adventure if flags["adventure"] and values["file"] == names[0] else values["file"])
        warnings = storage.export(
            opened,
            out,
            translate,
            party=session.tx.party_name if out.suffix.lower() == ".md" and not flags["adventure"] else "",
            evening=read_number(translate("Evening"), values["evening"], 1) if values["evening"] else None,
            **flags,
        )
        session.feed.add_gm_notes(map(translate, warnings))
        session.tell(translate("Wrote {file}.", file=short_path(out)), "good")

    intro = translate("The name's ending decides: .md is the log, .csv the bestiary, .toml a copy to share.")
    app.push_screen(Form(translate("Export"), fields, submit, intro=intro))


def open_backups(app: BaseApp) -> None:
    path, translate = app.require_file().path, app.translate
    warning = translate("The campaign goes back to that moment. Today's version is kept as a backup.")

    def item(backup: storage.Backup) -> MenuItem:
        ask = partial(confirm, app, translate("Restore it"), partial(restore, app, path, backup), warning)
        return MenuItem(backup.when, ask, backup.path.name)

    items = [item(backup) for backup in storage.list_backups(path)]
    if not items:
        raise Refusal("This campaign has no backup yet.")
    app.push_screen(Menu(translate("Restore a backup"), lambda: items))


def save_screenshot(app: BaseApp) -> None:
    path = app.require_file().path
    out = path.with_name(f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}.svg")

    def save() -> None:
        with app.reporting():
            try:
                disk.replace(out, app.export_screenshot().encode())
            except OSError as error:
                raise Refusal("{file} can't be written: {cause}.", file=out, cause=cause(error)) from error
            app.require_session().tell(app.translate("Wrote {file}.", file=short_path(out)), "good")

    # Once the palette has left the screen.
    app.call_after_refresh(save)
