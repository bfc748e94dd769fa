"""The user's folders. PARAVENT_HOME puts them all under one."""

import os
from pathlib import Path

import platformdirs


def _under_home(name: str) -> Path | None:
    home = os.environ.get("PARAVENT_HOME")
    return Path(home) / name if home else None


def config_folder() -> Path:
    """What the user writes: `config.toml` and `plugins/`."""
    return _under_home("config") or platformdirs.user_config_path("paravent")


def state_folder() -> Path:
    """What Paravent writes for itself: recent campaigns, the error log, the host key."""
    return _under_home("state") or platformdirs.user_state_path("paravent")


def campaigns_folder() -> Path:
    """Where new campaigns and copies of the samples go."""
    return _under_home("campaigns") or platformdirs.user_documents_path() / "Paravent"


def error_log() -> Path:
    return state_folder() / "errors.log"


def samples_folder() -> Path:
    """The samples: in the checkout, or else where the wheel put them."""
    here = Path(__file__).resolve().parent
    return here.parent.parent / "campaigns" if here.parent.name == "src" else here.parent / "paravent_samples"
