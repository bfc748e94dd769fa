"""Opening, reading and creating campaign files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from paravent.core.engine.rules import load_rules
from paravent.core.engine.table import Table
from paravent.core.model.state import Campaign
from paravent.core.rules.plugin import Library
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files import disk
from paravent.files.errors import cause
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_plugins import SkippedRules
from paravent.storage.campaign.reader import LoadedCampaign, check_counts, load, load_leniently
from paravent.storage.campaign.writer import Writer, top_keys
from paravent.storage.journal.records import journal_of, set_aside
from paravent.storage.journal.store import FileStore
from paravent.storage.lock import Lock
from paravent.storage.problems import BadCampaign, shell_word
from paravent.storage.restoring import last_good
from paravent.storage.summaries import is_sample, own_copy
from paravent.storage.toml import emit
from paravent.storage.toml.report import ProblemReport, read_source
from paravent.storage.toml.syntax import parse_toml


class OpenTable:
    """A table that saves to its file. `close` returns its warnings, and adds them to `warnings`."""

    def __init__(
        self, path: Path, loaded: LoadedCampaign, seed: int | None = None, lock: Lock | None = None
    ) -> None:
        self.path = path
        self.warnings = list(loaded.warnings)
        self._is_open = True
        self.store = FileStore(disk.real(path), loaded, lock or Lock(disk.real(path)))
        self.table = Table(loaded.campaign, loaded.rules, self.store, seed=seed)
        self.warnings += self.store.warnings
        if self.store.journal.is_foreign:
            problem = tr(
                "{file} is not a journal that Paravent can read: the log starts empty.",
                file=self.store.journal.path,
            )
            self.warnings.append(problem)

    def close(self) -> list[Text]:
        if not self._is_open:
            return []
        self._is_open = False
        try:
            messages = self.store.close()
        finally:
            self.store.lock.release()
        self.warnings += messages
        return messages

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def load_or_advise(path: Path, library: Library, without: Sequence[str] = ()) -> LoadedCampaign:
    """Like `load`, with the slips among the warnings. A damaged file's error says how to restore a backup."""
    try:
        loaded = load(path, library, without)
        return loaded._replace(warnings=[*loaded.warnings, *loaded.slips])
    except BadCampaign as error:
        # A mistake in an edit is for the GM to mend. A backup would take the edit away.
        if error.missing_rules or _has_only_mistakes(path):
            raise
        if backup := last_good(path, library, without):
            advice = tr(
                "If you can't mend it, the last good backup is from {time}, and lacks any edit made since: "
                "paravent backups {file} --restore {number}",
                time=backup.when,
                file=shell_word(path),
                number=backup.number,
            )
        elif not os.path.lexists(path):
            advice = tr("To start a campaign: paravent new {file} --system ID", file=shell_word(path))
        else:
            raise
        raise BadCampaign(error.problems, warnings=error.warnings, backup=backup, advice=advice) from error


def _has_only_mistakes(path: Path) -> bool:
    """Whether a file that doesn't open is still TOML that names a system, as a damaged one seldom is."""
    report = ProblemReport(path)
    try:
        check_counts(text := read_source(report)[1], report)
        return any(keys.TOP.find(key) == "system" for key in parse_toml(text, report))
    except BadCampaign:
        return False


def open_table(
    path: Path, library: Library, *, seed: int | None = None, without: Sequence[str] = ()
) -> OpenTable:
    """Lock a campaign and open it for play. `without` are missing house rules to play on without."""
    messages = []
    if is_sample(path):
        path = own_copy(path)
        messages.append(tr("Samples stay as they are. You are playing your own copy: {file}", file=path))
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path's, it never raises)
        load_or_advise(path, library, without)
    lock = Lock(disk.real(path))
    try:
        try:
            lock.take()
        except OSError as error:
            messages.append(tr("{file} can't be written: {cause}.", file=path, cause=cause(error)))
        opened = OpenTable(path, load_or_advise(path, library, without), seed, lock)
    except BaseException:
        lock.release()
        raise
    opened.warnings[:0] = messages
    return opened


def read_campaign(path: Path, library: Library, *, without: Sequence[str] = ()) -> Campaign:
    """A campaign as its file has it, even if it is open elsewhere. Nothing is written."""
    return load_or_advise(path, library, without).campaign


def read_table(path: Path, library: Library) -> OpenTable:
    """A campaign with its log, to look at. It takes no lock, so it may be open elsewhere."""
    return OpenTable(path, load_leniently(path, library))


def create_campaign(path: Path, campaign: Campaign, library: Library | None = None) -> None:
    """Write a new file, and its folders. `library` is needed unless the campaign is empty."""
    content = _first_text(campaign, library).encode()
    try:
        if not os.path.lexists(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        disk.create(path, content)
        if os.path.lexists(journal_of(path)):
            set_aside(journal_of(path))  # It is the log of a campaign that had this name.
    except FileExistsError:
        raise Refusal("{file} already exists. Choose another name.", file=path) from None
    except OSError as error:
        raise Refusal("{file} can't be written: {cause}.", file=path, cause=cause(error)) from error


def _first_text(campaign: Campaign, library: Library | None) -> str:
    if campaign == Campaign(campaign.system, campaign.title, campaign.house_rules):
        return emit.pairs(top_keys(campaign, SkippedRules({})))
    if library is None:
        raise TypeError("a campaign that is not empty needs a library")
    return Writer(load_rules(library, campaign), campaign).text(campaign)
