"""Keeps a plugin's `print` out of standard output, where scripts read JSON."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TextIO

_packages: set[str] = set()


class _Output:
    """Wraps standard output, and sends to standard error what a plugin's code writes.

    It looks at the call stack on each write, which doesn't slow hooks down and works with threads.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        frame: FrameType | None = sys._getframe(1)
        while frame is not None:
            if str(frame.f_globals.get("__name__")).partition(".")[0] in _packages:
                return sys.stderr.write(text)
            frame = frame.f_back
        return self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def diverting_output(module: str) -> Iterator[None]:
    """Import a module with nothing to read on standard input, and divert its output from now on."""
    _packages.add(module.partition(".")[0])
    if sys.stdout is not None and not isinstance(sys.stdout, _Output):
        sys.stdout = _Output(sys.stdout)
    streams = sys.stdin, sys.stdout
    sys.stdin = io.StringIO()
    try:
        yield
    finally:
        sys.stdin, sys.stdout = streams
