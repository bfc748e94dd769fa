"""Telling the rules of a moment, and stopping rules that set each other off for ever."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from paravent.core import limits
from paravent.core.model.state import Effect, Value
from paravent.core.rules.moments import hook_name
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal


class Event(Struct, eq=False):
    """One occurrence of a moment."""

    moment: str
    creature: Creature
    other: Creature | None = None
    facts: Mapping[str, Value] = {}
    # A `Roll` and a `Damage`.
    roll: Any = None
    damage: Any = None
    effect: Effect | None = None
    # A function here rolls the amount when it is first read, so a rule that sets it spares the dice.
    _amount: int | Callable[[], int] = 0
    # The highest amount that its dice could give, if it has any.
    _highest: int | None = None

    @property
    def amount(self) -> int:
        """The number that the moment is about. Rules may change it."""
        if not isinstance(self._amount, int):
            self._amount = self._amount()
        return self._amount

    @amount.setter
    def amount(self, value: int) -> None:
        if type(value) is not int:
            raise TypeError(f"an event's amount is a whole number, not {value!r}")
        self._amount = max(-limits.NUMBER, min(value, limits.NUMBER))


def announce(tx: Transaction, event: Event) -> Event:
    """Run the hook of the event's moment, and with it the cases that are `on` that moment."""
    for impl in tx.chains[hook_name(event.moment)]:
        if impl.plugin.bind is None and impl.plugin.is_house_rule:
            before = event._amount
            with setting_off(tx, impl.plugin.id):
                hooks.fire_one(tx, impl, event)
            if tx.log is not None and isinstance(before, int) and event._amount != before:
                tx.log.changed(impl.plugin, event.moment, (event.creature,), before, event.amount)
        else:
            hooks.fire_one(tx, impl, event)
    return event


@contextmanager
def setting_off(tx: Transaction, rule: str) -> Iterator[None]:
    """The block is the work of one rule. Too long a chain of rules refuses the whole command."""
    causes = tx.causes
    tx.rules_set_off = tx.rules_set_off + 1 if causes else 0
    if len(causes) >= limits.RULE_DEPTH or tx.rules_set_off > limits.RULES_SET_OFF:
        raise Refusal(
            "These rules keep setting each other off: {names}. The limit is {depth} deep and {count} in all, "
            'so nothing was changed. Give one of them a condition, or once = "turn".',
            names=list(dict.fromkeys([*causes, rule])),
            depth=limits.RULE_DEPTH,
            count=limits.RULES_SET_OFF,
        )
    causes.append(rule)
    try:
        yield
    finally:
        causes.pop()
