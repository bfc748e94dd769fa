from pathlib import Path

import pytest

from paravent.core.model.seat import Seat
from paravent.storage import open_table
from paravent.storage.journal import records
from tests.storage.tools import REGISTRY, life, log, play, session


@pytest.fixture
def history(inn):
    session(inn, "damage elo 1\ndamage elo 2\ndamage elo 4")
    return Path(f"{inn}.journal")


def can_undo(path):
    with open_table(path, REGISTRY) as opened:
        return opened.table.execute("undo", Seat()).ok


def test_a_hand_edit_ends_undo_but_not_the_log(inn, history):
    inn.write_text(inn.read_text("utf-8").replace("life = 23", "life = 5"), "utf-8")
    assert not can_undo(inn)
    lines = log(session(inn, "damage elo 1\nundo").table)
    assert "23/30" in lines[2]
    assert sum("changed outside" in line for line in lines) == 1
    assert (life(inn), can_undo(inn)) == (5, False)


def test_comments_and_another_encoding_do_not_end_undo(inn, history):
    inn.write_bytes(("# Notre campagne\n" + inn.read_text("utf-8")).replace("\n", "\r\n").encode("utf-16"))
    assert (can_undo(inn), life(inn)) == (True, 27)


def test_a_torn_last_line_is_dropped(inn, history):
    history.write_bytes(history.read_bytes() + b'{"at":99,"sin')
    session(inn, "undo\nundo")
    assert (life(inn), can_undo(inn), life(inn)) == (29, True, 30)


def test_a_journal_cut_anywhere_lets_the_campaign_open_and_play(inn, history):
    whole, campaign = history.read_bytes(), inn.read_bytes()
    for size in [*range(0, 30, 3), *range(30, len(whole), 173), len(whole) - 1]:
        history.write_bytes(whole[:size])
        inn.write_bytes(campaign)
        session(inn, "damage elo 1")
        assert (can_undo(inn), life(inn), can_undo(inn)) == (True, 23, False)


@pytest.mark.parametrize("content", [b"Dear diary\n", b"\xff\x00" * 99, b'{"paravent_journal":4}\n', None])
def test_a_foreign_journal_is_set_aside_not_overwritten(inn, content):
    history, old = Path(f"{inn}.journal"), Path(f"{inn}.journal.old")
    history.mkdir() if content is None else history.write_bytes(content)
    opened = session(inn, "damage elo 1")
    assert "not a journal" in str(opened.warnings[0])
    assert old.is_dir() if content is None else old.read_bytes() == content
    assert (can_undo(inn), life(inn)) == (True, 30)


def test_a_damaged_line_is_skipped_and_stops_undo_there(inn, history):
    lines = history.read_bytes().split(b"\n")
    lines[2] = b'{"at":'.ljust(len(lines[2]), b"[")
    history.write_bytes(b"\n".join(lines))
    with open_table(inn, REGISTRY) as opened:
        assert len(log(opened.table)) == 2
        play(opened.table, "undo")
        assert "damaged" in str(opened.table.execute("undo", Seat()).error)
    assert life(inn) == 27


def test_a_journal_whose_line_ends_were_changed_keeps_its_log(inn, history):
    history.write_bytes(history.read_bytes().replace(b"\n", b"\r\n"))
    assert "23/30" in log(session(inn, "damage elo 1").table)[2]
    assert (can_undo(inn), life(inn), can_undo(inn)) == (True, 23, False)


def test_a_journal_deleted_while_open_starts_again(inn, history):
    with open_table(inn, REGISTRY) as opened:
        history.unlink()
        play(opened.table, "damage elo 1\ndamage elo 1\nundo")
        assert not opened.table.execute("undo", Seat()).ok
    assert "22/30" in log(session(inn).table)[0]


@pytest.mark.parametrize("block", [7, 500, 2**15])
def test_reading_back_goes_on_while_entries_are_added(inn, history, monkeypatch, block):
    monkeypatch.setattr(records, "_BLOCK", block)
    with open_table(inn, REGISTRY) as opened:
        commands = []
        for ref, entry in opened.table.store.backwards():
            play(opened.table, "note plus")
            commands.append(entry.command)
            assert opened.table.store.get(ref) == entry
    assert commands == ["damage elo 4", "damage elo 2", "damage elo 1"]


def test_opening_and_playing_decode_only_the_last_entry(inn, monkeypatch):
    session(inn, "note bla\n" * 200)
    decoded, decode = [], records._decode
    monkeypatch.setattr(records, "_decode", lambda line, *how: decoded.append(line) or decode(line, *how))
    session(inn, "damage elo 1\ndamage elo 1")
    assert len(decoded) == 1
