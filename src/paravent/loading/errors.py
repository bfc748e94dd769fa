"""The error of a plugin that doesn't load, and saying where in the plugin a mistake is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr


class LoadError(Refusal):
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


@contextmanager
def within(place: str | Text) -> Iterator[None]:
    """Put `place` at the start of the message of any refusal raised in the block."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("{name}: {problem}", name=place, problem=refusal.text) from refusal
