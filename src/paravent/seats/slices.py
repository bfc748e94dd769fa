"""Finishing a long command a little at a time, so that it holds up no other seat."""

from __future__ import annotations

import asyncio

from paravent.core.engine.table import Reply

# Seconds of work, and then of pause for every seat's keys.
SLICE, PAUSE = 0.004, 0.002


async def finished(reply: Reply) -> Reply:
    while (reply := reply.worked_on(SLICE)).rest is not None:
        await asyncio.sleep(PAUSE)
    return reply
