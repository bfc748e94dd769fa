"""One program at a time for each campaign. The system frees the lock of one that dies."""

from __future__ import annotations

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from paravent.core.text.messages import Text, tr
from paravent.files import disk
from paravent.files.held import retry_while_held
from paravent.files.hidden import set_hidden
from paravent.storage.problems import InUse

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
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
            try:
                _lock(descriptor)
            except OSError as error:
                # Any other error is from a disk that has no locks: go on without one.
                if error.errno in (errno.EAGAIN, errno.EACCES):
                    os.close(descriptor)
                    raise InUse([self._taken()]) from None
            self._descriptor = descriptor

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
        """Its last holder may have deleted the file between our opening and our locking it."""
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
                if sys.platform == "win32":  # It deletes no open file: neither ours, nor the next holder's.
                    self._close()
                disk.discard(self._path)
        self._close()
