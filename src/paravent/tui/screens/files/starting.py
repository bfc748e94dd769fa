"""From the start screen: a new campaign that plays an adventure, or an adventure added to a campaign."""

from __future__ import annotations

from pathlib import Path

from paravent.core.model.state import FIRST_SCENE
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.folders import campaigns_folder
from paravent.seats.forms import FormField
from paravent.storage.exchange.adventure import AdventureSource, read_adventure, start_campaign
from paravent.storage.exchange.markdown.formats import is_markdown, read_markdown_adventure, stated_system
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.screens.files.importing import preview_file
from paravent.tui.screens.files.markdown_preview import MarkdownPreview
from paravent.tui.screens.start import (
    choose_system,
    known_campaigns,
    nearby_files,
    new_campaign_path,
    open_campaign,
    short_path,
    typed_path,
)


def _adventure_field(app: BaseApp) -> FormField:
    return FormField(
        "adventure", app.translate("Adventure"), choices=lambda: [*nearby_files(), *nearby_files("*.md")]
    )


def _existing(typed: str) -> Path:
    if not (path := typed_path(typed)).exists():
        raise Refusal("There is no file called {file}.", file=path)
    return path


def _start(app: BaseApp, source: AdventureSource, title: str) -> None:
    path = new_campaign_path(title or source.title)
    warnings = start_campaign(path, source, app.require_registry(), title=title)
    open_campaign(app, path)
    if session := app.session:
        session.feed.add_gm_notes(map(session.render, warnings))
        session.on_change()
        # The party is in no room yet, so the GM is shown the rooms to choose from.
        if FIRST_SCENE not in session.table.campaign.scenes:
            app.call_after_refresh(app.action_perform, "scenes")


def _start_markdown(app: BaseApp, file: Path, system: str, title: str) -> None:
    draft = read_markdown_adventure(file, app.require_registry(), system)

    def start(parts: MarkdownPreview) -> None:
        _start(app, draft.source(), title)
        parts.close()

    app.push_screen(MarkdownPreview(app, draft, tr("Start the campaign"), start))


def ask_to_start(app: BaseApp) -> None:
    translate, registry = app.translate, app.require_registry()
    where = translate("It will be saved in {folder}.", folder=short_path(campaigns_folder()))
    fields = [
        _adventure_field(app),
        FormField("title", translate("Title"), placeholder=translate("the adventure's"), help=where),
    ]

    def submit(values: dict[str, str]) -> None:
        file, title = _existing(values["adventure"]), values["title"]
        if not is_markdown(file):
            _start(app, read_adventure(file, registry), title)
        elif stated := stated_system(file):
            _start_markdown(app, file, stated, title)
        else:
            choose_system(app, lambda system: _start_markdown(app, file, system.id, title))

    intro = translate("The campaign plays the adventure as it was prepared, with its house rules on.")
    app.push_screen(Form(translate("New campaign from an adventure"), fields, submit, intro=intro))


def ask_to_add(app: BaseApp) -> None:
    translate = app.translate
    campaigns = [short_path(path) for path in known_campaigns() if path.is_file()]
    fields = [
        _adventure_field(app),
        FormField("campaign", translate("Campaign"), next(iter(campaigns), ""), lambda: campaigns),
    ]

    def submit(values: dict[str, str]) -> None:
        source = _existing(values["adventure"])
        open_campaign(app, _existing(values["campaign"]))
        if app.opened is not None:
            with app.reporting():
                preview_file(app, source)

    intro = translate("An adventure that the campaign already has is updated. You see each change first.")
    app.push_screen(Form(translate("Add an adventure to a campaign"), fields, submit, intro=intro))
