"""The copy that is written to the state folder when a table closes with commands that could not be saved."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from paravent.core.history.entries import Entry
from paravent.core.model.state import Campaign
from paravent.files import disk
from paravent.folders import state_folder
from paravent.storage.journal.records import Journal, log_only


def write_rescue_copy(
    name: str, campaign: Campaign, texts: Iterable[Callable[[], str]], entries: Sequence[Entry], state: str
) -> Path:
    """Write the first of `texts` that works, or else the campaign as JSON. `entries` go in its journal.

    Raises `OSError`.
    """
    path = state_folder() / "unsaved" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    content = _first_that_works(texts)
    if content is None:
        path = path.with_suffix(".json")
        content = json.dumps(msgspec.to_builtins(campaign, str_keys=True, enc_hook=repr), indent=1).encode()
    path = disk.free_name(path)
    disk.create(path, content, private=True)
    journal = Journal(path, state)
    for entry in entries:
        journal.add(log_only(entry), state, state)
    journal.flush()
    return path


def _first_that_works(texts: Iterable[Callable[[], str]]) -> bytes | None:
    for text in texts:
        with suppress(Exception):  # It has been logged, when the save failed.
            return text().encode()
    return None
