"""A journal that a virus scanner or OneDrive has open for a moment."""

import errno
import os
from pathlib import Path

import pytest

from paravent.files import held
from tests.storage.tools import life, session


@pytest.mark.parametrize("owner", [Path, os], ids=["reading", "appending"])
def test_it_is_waited_for_and_keeps_its_history(inn, monkeypatch, owner):
    session(inn, "damage elo 1")
    real, failures = owner.open, [PermissionError(errno.EACCES, "held")]

    def open_held(path, *args, **kwargs):
        if failures and str(path).endswith(".journal"):
            raise failures.pop()
        return real(path, *args, **kwargs)

    monkeypatch.setattr(held, "PAUSES", (0,))
    monkeypatch.setattr(owner, "open", open_held)
    opened = session(inn, "undo")
    assert (failures, opened.warnings, opened.told, life(inn)) == ([], [], [], 30)
