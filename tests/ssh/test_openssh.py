"""`paravent serve`, and the app's own server, as OpenSSH's client finds them."""

import re
import shutil
import signal
import subprocess

import asyncssh
import pytest

from paravent.cli.main import main
from paravent.tui.remote.driver import RESTORE_TERMINAL
from tests.platforms import IS_WINDOWS
from tests.ssh.clients import BASTON, F10
from tests.ssh.programs import PARAVENT, PATIENCE, Terminal, life_in, served, ssh, write_campaign

needs_ssh = pytest.mark.skipif(
    IS_WINDOWS or shutil.which("ssh") is None, reason="needs OpenSSH's client in a POSIX pseudo-terminal"
)


def write_key(folder, name):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(folder / name)
    (folder / name).chmod(0o600)
    key.write_public_key(folder / f"{name}.pub")
    return folder / name


def run(command):
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=PATIENCE)


@needs_ssh
def test_an_evening_by_keys(tmp_path):
    path = write_campaign(tmp_path, BASTON, "baston")
    gm_key, key, wrong = (write_key(tmp_path, name) for name in ("gm", "ysane", "wrong"))
    with served(path, "--gm", f"{gm_key}.pub", "--player", f"ysa={key}.pub") as server:
        gm_line, line = re.findall(r"ssh -p .*", server.welcome)
        assert line == f"ssh -p {server.port} ysane@127.0.0.1"
        as_gm, as_ysane = ssh(gm_line, tmp_path, "-i", gm_key), ssh(line, tmp_path, "-i", key)
        refused = run([*ssh(gm_line, tmp_path, "-i", wrong), "show"])
        assert (refused.returncode, "Permission denied" in refused.stderr) == (255, True)
        with Terminal(as_gm) as gm:
            gm.sees("Brute")
            with Terminal(as_ysane) as ysane:
                ysane.sees("Brute")
                ysane.resize(130, 30)
                ysane.sees(r"\A.{120}.*Ysane(?s:.*)\^G Help *\Z")
                ysane.send("attack Brute dice=2,3\r")
                ysane.sees("Use armour")
                ysane.child.kill(signal.SIGKILL)
            gm.sees("Waiting")
            gm.send("\tn")
            gm.sees("6/8")
            with Terminal(as_ysane) as first, Terminal(as_ysane) as second:
                first.sees("6/8"), second.sees("6/8")
                first.send("note from one\r"), gm.send("note from two\r")
                for seat in (first, gm, second):
                    seat.sees("from one" if seat is first else "from two")
                second.sees("Ysane> from one"), first.sees("GM> from two")
                first.send(F10)
                assert first.wait() == 0
            assert run([*as_gm, "damage", "Ysane", "1"]).returncode == 0
            denied = run([*as_ysane, "undo"])
            assert (denied.returncode, denied.stdout, "for the GM" in denied.stderr) == (1, "", True)
            server.terminate()
            assert gm.wait() == 1
            assert f"{RESTORE_TERMINAL}The GM has closed the table.".encode() in gm.raw
        assert (server.wait(PATIENCE), server.stderr.read()) == (0, "")
    assert life_in(path, "Ysane") == 5


@needs_ssh
def test_without_any_key_the_printed_line_opens_a_gms_seat(tmp_path):
    with served(write_campaign(tmp_path)) as server:
        [line] = re.findall(r"ssh -p .*", server.welcome)
        with Terminal(ssh(line, tmp_path, trust="ask"), (120, 24)) as gm:
            gm.sees(re.escape(re.search(r"SHA256:\S+", server.welcome)[0]))
            gm.sees("yes/no")
            gm.send("yes\r")
            gm.sees("15/15")
        wrong = run([*ssh(line.replace("@", "x@"), tmp_path), "show"])
        assert (wrong.returncode, "Ask the GM for a new one" in wrong.stderr) == (255, True)
        assert "use ssh -t" in run(ssh(line, tmp_path, "-T")).stderr
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == 0


@needs_ssh
def test_the_local_app_hosts_until_it_quits(tmp_path, monkeypatch):
    monkeypatch.delenv("COLORTERM", raising=False)
    path = write_campaign(tmp_path)
    with Terminal([*PARAVENT, path]) as gm:
        gm.sees("Enemies")
        gm.send("share\r\x1b[B0\r\r\r")
        command = ssh(gm.sees(r"ssh -p \d+ \w+@127.0.0.1")[0], tmp_path, "-oSetEnv=COLORTERM=truecolor")
        gm.send("\x03\x03")
        with Terminal(command) as alf:
            alf.sees("30/30")
            assert run([*command, "note", "a", "second", "login"]).returncode == 0
            gm.sees("Alf> a second login")
            gm.send("damage Alf 7\r")
            alf.sees("23/30")
            gm.send(F10)
            gm.sees("Leave anyway")
            gm.send("\x1b[B\r")
            assert (gm.wait(), alf.wait()) == (0, 1)
            assert f"{RESTORE_TERMINAL}The GM has closed the table.".encode() in alf.raw
            assert b"Warning" not in gm.raw
            assert [(b"8;5;" in seat.raw, b"8;2;" in seat.raw) for seat in (gm, alf)] == [
                (True, False),
                (False, True),
            ]
    assert life_in(path, "Alf") == 23


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--gm", "nowhere.pub"], "nowhere.pub"),
        (["--player", "Olf=nowhere.pub"], 'No hero is called "Olf"'),
        (["--host", ""], "Give an address"),
    ],
)
def test_a_bad_option_is_explained_and_frees_the_campaign(tmp_path, capsys, options, message):
    path = write_campaign(tmp_path)
    assert main(["serve", str(path), *options]) == 1
    assert message in capsys.readouterr().err
    assert life_in(path, "Alf") == 30


@pytest.mark.parametrize("options", [["--player", "Alf"], ["--port", "70000"], ["--port", "ssh"]])
def test_bad_usage_exits_2(options):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "campaign.toml", *options])
