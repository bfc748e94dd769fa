"""Choosing what to import: a file, or a text that is pasted."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_flag
from paravent.seats.forms import FormField, flag_field
from paravent.storage.exchange.adventure import read_adventure
from paravent.storage.exchange.importing import open_draft, pasted_draft
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.screens.files.adventure_preview import AdventurePreview
from paravent.tui.screens.files.preview import ImportPreview
from paravent.tui.screens.start import short_path, typed_path

_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".md", ".txt", ".json")


def preview_file(app: BaseApp, path: Path, names: Sequence[str] = (), *, replace: bool = False) -> None:
    table = app.require_session().table
    if (draft := open_draft(table, path)) is None:
        app.push_screen(
            AdventurePreview(app, read_adventure(path, table.rules.library), names, replace=replace)
        )
    else:
        draft.keep_only(names)
        app.push_screen(ImportPreview(app, draft, replace=replace))


def open_import(app: BaseApp) -> None:
    opened, translate = app.require_file(), app.translate
    files = sorted(path for path in opened.path.parent.iterdir() if path.suffix.lower() in _SUFFIXES)
    nearby = [short_path(path) for path in files if path != opened.path]
    fields = [
        FormField("file", translate("File"), choices=lambda: nearby),
        FormField(
            "names", translate("Only these names"), placeholder=translate("all, or a list with commas")
        ),
        flag_field("replace", translate("Replace those of the same name")),
    ]

    def submit(values: dict[str, str]) -> None:
        names = [name.strip() for name in values["names"].split(",") if name.strip()]
        preview_file(app, typed_path(values["file"]), names, replace=read_flag("replace", values["replace"]))

    intro = translate(
        "An adventure or its update, a campaign, a spreadsheet of monsters or heroes, or stat blocks."
    )
    app.push_screen(Form(translate("Import"), fields, submit, intro=intro))


def preview_paste(app: BaseApp, text: str) -> bool:
    """False if the text is of no format that Paravent reads."""
    draft = pasted_draft(app.require_session().table, app.translate("paste"), text)
    if draft is not None:
        app.push_screen(ImportPreview(app, draft))
    return draft is not None


def open_paste(app: BaseApp) -> None:
    from paravent.tui.dialogs.text_editor import TextEditor

    def keep(text: str) -> str:
        try:
            return (
                ""
                if preview_paste(app, text)
                else app.translate("This is no stat block, and no table with a name column.")
            )
        except Refusal as refusal:
            return app.require_session().render(refusal.text)

    intro = app.translate("Paste stat blocks, or the rows of a spreadsheet with their header.")
    app.push_screen(
        TextEditor(app.translate("Paste monsters or heroes"), "", keep, intro=intro, keeps_tabs=True)
    )
