"""A full disk, a file put back, Ctrl+C and faults of ours."""

import errno
import json
import signal
from pathlib import Path

import pytest

from paravent.core.model.seat import Seat
from paravent.storage import BadCampaign, open_table
from paravent.storage.campaign.comments import Comments
from paravent.storage.campaign.writer import Writer
from paravent.storage.journal.records import Journal
from paravent.storage.journal.store import FileStore
from tests.storage.tools import REGISTRY, life, log, play, session


@pytest.fixture
def journal_is_full(inn, monkeypatch):
    flush = Journal.flush

    def full(journal):
        if journal.path.parent == inn.parent:
            raise OSError(errno.ENOSPC, "full")
        return flush(journal)

    monkeypatch.setattr(Journal, "flush", full)


@pytest.mark.parametrize("line", [b"note x", b"damage elo 1"])
def test_a_script_fails_if_its_log_is_not_saved(inn, cli, journal_is_full, line):
    code, out, errors = cli("run", inn, "--json", "--keep-going", stdin=line + b"\nnote y")
    assert (code, json.loads(out)["ok"]) == (1, False)
    assert "log and undo are NOT saved" in errors


def test_a_log_that_cannot_be_saved_is_kept_elsewhere(inn, journal_is_full):
    opened = session(inn, "note Il pleut\ndamage elo 1")
    assert (opened.store.unsaved, life(inn)) == (True, 29)
    assert "Il pleut" in log(session(Path(opened.warnings[-1].args["copy"])).table)[0]


def test_the_file_of_one_command_ago_cuts_nothing_and_redo_plays_it_again(inn):
    session(inn, "damage elo 1")
    earlier, journal = inn.read_bytes(), Path(f"{inn}.journal")
    session(inn, "damage elo 4")
    history = journal.read_bytes()
    inn.write_bytes(earlier)
    opened = session(inn, "redo")
    assert "before the last command: damage elo 4" in str(opened.warnings[0])
    assert (life(inn), journal.read_bytes().startswith(history)) == (25, True)
    session(inn, "undo\nundo")
    assert life(inn) == 30


@pytest.mark.parametrize("last", ["damage elo 4", "undo"])
def test_play_goes_on_from_the_file_of_one_command_ago_with_the_whole_log(inn, last):
    session(inn, "damage elo 1")
    earlier = inn.read_bytes()
    before = log(session(inn, last).table)
    inn.write_bytes(earlier)
    assert log(session(inn, "damage elo 2").table)[: len(before)] == before
    session(inn, "undo")
    assert life(inn) == 29


@pytest.mark.parametrize(
    ("owner", "method"),
    [(Journal, "add"), (Journal, "flush"), (Path, "replace"), (FileStore, "_read_file")],
)
def test_ctrl_c_in_a_save_waits_for_its_end(inn, cli, monkeypatch, owner, method):
    original, calls = getattr(owner, method), []

    def interrupted(*args):
        result = original(*args)
        calls.append(method)
        if len(calls) >= 2:
            signal.raise_signal(signal.SIGINT)
        return result

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch:
        patch.setattr(owner, method, interrupted)
        code, _, errors = cli("run", inn, stdin=b"damage elo 1\n" * 5)
    signal.signal(signal.SIGINT, handler)
    opened = session(inn)
    assert (code, errors, opened.warnings) == (130, "", [])
    assert 30 - life(inn) == len(log(opened.table)) in (1, 2)


def bug(*args):
    raise ZeroDivisionError


@pytest.mark.parametrize(("owner", "method"), [(Writer, "blocks"), (Comments, "restore")])
def test_a_command_whose_result_cannot_be_written_is_refused(inn, monkeypatch, owner, method):
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "damage elo 1")
        with monkeypatch.context() as patch:
            patch.setattr(owner, method, bug)
            assert not opened.table.execute("damage elo 4", Seat()).ok
        assert play(opened.table, "damage elo 2") == []
    assert (life(inn), opened.warnings) == (27, [])


@pytest.mark.parametrize(
    "typo",
    ['[[rules]]\nid = "a"\nwhne = "attack"', "[[rules]]\nid = a", '[[monsters]]\nname = "X"\nlife = "lots"'],
)
def test_a_mistake_in_an_edit_gets_no_advice_to_restore(inn, typo):
    session(inn, "damage elo 1")
    inn.write_text(inn.read_text("utf-8").replace('"coup-de-maitre"', '"a"') + typo, "utf-8")
    with pytest.raises(BadCampaign, match=r"line \d") as caught:
        open_table(inn, REGISTRY)
    assert (caught.value.backup, "backup" in str(caught.value)) == (None, False)


@pytest.mark.parametrize("content", [b"", b"\0" * 99, b'system = "oeil-noir"\n[[hero'])
def test_a_damaged_file_is_told_of_its_backup(inn, content):
    session(inn, "damage elo 1")
    inn.write_bytes(content)
    with pytest.raises(BadCampaign, match="--restore 1"):
        open_table(inn, REGISTRY)
