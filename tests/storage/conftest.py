import io
import sys

import pytest

from paravent.cli.main import main
from tests.storage.tools import INN


@pytest.fixture
def inn(tmp_path):
    path = tmp_path / "inn.toml"
    path.write_text(INN, "utf-8", newline="\n")
    return path


@pytest.fixture
def cli(capsys, monkeypatch):
    """Call the program in this process. Gives its exit code, its output and its errors."""

    def call(*argv, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = main([str(word) for word in argv])
        return code, *capsys.readouterr()

    return call
