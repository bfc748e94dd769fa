"""The start screen: recent campaigns, samples, and a new campaign."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from paravent import storage
from paravent.core.engine.rules import default_rules, new_campaign
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import clean, fold
from paravent.core.text.values import read_flag
from paravent.files.disk import free_name
from paravent.files.names import is_device_name, user_path
from paravent.folders import campaigns_folder
from paravent.seats.feed import date_of
from paravent.seats.forms import FormField, flag_field
from paravent.seats.translator import Translator
from paravent.tui.base import BaseApp
from paravent.tui.config import read_preferences
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem, confirm_leaving
from paravent.tui.keys.actions import ACTIONS
from paravent.tui.render.cells import BLANK, KEY
from paravent.tui.widgets.paragraph import Paragraph

_LISTED = 30
_BANNER_ROWS = 3


def short_path(path: Path) -> str:
    with suppress(ValueError, RuntimeError):
        return clean(str("~" / path.relative_to(Path.home())))
    return clean(str(path))


def typed_path(text: str) -> Path:
    if not text:
        raise Refusal("Type the file's name.")
    return user_path(text.strip('"'))


class StartScreen(Menu):
    def __init__(self, items: Sequence[MenuItem]) -> None:
        super().__init__(self.app.translate("Campaigns"), lambda: items)
        self._banner = Paragraph("banner")

    def compose(self) -> ComposeResult:
        yield self._banner
        yield from super().compose()

    def room(self) -> tuple[int, int]:
        width, height = super().room()
        motto = Content.styled(self.app.translate("the game master's screen"), "$muted")
        self._banner.show(
            [Content.styled("P A R A V E N T", KEY), motto, BLANK] if height > 5 * _BANNER_ROWS else []
        )
        return width, height - self._banner.rows

    def keys(self) -> list[tuple[str, str]]:
        app, keys = self.app, [("enter", self.app.translate("Open"))]
        for action in (ACTIONS[name] for name in ("language", "keys", "theme", "quit")):
            if key := app.keymap.best_key(action.id):
                keys.append((key, app.translate(action.short or action.label)))
        return keys

    def action_close(self) -> None:
        self.search.clear()


def open_start(app: BaseApp) -> None:
    translate, registry = app.translate, app.require_registry()

    def game(summary: storage.Summary) -> str:
        with suppress(Refusal):
            system = registry.get(summary.system)
            return Translator(app.language, [system])(system.manifest.title)
        return clean(summary.system)

    def recent(summary: storage.Summary) -> MenuItem:
        title, day = clean(summary.title or summary.path.stem), date_of(_last_saved(summary.path), translate)
        run = partial(open_campaign, app, summary.path)
        return MenuItem(title, run, game(summary), tag=day, detail=short_path(summary.path), stays=True)

    def sample(summary: storage.Summary) -> MenuItem:
        detail = translate(
            "Ready to fight. You play on a copy, in {folder}.", folder=short_path(campaigns_folder())
        )

        def run() -> None:
            open_campaign(app, storage.copy_sample(summary))

        return MenuItem(summary.title, run, game(summary), tag=translate("sample"), detail=detail, stays=True)

    # The samples that show a house rule at work come first.
    samples = sorted(
        storage.samples(), key=lambda s: set(s.house_rules) <= set(default_rules(registry, s.system))
    )
    screen = StartScreen(
        [
            *map(recent, filter(None, map(storage.peek, known_campaigns()))),
            *map(sample, samples),
            MenuItem(
                f"+ {translate('New campaign')}",
                partial(choose_system, app, partial(_ask_for_rules, app)),
                stays=True,
            ),
            MenuItem(
                f"+ {translate('New campaign from an adventure')}",
                partial(_adventure, app, is_new=True),
                stays=True,
            ),
            MenuItem(
                f"+ {translate('Add an adventure to a campaign')}",
                partial(_adventure, app, is_new=False),
                stays=True,
            ),
            MenuItem(f"+ {translate('Open a file')}", partial(_ask_for_file, app), stays=True),
        ]
    )
    app.show_only(screen)
    screen.show_error(" ".join(map(translate, [*app.closing_warnings, *app.config.problems])))


def leave_for_start(app: BaseApp) -> None:
    def leave() -> None:
        app.leave_table()
        open_start(app)

    confirm_leaving(app, leave)


def _last_saved(path: Path) -> int:
    with suppress(OSError):
        return int(path.stat().st_mtime)
    return 0


def known_campaigns() -> list[Path]:
    """Those opened lately, then the others of the user's folder."""
    others = sorted(campaigns_folder().glob("*.toml"), key=_last_saved, reverse=True)[:_LISTED]
    return list(dict.fromkeys([*map(Path, read_preferences().recent), *(path.resolve() for path in others)]))


