"""Rotating copies of a campaign, in a folder beside it."""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from paravent.files import disk
from paravent.files.decoding import read_bytes

RECENT = 10
DAYS = 30
_STAMP = "%Y%m%dT%H%M%S.%fZ"


class Backup(NamedTuple):
    path: Path
    # In the local time zone.
    time: datetime
    size: int
    # Its place in the list, from 1 for the newest.
    number: int

    @property
    def when(self) -> str:
        return f"{self.time:%Y-%m-%d %H:%M:%S}"


def _folder(path: Path) -> Path:
    return disk.beside(disk.real(path), "backups")


def list_backups(path: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    found: list[Backup] = []
    with suppress(OSError, ValueError):
        for file in sorted(_folder(path).glob("[0-9]*Z.toml"), reverse=True):
            with suppress(OSError, ValueError, OverflowError):
                time = datetime.fromisoformat(file.stem).astimezone()
                found.append(Backup(file, time, file.stat().st_size, len(found) + 1))
    return found


def back_up(path: Path, content: bytes) -> Path:
    """Keep a version, unless it is the newest backup already, and drop those that are too old."""
    backups, now = list_backups(path), datetime.now(UTC)
    if backups:
        if backups[0].size == len(content) and read_bytes(backups[0].path) == content:
            return backups[0].path
        # The clock may have been set back.
        now = max(now, backups[0].time.astimezone(UTC) + timedelta(microseconds=1))
    _folder(path).mkdir(exist_ok=True)
    copy = _folder(path) / f"{now:{_STAMP}}.toml"
    disk.create(copy, content, like=path)
    last_of_day = {backup.time.date(): backup for backup in reversed(backups)}
    kept = {*backups[: RECENT - 1], *list(last_of_day.values())[-DAYS:]}
    for backup in backups:
        if backup not in kept:
            disk.discard(backup.path)
    return copy
