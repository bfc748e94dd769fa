"""The one place where a plugin's code is called."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from paravent.core import limits
from paravent.core.rules.chains import HookFunction
from paravent.core.rules.faults import add_rule_name, fault_of
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import Interruption, PluginFault, Refusal
from paravent.core.text.messages import Text, tr

if TYPE_CHECKING:
    from paravent.core.runtime.transaction import Transaction

T = TypeVar("T")


def call(tx: Transaction, plugin: Plugin, place: str, function: Callable[..., T], *args: object) -> T:
    """Run a plugin's function. The log credits the plugin with its changes, and an error names it."""
    outer, tx.running = tx.running, plugin
    try:
        return function(tx.game, *args)
    except BaseException as error:
        _raise_as_fault(plugin, place, error)
    finally:
        tx.running = outer


def _run(tx: Transaction, impl: HookFunction, args: tuple[object, ...]) -> Any:
    """Like `call`, for a hook. It doesn't repack `args`, since a forecast spends much of its time here."""
    outer, tx.running = tx.running, impl.plugin
    try:
        return impl.call(*args)
    except Refusal as refusal:
        add_rule_name(refusal, impl.plugin)
        raise
    except BaseException as error:
        _raise_as_fault(impl.plugin, impl.hook, error)
    finally:
        tx.running = outer


def _raise_as_fault(plugin: Plugin, place: str, error: BaseException) -> NoReturn:
    if isinstance(error, Refusal | PluginFault | Interruption | KeyboardInterrupt):
        raise error
    raise fault_of(plugin, place, error) from error


def fire(tx: Transaction, hook: str, *args: object) -> None:
    for impl in tx.chains[hook]:
        if (result := _run(tx, impl, (tx.game, *args))) is not None:
            raise _unexpected_result(impl, result)


def fire_on(tx: Transaction, hook: str, subject: Any, watch: Callable[[Any], dict[str, object]]) -> None:
    """`fire` for hooks that change their subject in place. `watch` lists what they may change."""
    for impl in tx.chains[hook]:
        before = watch(subject) if tx.log is not None and impl.plugin.is_house_rule else None
        if (result := _run(tx, impl, (tx.game, subject))) is not None:
            raise _unexpected_result(impl, result)
        if tx.log is not None and before is not None:
            for key, after in watch(subject).items():
                if after != before[key]:
                    _check_value(impl, after, before[key])
                    tx.log.changed(impl.plugin, key, (), before[key], after)


def _unexpected_result(impl: HookFunction, result: object) -> PluginFault:
    return broken_contract(
        impl, tr("it returned {value}, but this hook returns nothing.", value=repr(result))
    )


def pass_value(
    tx: Transaction, hook: str, value: T, *args: object, steps: list[tuple[Plugin, T]] | None = None
) -> T:
    """Pass a value down a hook's chain. `steps` collects each new value, with the plugin that gave it."""
    for impl in tx.chains[hook]:
        result: T | None = _run(tx, impl, (tx.game, *args, value))
        if result is None or result == value:
            continue
        _check_value(impl, result, value)
        if tx.log is not None:
            tx.log.changed(impl.plugin, hook, args, value, result)
        if steps is not None:
            steps.append((impl.plugin, result))
        value = result
    return value


def _check_value(impl: HookFunction, new: object, old: object) -> None:
    """A value keeps its type, and a number stays one that a file can hold."""
    if type(new) is not type(old):
        problem = tr(
            "it gave {value}, where {expected} is expected.",
            value=repr(new)[:60],
            expected=type(old).__name__,
        )
        raise broken_contract(impl, problem)
    if type(new) is int and abs(new) > limits.NUMBER:
        raise broken_contract(
            impl, tr("That number is too large: the limit is {limit}.", limit=limits.NUMBER)
        )


def broken_contract(impl: HookFunction, problem: Text) -> PluginFault:
    return PluginFault(impl.plugin.id, impl.plugin.origin, impl.hook, problem)
