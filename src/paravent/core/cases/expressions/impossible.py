"""Finding a condition that can never hold, such as `life < 0` or `hero and monster`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from paravent.core.model.fields import Field
from paravent.core.rules.moments import Moment
from paravent.core.text.messages import Text, tr

_KINDS = {"hero", "monster", "companion"}
# What a moment says by itself: each word, and whether it is negated.
_GIVEN = {
    "hit": {"hit": False, "defended": True},
    "wound": {"hit": False, "defended": True},
    "miss": {"hit": True, "defended": True},
    "down": {"down": False},
}
# Effects and rules take a stat past the bounds of its field, but never these.
_BOUNDED = ("life", "max_life", "natural", "loss", "round", "count", "damage.total", "value", "uses")
_MOST_ALTERNATIVES = 100


class Claim(NamedTuple):
    """One condition, as far as it can be set against another."""

    text: str
    subject: str
    is_negated: bool = False
    # For a comparison with a number.
    sign: Callable[[Any, Any], bool] | None = None
    number: int = 0
    field: Field | None = None

    @property
    def asks_for_down(self) -> bool:
        """Whether it holds only for a creature that is down, or that has no life left."""
        word = self.subject.rstrip("%").replace(".", " ").rpartition(" ")[2]
        if self.sign is None:
            return word == "down" and not self.is_negated
        return (
            word == "life"
            and self.sign is not operator.ne
            and self.sign(0, self.number)
            and not self.sign(1, self.number)
        )


def why_impossible(entries: Sequence[Sequence[Sequence[Claim]]], moment: Moment | None) -> Text | None:
    """`entries` must all hold. Each is a choice of lists of claims, as `or` and `and` make them."""
    problems = [
        _clash([claim for part in choice for claim in part], moment)
        for choice in islice(product(*entries), _MOST_ALTERNATIVES)
    ]
    return problems[0] if all(problems) else None


def _clash(claims: list[Claim], moment: Moment | None) -> Text | None:
    given = _GIVEN.get(moment.name, {}) if moment else {}
    for claim in claims:
        if claim.sign and not _can_all_hold([claim]):
            field = claim.field or Field("", "")
            span = tr("{low} or more", low=field.minimum)
            if field.maximum is not None:
                span = tr("from {low} to {high}", low=field.minimum, high=field.maximum)
            return tr('"{text}" can never hold: {key} is {span}.', text=claim.text, key=field.key, span=span)
        if moment and given.get(claim.subject, claim.is_negated) != claim.is_negated:
            return tr(
                '"{text}" can never hold with on = "{moment}". Remove it, or choose another moment.',
                text=claim.text,
                moment=moment.name,
            )
    for first, second in combinations(claims, 2):
        if _are_opposed(first, second):
            return tr(
                '"{first}" and "{second}" can never both hold. If either will do, join them with or.',
                first=first.text,
                second=second.text,
            )
    return None


def _are_opposed(first: Claim, second: Claim) -> bool:
    if first.sign and second.sign:
        return first.subject == second.subject and not _can_all_hold([first, second])
    if first.subject == second.subject:
        return not (first.sign or second.sign) and first.is_negated != second.is_negated
    (owner, _, kind), (other_owner, _, other_kind) = (
        first.subject.rpartition(" "),
        second.subject.rpartition(" "),
    )
    return (
        owner == other_owner and {kind, other_kind} <= _KINDS and not (first.is_negated or second.is_negated)
    )


def _can_all_hold(claims: list[Claim]) -> bool:
    """Whether some number passes each comparison. A share of life may lie between two whole numbers."""
    field, step = claims[0].field, 0.5 if claims[0].subject.endswith("%") else 1
    low, high = (field.minimum, field.maximum) if field and field.key in _BOUNDED else (None, None)
    tried = [claim.number + shift for claim in claims for shift in (-step, 0, step)]
    tried += [bound for bound in (low, high) if bound is not None]
    return any(
        all(claim.sign and claim.sign(number, claim.number) for claim in claims)
        for number in tried
        if (low is None or number >= low) and (high is None or number <= high)
    )
