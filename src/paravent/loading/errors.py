"""The error of a plugin that doesn't load."""

from __future__ import annotations

from paravent.core.rules.plugin import BadRule
from paravent.core.text.messages import Text, tr
from paravent.files.toml_outline import KeyPath


class LoadError(BadRule):
    """`id` is the plugin's as far as it is known, or else the name of its file."""

    def __init__(self, plugin_id: str, origin: str, problem: Text, path: KeyPath = ()) -> None:
        super().__init__(
            tr(
                "The plugin {id} ({origin}) doesn't load: {problem}",
                id=plugin_id,
                origin=origin,
                problem=problem,
            ),
            path,
            plugin_id,
        )
        self.origin, self.problem = origin, problem
