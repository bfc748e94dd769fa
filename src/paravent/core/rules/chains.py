"""Putting each hook's functions in calling order, once for each set of plugins.

pluggy finds and checks the functions. They are then called without it, because values pass from one function
to the next, and because a forecast makes millions of calls.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from types import ModuleType
from typing import Any

import pluggy

from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import PluginFault


@dataclass(frozen=True, slots=True)
class HookFunction:
    plugin: Plugin
    hook: str
    # Takes all of the hook's arguments, in order.
    call: Callable[..., Any]
    is_from_sheet: bool = False


Chain = tuple[HookFunction, ...]


def build_chains(hookspecs: ModuleType, plugins: Sequence[Plugin]) -> dict[str, Chain]:
    """A chain for every hook. `plugins` are in calling order."""
    manager = pluggy.PluginManager("paravent")
    manager.add_hookspecs(hookspecs)
    for plugin in plugins:
        try:
            manager.register(plugin.hooks, plugin.id)
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            raise PluginFault(plugin.id, plugin.origin, "hookimpl", str(error)) from error
    by_id = {plugin.id: plugin for plugin in plugins}
    place = {plugin.id: index for index, plugin in enumerate(plugins)}
    chains = {}
    callers: dict[str, pluggy.HookCaller] = {
        name: getattr(manager.hook, name)
        for name, spec in vars(hookspecs).items()
        if hasattr(spec, "paravent_spec")
    }
    for name, caller in callers.items():
        if caller.spec is not None:
            found = sorted(
                caller.get_hookimpls(), key=lambda i: (i.trylast - i.tryfirst, place[i.plugin_name])
            )
            chains[name] = tuple(
                HookFunction(
                    by_id[i.plugin_name],
                    name,
                    _adapt(i, caller.spec.argnames),
                    hasattr(i.function, "from_sheet"),
                )
                for i in found
            )
    return chains


def _adapt(impl: pluggy.HookImpl, names: Sequence[str]) -> Callable[..., Any]:
    function: Callable[..., Any] = getattr(impl.function, "from_sheet", impl.function)
    indexes = [names.index(name) for name in impl.argnames]
    if indexes == list(range(len(names))):
        return function
    if not indexes:
        return lambda *args: function()
    if len(indexes) == 1:
        [index] = indexes
        return lambda *args: function(args[index])
    pick = itemgetter(*indexes)
    return lambda *args: function(*pick(args))
