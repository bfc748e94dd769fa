"""What a rule's cases are compiled to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from paravent.core.model.fields import Fields
from paravent.files.toml_outline import KeyPath
from paravent.loading.rules.conditions import Predicate, Situation
from paravent.loading.rules.mentions import Mention
from paravent.loading.rules.values import Adjustment, RuleTexts

RuleAction = Callable[[Situation], object]


@dataclass
class CompiledRule:
    """The adjustments and actions of all a rule's cases, in order."""

    # The stats that it may name, or None while the system isn't known.
    stats: Fields | None
    texts: RuleTexts
    # By stat, or by None for the damage of a blow: a change, and what to say of it.
    adjustments: defaultdict[str | None, list[tuple[Predicate, Adjustment, RuleAction | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # By event, or by the hook that changes an attack.
    actions: defaultdict[str, list[tuple[Predicate, list[RuleAction]]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # The names that may be misspelt, each with the first key that holds it.
    mentions: dict[Mention, KeyPath] = field(default_factory=dict)
    # The names of the effects that it puts on.
    effects: list[str] = field(default_factory=list)

    def mention(self, path: KeyPath, mention: Mention) -> None:
        self.mentions.setdefault(mention, path)
