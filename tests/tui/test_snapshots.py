"""The text of each screen. After a change that is meant, run with UPDATE_SNAPSHOTS=1."""

import os
import re
from pathlib import Path

import pytest

from tests.tui.gallery import SHOTS, SIZES, showing

FOLDER = Path(__file__).with_name("snapshots")
NARROW = ("start", "oeil-noir", "french", "question", "sheet", "forecast", "bestiary", "help")


@pytest.mark.parametrize(
    ("name", "size"), [(name, size) for name in SHOTS for size in SIZES if size != "45x30" or name in NARROW]
)
async def test_screen(name, size, home, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    async with showing(SHOTS[name], SIZES[size]) as screen:
        # Backups bear the real time.
        text = re.sub(r"\d{4}-?\d\d-?\d\d[ T_-][\d:.-]+", lambda time: "#" * len(time[0]), screen.text) + "\n"
    text = text.replace(os.sep, "/")
    snapshot = FOLDER / f"{name}-{size}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(text, "utf-8")
    assert text == snapshot.read_text("utf-8")
