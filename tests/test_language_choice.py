"""Which language the program starts in."""

import ctypes
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from paravent import system_language
from paravent.cli.arguments import asked_language
from paravent.cli.main import main
from paravent.tui.config import changing_preferences, read_preferences
from tests.platforms import windows_only
from tests.tui.driver import make_table, running, seated


@pytest.fixture
def system(monkeypatch):
    """Call it to be on that system, with no locale in the environment."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return lambda platform: monkeypatch.setattr(system_language, "sys", SimpleNamespace(platform=platform))


@pytest.mark.parametrize(("code", "language"), [(0x40C, "fr"), (0xC0C, "fr"), (0x809, "en"), (0x407, "en")])
def test_windows_gives_its_display_language_unless_another_is_asked_for(system, monkeypatch, code, language):
    system("win32")
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: code)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert (asked_language([]), asked_language(["--lang", "en"])) == (language, "en")
    monkeypatch.setenv("LANG", "en_GB")
    assert asked_language([]) == "en"


@windows_only("display language")
def test_the_real_windows_names_a_locale():
    assert "_" in system_language.system_locale()


@pytest.mark.parametrize(
    ("content", "language"),
    [(plistlib.dumps({"AppleLanguages": ["fr-CA", "en"]}, fmt=plistlib.FMT_BINARY), "fr"), (b"<plist", "en")],
    ids=["French", "damaged"],
)
def test_macos_gives_its_first_language(system, monkeypatch, tmp_path, content, language):
    system("darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(content)
    assert asked_language([]) == language


async def test_the_gms_choice_is_remembered_and_a_guests_is_not():
    async with seated(make_table(), remote=True) as screen:
        await screen.press("f12")
        assert (screen.app.language, read_preferences().language) == ("fr", "")
    async with running() as screen:
        await screen.press("ctrl+l")
    assert read_preferences().language == "fr"


@pytest.mark.parametrize(
    ("remembered", "argv", "said"),
    [
        ("fr", [], "La table"),
        ("fr", ["--lang", "en"], "The table needs"),
        ("tlh", [], "The table needs"),
        ("fr", ["check", "absent.toml"], "no such file"),
    ],
)
def test_the_app_alone_starts_in_the_remembered_language(monkeypatch, capsys, remembered, argv, said):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: False))
    with changing_preferences() as preferences:
        preferences.language = remembered
    assert main(argv) == 1
    assert said in capsys.readouterr().err
