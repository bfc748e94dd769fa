"""`paravent serve` with a GM and 8 players, beside a bare Textual app: `python -m tests.benchmarks.seats`."""

import asyncio
import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import asyncssh

from tests.benchmarks.terminal import BARE_APP, PARAVENT, Terminal, cpu_seconds, megabytes
from tests.ssh.clients import F9, F10, connect
from tests.ssh.programs import served, write_campaign

PLAYERS, SIZE = 8, (140, 40)
ROUNDS, COMMANDS, IDLE_SECONDS, CONNECTIONS = 5, 20, 10, 400
# Each round of a flood lasts this long first, so that the seat has spent what it may use in a row.
FLOOD_SECONDS = 4
HEROES = [f"Hero {number}" for number in range(PLAYERS + 1)]
FIGHT = [f"hero {name} courage=11 life=99999 damage=1d6+4" for name in HEROES[:PLAYERS]]
FIGHT += ["add Ork x4 life=99999", "fight", f"hero {HEROES[-1]} courage=1 life=99999"]
FLOODS = {
    "floods commands": "roll d6\r" * 200_000,
    "floods keys": "ab\x7f\x7f" * 500_000,
    "floods repaints": F9 * 200_000,
}


class Seat(asyncssh.SSHClientSession):
    """Notes when some text comes. It emulates no terminal, which would cost more than the server."""

    def __init__(self):
        self.received = b""
        self.last = time.perf_counter()
        self._wanted = self._came = None

    def connection_made(self, chan):
        self.channel = chan
        self.drop = chan.get_connection().abort

    def data_received(self, data, datatype):
        self.received += data
        self.last = time.perf_counter()
        if self._came and not self._came.done() and self._wanted in self.received:
            self._came.set_result(self.last)

    def expect(self, text):
        self.received, self._wanted, self._came = b"", text.encode(), asyncio.Future()
        return asyncio.wait_for(self._came, 30)


async def sit(port, key, **options):
    connection, seat = await connect(port, "bench", [key]), Seat()
    painted = seat.expect("Enemies")
    await connection.create_session(
        lambda: seat,
        term_type="xterm-256color",
        term_size=SIZE,
        env={"COLORTERM": "truecolor", "LANG": "en"},
        encoding=None,
        **options,
    )
    await painted
    return seat


async def play(seats, count, line="auto", text="→"):
    """For each command of the GM's: the milliseconds from Enter to the last seat's repaint, and the bytes."""
    found = []
    for number in range(count):
        typed = seats[0].expect(line.format(number))
        seats[0].channel.write(line.format(number).encode())
        await typed
        await asyncio.sleep(0.05)
        painted = [seat.expect(text.format(number)) for seat in seats]
        start = time.perf_counter()
        seats[0].channel.write(b"\r")
        last = max(await asyncio.gather(*painted))
        await asyncio.sleep(0.05)
        found.append(((last - start) * 1000, len(seats[-1].received)))
    return found


async def idle(pid):
    await asyncio.sleep(1)
    before = cpu_seconds(pid)
    await asyncio.sleep(IDLE_SECONDS)
    return f"{(cpu_seconds(pid) - before) / IDLE_SECONDS:.1%}"


def row(name, figure):
    print(f"| {name} | {figure} |", flush=True)


def latency(name, found, bare):
    times = [milliseconds for milliseconds, _ in found]
    middle, tail = median(times), quantiles(times, n=20, method="inclusive")[-1]
    row(
        name,
        f"median {middle:.0f} ms ({middle / bare:.1f}×), 95th percentile {tail:.0f} ms ({tail / bare:.1f}×)",
    )


async def measure_repaints(seats):
    """In turns, so that a busy moment of the machine weighs on both alike."""
    bare_times, found = [], []
    with Terminal(BARE_APP, size=SIZE) as terminal:
        terminal.until("Enemies")
        for _ in range(ROUNDS):
            bare_times += [terminal.enter("auto", "→")[0] * 1000 for _ in range(COMMANDS)]
            found += await play(seats, COMMANDS)
    bare = median(bare_times)
    row("A bare Textual app: Enter to repaint", f"median {bare:.1f} ms")
    latency("Enter to the last seat's repaint", found, bare)
    row("Bytes to a player for each command", f"median {median(size for _, size in found):.0f}")
    return bare


async def measure_nuisances(server, key, seats, bare):
    for number, (name, flood) in enumerate({"never reads": "", **FLOODS}.items()):
        before, nuisance = megabytes(server.pid), await sit(server.port, key, window=4096)
        if flood:
            nuisance.channel.write(flood.encode())
            await asyncio.sleep(FLOOD_SECONDS)
        else:
            nuisance.channel.pause_reading()
        # A note can be told from the flood's own lines.
        found = await play(seats, 2 * COMMANDS, f"note n{number}x{{}}.", f"n{number}x{{}}.")
        latency(f"With a tenth seat that {name} ({megabytes(server.pid) - before:+.0f} MB)", found, bare)
        nuisance.drop()


async def measure_churn(server, keys):
    figures = []
    for number in range(1, CONNECTIONS + 1):
        seat = await sit(server.port, keys[number % len(keys)])
        typed = seat.expect("hello")
        seat.channel.write(b"hello")
        await typed
        seat.channel.write(b"\x15" + F10.encode())
        if number % 2:
            await seat.channel.wait_closed()
        seat.drop()
        if number % 100 == 0:
            figures.append(f"{megabytes(server.pid):.1f}")
    row("Memory after each 100 connections, half of them cut", f"{', '.join(figures)} MB")


async def measure(server, keys):
    empty = megabytes(server.pid)
    seats = [await sit(server.port, key) for key in keys[:-1]]
    bare = await measure_repaints(seats)
    each = (megabytes(server.pid) - empty) / len(seats)
    row("Memory", f"{empty:.0f} MB with no seat, then {each:.1f} MB for each")
    row("CPU when idle", await idle(server.pid))
    await measure_nuisances(server, keys[-1], seats, bare)
    for seat in seats:
        seat.drop()
    row("CPU after the seats drop", await idle(server.pid))
    await measure_churn(server, keys)


def measure_login(path):
    """The app itself in a pseudo-terminal, as in an ordinary SSH login."""
    with Terminal([*PARAVENT, str(path)], size=(80, 24), env={"COLORTERM": ""}) as terminal:
        first = len(terminal.until("Enemies") + terminal.drain(0.3))
        command = median(terminal.enter("auto", "→")[1] for _ in range(COMMANDS))
        keys = median(terminal.child.send(key) and len(terminal.drain(0.1)) for key in "note some words")
        idle_bytes = len(terminal.drain(2))
    figures = f"{first} at first, {command:.0f} for a command, {keys:.0f} for a key, {idle_bytes} when idle"
    row("Bytes in an ordinary login, at 80×24", figures)


def main():
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"PARAVENT_HOME": name, "LANGUAGE": "en"}
        folder, keys, options = Path(name), [], []
        path = write_campaign(folder, "\n".join(FIGHT))
        for number, hero in enumerate([None, *HEROES]):
            keys.append(asyncssh.generate_private_key("ssh-ed25519"))
            keys[-1].write_public_key(file := folder / f"{number}.pub")
            options += ["--player", f"{hero}={file}"] if hero else ["--gm", file]
        print(f"| Measure | Result |\n|---|---|\n| Load before the run | {os.getloadavg()[0]:.2f} |")
        measure_login(path)
        with served(path, *options) as server:
            asyncio.run(measure(server, keys))


if __name__ == "__main__":
    main()
