"""A loaded plugin, and where the core gets one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from paravent.core.model.state import Campaign
from paravent.core.rules.manifest import HouseRule, Manifest
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text


class BadRule(Refusal):
    """A mistake in a rule written as data. `path` leads from the rule's table to the faulty key."""

    def __init__(self, problem: Text, path: tuple[str | int, ...] = (), rule_id: str = "") -> None:
        super().__init__(problem)
        self.path, self.id = path, rule_id


class Slip(NamedTuple):
    """A likely mistake in a plugin that loads all the same."""

    problem: Text
    # The path of the key, if it is in the campaign's file. Otherwise `problem` gives the file and the line.
    path: tuple[str | int, ...] = ()


def switched_off_key(rule_id: str) -> str:
    """The key of a campaign's `memory` that says that one of its `[[rules]]` is off on purpose."""
    return f"rule-off:{rule_id}"


@dataclass(frozen=True, eq=False)
class Plugin:
    manifest: Manifest
    # The module or object that holds its hooks.
    hooks: object
    origin: str
    data: Mapping[str, Any]
    # Its translations into a language.
    catalog: Callable[[str], Mapping[str, str]]
    # True for a plugin that comes with Paravent. Its id, commands and stats give way to those of a user's.
    built_in: bool = False
    # For a rule written as data: it gives its `Carrier`s for a `Ruleset`, or refuses a name missing there.
    bind: Callable[[Any], Any] | None = None
    # True of the stand-in that runs carried rules, which tells `why` of each rule by name.
    logs_own_changes: bool = False

    @property
    def id(self) -> str:
        return self.manifest.id

    @cached_property
    def is_house_rule(self) -> bool:
        return isinstance(self.manifest, HouseRule)

    @cached_property
    def is_data(self) -> bool:
        """Whether its hooks are the core's own, which run cases."""
        return self.bind is not None or self.logs_own_changes

    def is_rule_for(self, system: str) -> bool:
        rule = self.manifest
        return isinstance(rule, HouseRule) and (not rule.systems or system in rule.systems)


class Library(Protocol):
    """The plugins that are available. With a campaign, the rules that it defines as data are among them."""

    def get(self, plugin_id: str, campaign: Campaign | None = None) -> Plugin:
        """The plugin with this id, in any case. A `Refusal` says why it is missing, and how to get it."""

    def all(self, campaign: Campaign | None = None) -> list[Plugin]:
        """Every plugin that loads, by id."""

    def slips(self, campaign: Campaign) -> list[Slip]:
        """The likely mistakes in the plugins that a campaign plays, and in its own rules."""
