import difflib
import errno
import os
import subprocess
import sys
import time
import tomllib
from itertools import count
from pathlib import Path

import pytest

from paravent.core.model.seat import Seat
from paravent.files import disk
from paravent.storage import BadCampaign, InUse, open_table, read_campaign
from paravent.storage.journal.records import Journal
from tests.platforms import posix_only
from tests.storage.tools import INN, REGISTRY, files, life, log, play, session

RUN = [sys.executable, "-m", "paravent", "run"]


def test_opening_and_looking_change_no_file(inn):
    before = files(inn.parent)
    session(inn, "show\nhelp")
    assert files(inn.parent) == before


def test_a_note_goes_to_the_log_and_leaves_the_file_alone(inn):
    session(inn, "note Il pleut")
    assert inn.read_text("utf-8") == INN
    assert "Il pleut" in log(session(inn).table)[0]


def test_one_blow_changes_one_line(inn):
    session(inn, "add Loup x3\nfight\ndamage loup2 1")
    before = inn.read_text("utf-8").splitlines()
    session(inn, "damage loup2 3")
    changes = [line for line in difflib.ndiff(before, inn.read_text("utf-8").splitlines()) if line[0] in "+-"]
    assert changes == ["- life = 13", "+ life = 10"]


def test_undo_and_redo_go_across_restarts(inn):
    start = read_campaign(inn, REGISTRY)
    session(inn, "add Loup x2\nfight\nauto")
    end = read_campaign(inn, REGISTRY)
    for _ in range(3):
        session(inn, "undo")
    assert read_campaign(inn, REGISTRY) == start
    session(inn, "redo\nredo\nredo")
    assert read_campaign(inn, REGISTRY) == end


def test_unknown_keys_and_the_data_of_absent_plugins_survive(inn):
    text = INN.replace("title", "author = 'Zoé'\nbegan = 2020-02-03\ntitle")
    text = text.replace("courage = 12", "Pseudo = 'Lo'\ntaille = 1.68\namis = ['A', 'B']\nfoyer.ville = 'X'")
    inn.write_text(
        text + "\n[data.lune]\nphases = [{ n = 1.5 }]\n[options.lune]\nvite = true\n[carte.nord]\nx = 1",
        "utf-8",
    )
    session(inn, "damage elo 1")
    session(inn, "damage elo 1")
    saved = tomllib.loads(inn.read_text("utf-8"))
    assert (saved["author"], str(saved["began"]), saved["carte"]) == ("Zoé", "2020-02-03", {"nord": {"x": 1}})
    assert (saved["data"], saved["options"]) == ({"lune": {"phases": [{"n": 1.5}]}}, {"lune": {"vite": True}})
    wanted = {"life": 28, "Pseudo": "Lo", "taille": 1.68, "amis": ["A", "B"], "foyer": {"ville": "X"}}
    assert wanted.items() <= saved["heroes"][0].items()


COMMENTED = (
    "# Notre campagne\n"
    + INN.replace(
        "strength = 13", '# Depuis le tournoi\nforce = 13  # pas "plus" [fort]\nnotes = """\nA\n# B"""'
    )
    + '\n# Le méchant\n[[monsters]]\nname = "Ork"\n\n# Fin\n'
)


def test_comments_and_the_lines_of_notes_stay_in_their_places(inn):
    inn.write_text(COMMENTED, "utf-8")
    assert session(inn, "hero Alf\ndamage elo 1").told == []
    once = inn.read_text("utf-8")
    assert once.startswith("# Notre campagne\nformat = 3\n")
    assert '# Depuis le tournoi\nstrength = 13  # pas "plus" [fort]\n' in once
    assert '# Le méchant\n[[monsters]]\nname = "Ork"\n' in once
    assert 'notes = """\nA\n# B"""\n' in once
    assert once.endswith("\n# Fin\n")
    session(inn, "damage elo 1\nundo")
    assert inn.read_text("utf-8") == once


