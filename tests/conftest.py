import gc
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# At Python's own threshold, about a seventh of the tests' time goes to collecting garbage.
gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test reads or writes the user's folders, or depends on their locale."""
    # `mktemp` would list all the earlier folders to number this one.
    folder = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("PARAVENT_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder
