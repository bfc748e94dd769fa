"""A delayed call that always happens."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextvars import Context

from textual.widget import Widget


def call_after(widget: Widget, seconds: float, callback: Callable[[], object]) -> None:
    """Textual's `set_timer` never fires if the process stalls as it starts, for longer than the delay.

    Nothing is called once the widget has been removed.
    """
    asyncio.get_running_loop().call_later(seconds, widget.call_later, callback, context=Context())
