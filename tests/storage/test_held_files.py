"""Saving while a virus scanner or OneDrive has a file open, and what a save leaves in the folder."""

import errno
import stat
from pathlib import Path

import pytest

from paravent.files import disk, held
from paravent.storage import open_table
from tests.platforms import windows_only
from tests.storage.tools import INN, REGISTRY, life, play, session


@pytest.fixture
def pauses(monkeypatch):
    """The pauses that were asked for. None takes any time."""
    asked = []
    monkeypatch.setattr(held, "PAUSES", (1, 2, 3))
    monkeypatch.setattr(held, "sleep", asked.append)
    return asked


def hold(monkeypatch, method, suffix, times):
    """Make a method of `Path` fail as it does on Windows for a file that is open elsewhere."""
    real, left = getattr(Path, method), list(range(times))

    def call(path, *args, **kwargs):
        if path.name.endswith(suffix) and path.exists() and left:
            left.pop()
            raise PermissionError(errno.EACCES, "held")
        return real(path, *args, **kwargs)

    monkeypatch.setattr(Path, method, call)


def is_hidden(path):
    return bool(path.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)


@pytest.mark.parametrize(
    ("method", "suffix"), [("replace", ".tmp"), ("open", "inn.toml"), ("unlink", ".lock")]
)
def test_a_file_that_is_held_for_a_moment_is_waited_for(inn, monkeypatch, pauses, method, suffix):
    with open_table(inn, REGISTRY) as opened:
        hold(monkeypatch, method, suffix, times=2)
        assert play(opened.table, "damage elo 1") == []
    assert (life(inn), pauses, list(inn.parent.glob(".*"))) == (29, [1, 2], [])


def test_a_file_that_stays_held_fails_the_save_and_the_next_command_tries_again(inn, monkeypatch, pauses):
    with open_table(inn, REGISTRY) as opened:
        hold(monkeypatch, "replace", ".tmp", times=4)
        assert "NOT saved: permission is denied" in play(opened.table, "damage elo 1")[0]
        assert (life(inn), pauses, list(inn.parent.glob("*.tmp"))) == (30, [1, 2, 3], [])
        assert "saved again" in play(opened.table, "damage elo 1")[-1]
    assert life(inn) == 28


def test_an_old_draft_that_stays_held_does_not_stop_a_save(inn, monkeypatch, pauses):
    inn.with_name(".inn.toml.tmp").touch()
    hold(monkeypatch, "unlink", ".inn.toml.tmp", times=99)
    assert (session(inn, "damage elo 1").told, life(inn)) == ([], 29)


def test_a_copy_of_a_read_only_file_leaves_no_draft_and_can_be_discarded(inn):
    inn.chmod(0o444)
    copy = disk.keep(inn, "table", b"text")
    assert sorted(path.name for path in inn.parent.iterdir()) == ["inn.table.toml", "inn.toml"]
    disk.discard(copy)
    assert not copy.exists()


@windows_only("refusal to replace an open file")
def test_a_save_waits_for_a_real_reader(inn, monkeypatch):
    with inn.open("rb") as scanner:
        monkeypatch.setattr(held, "sleep", lambda seconds: scanner.close())
        assert (session(inn, "damage elo 1").told, scanner.closed, life(inn)) == ([], True, 29)


@windows_only("refusal to replace an open file")
def test_a_real_reader_that_stays_is_named_as_a_cause(inn, pauses):
    with open_table(inn, REGISTRY) as opened, inn.open("rb"):
        assert "another program has it open" in play(opened.table, "damage elo 1")[0]
        assert inn.read_text("utf-8") == INN
    assert life(inn) == 29


@windows_only("hidden files")
def test_the_lock_and_the_draft_are_hidden_and_what_is_saved_is_not(inn):
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "damage elo 1")
        with disk.replacing(inn, inn.read_bytes(), locked=True):
            hidden = sorted(path.name for path in inn.parent.rglob("*") if is_hidden(path))
    assert hidden == [".inn.toml.lock", ".inn.toml.tmp"]
    assert list(filter(is_hidden, inn.parent.rglob("*"))) == []
