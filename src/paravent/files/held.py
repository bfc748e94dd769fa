"""Waiting for a file that a virus scanner, an indexer or OneDrive has open. Only Windows needs it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from time import sleep
from typing import TypeVar

T = TypeVar("T")

# In seconds. Together they are short, since the table waits too.
PAUSES: tuple[float, ...] = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.4) if sys.platform == "win32" else ()


def retry_while_held(action: Callable[[], T]) -> T:
    """Windows reports a file that another program has open as it does a lack of permission."""
    for pause in PAUSES:
        try:
            return action()
        except PermissionError:
            sleep(pause)
    return action()
