"""Writing files so that a kill or a full disk never leaves half of one."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from paravent.files.held import retry_while_held
from paravent.files.hidden import set_hidden

_PRIVATE = 0o600


def real(path: Path) -> Path:
    """Follow symbolic links, so that a save never replaces a link and two names for a file share a lock."""
    return Path(os.path.realpath(path))


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


def discard(path: Path) -> None:
    with suppress(OSError):
        if sys.platform == "win32":  # It deletes no read-only file.
            path.chmod(stat.S_IWRITE)
        retry_while_held(path.unlink)


def _write(path: Path, content: bytes, mode: int | None, *, hidden: bool = False) -> None:
    """Write a file that must not exist yet."""
    # The mode is given at creation, so that nobody can open a private file before `chmod`.
    initial = 0o666 if mode is None else mode
    with open(path, "xb", buffering=0, opener=lambda name, flags: os.open(name, flags, initial)) as file:
        try:
            if hidden:
                set_hidden(path, is_hidden=True)
            if mode is not None:
                with suppress(OSError):  # Some disks have no permissions.
                    path.chmod(mode)
            rest = memoryview(content)
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):
                file.close()  # Windows deletes no open file.
            discard(path)
            raise


def _mode(path: Path) -> int | None:
    try:
        return stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        return None


def _draft_path(path: Path, *, locked: bool) -> Path:
    """Under a lock its name is fixed, so one left by a kill gets reused."""
    return path.with_name(f".{path.name}.tmp" if locked else f".{path.name}.{os.getpid()}.tmp")


def has_draft(path: Path) -> bool:
    """Whether a program that held this file's lock was killed while it was replacing it."""
    return os.path.lexists(_draft_path(path, locked=True))


def _draft(path: Path, content: bytes, mode: int | None, *, locked: bool = False) -> Path:
    """Write a temporary file."""
    draft = _draft_path(path, locked=locked)
    discard(draft)
    draft = free_name(draft)  # Another program may be holding the old one.
    _write(draft, content, mode, hidden=True)
    return draft


def _move_draft(draft: Path, move: Callable[[], object]) -> None:
    """A file stays hidden when it is renamed, so the draft is shown for just the time of each try."""

    def attempt() -> None:
        set_hidden(draft, is_hidden=False)
        try:
            move()
        except BaseException:
            set_hidden(draft, is_hidden=True)
            raise

    retry_while_held(attempt)


@contextmanager
def replacing(path: Path, content: bytes, *, private: bool = False, locked: bool = False) -> Iterator[None]:
    """Write a temporary file, run the block, and then rename the file into place.

    `locked` says that no other program may be writing this file.
    """
    path = real(path)
    mode = _mode(path)
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        # Not EACCES, which on Windows may also mean that another program has the file open.
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))
    draft = _draft(path, content, _PRIVATE if private else mode, locked=locked)
    try:
        yield
        _move_draft(draft, lambda: draft.replace(path))
    except BaseException:
        discard(draft)
        raise


def replace(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write a file in one step. It keeps its permissions, unless `private` keeps it from all other users."""
    with replacing(path, content, private=private):
        pass


def create(path: Path, content: bytes, like: Path | None = None, *, private: bool = False) -> None:
    """Write a new file, with the permissions of the file `like`. Raises `FileExistsError`."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    mode = _PRIVATE if private else _mode(like) if like else None
    draft = _draft(path, content, mode)
    try:
        # Neither replaces a file that another program has just made.
        _move_draft(draft, lambda: draft.rename(path) if sys.platform == "win32" else os.link(draft, path))
    except FileExistsError:
        raise
    except OSError:  # The disk has no hard links, or the draft is still held.
        _write(path, content, mode)
    finally:
        discard(draft)


def free_name(path: Path) -> Path:
    """The path itself, or else `name-2.suffix`, `name-3.suffix`…"""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(candidate for candidate in numbered if not os.path.lexists(candidate))


def keep(path: Path, label: str, content: bytes) -> Path:
    """Keep another version of a file beside it, as `name.label.toml`."""
    copy = free_name(path.with_stem(f"{path.stem}.{label}"))
    create(copy, content, like=path)
    return copy


def keep_file(path: Path, label: str) -> Path:
    """Keep the file as it is now, whatever its size, before it gets replaced."""
    import shutil  # Rarely needed, and slow to import.

    copy = free_name(path.with_stem(f"{path.stem}.{label}"))
    try:
        retry_while_held(lambda: shutil.copy(path, copy))
    except BaseException:
        discard(copy)
        raise
    return copy
