"""Leaving out of play the carried rules that nobody has."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import dropwhile
from typing import Any

from paravent.core.cases.carrier import HeldStep
from paravent.core.rulebook import standing
from paravent.core.rulebook.hooks import hook_names
from paravent.core.rules.chains import Chain
from paravent.core.rules.plugin import Plugin

# By point, with a prefix for a `reach`: the steps that a sheet has, each with None for its bearer.
# It also has an empty entry for each thing that those steps watch.
Index = dict[str, list[tuple[HeldStep, Any]]]
_WATCHES = "watches "


def index_of(steps: Iterable[HeldStep]) -> Index:
    # An index is never empty, so that `or` can test for one.
    index: Index = {_WATCHES: []}
    for held in steps:
        step = held.step
        index.setdefault(f"{step.reach} {step.point}" if step.reach else step.point, []).append((held, None))
        index.update({_WATCHES + word: [] for word in standing.watched([step])})
    return index


def reaches_of(keys: Collection[str]) -> dict[str, tuple[str, str]]:
    """`InPlay.reaches`, from the keys of some indexes."""

    def known(key: str) -> str:
        return key if key in keys else ""

    points = (key.removeprefix("against ").removeprefix("allies ") for key in keys)
    return {
        point: (known(f"against {point}"), known(f"allies {point}"))
        for point in points
        if not point.startswith(_WATCHES)
    }


def watches_of(keys: Iterable[str]) -> frozenset[str]:
    return frozenset(key.removeprefix(_WATCHES) for key in keys if key.startswith(_WATCHES)) - {""}


def chains_for(points: Collection[str], chains: Mapping[str, Chain], carried: Plugin) -> dict[str, Chain]:
    """The chains without those functions of `carried` rules that are for none of these points.

    A function stays if another runs before it, since that one may give a creature the rule.
    """
    needed = {"complete_sheet", *hook_names(points)}
    return {
        hook: chain if hook in needed else tuple(dropwhile(lambda impl: impl.plugin is carried, chain))
        for hook, chain in chains.items()
    }
