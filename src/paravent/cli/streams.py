"""The program's output: its encoding, and a reader that has stopped reading."""

from __future__ import annotations

import codecs
import errno
import io
import json
import locale
import os
import stat
import sys
from contextlib import suppress


def set_up_streams() -> None:
    """A file or a pipe gets UTF-8, unless PYTHONIOENCODING asks for another encoding."""
    is_chosen = bool(os.environ.get("PYTHONIOENCODING", "").partition(":")[0])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if is_chosen or stream.isatty() else "utf-8", errors="backslashreplace"
            )


def json_line(value: object) -> str:
    """In ASCII where the system's encoding isn't UTF-8, since the program that reads it may assume either."""
    encodings = (sys.stdout.encoding or "ascii", locale.getpreferredencoding(False))
    return json.dumps(value, ensure_ascii=any(codecs.lookup(name).name != "utf-8" for name in encodings))


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None:
        with suppress(OSError):
            streams = (sys.stdout, sys.stderr) if sys.platform == "win32" else ()
            return any(stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode) for stream in streams)
    return isinstance(error, BrokenPipeError)


def drop_unread_output() -> None:
    """Python would otherwise try again as it exits, and print that failure."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
