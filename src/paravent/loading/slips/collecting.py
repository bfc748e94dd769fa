"""Running the checks on a plugin, or on all that a campaign plays."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress

from paravent.core.cases.carrier import Carrier
from paravent.core.model.state import Campaign
from paravent.core.rules.plugin import Library, Plugin, Slip, switched_off_key
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.toml_outline import KeyPath
from paravent.loading.rules import TomlRule
from paravent.loading.slips.known_names import KnownNames
from paravent.loading.slips.python_checks import CHECKS
from paravent.loading.slips.source import PluginSource
from paravent.loading.slips.stat_keys import wrong_stat_keys

_MOST_PER_PLUGIN = 20


def campaign_slips(library: Library, campaign: Campaign, played: Sequence[Plugin]) -> list[Slip]:
    plugins = {plugin.id: plugin for plugin in played}
    for table in campaign.rules:
        # A rule that doesn't load has an error of its own.
        with suppress(Refusal):
            rule = library.get(str(table.get("id")), campaign)
            if isinstance(rule, TomlRule) and rule.find_line is None:
                plugins.setdefault(rule.id, rule)
    names = KnownNames(library, campaign)
    own = [carrier for rules in names.rulesets for carrier in rules.rulebook.own_carriers]
    return [
        *(slip for plugin in plugins.values() for slip in _slips(plugin, names)),
        *(Slip(problem, path) for path, problem in _likely_mistakes(own, names)),
    ]


def plugin_slips(library: Library, plugin: Plugin, campaign: Campaign | None) -> list[Slip]:
    """Names are compared with the campaign's if it could play the plugin, or else with its systems'."""
    if campaign and (plugin.id == campaign.system or plugin.is_rule_for(campaign.system)):
        return _slips(plugin, KnownNames(library, campaign))
    systems = getattr(plugin.manifest, "systems", [plugin.id])
    rules = (plugin.id,) if plugin.is_house_rule else ()
    return _slips(plugin, KnownNames(library, None, [Campaign(one, house_rules=rules) for one in systems]))


def _slips(plugin: Plugin, names: KnownNames) -> list[Slip]:
    if plugin.built_in:
        return []
    try:
        found = _rule_slips(plugin, names) if isinstance(plugin, TomlRule) else _python_slips(plugin, names)
        return list(found)[:_MOST_PER_PLUGIN]
    except Exception:  # A fault in a check must not keep a campaign from opening.
        logging.getLogger("paravent").exception("%s can't be checked", plugin.origin)
        return []


def _placed(plugin: Plugin, file: str, line: int, problem: Text) -> Slip:
    placed = tr("{file}, line {line}: {problem}", file=file, line=line, problem=problem)
    # The outer message has no `line`, so it isn't sorted among the lines of a campaign.
    return Slip(tr("{problem} [{plugin}]", problem=placed, plugin=plugin.id))


def _python_slips(plugin: Plugin, names: KnownNames) -> Iterator[Slip]:
    source = PluginSource(plugin)
    findings = [*(found for check in CHECKS for found in check(source)), *wrong_stat_keys(source, names)]
    unique = {(file.path, line, str(problem)): problem for file, line, problem in findings}
    for path, line, words in sorted(unique):
        yield _placed(plugin, path, line, unique[path, line, words])


def _rule_slips(rule: TomlRule, names: KnownNames) -> Iterator[Slip]:
    if rule.find_line:
        for path, problem in _likely_mistakes(_compiled(rule, names), names):
            yield _placed(rule, rule.origin, rule.find_line(path), problem)
    elif names.campaign:
        yield from _own_rule_slips(rule, names, names.campaign)


def _own_rule_slips(rule: TomlRule, names: KnownNames, campaign: Campaign) -> Iterator[Slip]:
    """Those of one of a campaign's `[[rules]]`."""
    index = [table.get("id") for table in campaign.rules].index(rule.id)
    if rule.id not in campaign.house_rules:
        is_usable = rule.is_rule_for(campaign.system) and _compiled(rule, names)
        if not is_usable or switched_off_key(rule.id) in campaign.memory:
            return
        problem = tr(
            'The rule {id} does nothing, as it is not in house_rules. Add "{id}" there, or type: '
            "rule on {id}. To keep it off without this warning, type: rule off {id}",
            id=rule.id,
        )
        yield Slip(problem, ("rules", index, "id"))
    for path, problem in _likely_mistakes(_compiled(rule, names), names):
        yield Slip(tr("{problem} [{plugin}]", problem=problem, plugin=rule.id), ("rules", index, *path))


def _compiled(rule: TomlRule, names: KnownNames) -> list[Carrier]:
    """The rule for each system that it suits. Its errors are reported elsewhere."""
    found = []
    for rules in names.rulesets:
        with suppress(Refusal):
            found += rule.compile(rules)
    return found if names.rulesets else rule.compile(None)


def _likely_mistakes(versions: Sequence[Carrier], names: KnownNames) -> Iterator[tuple[KeyPath, Text]]:
    """Conditions that can never hold, and misspelt names."""
    yield from {path: problem for carrier in versions for path, problem in carrier.doubts.items()}.items()
    effects = [effect for carrier in versions for effect in carrier.effects]
    for mention, path in {m: path for compiled in versions for m, path in compiled.mentions.items()}.items():
        if mention.kind == "table":
            if problem := names.table_problem(mention.name):
                yield path, problem
        elif meant := names.meant_by(mention, effects):
            problem = tr(
                'Nothing here is called "{name}". Did you mean {word}?', name=mention.name, word=meant
            )
            if mention.kind == "state":
                advice = tr("If it is right, put it in quotes: if = 'is \"{name}\"'", name=mention.name)
                problem = tr("{problem} {advice}", problem=problem, advice=advice)
            yield path, problem
