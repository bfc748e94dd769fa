"""A program in a pseudo-terminal, timed by what it prints. Memory and CPU are read from Linux's /proc."""

import os
import select
import sys
import time
from pathlib import Path

import pexpect

BARE_APP = [sys.executable, "-m", "tests.benchmarks.bare_app"]
PARAVENT = [sys.executable, "-m", "paravent"]


class Terminal:
    def __init__(self, command, *, size=(140, 40), env=None):
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANGUAGE": "en"}
        self.started = time.perf_counter()
        self.child = pexpect.spawn(
            command[0], command[1:], dimensions=size[::-1], env=environment | (env or {})
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    def _read(self, timeout):
        ready = select.select([self.child.child_fd], [], [], timeout)[0]
        return os.read(self.child.child_fd, 1 << 20) if ready else b""

    def until(self, text, timeout=20):
        """Read until `text` has been printed, and return all that came."""
        seen = b""
        while text.encode() not in seen:
            chunk = self._read(timeout)
            if not chunk:
                raise TimeoutError(f"{text!r} never came, after {seen[-300:]!r}")
            seen += chunk
        return seen

    def drain(self, quiet=0.05):
        """Read until the program has been quiet for a while."""
        return b"".join(iter(lambda: self._read(quiet), b""))

    def first_paint(self, text):
        self.until(text)
        return time.perf_counter() - self.started

    def enter(self, line, text):
        """Type a line. Returns the seconds from Enter until `text` is painted, and the bytes sent."""
        self.child.send(line)
        self.until(line)
        self.drain()
        start = time.perf_counter()
        self.child.send("\r")
        seen = self.until(text)
        seconds = time.perf_counter() - start
        return seconds, len(seen + self.drain())

    def megabytes(self):
        return megabytes(self.child.pid)

    def cpu_seconds(self):
        return cpu_seconds(self.child.pid)


def megabytes(pid):
    """Resident memory."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
