import io

import pytest

from paravent.core.limits import LINE_LENGTH
from paravent.storage import read_campaign, script_lines
from tests.platforms import IS_WINDOWS
from tests.storage.tools import INN, REGISTRY, files, life, log, session

SCRIPT = "# l’été\nhero Éloïse\n\nnote cœur"


class Trickle(io.RawIOBase):
    """A pipe that gives one byte at a time."""

    def __init__(self, content):
        self.rest = content

    def read(self, size):
        byte, self.rest = self.rest[:1], self.rest[1:]
        return byte


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(encoding, end):
    content = SCRIPT.replace("\n", end).encode(encoding)
    for stream in (io.BytesIO(content), Trickle(content)):
        assert list(script_lines(stream)) == SCRIPT.split("\n")


def test_a_line_is_given_before_the_next_arrives():
    stream = Trickle(b"next\nend\n")
    assert (next(script_lines(stream)), stream.rest) == ("next", b"end\n")


def test_an_endless_line_is_cut_and_refused(inn, cli):
    script = b"note " + b"x" * 10**6 + b"\ndamage elo 1\n"
    assert [len(line) for line in script_lines(io.BytesIO(script))] == [LINE_LENGTH + 1, 12]
    code, _, error = cli("run", inn, "--keep-going", stdin=script)
    assert (code, life(inn)) == (1, 29)
    assert "line 1: A command has" in error


def test_new_makes_folders_and_never_overwrites(tmp_path, cli):
    path = tmp_path / "a b" / "c.toml"
    quoted = f'"{path}"' if IS_WINDOWS else f"'{path}'"
    assert f"paravent {quoted}" in cli("new", path, "--system", "DH2", "--title", 'Le "fort"')[1]
    assert "already exists" in cli("new", path, "--system", "baston")[2]
    campaign = read_campaign(path, REGISTRY)
    assert (campaign.system, campaign.title, len(files(tmp_path))) == ("dh2", 'Le "fort"', 1)
    assert "can't be written" in cli("new", path / "d.toml", "--system", "dh2")[2]


def test_a_new_campaign_does_not_inherit_the_log_of_a_deleted_one(inn, cli):
    session(inn, "damage elo 1")
    inn.unlink()
    cli("new", inn, "--system", "dh2")
    assert log(session(inn).table) == []


def test_check_lists_every_problem_of_every_file_and_changes_nothing(inn, cli):
    bad, doubtful = inn.with_name("bad.toml"), inn.with_name("doubtful.toml")
    doubtful.write_text(INN.replace("courage", "curage"), "utf-8")
    bad.write_text(INN.replace("30", '"x"').replace("at = 9", "at = 1.5\nzzz = 1"), "utf-8")
    before = files(inn.parent)
    assert cli("check", inn, doubtful)[0] == 0
    code, out, error = cli("check", bad, inn.parent, inn, doubtful)
    ends = ["2 errors, 1 warning.", "1 error, 0 warnings.", "no problem.", "0 errors, 2 warnings."]
    assert (code, [line.rpartition(": ")[2] for line in out.splitlines()]) == (1, ends)
    assert (len(error.splitlines()), files(inn.parent)) == (6, before)


def test_problems_are_told_in_french_with_no_control_character(inn, cli):
    inn.write_text(INN.replace("courage = 12", '"\\u001b[2J" = 1\nat = "\\u001b[2J"'), "utf-8")
    error = cli("check", inn, "--lang", "fr")[2]
    assert "ligne 9" in error
    assert "\x1b" not in error


def test_run_can_play_without_a_missing_rule(inn, cli):
    inn.write_text(INN.replace("coup-de-maitre", "lune"), "utf-8")
    code, _, error = cli("run", inn, stdin=b"damage elo 1")
    assert (code, "--without lune" in error) == (1, True)
    code, out, _ = cli("run", inn, "--without", "lune", stdin=b"damage elo 1")
    assert (code, "29/30" in out) == (0, True)


def test_run_stops_and_fails_when_a_save_does(inn, cli):
    inn.chmod(0o444)
    code, out, error = cli("run", inn, "--keep-going", stdin=b"damage elo 1\ndamage elo 1")
    assert (code, len(out.splitlines()), life(inn)) == (1, 1, 30)
    assert "NOT saved" in error


def test_a_player_is_not_told_what_is_wrong_with_a_monster(inn, cli):
    inn.write_text(INN + '[[monsters]]\nname = "Spectre"\nhidden = true', "utf-8")
    code, _, error = cli("run", inn, "--as", "elo")
    assert (code, "Spectre" in error, "paravent check" in error) == (1, False, True)
