"""Reading text as editors save it: UTF-8, Windows-1252, or UTF-16 and UTF-32 with a byte-order mark."""

from __future__ import annotations

import errno
import os
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from paravent.core.text.errors import Refusal
from paravent.files.held import retry_while_held

MEGABYTES = 8
FILE_SIZE = MEGABYTES * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_bytes(path: Path) -> bytes:
    """A file's content, up to one byte past `FILE_SIZE`. It never waits on a pipe or a device."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        code = errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL
        raise OSError(code, os.strerror(code))
    with retry_while_held(lambda: path.open("rb")) as file:
        return file.read(min(os.fstat(file.fileno()).st_size, FILE_SIZE) + 1)


def decode(content: bytes) -> str:
    """The text, with line feeds. Raises a `Refusal`, which doesn't name the file."""
    if len(content) > FILE_SIZE:
        raise Refusal("It is too large: the limit is {limit} MB.", limit=MEGABYTES)
    # With an empty sample, the library takes the first encoding that fits. When it judges by how the text
    # looks, it reads some valid UTF-8, such as `# ✓ niño`, as UTF-16.
    match = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise Refusal("It is not plain text, or it is damaged. Save it as text, in UTF-8.")
    text = str(match).lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Raises `OSError` for a file that can't be read, and a `Refusal` for one that isn't text."""
    return decode(read_bytes(path))