def test_when_a_comment_loses_its_place_the_original_is_kept_and_the_gm_told_once(inn):
    inn.write_text(COMMENTED, "utf-8")
    [told] = session(inn, "remove Ork\ndamage elo 1").told + session(inn, "damage elo 1").told
    assert "inn.original.toml" in told
    assert (inn.parent / "inn.original.toml").read_text("utf-8") == COMMENTED


def test_a_missing_house_rule_is_named_and_survives_playing_without_it(inn):
    inn.write_text(INN.replace('["coup', '["lune", "coup') + "[options.lune]\nphase = 2", "utf-8")
    with pytest.raises(BadCampaign, match="--without lune") as caught:
        open_table(inn, REGISTRY)
    assert caught.value.missing_rules == ("lune",)
    opened = session(inn, "rule on followers\nundo\nredo", without=["LUNE"])
    assert opened.table.campaign.house_rules == ("coup-de-maitre", "followers")
    saved = tomllib.loads(inn.read_text("utf-8"))
    assert (saved["house_rules"], saved["options"]) == (
        ["lune", "coup-de-maitre", "followers"],
        {"lune": {"phase": 2}},
    )
    assert '["lune","coup-de-maitre"]' in Path(f"{inn}.journal").read_text("utf-8")


def test_playing_without_a_rule_is_not_offered_if_the_file_has_other_errors(inn):
    inn.write_text(INN.replace('["coup', '["lune", "coup').replace("30", '"x"'), "utf-8")
    with pytest.raises(BadCampaign) as caught:
        open_table(inn, REGISTRY)
    assert (caught.value.missing_rules, len(caught.value.problems)) == ((), 2)


def test_an_edit_made_while_open_is_kept(inn):
    with open_table(inn, REGISTRY) as opened:
        inn.write_text(INN + "# edited", "utf-8")
        [told] = play(opened.table, "damage elo 1\ndamage elo 1")
    assert "inn.outside.toml" in told
    assert (inn.parent / "inn.outside.toml").read_text("utf-8") == INN + "# edited"
    assert life(inn) == 28


def test_an_edit_after_the_last_command_stays_and_ours_is_kept(inn):
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "damage elo 1")
        inn.write_text(INN.replace("30", "7"), "utf-8")
    assert (life(inn), life(Path(opened.warnings[-1].args["copy"]))) == (7, 29)


def test_a_file_deleted_while_open_is_written_again(inn):
    with open_table(inn, REGISTRY) as opened:
        inn.unlink()
        assert "disappeared" in play(opened.table, "damage elo 1")[0]
    assert life(inn) == 29


@posix_only("permissions and links")
def test_a_save_keeps_a_link_and_the_permissions(inn):
    link = inn.with_name("link.toml")
    link.symlink_to(inn)
    inn.chmod(0o600)
    with open_table(link, REGISTRY) as opened, pytest.raises(InUse):
        play(opened.table, "damage elo 1")
        open_table(inn, REGISTRY)
    assert (link.is_symlink(), life(inn)) == (True, 29)
    assert {path.stat().st_mode & 0o777 for path in inn.parent.rglob("*") if path.is_file()} == {0o600}


def full(*args, **kwargs):
    raise OSError(errno.ENOSPC, "full")


FAULTS = {"write": (os, "fsync"), "rename": (Path, "replace"), "lock": (disk, "_mode")}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_save_is_told_at_once_and_tried_again(inn, monkeypatch, fault):
    with open_table(inn, REGISTRY) as opened:
        with monkeypatch.context() as patch:
            patch.setattr(*FAULTS[fault], full)
            told = play(opened.table, "damage elo 1\ndamage elo 2\ndamage elo 4\nundo")
            assert sum("is NOT saved: the disk is full" in text for text in told) == 4
            assert (opened.table.store.unsaved, inn.read_text("utf-8")) == (True, INN)
            assert not list(inn.parent.glob("*.tmp"))
        assert "saved again" in play(opened.table, "note ouf")[-1]
        assert (opened.table.store.unsaved, life(inn)) == (False, 27)
    session(inn, "undo\nundo\nundo")
    assert life(inn) == 30


