"""Problems between plugins: clashing commands, and data or stats that don't suit a system."""

from __future__ import annotations

from collections.abc import Iterator

from paravent.core.engine.rules import load_rules
from paravent.core.model.state import Campaign
from paravent.core.rules.manifest import HouseRule
from paravent.core.rules.plugin import Library, Plugin
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import hint
from paravent.loading.checks import check_condition_names


def compatibility_problems(library: Library) -> dict[str, list[Text]]:
    """By id, the problems of each of the user's plugins that loads."""
    plugins = sorted(library.all(), key=lambda plugin: plugin.is_house_rule)
    systems = [plugin.id for plugin in plugins if not plugin.is_house_rule]
    own, found = [plugin for plugin in plugins if not plugin.built_in], {}
    for index, plugin in enumerate(own):
        problems = list(_clashes(plugin, own[:index], systems)) or _loading_problems(library, plugin, systems)
        found[plugin.id] = [
            tr("The plugin {id} ({origin}): {problem}", id=plugin.id, origin=plugin.origin, problem=problem)
            for problem in problems
        ]
    return found


def _systems_of(plugin: Plugin, systems: list[str]) -> list[str]:
    return [system for system in systems if system == plugin.id or plugin.is_rule_for(system)]


def _command_names(plugin: Plugin) -> set[str]:
    return {command.name for command in plugin.manifest._commands}


def _clashes(plugin: Plugin, others: list[Plugin], systems: list[str]) -> Iterator[Text]:
    names = _command_names(plugin)
    for other in others:
        if set(_systems_of(plugin, systems)) & set(_systems_of(other, systems)):
            for name in sorted(names & _command_names(other)):
                yield tr(
                    "{other} has a command {name} too, so they can't both be on. Rename yours.",
                    other=other.id,
                    name=name,
                )


def _loading_problems(library: Library, plugin: Plugin, systems: list[str]) -> list[Text]:
    """Try to load a campaign's rules with the plugin. A rule that lists no system has to suit only one."""
    rule = plugin.manifest
    named = [*rule.systems, *rule.default_for] if isinstance(rule, HouseRule) else []
    unknown = [
        tr('No system is called "{name}". {hint}', name=name, hint=hint(name, systems))
        for name in dict.fromkeys(named)
        if name not in systems
    ]
    games, problems = _systems_of(plugin, systems), []
    for system in games:
        try:
            played = (plugin.id,) if plugin.is_house_rule else ()
            rules = load_rules(library, Campaign(system, house_rules=played))
            check_condition_names(rule.conditions, rules.conditions, rules.stats)
        except (Refusal, PluginFault) as error:
            problems.append(getattr(error, "problem", error.text))
    return unknown + (problems[:1] if named or len(problems) == len(games) else [])
