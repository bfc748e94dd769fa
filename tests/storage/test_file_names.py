"""Names that a Windows shell doesn't expand, and names that Windows doesn't allow."""

from pathlib import Path

import pytest

from paravent.files import names
from tests.platforms import posix_only
from tests.storage.tools import INN


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))


def test_every_command_reads_a_tilde_as_the_home_folder(cli, tmp_path):
    commands = [
        "new ~/a.toml --system generic",
        "check ~/a.toml --plugins ~",
        "run ~/a.toml",
        "backups ~/a.toml",
        "export ~/a.toml ~/b.toml",
        "plugins new ~/my-rule",
    ]
    assert [cli(*command.split())[0] for command in commands] == [0] * len(commands)
    (tmp_path / "me" / "c.csv").write_text("name,life\nRat,3\n")
    assert cli("import", "~/a.toml", "~/c.csv")[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["me"]
    assert {"a.toml", "b.toml", "my-rule"} <= {path.name for path in (tmp_path / "me").iterdir()}


def test_a_name_that_only_starts_with_a_tilde_is_kept(cli, tmp_path):
    assert cli("new", "~draft.toml", "--system", "generic")[0] == 0
    assert (tmp_path / "~draft.toml").is_file()


@pytest.mark.parametrize("pattern", ["*.toml", "?.toml"])
def test_check_expands_a_pattern(cli, tmp_path, pattern):
    (folder := tmp_path / "[old]").mkdir()
    for name in ("b.toml", "a.toml", ".c.toml", "d.txt"):
        (folder / name).write_text(INN, "utf-8")
    code, out, _ = cli("check", folder / pattern)
    assert (code, out.splitlines()) == (0, [f"{folder / name}: no problem." for name in ("a.toml", "b.toml")])


def test_a_pattern_that_matches_nothing_is_an_error(cli):
    code, _, err = cli("check", "*.toml")
    assert (code, "*.toml" in err, "no such file" in err) == (1, True, True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("new con.toml --system generic", '"con" for a device'),
        ("new Aux/a.toml --system generic", '"Aux" for a device'),
        ("new book:1.toml --system generic", "allows none of"),
        ("export inn.toml NUL.md --force", '"NUL" for a device'),
        ("export inn.toml com1.old.csv", '"com1" for a device'),
        ("export inn.toml why?.md", "allows none of"),
        ("plugins new prn", '"prn" for a device'),
    ],
)
def test_a_name_that_windows_forbids_is_refused_there(cli, inn, monkeypatch, command, cause):
    monkeypatch.setattr(names, "_IS_WINDOWS", True)
    code, _, err = cli(*command.split())
    assert (code, cause in err) == (1, True), err
    assert list(inn.parent.iterdir()) == [inn]


@pytest.mark.parametrize("name", ["conan.toml", "com10.toml", "le con.toml", "a.con"])
def test_a_name_that_is_only_like_a_devices_is_allowed(cli, monkeypatch, name):
    monkeypatch.setattr(names, "_IS_WINDOWS", True)
    assert (cli("new", name, "--system", "generic")[0], Path(name).is_file()) == (0, True)


@posix_only("file names")
@pytest.mark.parametrize("name", ["con.toml", "why?.toml"])
def test_other_systems_take_any_name(cli, name):
    Path("whys.toml").touch()
    assert cli("new", name, "--system", "generic")[0] == 0
    assert cli("check", name)[:2] == (0, f"{name}: no problem.\n")
