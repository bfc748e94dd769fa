"""Putting a campaign's plugins together with Paravent's own hooks and commands."""

from __future__ import annotations

from collections.abc import Iterable

from paravent.core.api import hookspecs
from paravent.core.commands import COMMANDS
from paravent.core.model.state import Campaign
from paravent.core.rulebook.book import Rulebook
from paravent.core.rules.finding import find_rule, find_system
from paravent.core.rules.manifest import HouseRule
from paravent.core.rules.plugin import Library
from paravent.core.rules.ruleset import BuiltIns, Ruleset
from paravent.core.text.values import read_text


def load_rules(library: Library, campaign: Campaign) -> Ruleset:
    """Raises a `Refusal` if a plugin is missing or out of place, or if its data is wrong."""
    return Ruleset(library, campaign, BuiltIns(hookspecs, COMMANDS, Rulebook))


def default_rules(library: Library, system: str) -> list[str]:
    """The house rules that ask to be on in a new campaign of a system."""
    rules = [plugin.manifest for plugin in library.all()]
    return [rule.id for rule in rules if isinstance(rule, HouseRule) and system in rule.default_for]


def new_campaign(
    library: Library, system: str, rules: Iterable[str], title: str, *, with_defaults: bool = True
) -> Campaign:
    system = find_system(library, system).id
    chosen = [find_rule(library, rule, system).id for rule in rules] + (
        default_rules(library, system) if with_defaults else []
    )
    campaign = Campaign(system, read_text("title", title), tuple(dict.fromkeys(chosen)))
    load_rules(library, campaign)
    return campaign
