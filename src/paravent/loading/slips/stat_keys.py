"""`stat == "AT"`: a hook compares its `stat` with a word that is no stat's key."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from paravent.core.model.fields import LIFE, MAX_LIFE, Fields
from paravent.core.model.state import WEAPON_KEYS
from paravent.core.rules.manifest import System
from paravent.core.rules.plugin import Plugin
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key, hint
from paravent.loading.slips.known_names import KnownNames
from paravent.loading.slips.near_miss import near_miss
from paravent.loading.slips.source import (
    Finding,
    PluginSource,
    SourceFile,
    body_of,
    method_name,
    parameters_of,
)


def wrong_stat_keys(source: PluginSource, names: KnownNames) -> Iterator[Finding]:
    compared = [found for _, function in source.hooks() for found in _compared_words(source, function)]
    words = {word for _, _, word in compared}
    for file, line, word in compared:
        if problem := _problem(word, words, source.plugin, names):
            yield Finding(file, line, problem)


def _compared_words(source: PluginSource, hook: object) -> Iterator[tuple[SourceFile, int, str]]:
    """It follows `stat` into the plugin's own functions, and skips one that gives it another value."""
    pending = [(found, "stat")] if (found := source.definition(hook)) else []
    for (file, function), name in pending:
        nodes = list(body_of(function))
        uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
        if name not in parameters_of(function) or any(isinstance(use.ctx, ast.Store) for use in uses):
            continue
        for node in nodes:
            for other in _compared_with(node, uses):
                yield from ((file, other.lineno, word) for word in _words(file, other))
            if isinstance(node, ast.Call) and (helper := source.definition(file.value(node.func))):
                given = [*zip(parameters_of(helper[1]), node.args, strict=False)]
                given += [(keyword.arg or "", keyword.value) for keyword in node.keywords]
                pending += [
                    (helper, key) for key, arg in given if arg in uses and (helper, key) not in pending
                ]


def _compared_with(node: ast.AST, stat: list[ast.Name]) -> list[ast.expr]:
    """What a comparison, a `match` or a look-up in a dict sets against the stat."""
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        if node.left in stat and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            return node.comparators
        if node.comparators[0] in stat and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            return [node.left]
    if isinstance(node, ast.Match) and node.subject in stat:
        patterns = [part for case in node.cases for part in ast.walk(case.pattern)]
        return [pattern.value for pattern in patterns if isinstance(pattern, ast.MatchValue)]
    if isinstance(node, ast.Subscript) and node.slice in stat:
        return [node.value]
    if isinstance(node, ast.Call) and method_name(node) == "get" and node.args and node.args[0] in stat:
        return [node.func.value] if isinstance(node.func, ast.Attribute) else []
    return []


def _words(file: SourceFile, node: ast.expr) -> list[str]:
    if isinstance(node, ast.Tuple | ast.List | ast.Set | ast.Dict):
        value: object = [
            file.value(entry) for entry in (node.keys if isinstance(node, ast.Dict) else node.elts)
        ]
    else:
        value = file.value(node)
    entries = value if isinstance(value, tuple | list | set | frozenset | dict) else [value]
    return [entry for entry in entries if isinstance(entry, str) and entry]


def _stats_by_system(plugin: Plugin, names: KnownNames) -> dict[str, Fields]:
    """For each system that the plugin is for, its stats with those of every house rule for it."""
    plugins, found = names.library.all(names.campaign), {}
    for system in plugins:
        if isinstance(system.manifest, System) and (system.id == plugin.id or plugin.is_rule_for(system.id)):
            owners = [system, *(rule for rule in plugins if rule.is_rule_for(system.id))]
            fields = [LIFE, MAX_LIFE, *(field for owner in owners for field in owner.manifest.stats)]
            found[system.id] = Fields(fields, is_open=system.manifest.open_stats)
    return found


def _problem(word: str, compared: set[str], plugin: Plugin, names: KnownNames) -> Text | None:
    """A word is right if it can be a key in one of the plugin's systems."""
    if word in WEAPON_KEYS or any(field.key == word for rules in names.rulesets for field in rules.stats):
        return None
    systems = _stats_by_system(plugin, names)
    keys = [field.key for stats in systems.values() for field in stats]
    if word in keys or not systems:
        return None
    played = systems.get(names.campaign.system) if names.campaign else None
    open_ones = [stats for stats in systems.values() if stats.is_open and not stats.find(word)]
    if open_ones and word == fold_key(word) and not (played and played.find(word)):
        # It may be a stat of the GM's own, unless it is nearly one that is known.
        known = [field.key for stats in open_ones for field in stats] + names.stats
        meant = None if word in known else near_miss(word, known)
    else:
        fields = [field for stats in (played, *systems.values()) if stats and (field := stats.find(word))]
        meant = fields[0].key if fields else fold_key(word) if open_ones else ""
    if meant is None or meant in compared:
        return None
    if meant:
        return tr('stat is never "{name}": a hook gets the key. Write "{key}".', name=word[:40], key=meant)
    return tr('stat is never "{name}": no stat has this key. {hint}', name=word[:40], hint=hint(word, keys))
