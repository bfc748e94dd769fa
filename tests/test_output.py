"""The real program's output, in a pipe."""

import json
import os
import subprocess
import sys

import pytest

from paravent.folders import error_log

PARAVENT = [sys.executable, "-m", "paravent"]


@pytest.fixture(autouse=True)
def campaign(tmp_path, monkeypatch):
    """On a system whose own encoding isn't UTF-8, as on Windows."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text('system = "generic"\n[[heroes]]\nname = "Éloïse竜"\nlife = 9\n', "utf-8")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    for name in ("PYTHONIOENCODING", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)


def run(command, script="", **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([*PARAVENT, *command.split()], input=script.encode(), **streams)


def test_redirected_output_and_errors_are_utf8():
    done = run("run a.toml", "damage elo 1\ndamage Zoé 1\n")
    assert ("Éloïse竜" in done.stdout.decode(), "Zoé" in done.stderr.decode()) == (True, True)


def test_an_encoding_that_is_asked_for_wins(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Éloïse\\u7adc" in run("run a.toml", "damage elo 1\n").stdout.decode("cp1252")


def test_json_reads_the_same_in_the_systems_encoding_and_in_utf8():
    reply = json.loads(run("run a.toml --json", "damage elo 1\n").stdout.decode("ascii"))
    assert "Éloïse竜" in reply["log"][0]


@pytest.mark.parametrize("command", ["run a.toml", "check a.toml", "plugins", "backups a.toml", "--help"])
def test_a_closed_pipe_ends_the_program_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = run(command, "show\n", stdout=pipe)
    assert (done.returncode, done.stderr, error_log().exists()) == (1, b"", False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /dev/full")
@pytest.mark.parametrize("command", ["check a.toml", "backups a.toml"])
def test_output_to_a_full_disk_says_so(command):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = run(command, stdout=full)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1] == b"The output can't be written: the disk is full."
