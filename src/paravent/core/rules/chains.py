"""Putting each hook's functions in calling order, once for each set of plugins.

pluggy finds and checks the functions. They are then called without it, because values pass from one function
to the next, and because a forecast makes millions of calls.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from types import ModuleType, SimpleNamespace
from typing import Any

import pluggy

from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import PluginFault
from paravent.core.text.messages import tr
from paravent.core.text.spelling import hint


@dataclass(frozen=True, slots=True)
class HookFunction:
    plugin: Plugin
    hook: str
    # Takes all of the hook's arguments, in order.
    call: Callable[..., Any]
    is_from_sheet: bool = False
    is_last: bool = False


Chain = tuple[HookFunction, ...]


def build_chains(
    hookspecs: ModuleType, moment_hooks: Iterable[str], plugins: Sequence[tuple[Plugin, object]]
) -> dict[str, Chain]:
    """A chain for every hook. `plugins` are in calling order, each with the object that holds its hooks."""
    manager, published = pluggy.PluginManager("paravent"), ModuleType("moments")
    for name in moment_hooks:
        setattr(published, name, pluggy.HookspecMarker("paravent")(lambda game, event: None))
    specs = vars(published) | vars(hookspecs)
    manager.add_hookspecs(SimpleNamespace(**specs))  # type: ignore[arg-type]
    for plugin, functions in plugins:
        try:
            manager.register(functions, plugin.id)
            _check_moment_hooks(manager, plugin, specs)
            manager.check_pending()
        except pluggy.PluginValidationError as error:
            raise PluginFault(plugin.id, plugin.origin, "hookimpl", str(error)) from error
    by_id = {plugin.id: plugin for plugin, _ in plugins}
    place = {plugin.id: index for index, (plugin, _) in enumerate(plugins)}
    chains = {}
    callers: dict[str, pluggy.HookCaller] = {
        name: getattr(manager.hook, name) for name, spec in specs.items() if hasattr(spec, "paravent_spec")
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
                    i.trylast,
                )
                for i in found
            )
    return chains


def _check_moment_hooks(manager: pluggy.PluginManager, plugin: Plugin, specs: Collection[str]) -> None:
    """Only now that the system is known can the hook of a moment be found to have none."""
    for name, caller in vars(manager.hook).items():
        if caller.spec is None and not all(impl.optionalhook for impl in caller.get_hookimpls()):
            known = [spec for spec in specs if spec.startswith("on_")]
            problem = tr("There is no such hook. {hint}", hint=hint(name, known))
            raise PluginFault(plugin.id, plugin.origin, name, problem)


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
