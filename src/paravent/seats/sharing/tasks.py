"""The asyncio tasks of remote seats."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from contextvars import Context
from typing import Any


class Tasks:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """The task gets an empty context: the caller's may name another seat's app as the active one."""
        task = asyncio.create_task(work, context=Context())
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task

    async def wait(self) -> None:
        while self.running:
            await asyncio.wait(self.running)


def disable_eager_tasks() -> None:
    """From Python 3.12, each Textual app makes the loop start tasks eagerly.

    SSH logins then hang, and a dialog is mounted before its style sheet is read.
    """
    asyncio.get_running_loop().set_task_factory(None)
