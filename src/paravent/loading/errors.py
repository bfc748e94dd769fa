"""The error of a plugin that doesn't load, and saying where in the plugin a mistake is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paravent.core.rules.plugin import BadRule
from paravent.core.text.errors import Refusal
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


@contextmanager
def within(place: str | Text) -> Iterator[None]:
    """Put `place` at the start of the message of any refusal raised in the block."""
    try:
        yield
    except Refusal as refusal:
        problem = tr("{name}: {problem}", name=place, problem=refusal.text)
        if isinstance(refusal, BadRule):
            raise BadRule(problem, refusal.path) from refusal
        raise Refusal(problem) from refusal


@contextmanager
def at_key(path: KeyPath) -> Iterator[None]:
    """Make any refusal raised in the block point at this key of a rule, unless it points at one already."""
    try:
        yield
    except BadRule:
        raise
    except Refusal as refusal:
        raise BadRule(refusal.text, path) from refusal
