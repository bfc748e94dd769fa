"""The one place where a plugin's code is called."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from paravent.core import limits
from paravent.core.rules.chains import Chain, HookFunction
from paravent.core.rules.faults import add_rule_name, fault_of
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import Interruption, PluginFault, Refusal
from paravent.core.text.messages import Text, tr

if TYPE_CHECKING:
    from paravent.core.history.events import Log
    from paravent.core.runtime.transaction import Transaction

T = TypeVar("T")
logger = logging.getLogger("paravent")
_MUTABLE = dict, list


def call(tx: Transaction, plugin: Plugin, place: str, function: Callable[..., T], *args: object) -> T:
    """Run a plugin's function. The log credits the plugin with its changes, and an error names it."""
    outer, tx.running = tx.running, plugin
    try:
        return function(tx.game, *args)
    except BaseException as error:
        _raise_as_fault(plugin, place, error)
    finally:
        tx.running = outer


def run(tx: Transaction, impl: HookFunction, args: tuple[object, ...]) -> Any:
    """Like `call`, for a hook. `args` start with the game."""
    outer, tx.running = tx.running, impl.plugin
    try:
        return impl.call(*args)
    except BaseException as error:
        _raise_from_hook(impl, error)
    finally:
        tx.running = outer


def _raise_from_hook(impl: HookFunction, error: BaseException) -> NoReturn:
    if isinstance(error, Refusal):
        add_rule_name(error, impl.plugin)
    _raise_as_fault(impl.plugin, impl.hook, error)


def _raise_as_fault(plugin: Plugin, place: str, error: BaseException) -> NoReturn:
    if isinstance(error, Refusal | PluginFault | Interruption | KeyboardInterrupt):
        raise error
    raise fault_of(plugin, place, error) from error


def fire(tx: Transaction, hook: str, *args: object) -> None:
    for impl in tx.chains[hook]:
        if (result := run(tx, impl, (tx.game, *args))) is not None:
            raise _unexpected_result(impl, result)


def fire_on(
    tx: Transaction,
    hook: str,
    subject: Any,
    watch: Callable[[Any], dict[str, object]] | None = None,
    chain: Chain | None = None,
) -> None:
    """`fire` for a hook with one subject. `watch` lists what it may change in place, for the log.

    From here to `consult`, `run` is written out: these functions make most of a forecast's calls.
    """
    if tx.log is not None and watch:
        for impl in chain or tx.chains[hook]:
            _fire_watched(tx, tx.log, impl, subject, watch)
        return
    outer = tx.running
    try:
        for impl in chain or tx.chains[hook]:
            tx.running = impl.plugin
            if (result := impl.call(tx.game, subject)) is not None:
                raise _unexpected_result(impl, result)
    except BaseException as error:
        _raise_from_hook(impl, error)
    finally:
        tx.running = outer


def _fire_watched(
    tx: Transaction, log: Log, impl: HookFunction, subject: object, watch: Callable[[Any], dict[str, object]]
) -> None:
    before = watch(subject) if impl.plugin.is_house_rule else None
    fire_one(tx, impl, subject)
    if before is not None:
        for key, after in watch(subject).items():
            if after != before[key]:
                _check_value(impl, after, before[key])
                log.changed(impl.plugin, key, (), before[key], after)


def fire_one(tx: Transaction, impl: HookFunction, subject: object) -> None:
    outer, tx.running = tx.running, impl.plugin
    try:
        if (result := impl.call(tx.game, subject)) is not None:
            raise _unexpected_result(impl, result)
    except BaseException as error:
        _raise_from_hook(impl, error)
    finally:
        tx.running = outer


def _unexpected_result(impl: HookFunction, result: object) -> PluginFault:
    return broken_contract(
        impl, tr("it returned {value}, but this hook returns nothing.", value=repr(result))
    )


def pass_value(
    tx: Transaction,
    hook: str,
    value: T,
    *args: object,
    on_change: Callable[[HookFunction, T], object] | None = None,
    after: tuple[object, ...] = (),
    chain: Chain | None = None,
) -> T:
    """Pass a value down a hook's chain. `on_change` is told of each new value, and of who gave it.

    `after` are the arguments that follow `value`.
    """
    outer = tx.running
    for impl in chain or tx.chains[hook]:
        tx.running = impl.plugin
        try:
            result: T | None = (
                impl.call(tx.game, args[0], value)
                if len(args) == 1 and not after
                else impl.call(tx.game, *args, value, *after)
            )
        except BaseException as error:
            _raise_from_hook(impl, error)
        finally:
            tx.running = outer
        if result is None or result == value:
            continue
        if type(result) is not type(value) or (isinstance(result, int) and abs(result) > limits.NUMBER):
            raise _bad_value(impl, result, value)
        if tx.log is not None:
            tx.log.changed(impl.plugin, hook, args, value, result)
        if on_change is not None:
            on_change(impl, result)
        value = result
    return value


def consult(tx: Transaction, hook: str, value: T, is_valid: Callable[[Any], bool], *args: object) -> T:
    """`pass_value` for a hook that only describes things, and so leaves no trace in the log."""
    outer = tx.running
    for impl in tx.chains[hook]:
        tx.running = impl.plugin
        try:
            result = impl.call(tx.game, *args, value)
        except BaseException as error:
            _raise_from_hook(impl, error)
        finally:
            tx.running = outer
        if result is not None:
            _check_value(impl, result, value)
            value = result
        # A dict or a list may have been changed in place.
        if (result is not None or type(value) in _MUTABLE) and not is_valid(value):
            raise unusable(impl, value)
    return value


def unusable(impl: HookFunction, value: object) -> PluginFault:
    return broken_contract(impl, tr("it gave {value}, which this hook can't use.", value=repr(value)[:80]))


def guarded(tx: Transaction, work: Callable[[], T], fallback: T) -> T:
    """For what must work even if a plugin fails, such as drawing. The fault goes to `tx.faults`."""
    try:
        return work()
    except (Refusal, PluginFault) as error:
        set_aside(tx, error)
        return fallback


def set_aside(tx: Transaction, error: Refusal | PluginFault) -> None:
    if isinstance(error, PluginFault):
        if error.plugin not in tx.faults:
            logger.error("a plugin failed while the table was read", exc_info=error)
        tx.faults[error.plugin] = error


def _check_value(impl: HookFunction, new: object, old: object) -> None:
    """A value keeps its type, and a number stays one that a file can hold."""
    if type(new) is not type(old) or (type(new) is int and abs(new) > limits.NUMBER):
        raise _bad_value(impl, new, old)


def _bad_value(impl: HookFunction, new: object, old: object) -> PluginFault:
    if type(new) is type(old):
        return broken_contract(
            impl, tr("That number is too large: the limit is {limit}.", limit=limits.NUMBER)
        )
    problem = tr(
        "it gave {value}, where {expected} is expected.", value=repr(new)[:60], expected=type(old).__name__
    )
    return broken_contract(impl, problem)


def broken_contract(impl: HookFunction, problem: Text) -> PluginFault:
    return PluginFault(impl.plugin.id, impl.plugin.origin, impl.hook, problem)
