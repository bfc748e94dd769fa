"""Where the keys and comments of a TOML text are, which `tomllib` doesn't tell."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

KeyPath = tuple[str | int, ...]

# Closing quotes are optional, so that a scan takes linear time on a broken file too.
STRING = (
    r'"""(?:[^"\\]++|\\(?s:.)|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
COMMENT = r"#[^\n]*+"
_MARK = re.compile(rf"{STRING}|{COMMENT}|[\[\]{{}}=\n]")
_KEY_PART = re.compile(r""""((?:[^"\\]|\\.)*+)"|'([^']*+)'|([^\s.\[\]]++)""")


class Statement(NamedTuple):
    """A `[header]` or a `key = value`. At the end of the text, comments alone make one with no path."""

    path: KeyPath
    is_header: bool
    # Its first and last lines, counted from 1.
    line: int
    last_line: int
    # The comments above it and inside it, and the one that ends its last line.
    above: tuple[str, ...]
    beside: str


def without_comments(text: str) -> str:
    """With the lines that held nothing else."""
    return re.sub(
        rf"({STRING})|^{COMMENT}\n| *{COMMENT}", lambda match: match[1] or "", text, flags=re.MULTILINE
    )


def _keys(text: str) -> tuple[str, ...]:
    return tuple("".join(groups) for groups in _KEY_PART.findall(text))


def _header_path(header: str, counts: dict[KeyPath, int]) -> KeyPath:
    """The path of a header, with the index of each `[[array]]` on the way."""
    keys, path = _keys(header), KeyPath()
    for depth, key in enumerate(keys, 1):
        path = (*path, key)
        if depth == len(keys) and header.startswith("[["):
            counts[path] = counts.get(path, -1) + 1
        if path in counts:
            path = (*path, counts[path])
    return path


def statements(text: str) -> Iterator[Statement]:
    """The statements of a valid TOML text whose lines end in a line feed."""
    text += "\n"
    table, counts, above = KeyPath(), dict[KeyPath, int](), list[str]()
    start, line, depth, equals, comment = 0, 1, 0, 0, ""
    for match in _MARK.finditer(text):
        mark = match[0][0]
        depth += (mark in "[{") - (mark in "]}")
        if mark == "=":
            equals = equals or match.start()
        elif mark == "#" and depth:
            above.append(match[0].rstrip())
        elif mark == "#":
            comment = match[0]
        elif mark == "\n" and not depth:
            code = text[start : match.start() - len(comment)].strip()
            last = line + code.count("\n")
            if code:
                table = table if equals else _header_path(code, counts)
                path = (*table, *_keys(text[start:equals])) if equals else table
                yield Statement(path, not equals, line, last, tuple(above), comment.rstrip())
                above = []
            elif comment:
                above.append(comment.rstrip())
            start, line, equals, comment = match.end(), last + 1, 0, ""
    if above:
        yield Statement((), False, line, line, tuple(above), "")


class KeyLines:
    """Finds the line of a key in a valid TOML text, which is scanned when first needed."""

    def __init__(self, text: str) -> None:
        self._text = text
        # By its first line, the last line of each statement that has several.
        self._last_lines: dict[int, int] = {}

    @cached_property
    def _tables(self) -> dict[KeyPath, dict[str | int, int]]:
        """By the path of each table, the first line of each of its keys."""
        tables: dict[KeyPath, dict[str | int, int]] = {}
        for path, _, line, last_line, *_ in statements(self._text):
            if last_line > line:
                self._last_lines[line] = last_line
            for depth, key in enumerate(path):
                key = sys.intern(key) if isinstance(key, str) else key
                tables.setdefault(path[:depth], {}).setdefault(key, line)
        return tables

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    def find(self, path: KeyPath) -> int:
        """The line of a key, or else of the nearest table that holds it, or else 0."""
        # With no path, the text isn't scanned: it may have been refused as too large or too deep.
        while path and path[-1] not in self._tables.get(path[:-1], ()):
            path = path[:-1]
        return self._tables[path[:-1]][path[-1]] if path else 0

    def statement(self, path: KeyPath) -> str:
        """The lines that give a key its value."""
        line = self.find(path)
        return "\n".join(self._lines[line - 1 : self._last_lines.get(line, line)]) if line else ""
