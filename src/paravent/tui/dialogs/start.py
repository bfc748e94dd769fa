"""The start screen: recent campaigns, samples, and a new campaign."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from paravent import storage
from paravent.core.engine.rules import default_rules, new_campaign
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import clean, fold
from paravent.core.text.values import read_flag
from paravent.files.disk import free_name
from paravent.folders import campaigns_folder
from paravent.seats.translator import Translator
from paravent.tui.actions import unless_unsaved
from paravent.tui.config import read_habits
from paravent.tui.dialogs.form import YES_OR_NO, Cell, Form
from paravent.tui.dialogs.menu import Entry, Menu
from paravent.tui.history import date_of

if TYPE_CHECKING:
    from paravent.loading import PluginRegistry
    from paravent.tui.cockpit import Cockpit

_LISTED = 30


def registry_of(cockpit: Cockpit) -> PluginRegistry:
    if cockpit.registry is None:
        raise Refusal("Only the GM at the machine that holds the table may do that.")
    return cockpit.registry


def short_path(path: Path) -> str:
    with suppress(ValueError, RuntimeError):
        return clean(str("~" / path.relative_to(Path.home())))
    return clean(str(path))


def typed_path(text: str) -> Path:
    if not text:
        raise Refusal("Type the file's name.")
    with suppress(RuntimeError):
        return Path(text.strip('"')).expanduser()
    return Path(text)


def open_campaign(cockpit: Cockpit, path: Path, without: Sequence[str] = ()) -> None:
    """Open a campaign, or say why not and offer what can be done."""
    try:
        cockpit.take_over(storage.open_table(path, registry_of(cockpit), without=without))
    except storage.BadCampaign as bad:
        offer_remedies(cockpit, path, bad)


def offer_remedies(cockpit: Cockpit, path: Path, bad: storage.BadCampaign) -> None:
    words = cockpit.words
    entries = [Entry(words("Go back"), lambda: None)]
    if bad.missing_rules:
        label = words("Play on without {rules}", rules=bad.missing_rules)
        entries.insert(0, Entry(label, partial(open_campaign, cockpit, path, bad.missing_rules)))
    if bad.backup is not None:
        entries.append(
            Entry(words("Restore the last good backup"), partial(restore, cockpit, path, bad.backup))
        )
    cockpit.open(Menu(cockpit, words("This campaign doesn't open"), lambda: entries, intro=words(bad.text)))


def restore(cockpit: Cockpit, path: Path, backup: storage.Backup) -> None:
    cockpit.leave()
    open_start(cockpit)
    storage.restore_backup(path, backup, registry_of(cockpit))
    open_campaign(cockpit, path)


def leave_for_start(cockpit: Cockpit) -> None:
    def leave() -> None:
        cockpit.leave()
        open_start(cockpit)

    unless_unsaved(cockpit, leave)


def open_start(cockpit: Cockpit) -> None:
    words, registry = cockpit.words, registry_of(cockpit)

    def game(summary: storage.Summary) -> str:
        with suppress(Refusal):
            system = registry.get(summary.system)
            return Translator(cockpit.language, [system])(system.manifest.title)
        return clean(summary.system)

    def recent(summary: storage.Summary) -> Entry:
        run = partial(open_campaign, cockpit, summary.path)
        title, day = clean(summary.title or summary.path.stem), date_of(_last_saved(summary.path), words)
        return Entry(title, run, game(summary), day, short_path(summary.path), stays=True)

    def sample(summary: storage.Summary) -> Entry:
        detail = words(
            "Ready to fight. You play on a copy, in {folder}.", folder=short_path(campaigns_folder())
        )

        def run() -> None:
            open_campaign(cockpit, storage.copy_sample(summary))

        return Entry(summary.title, run, game(summary), words("sample"), detail, stays=True)

    # The samples that show a house rule at work come first.
    samples = sorted(
        storage.samples(), key=lambda s: set(s.house_rules) <= set(default_rules(registry, s.system))
    )
    entries = [
        *map(recent, filter(None, map(storage.peek, _known_campaigns()))),
        *map(sample, samples),
        Entry(f"+ {words('New campaign')}", partial(_choose_system, cockpit), stays=True),
        Entry(f"+ {words('Open a file')}", partial(_ask_for_file, cockpit), stays=True),
    ]
    cockpit.dialogs[:] = [
        Menu(cockpit, words("Campaigns"), lambda: entries, verb=words("Open"), closable=False)
    ]
    cockpit.dialogs[0].error = " ".join(map(words, [*cockpit.farewell, *cockpit.config.problems]))


def _last_saved(path: Path) -> int:
    with suppress(OSError):
        return int(path.stat().st_mtime)
    return 0


def _known_campaigns() -> list[Path]:
    """Those opened lately, then the others of the user's folder."""
    others = sorted(campaigns_folder().glob("*.toml"), key=_last_saved, reverse=True)[:_LISTED]
    return list(dict.fromkeys([*map(Path, read_habits().recent), *(path.resolve() for path in others)]))


def _ask_for_file(cockpit: Cockpit) -> None:
    words = cockpit.words
    nearby = [
        str(path) for folder in (Path(), campaigns_folder()) for path in sorted(folder.glob("*.toml"))[:50]
    ]
    cells = [Cell("file", words("File"), choices=lambda: nearby)]
    cockpit.open(
        Form(cockpit, words("Open a file"), cells, lambda v: open_campaign(cockpit, typed_path(v["file"])))
    )


def _choose_system(cockpit: Cockpit) -> None:
    def entry(system: Plugin) -> Entry:
        words, manifest = Translator(cockpit.language, [system]), system.manifest
        return Entry(
            words(manifest.title),
            partial(_describe, cockpit, system),
            system.id,
            detail=words(manifest.description),
        )

    systems = [entry(plugin) for plugin in registry_of(cockpit).all() if not plugin.is_house_rule]
    cockpit.open(Menu(cockpit, cockpit.words("Which game?"), lambda: systems))


def _describe(cockpit: Cockpit, system: Plugin) -> None:
    registry = registry_of(cockpit)
    rules = [plugin for plugin in registry.all() if plugin.is_rule_for(system.id)]
    words, on = Translator(cockpit.language, [system, *rules]), default_rules(registry, system.id)
    cells = [
        Cell(
            "@title",
            words("Title"),
            detail=words("It will be saved in {folder}.", folder=short_path(campaigns_folder())),
        )
    ]
    for rule in rules:
        label, detail = words(rule.manifest.title), words(rule.manifest.description)
        cells.append(Cell(rule.id, label, "yes" if rule.id in on else "no", lambda: YES_OR_NO, detail=detail))

    def submit(values: dict[str, str]) -> None:
        title = values.pop("@title") or words(system.manifest.title)
        chosen = [rule for rule, value in values.items() if read_flag(rule, value)]
        path = _free_path(title)
        storage.create_campaign(path, new_campaign(registry, system.id, chosen, title, with_defaults=False))
        open_campaign(cockpit, path)

    cockpit.open(Form(cockpit, words("New campaign"), cells, submit))


def _free_path(title: str) -> Path:
    stem = "-".join(re.findall(r"\w+", fold(title)))[:60] or "campaign"
    return free_name(campaigns_folder() / f"{stem}.toml")
