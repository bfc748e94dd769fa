"""A plugin that doesn't load."""

from __future__ import annotations

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr


class Failure(Refusal):
    """`id` is the plugin's as far as it is known, or else the name of its file."""

    def __init__(self, plugin_id: str, origin: str, problem: Text) -> None:
        super().__init__(
            tr(
                "The plugin {id} ({origin}) doesn't load: {problem}",
                id=plugin_id,
                origin=origin,
                problem=problem,
            )
        )
        self.id, self.origin, self.problem = plugin_id, origin, problem
