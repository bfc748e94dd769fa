"""The real programs, Paravent and OpenSSH's client, each in a process of its own."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pexpect
import pyte

from paravent.core.engine.rules import new_campaign
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign, open_table
from tests.tui.driver import ALF_AND_ORKS, play

PARAVENT = [sys.executable, "-m", "paravent"]
PATIENCE = 20


def write_campaign(folder, script=ALF_AND_ORKS, system="oeil-noir"):
    path, registry = folder / "campaign.toml", PluginRegistry()
    create_campaign(path, new_campaign(registry, system, [], "Test"))
    with open_table(path, registry, seed=1) as opened:
        play(opened.table, script)
    return path


def life_in(path, name):
    """Fails if a program still holds the campaign."""
    with open_table(path, PluginRegistry()) as opened:
        return next(sheet.life for sheet in opened.table.campaign.creatures.values() if sheet.name == name)


@contextmanager
def served(path, *options):
    command = [*PARAVENT, "serve", path, "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            server.welcome = ""
            while "Ctrl+C" not in server.welcome:
                server.welcome += (line := server.stdout.readline())
                assert line, server.stderr.read()
            server.port = int(re.search(r"port (\d+)", server.welcome)[1])
            yield server
        finally:
            server.kill()


def ssh(line, folder, *options, trust="accept-new"):
    """A line that Paravent printed, kept from the user's own config, keys and known hosts."""
    settings = [f"UserKnownHostsFile={folder}/known_hosts", f"StrictHostKeyChecking={trust}", "LogLevel=INFO"]
    settings += ["GlobalKnownHostsFile=/dev/null", "IdentityAgent=none", "IdentitiesOnly=yes"]
    settings += [] if "-i" in options else ["IdentityFile=none"]
    program, *rest = line.split()
    return [program, "-F", "/dev/null", *(f"-o{setting}" for setting in settings), *map(str, options), *rest]


class Terminal:
    def __init__(self, command, size=(80, 24)):
        env = os.environ | {"TERM": "xterm-256color"}
        self.child = pexpect.spawn(command[0], list(map(str, command[1:])), dimensions=size[::-1], env=env)
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0.01
        self.send = self.child.send
        self.raw = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, timeout):
        """Whether the program is still there."""
        try:
            data = self.child.read_nonblocking(1 << 16, timeout)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def sees(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            assert self.read(0.05) and time.monotonic() < deadline, f"{pattern!r} never came:\n{self.text}"
        return found

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        while self.read(0.05):
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        return self.child.wait()