@pytest.mark.parametrize("fault", FAULTS)
def test_commands_that_were_never_saved_are_not_in_the_next_history(inn, monkeypatch, fault):
    session(inn, "damage elo 1")
    with monkeypatch.context() as patch:
        patch.setattr(*FAULTS[fault], full)
        session(inn, "damage elo 2\ndamage elo 4")
    assert (life(inn), len(log(session(inn).table))) == (29, 1)
    session(inn, "undo")
    assert life(inn) == 30


def test_closing_tries_again(inn, monkeypatch):
    with open_table(inn, REGISTRY) as opened, monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play(opened.table, "damage elo 1")
    assert (life(inn), opened.close()) == (29, [])


def test_a_read_only_file_is_left_alone_and_the_evening_is_kept_elsewhere(inn):
    inn.chmod(0o444)
    opened = session(inn, "damage elo 1")
    assert "permission is denied" in opened.told[0]
    assert (life(inn), life(Path(opened.warnings[-1].args["copy"]))) == (30, 29)


def test_a_read_only_folder_opens_with_a_warning(inn, monkeypatch):
    def refuse(*args):
        raise OSError(errno.EROFS, "read-only")

    monkeypatch.setattr(os, "open", refuse)
    opened = session(inn, "damage elo 1")
    assert "read-only" in str(opened.warnings[0])
    assert "NOT saved" in opened.told[0]
    assert list(files(inn.parent).values()) == [INN.encode()]


def test_a_journal_that_cannot_be_written_does_not_stop_the_save(inn, monkeypatch):
    with open_table(inn, REGISTRY) as opened, monkeypatch.context() as patch:
        patch.setattr(Journal, "flush", full)
        assert "The log and undo are NOT saved" in play(opened.table, "damage elo 1")[0]
        assert life(inn) == 29
    session(inn, "undo")
    assert life(inn) == 30


def test_a_second_program_is_refused_until_the_first_is_killed(inn):
    with subprocess.Popen([*RUN, inn], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdin.write(b"damage elo 1\n")
        first.stdin.flush()
        assert b"29/30" in first.stdout.readline()
        with pytest.raises(InUse, match="open in another Paravent"):
            open_table(inn, REGISTRY)
        first.kill()
    session(inn, "undo")
    assert life(inn) == 30
    assert not list(inn.parent.glob(".*"))


def assert_whole(path, start):
    """The file opens, and its history holds exactly the commands that it shows."""
    with open_table(path, REGISTRY) as opened:
        lost = start - life(path)
        assert (opened.warnings, len(log(opened.table))) == ([], lost)
        play(opened.table, "undo\n" * lost)
        assert life(path) == start
        assert not opened.table.execute("undo", Seat()).ok


@pytest.mark.parametrize("delay", [0, 0.007, 0.02])
def test_a_real_kill_leaves_a_whole_campaign(inn, delay):
    inn.write_text(INN.replace("30", "900"), "utf-8")
    with subprocess.Popen([*RUN, inn], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as player:
        player.stdin.write(b"damage elo 1\n" * 300)
        player.stdin.flush()
        player.stdout.readline()
        time.sleep(delay)
        player.kill()
    assert_whole(inn, 900)


def play_and_die(path, step):
    """In a child process, die with no clean-up just before the nth call on a file."""
    calls = count()

    def watch(frame, event, function):
        is_on_file = event == "c_call" and function.__name__ in (
            "open",
            "write",
            "truncate",
            "replace",
            "link",
            "unlink",
            "mkdir",
            "fsync",
        )
        if is_on_file and not isinstance(function.__self__, str) and next(calls) == step:
            os._exit(9)

    try:
        with open_table(path, REGISTRY) as opened:
            sys.setprofile(watch)
            play(opened.table, "damage elo 1\ndamage elo 1")
        os._exit(0)
    finally:
        os._exit(1)


@posix_only("fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_death_at_every_step_of_a_save_leaves_a_whole_campaign(tmp_path):
    lives = set()
    for step in count():
        path = tmp_path / f"{step}.toml"
        path.write_text(INN, "utf-8")
        if not (child := os.fork()):
            play_and_die(path, step)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        lives.add(life(path))
        assert_whole(path, 30)
        if code != 9:
            break
    assert (code, lives) == (0, {30, 29, 28})
