"""The GM's app and 8 pages, beside a bare Textual app: `python -m tests.benchmarks.web`."""

import asyncio
import json
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from websockets.asyncio.client import connect

from paravent.seats.sharing.private_files import campaign_file
from tests.benchmarks.seats import COMMANDS, FIGHT, IDLE_SECONDS, PLAYERS, ROUNDS, SIZE, latency, row
from tests.benchmarks.terminal import BARE_APP, PARAVENT, Terminal
from tests.ssh.programs import write_campaign

HEARTBEAT_SECONDS = 10


async def sit(port, token):
    """A client that does what a page does on its socket, and draws nothing."""
    page = await connect(f"ws://127.0.0.1:{port}/socket", origin=f"http://127.0.0.1:{port}", proxy=None)
    await page.send(json.dumps({"type": "hello", "token": token}))
    await page.recv()
    return page


async def play(gm, pages):
    """The milliseconds from Enter to the last page's message, and that message's bytes."""
    gm.child.send("auto")
    gm.until("auto")
    gm.drain()
    start = time.perf_counter()
    gm.child.send("\r")
    messages = await asyncio.gather(*(page.recv(decode=False) for page in pages))
    milliseconds = (time.perf_counter() - start) * 1000
    gm.drain()
    return milliseconds, len(messages[-1])


async def measure(folder):
    path = write_campaign(folder, "\n".join(FIGHT[:-1]))
    with Terminal([*PARAVENT, str(path)], size=SIZE) as gm, Terminal(BARE_APP, size=SIZE) as bare_app:
        gm.until("Enemies")
        bare_app.until("Enemies")
        gm.drain(1)
        before = gm.megabytes()
        gm.child.send("\x0f")
        gm.until("Scan and play")
        gm.child.send("\x1b")
        gm.drain(1)
        sharing = gm.megabytes()
        port = json.loads(campaign_file("ports", path).read_bytes())["web"][1]
        invitations = json.loads(campaign_file("invitations", path).read_bytes())[:PLAYERS]
        pages = [await sit(port, invitation["token"]) for invitation in invitations]
        gm.drain(1)
        seated, bare_times, found = gm.megabytes(), [], []
        for _ in range(ROUNDS):
            bare_times += [bare_app.enter("auto", "→")[0] * 1000 for _ in range(COMMANDS)]
            found += [await play(gm, pages) for _ in range(COMMANDS)]
        row("A bare Textual app: Enter to repaint", f"median {median(bare_times):.1f} ms")
        latency("Enter to the last page's message", found, median(bare_times))
        row("A message", f"{median(size for _, size in found) / 1000:.1f} KB")
        row(
            "Memory",
            f"{sharing - before:.1f} MB to start sharing, {(seated - sharing) / PLAYERS:.2f} MB a seat",
        )
        gm.drain(1)
        used = gm.cpu_seconds()
        for _ in range(3 * IDLE_SECONDS // HEARTBEAT_SECONDS):
            await asyncio.gather(
                *(page.send('{"type": "ping"}') for page in pages), asyncio.sleep(HEARTBEAT_SECONDS)
            )
        row("Processor when idle, with heartbeats", f"{(gm.cpu_seconds() - used) / (3 * IDLE_SECONDS):.2%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PARAVENT_HOME"] = home
        asyncio.run(measure(Path(home)))
