"""Where plugins are: behind the entry points of installed packages, and in the user's folders."""

from __future__ import annotations

import logging
import os
import sys
from importlib.metadata import EntryPoint, distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from paravent.folders import config_folder

_GROUP = "paravent"
# Files in a plugin folder that aren't plugins.
_NO_PLUGINS = ("[._~#]*", "test_*.py", "*_test.py", "conftest.py", "setup.py", "pyproject.toml")


class PluginEntryPoint(NamedTuple):
    entry: EntryPoint
    built_in: bool


def plugins_folder() -> Path:
    return config_folder() / "plugins"


def _search_path() -> list[str]:
    """Python's path without the current folder, unless that is where packages are installed."""
    try:
        here = Path.cwd()
    except OSError:
        here = None
    if here is None or here.name in ("site-packages", "dist-packages"):
        return [entry for entry in sys.path if entry]
    return [entry for entry in sys.path if os.path.realpath(entry) != str(here)]


def installed() -> list[PluginEntryPoint]:
    """Every entry point, in a fixed order. Nothing is imported."""
    points: dict[tuple[str, str], PluginEntryPoint] = {}
    for distribution in distributions(path=_search_path()):
        try:
            entries = distribution.entry_points
        except (ValueError, TypeError):
            logging.getLogger("paravent").exception("the entry points of a package can't be read")
            continue
        is_ours = any(entry.value.startswith("paravent.cli.") for entry in entries)
        for entry in entries:
            if entry.group == _GROUP:
                points.setdefault((entry.name, entry.value), PluginEntryPoint(entry, is_ours))
    return sorted(points.values(), key=lambda point: point.entry.value)


def built_in_rules() -> list[Path]:
    """The house rules that come with Paravent as TOML files. Each file's name is its rule's id."""
    package = find_spec("paravent_house_rules")
    folders = package.submodule_search_locations or () if package else ()
    return sorted(file for folder in folders for file in Path(folder).glob("*.toml"))


def plugin_files(folder: Path) -> list[Path]:
    """Raises `OSError` for a folder that is there and can't be read."""
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return [
        file
        for file in found
        if file.suffix.lower() in (".py", ".toml")
        and not any(map(file.match, _NO_PLUGINS))
        and file.is_file()
    ]
