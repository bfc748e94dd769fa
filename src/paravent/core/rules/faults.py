"""Telling a plugin's author what went wrong, and where."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from paravent.core.rules.plugin import BadRule, Plugin
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, plugin_name, tr

KeyPath = tuple[str | int, ...]

_WITH_RULE_NAME = tr("{problem} [{plugin}]")


def add_rule_name(refusal: Refusal, plugin: Plugin) -> None:
    """Name the house rule in a refusal from one of its hooks, so that the GM knows where it comes from."""
    if plugin.is_house_rule and refusal.text.template != _WITH_RULE_NAME.template:
        refusal.text = tr(_WITH_RULE_NAME.template, problem=refusal.text, plugin=plugin_name(plugin.id))
        refusal.args = (refusal.text,)


def fault_of(plugin: Plugin, place: str, error: BaseException) -> PluginFault:
    problem: Text | str = f"{type(error).__name__}: {error}"
    if lines := [
        line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == plugin.origin
    ]:
        problem = tr("line {number}: {problem}", number=lines[-1], problem=problem)
    if isinstance(error, AttributeError) and "'Creature'" in str(error):
        problem = tr(
            '{problem}. Read a stat with creature.stat("name"), and change it with game.set or game.hurt.',
            problem=problem,
        )
    return PluginFault(plugin.id, plugin.origin, place, problem)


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
