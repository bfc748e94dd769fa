import gc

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


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's folders, or depends on their locale."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PARAVENT_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder
