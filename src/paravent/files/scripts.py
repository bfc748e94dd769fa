"""Reading a script from a pipe, line by line as it arrives."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from paravent.core.limits import LINE_LENGTH
from paravent.core.text.errors import Refusal
from paravent.files.decoding import decode

_LINE_END = re.compile(r"\r*\n|\r")
# What `surrogateescape` makes of a byte that isn't UTF-8.
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def _pieces(stream: IO[bytes]) -> Iterator[str]:
    """The text that has arrived, without waiting for more."""
    read = getattr(stream, "read1", stream.read)
    start = read(4096)
    while 0 < len(start) < 2 and (more := read(4096)):
        start += more
    # `decode` needs whole lines, and UTF-16 has other line ends. This tells it from the first bytes alone.
    encoding = json.detect_encoding(start[:4] if len(start) >= 4 else start[:2]).removesuffix("-sig")
    chunks = chain([start], iter(lambda: read(4096), b"")) if start else ()
    return codecs.iterdecode(chunks, encoding, "surrogateescape" if encoding == "utf-8" else "replace")


def _lines(stream: IO[bytes]) -> Iterator[str]:
    line, after_return = "", False
    for text in _pieces(stream):
        *ended, rest = _LINE_END.split(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for part in ended:
            if len(line) <= LINE_LENGTH:
                yield (line + part).lstrip("\ufeff")[: LINE_LENGTH + 1]
            line = ""
        # A line that is too long is given at once, and what is left of it is skipped.
        if len(line) <= LINE_LENGTH < len(line := (line + rest).lstrip("\ufeff")[: LINE_LENGTH + 1]):
            yield line
    if len(line) <= LINE_LENGTH and (line := line.removesuffix("\x1a")):
        yield line


def script_lines(stream: IO[bytes]) -> Iterator[str]:
    """A line that is too long is cut just past the limit, so that the table refuses it.

    Each line may be UTF-8 or Windows-1252. One that is neither raises a `Refusal`.
    """
    for number, line in enumerate(_lines(stream), 1):
        try:
            yield decode(line.encode(errors="surrogateescape")) if _NOT_UTF8.search(line) else line
        except Refusal as error:
            raise Refusal("line {number}: {problem}", number=number, problem=error.text) from error
