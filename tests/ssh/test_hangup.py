"""The app in an ordinary SSH login: a pseudo-terminal that may freeze or go away."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.ssh.programs import PARAVENT, PATIENCE, Terminal, life_in, write_campaign

termios = pytest.importorskip("termios", reason="needs POSIX pseudo-terminals and signals")


def read_until(master, text):
    seen = b""
    while text not in seen:
        assert select.select([master], [], [], PATIENCE)[0], seen[-500:]
        seen += os.read(master, 1 << 16)
    return seen


@pytest.fixture
def playing(tmp_path):
    """In a terminal that is not the controlling one, so that closing it sends no signal."""
    path, (master, slave) = write_campaign(tmp_path), os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], slave)
    with (
        subprocess.Popen([*PARAVENT, path], start_new_session=True, **streams) as app,
        os.fdopen(master, "rb") as end,
    ):
        try:
            read_until(master, b"Enemies")
            os.write(master, b"\xe9\x15damage Alf 7\r")  # The first byte is from a Latin-1 terminal.
            read_until(master, b"23/30")
            yield app, end, slave
            assert app.wait(PATIENCE) == 0
            assert life_in(path, "Alf") == 23
        finally:
            app.kill()
            os.close(slave)


def test_when_the_input_ends_with_no_signal_the_app_exits(playing):
    app, end, _ = playing
    end.close()
    assert app.wait(PATIENCE) == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_on_a_signal_the_app_restores_the_terminal(playing, number):
    app, end, slave = playing
    app.send_signal(number)
    read_until(end.fileno(), b"\x1b[?1049l\x1b[?25h")
    assert termios.tcgetattr(slave)[3] & termios.ECHO


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the threads in /proc")
def test_a_signal_that_lands_on_another_thread_wakes_an_idle_app(playing):
    app, end, _ = playing
    while select.select([end], [], [], 1.5)[0]:
        os.read(end.fileno(), 65536)
    os.kill(max(int(task.name) for task in Path(f"/proc/{app.pid}/task").iterdir()), signal.SIGTERM)
    read_until(end.fileno(), b"\x1b[?1049l\x1b[?25h")


def test_a_frozen_link_does_not_keep_the_app_from_exiting(playing):
    app, end, slave = playing
    termios.tcflow(slave, termios.TCOOFF)
    for _ in range(40):  # More frames than Textual's own queue holds.
        os.write(end.fileno(), b"x")
        time.sleep(0.02)
    app.terminate()
    assert app.wait(PATIENCE) == 0


def test_the_app_asks_a_kitty_terminal_only_for_unambiguous_keys(tmp_path):
    with Terminal([*PARAVENT, write_campaign(tmp_path)]) as gm:
        gm.sees("Enemies")
        gm.child.kill(signal.SIGTERM)
        assert gm.wait() == 0
    assert re.findall(rb"\x1b\[([<>=][\d;]*u)", gm.raw) == [b">1u", b"<u"]


def test_when_the_login_drops_the_app_frees_the_campaign_and_it_never_loaded_ssh(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    path = write_campaign(tmp_path)
    with Terminal([*PARAVENT, path]) as gm:
        gm.child.expect("Enemies", PATIENCE)
        imported = gm.child.before
        gm.send("damage Alf 7\r")
        gm.child.expect("23/30", PATIENCE)
        gm.send("share\r")
        gm.child.expect("Port", PATIENCE)
        assert b"textual" in imported
        assert b"asyncssh" not in imported + gm.child.before
        gm.child.ptyproc.fileobj.close()
        assert gm.child.wait() == 0
    assert life_in(path, "Alf") == 23
