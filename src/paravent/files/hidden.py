"""Hiding a file on Windows, where a dot at the start of its name doesn't."""

import stat
import sys
from contextlib import suppress
from pathlib import Path


def set_hidden(path: Path, *, is_hidden: bool) -> None:
    """A disk that can't hide files is no error."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError):
            others = path.stat().st_file_attributes & ~stat.FILE_ATTRIBUTE_HIDDEN
            attributes = others | (stat.FILE_ATTRIBUTE_HIDDEN if is_hidden else 0)
            ctypes.windll.kernel32.SetFileAttributesW(str(path), attributes or stat.FILE_ATTRIBUTE_NORMAL)
