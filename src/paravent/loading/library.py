"""The plugins of this machine, loaded when they are first needed."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from paravent.core.errors import Refusal
from paravent.core.manifest import Manifest
from paravent.core.plugin import Plugin
from paravent.core.spelling import fold_key, hint
from paravent.core.state import Campaign


class Shelf:
    """A `Library`. `folders` are the user's, for plugins of one file."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = folders
        self._points = {fold_key(point.name): point for point in entry_points(group="paravent")}
        self._loaded: dict[str, Plugin] = {}

    def get(self, plugin_id: str, campaign: Campaign | None = None) -> Plugin:
        key = fold_key(plugin_id)
        if key not in self._points:
            known = hint(plugin_id, sorted(point.name for point in self._points.values()))
            raise Refusal('No system or house rule is called "{name}". {hint}', name=plugin_id, hint=known)
        if key not in self._loaded:
            self._loaded[key] = _from_module(self._points[key].load(), self._points[key].value)
        return self._loaded[key]

    def all(self, campaign: Campaign | None = None) -> list[Plugin]:
        return [self.get(key) for key in sorted(self._points) if hasattr(self._points[key].load(), "plugin")]

    def reloaded(self) -> Shelf:
        """A shelf on which the user's own plugins are read again."""
        return Shelf(self.folders)


def _from_module(module: ModuleType, origin: str) -> Plugin:
    manifest: Manifest = module.plugin
    folder = Path(module.__file__ or "").parent

    @cache
    def catalog(language: str) -> Mapping[str, str]:
        return {**_read(folder / "locale" / f"{language}.toml"), **manifest.translations.get(language, {})}

    return Plugin(manifest, module, origin, {**_read(folder / "data.toml"), **manifest.data}, catalog)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
