"""Choosing what to import: a file, or a text that is pasted."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_flag
from paravent.seats.forms import FormField, flag_field
from paravent.storage.exchange.adventure import read_adventure
from paravent.storage.exchange.markdown.draft import MarkdownDraft
from paravent.storage.exchange.markdown.formats import open_source, pasted_source
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.screens.files.adventure_preview import AdventurePreview
from paravent.tui.screens.files.markdown_preview import preview_markdown
from paravent.tui.screens.files.preview import ImportPreview
from paravent.tui.screens.start import short_path, typed_path

_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".md", ".txt", ".json")


def preview_file(app: BaseApp, path: Path, names: Sequence[str] = (), *, replace: bool = False) -> None:
    table = app.require_session().table
    if (draft := open_source(table, path)) is None:
        app.push_screen(
            AdventurePreview(app, read_adventure(path, table.rules.library), names, replace=replace)
        )
    elif isinstance(draft, MarkdownDraft):
        preview_markdown(app, draft, names, replace=replace)
    else:
        draft.keep_only(names)
        app.push_screen(ImportPreview(app, draft, replace=replace))


def _may_be_imported(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES or any(path.glob("*.md"))


def open_import(app: BaseApp) -> None:
    opened, translate = app.require_file(), app.translate
    files = sorted(filter(_may_be_imported, opened.path.parent.iterdir()))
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
    draft = pasted_source(app.require_session().table, app.translate("paste"), text)
    if isinstance(draft, MarkdownDraft):
        preview_markdown(app, draft)
    elif draft is not None:
        app.push_screen(ImportPreview(app, draft))
    return draft is not None


def open_paste(app: BaseApp) -> None:
    from paravent.tui.dialogs.text_editor import TextEditor

    def keep(text: str) -> str:
        try:
            return (
                ""
                if preview_paste(app, text)
                else app.translate(
                    "This is no stat block, no Markdown with a heading, and no table of names or dice."
                )
            )
        except Refusal as refusal:
            return app.require_session().render(refusal.text)

    intro = app.translate("Paste stat blocks, Markdown, or the rows of a spreadsheet with their header.")
    app.push_screen(
        TextEditor(
            app.translate("Paste monsters, heroes or Markdown"), "", keep, intro=intro, keeps_tabs=True
        )
    )
