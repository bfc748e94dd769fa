"""Finding a backup that opens, and restoring one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from paravent.core.rules.plugin import Library
from paravent.core.text.errors import Refusal
from paravent.files import disk
from paravent.files.errors import cause
from paravent.storage.backups import Backup, back_up, list_backups
from paravent.storage.campaign.reader import load, load_leniently
from paravent.storage.lock import Lock
from paravent.storage.problems import BadCampaign


def last_good(path: Path, library: Library, without: Sequence[str] = ()) -> Backup | None:
    for backup in list_backups(path):
        with suppress(BadCampaign):
            load(backup.path, library, without)
            return backup
    return None


def _keep(file: Path, library: Library) -> Path:
    try:
        return back_up(file, load_leniently(file, library).content)
    except BadCampaign:
        # It doesn't open, so it is no backup, but it may hold edits that the GM wants.
        return disk.keep_file(file, "broken")


def restore_backup(path: Path, backup: Backup, library: Library) -> Path | None:
    """Put a backup in place of a campaign that isn't open. Returns where the replaced version is kept."""
    content = load_leniently(backup.path, library).content
    file = disk.real(path)
    lock = Lock(file)
    try:
        lock.take()
        with disk.replacing(file, content, locked=True):
            return _keep(file, library) if file.exists() else None
    except OSError as error:
        raise Refusal("{file} can't be written: {cause}.", file=path, cause=cause(error)) from error
    finally:
        lock.release()
