"""The one place where hooks are called.

pluggy finds and checks a campaign's hooks. They then run as chains prepared in advance, because values pass
from one function to the next, and because a forecast makes millions of calls.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import pluggy

from paravent.core import hookspecs, limits
from paravent.core.errors import Interruption, PluginFault, Refusal
from paravent.core.faults import fault_of, sign
from paravent.core.plugin import Plugin
from paravent.core.text import Text, tr

if TYPE_CHECKING:
    from paravent.core.play import Play

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Link:
    plugin: Plugin
    hook: str
    # Takes all of the hook's arguments, in order.
    call: Callable[..., Any]


Chain = tuple[Link, ...]


def prepare(plugins: Sequence[Plugin]) -> dict[str, Chain]:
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
                Link(by_id[i.plugin_name], name, _adapt(i, caller.spec.argnames)) for i in found
            )
    return chains


def _adapt(impl: pluggy.HookImpl, names: Sequence[str]) -> Callable[..., Any]:
    function = impl.function
    indexes = [names.index(name) for name in impl.argnames]
    if len(indexes) < 2:
        return lambda *args: function(*[args[index] for index in indexes])
    if indexes == list(range(len(names))):
        return function
    pick = itemgetter(*indexes)
    return lambda *args: function(*pick(args))


def call(play: Play, plugin: Plugin, place: str, function: Callable[..., T], *args: object) -> T:
    """Run a plugin's code under its name, so that it gets the credit and the blame."""
    outer, play.running = play.running, plugin
    try:
        return function(play.game, *args)
    except BaseException as error:
        _blame(plugin, place, error)
    finally:
        play.running = outer


def _run(play: Play, link: Link, args: tuple[object, ...]) -> Any:
    """`call` for a link, without packing its arguments again. A forecast spends much of its time here."""
    outer, play.running = play.running, link.plugin
    try:
        return link.call(*args)
    except Refusal as refusal:
        sign(refusal, link.plugin)
        raise
    except BaseException as error:
        _blame(link.plugin, link.hook, error)
    finally:
        play.running = outer


def _blame(plugin: Plugin, place: str, error: BaseException) -> NoReturn:
    if isinstance(error, Refusal | PluginFault | Interruption | KeyboardInterrupt):
        raise error
    raise fault_of(plugin, place, error) from error


def fire(play: Play, hook: str, *args: object) -> None:
    for link in play.chains[hook]:
        if (result := _run(play, link, (play.game, *args))) is not None:
            raise _returned(link, result)


def fire_on(play: Play, hook: str, subject: Any, watch: Callable[[Any], dict[str, object]]) -> None:
    """`fire` for hooks that change their subject in place. `watch` lists what they may change."""
    for link in play.chains[hook]:
        before = watch(subject) if play.log is not None and link.plugin.is_house_rule else None
        if (result := _run(play, link, (play.game, subject))) is not None:
            raise _returned(link, result)
        if play.log is not None and before is not None:
            for key, after in watch(subject).items():
                if after != before[key]:
                    _check(link, after, before[key])
                    play.log.changed(link.plugin, key, (), before[key], after)


def _returned(link: Link, result: object) -> PluginFault:
    return broken_contract(
        link, tr("it returned {value}, but this hook returns nothing.", value=repr(result))
    )


def fold(play: Play, hook: str, value: T, *args: object, steps: list[tuple[Plugin, T]] | None = None) -> T:
    """Pass a value down a hook's chain. `steps` collects each new value, with the plugin that gave it."""
    for link in play.chains[hook]:
        result: T | None = _run(play, link, (play.game, *args, value))
        if result is None or result == value:
            continue
        _check(link, result, value)
        if play.log is not None:
            play.log.changed(link.plugin, hook, args, value, result)
        if steps is not None:
            steps.append((link.plugin, result))
        value = result
    return value


def _check(link: Link, new: object, old: object) -> None:
    """A value keeps its type, and a number stays one that a file can hold."""
    if type(new) is not type(old):
        problem = tr(
            "it gave {value}, where {expected} is expected.",
            value=repr(new)[:60],
            expected=type(old).__name__,
        )
        raise broken_contract(link, problem)
    if type(new) is int and abs(new) > limits.NUMBER:
        raise broken_contract(
            link, tr("That number is too large: the limit is {limit}.", limit=limits.NUMBER)
        )


def broken_contract(link: Link, problem: Text) -> PluginFault:
    return PluginFault(link.plugin.id, link.plugin.origin, link.hook, problem)
