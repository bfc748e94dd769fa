"""Tracebacks go to a file, never to a user."""

import logging
from contextlib import suppress

from paravent.folders import error_log

_LARGEST = 1_000_000


class _Handler(logging.Handler):
    """Opens the file for each record, so that a run without errors writes nothing, and never fails."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            path = error_log()
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _LARGEST:
                path.replace(path.with_suffix(".old"))
            with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(self.format(record) + "\n")


def keep_error_log() -> None:
    logger = logging.getLogger("paravent")
    if not logger.handlers:
        handler = _Handler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        # On Windows, asyncio logs a traceback for a connection that was reset.
        for source in (logger, logging.getLogger("asyncio")):
            source.addHandler(handler)
            source.propagate = False
