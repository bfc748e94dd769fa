"""Compiling the rules that a Python plugin declares, once for all campaigns that read them alike."""

from __future__ import annotations

from collections import deque
from copy import copy

from paravent.core.cases.carrier import Carrier
from paravent.core.cases.values import RuleTexts
from paravent.core.rulebook.definitions import definition_of, item_definition
from paravent.core.rules.plugin import Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.rules.states import Condition, Feature

# The latest results, each with all that it was compiled from.
_compiled: deque[tuple[object, list[Carrier]]] = deque(maxlen=16)


def declared_carriers(plugin: Plugin, rules: Ruleset, texts: RuleTexts) -> list[Carrier]:
    """Its features and conditions share their steps with those of other rulesets."""
    items = rules.item_cases.get(plugin.id, {})
    carriers = [] if plugin.bind else [copy(carrier) for carrier in _shared(plugin, rules)]
    return carriers + [
        item_definition(name, cases, (), texts).compile(rules) for name, cases in items.items()
    ]


def _shared(plugin: Plugin, rules: Ruleset) -> list[Carrier]:
    manifest = plugin.manifest
    declared: list[Feature | Condition] = [*manifest.features, *(c for c in manifest.conditions if c.cases)]
    if not declared:
        return []
    source = declared, _vocabulary(rules)
    for known, carriers in tuple(_compiled):
        if known == source:
            return carriers
    carriers = [definition_of(one).compile(rules) for one in declared]
    _compiled.appendleft((source, carriers))
    return carriers


def _vocabulary(rules: Ruleset) -> object:
    """All that the reading of a case depends on, and that a house rule or a campaign can change."""
    test = rules.verbs.get("test")
    return (
        rules.system.manifest,
        list(rules.stats),
        list(rules.item_stats),
        list(rules.conditions.declared.values()),
        rules.damage_types,
        test and test.grammar,
    )
