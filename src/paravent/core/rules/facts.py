"""Keeping what follows from a sheet alone, so that forecasts and odds work it out once."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from paravent.core.model.state import Effect, Sheet

F = TypeVar("F", bound=Callable[..., Any])
Facts = dict[Hashable, Any]
_MOST_SHEETS = 4096
_NESTED = frozenset((list, dict))


def from_sheet(function: F) -> F:
    """Decorate a function of `(creature, …)` that reads that creature's sheet alone, and not its life.

    Forecasts then call it once for each state of the sheet and each set of its other arguments, which must be
    hashable. Its result is shared: it holds no `Creature`, and nobody changes it. Under `@hookimpl`, it
    makes the same promise for `stat_value`, `actions` or `turn_budget`.
    """

    @wraps(function)
    def kept(creature: Any, *args: Hashable) -> Any:
        facts, key = creature._facts or creature._find_facts(), (function, args) if args else function
        try:
            return facts[key]
        except KeyError:
            pass
        value = facts[key] = function(creature, *args)
        return value

    vars(kept)["from_sheet"] = function
    return cast(F, kept)


class SheetFacts:
    """One `Facts` for all sheets that differ only in their life, or in how long their effects last."""

    def __init__(self) -> None:
        # Each entry keeps its sheet alive, since its key holds the `id` of parts of that sheet.
        self._by_identity: dict[Hashable, tuple[Sheet, Facts]] = {}
        self._by_content: dict[Hashable, tuple[Sheet, Facts]] = {}

    def of(self, sheet: Sheet) -> Facts:
        who = sheet.id, sheet.name, sheet.kind, sheet.side, sheet.alias, sheet.hidden, sheet.scene
        same = who, id(sheet.stats), id(sheet.items), id(sheet.effects)
        if known := self._by_identity.get(same):
            return known[1]
        for kept in (self._by_identity, self._by_content):
            if len(kept) >= _MOST_SHEETS:
                kept.clear()
        alike: Any = (
            who,
            tuple(sheet.stats),
            tuple([id(value) if type(value) in _NESTED else value for value in sheet.stats.values()]),
            tuple([(item.name, *item.props.items()) for item in sheet.items]),
            tuple(map(_without_duration, sheet.effects)),
        )
        # An entry from the start makes it true, so that `or` can test for it.
        facts = self._by_content.setdefault(alike, (sheet, {None: None}))[1]
        self._by_identity[same] = sheet, facts
        return facts


def _without_duration(effect: Effect) -> Hashable:
    changes = *effect.modifiers.items(), *effect.dice.items(), *effect.data.items()
    return effect.name, effect.source, effect.value, effect.origin, changes
