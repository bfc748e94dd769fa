"""The copy that is written to the state folder when a table closes with commands that could not be saved."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from paravent.core.history.entries import Entry
from paravent.files import disk
from paravent.folders import state_folder
from paravent.storage.journal.records import Journal, log_only
from paravent.storage.journal.versions import FileVersion


def write_rescue_copy(name: str, version: FileVersion, entries: Sequence[Entry]) -> Path:
    """Write the campaign, with `entries` in its journal. Raises `OSError`."""
    path = state_folder() / "unsaved" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path = disk.free_name(path)
    disk.create(path, version.content, private=True)
    journal = Journal(path, version.state)
    for entry in entries:
        journal.add(log_only(entry), version.state, version.state)
    journal.flush()
    return path
