"""The actions that plugins bind to keys."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from paravent.core.language.french import by_language
from paravent.core.rules.manifest import KeyBinding
from paravent.core.rules.plugin import Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import tr
from paravent.tui.keys.actions import ACTIONS, KeyAction


def _names(plugin: Plugin, binding: KeyBinding) -> tuple[str, str]:
    """The name of a binding's action, and the one that it goes by where that is taken."""
    name = binding.name or binding.command
    return name, f"{plugin.id}-{name}"


def possible_names(plugins: Iterable[Plugin]) -> set[str]:
    """The names under which the config file may give keys to these plugins' actions."""
    return {name for p in plugins for binding in p.manifest._keys for name in _names(p, binding)}


def plugin_actions(rules: Ruleset) -> Iterator[KeyAction]:
    """A binding for a command that this game lacks is left out."""
    taken = {name for name, action in ACTIONS.items() if action.verb not in rules.absent.commands}
    for plugin in rules.plugins:
        for binding in plugin.manifest._keys:
            if (verb := rules.verbs.get(binding.command)) is None:
                continue
            name, long_name = _names(plugin, binding)
            if name in taken or (name in rules.verbs and name != binding.command):
                name = long_name
            taken.add(name)
            is_instant = not (binding.ask or verb.grammar.arguments())
            french = plugin.catalog("fr").get(f"/{name}", name)
            yield KeyAction(
                name,
                tr(binding.label or verb.command.summary),
                (binding.key,),
                binding.command,
                effect="acts" if is_instant else "opens",
                short=tr("{name}", name=by_language(name.capitalize(), french.capitalize())),
                french=french,
                binding=binding,
            )