# Opening a file


def open_campaign(app: BaseApp, path: Path, without: Sequence[str] = ()) -> None:
    """Open a campaign, or say why not and offer what can be done."""
    try:
        app.sit_at_file(storage.open_table(path, app.require_registry(), without=without))
    except storage.BadCampaign as bad:
        offer_remedies(app, path, bad)


def offer_remedies(app: BaseApp, path: Path, bad: storage.BadCampaign) -> None:
    translate = app.translate
    items = [MenuItem(translate("Go back"), lambda: None)]
    if bad.missing_rules:
        label = translate("Play on without {rules}", rules=bad.missing_rules)
        items.insert(0, MenuItem(label, partial(open_campaign, app, path, bad.missing_rules)))
    if bad.backup is not None:
        items.append(
            MenuItem(translate("Restore the last good backup"), partial(restore, app, path, bad.backup))
        )
    app.push_screen(Menu(translate("This campaign doesn't open"), lambda: items, intro=translate(bad.text)))


def restore(app: BaseApp, path: Path, backup: storage.Backup) -> None:
    app.leave_table()
    open_start(app)
    storage.restore_backup(path, backup, app.require_registry())
    open_campaign(app, path)


def nearby_files(pattern: str = "*.toml") -> list[str]:
    folders = Path(), campaigns_folder()
    return [str(path) for folder in folders for path in sorted(folder.glob(pattern))[:50]]


def _ask_for_file(app: BaseApp) -> None:
    fields = [FormField("file", app.translate("File"), choices=nearby_files)]
    app.push_screen(
        Form(app.translate("Open a file"), fields, lambda v: open_campaign(app, typed_path(v["file"])))
    )


# A new campaign


def new_campaign_path(title: str) -> Path:
    stem = "-".join(re.findall(r"\w+", fold(title)))[:60] or "campaign"
    if is_device_name(stem):  # On every system, since the file may be sent to a GM who has Windows.
        stem += "-campaign"
    return free_name(campaigns_folder() / f"{stem}.toml")


def _adventure(app: BaseApp, *, is_new: bool) -> None:
    from paravent.tui.screens.files import starting

    (starting.ask_to_start if is_new else starting.ask_to_add)(app)


def choose_system(app: BaseApp, then: Callable[[Plugin], None]) -> None:
    def item(system: Plugin) -> MenuItem:
        translate, manifest = Translator(app.language, [system]), system.manifest
        run = partial(then, system)
        return MenuItem(translate(manifest.title), run, system.id, detail=translate(manifest.description))

    systems = [item(plugin) for plugin in app.require_registry().all() if not plugin.is_house_rule]
    app.push_screen(Menu(app.translate("Which game?"), lambda: systems))


def _ask_for_rules(app: BaseApp, system: Plugin) -> None:
    registry = app.require_registry()
    rules = [plugin.manifest for plugin in registry.all() if plugin.is_rule_for(system.id)]
    translate = Translator(app.language, [system, *(registry.get(rule.id) for rule in rules)])
    on = default_rules(registry, system.id)
    where = translate("It will be saved in {folder}.", folder=short_path(campaigns_folder()))
    fields = [
        FormField("@title", translate("Title"), help=where),
        *(
            flag_field(r.id, translate(r.title), is_on=r.id in on, help=translate(r.description))
            for r in rules
        ),
    ]

    def submit(values: dict[str, str]) -> None:
        title = values.pop("@title") or translate(system.manifest.title)
        chosen = [rule for rule, value in values.items() if read_flag(rule, value)]
        path = new_campaign_path(title)
        storage.create_campaign(path, new_campaign(registry, system.id, chosen, title, with_defaults=False))
        open_campaign(app, path)

    app.push_screen(Form(translate("New campaign"), fields, submit))
