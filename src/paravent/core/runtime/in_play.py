"""The carried rules that a transaction has to look for."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from paravent.core.rules.chains import Chain


class InPlay(Struct, frozen=True, eq=False):
    """A command looks for every rule of the campaign. A forecast looks for those that its sheets bring."""

    # The keys of the indexes of those sheets, or None for every rule.
    keys: frozenset[str] | None
    chains: dict[str, Chain]
    # For each point that has carried steps: the index keys of those that reach a foe and an ally, or "".
    reaches: Mapping[str, tuple[str, str]]
    # What the conditions of changes to stats and budgets read, besides a sheet. See `standing.watched`.
    watches: frozenset[str]
    # The kinds of roll that some rule might reroll.
    rerolled: frozenset[str]
