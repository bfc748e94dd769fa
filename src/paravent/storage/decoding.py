"""Text as editors really save it: UTF-8 with or without a byte-order mark, UTF-16, Windows-1252."""

from __future__ import annotations

import codecs
import errno
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from paravent.core.limits import LINE_LENGTH
from paravent.core.text.messages import tr
from paravent.storage import limits
from paravent.storage.problems import Report, cause

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile(r"\r*\n|\r")
# What `surrogateescape` makes of the bytes that aren't UTF-8, and what Windows means by them.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def read_bytes(path: Path) -> bytes:
    """A file's content, up to one byte past the limit. It never waits on a pipe or a device."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        code = errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL
        raise OSError(code, os.strerror(code))
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limits.FILE_SIZE) + 1)


def read_file(report: Report) -> bytes:
    try:
        return read_bytes(report.file)
    except OSError as error:
        raise report.failure(tr("It can't be read: {cause}.", cause=cause(error))) from error


def decode(content: bytes, report: Report) -> str:
    """The text of a file, with line feeds."""
    if len(content) > limits.FILE_SIZE:
        raise report.failure(tr("It is too large: the limit is {limit} MB.", limit=limits.MEGABYTES))
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # One pasted line may be in another encoding than the rest.
        text = (
            content.decode(encoding, "surrogateescape").translate(_WINDOWS) if encoding == "utf-8" else "\0"
        )
    if "\0" in text:
        raise report.failure(tr("It is not plain text, or it is damaged. Save it as text, in UTF-8."))
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _script_text(stream: IO[bytes]) -> Iterator[str]:
    """Whatever has arrived, without waiting for more."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(4096)
    while 0 < len(chunk) < 2 and (more := read(4096)):
        chunk += more
    encoding = _encoding(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    while chunk:
        yield decoder.decode(chunk).translate(_WINDOWS)
        chunk = read(4096)
    yield decoder.decode(b"", final=True).translate(_WINDOWS)


def script_lines(stream: IO[bytes]) -> Iterator[str]:
    """A script's lines as they arrive. One that is too long is cut just past the limit, to be refused."""
    line, after_return = "", False
    for text in _script_text(stream):
        if not text:
            continue
        *ended, rest = _LINE_END.split(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for part in ended:
            yield (line + part).lstrip("\ufeff")[: LINE_LENGTH + 1]
            line = ""
        line = (line + rest).lstrip("\ufeff")[: LINE_LENGTH + 1]
    if line := line.removesuffix("\x1a"):
        yield line
