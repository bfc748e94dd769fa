"""Reading text as editors save it: UTF-8, Windows-1252, UTF-16, and UTF-32 with a byte-order mark."""

from __future__ import annotations

import errno
import os
import re
import stat
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from paravent.core.text.errors import Refusal
from paravent.files.held import retry_while_held

MEGABYTES = 8
FILE_SIZE = MEGABYTES * 2**20

# With an empty sample, the library takes the first encoding that fits. When it judges by how the text looks,
# it reads some valid UTF-8, such as `# ✓ niño`, as UTF-16.
_NARROW: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252"],
    "steps": 1,
    "chunk_size": 0,
}
# For a file with a zero among its first two bytes. The byte order is told by how the text looks.
_WIDE: dict[str, Any] = {"cp_isolation": ["utf_32", "utf_16_le", "utf_16_be"], "threshold": 1}
# A UTF-8 character. An accented letter before closing punctuation, as in `« été »`, is Windows-1252 instead.
_UTF8_CHARACTER = re.compile(
    rb"\xef\xbb\xbf|[\xc2\xc3\xc5\xe2][\x80-\xbf]|[\xc4-\xf4][\x85\x92-\x94\x96\x97\xa0\xab\xbb]*+[\x80-\xbf]"
)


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
    match = from_bytes(
        content, preemptive_behaviour=False, **(_WIDE if b"\0" in content[:2] else _NARROW)
    ).best()
    is_unicode = match is not None and match.encoding != "cp1252"
    if not is_unicode and b"\0" not in content and _UTF8_CHARACTER.search(content):
        raise Refusal(
            "It mixes UTF-8 and Windows-1252. Retype the accents that look wrong, and save it in UTF-8."
        )
    if match is None or "\0" in str(match):
        raise Refusal("It is not plain text, or it is damaged. Save it as text, in UTF-8.")
    text = str(match).lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Raises `OSError` for a file that can't be read, and a `Refusal` for one that isn't text."""
    return decode(read_bytes(path))
