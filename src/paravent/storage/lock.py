"""One program at a time for each campaign. The system frees the lock of one that dies."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

from filelock import lock_descriptor

from paravent.core.text.messages import Text, tr
from paravent.files import disk
from paravent.files.held import retry_while_held
from paravent.files.hidden import set_hidden
from paravent.storage.problems import InUse


class Lock:
    """Unlike a `filelock.FileLock`, it deletes its file on release, and can take over another user's."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._path = campaign.with_name(f".{campaign.name}.lock")
        self._descriptor: int | None = None

    def take(self) -> None:
        """Raises `InUse` if another program has it, and `OSError` if the folder can't be written."""
        while not self._is_held():
            self._close()
            descriptor = retry_while_held(self._open)
            set_hidden(self._path, is_hidden=True)
            self._descriptor = descriptor
            with suppress(OSError):  # On a disk that has no locks, play goes on without one.
                if not lock_descriptor(descriptor, blocking=False):
                    self._close()
                    raise InUse([self._taken()])

    def _open(self) -> int:
        flags = os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
        try:
            return os.open(self._path, os.O_RDWR | flags, 0o666)
        except PermissionError:  # Another user's program may have left it.
            return os.open(self._path, os.O_RDONLY | flags, 0o666)

    def _taken(self) -> Text:
        return tr(
            "{file} is open in another Paravent. Close that one, or share a table with: paravent serve",
            file=self._campaign,
        )

    def _is_held(self) -> bool:
        """False too if the lock's last holder deleted the file after this program had opened it."""
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._path.stat()
            )
        except FileNotFoundError:
            return False

    def _close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def release(self) -> None:
        with suppress(OSError):
            if self._is_held():
                if sys.platform == "win32":  # Windows can't delete a file that is open.
                    self._close()
                disk.discard(self._path)
        self._close()
