"""What a rule's cases are compiled to."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal, NamedTuple

from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold
from paravent.files.toml_outline import KeyPath
from paravent.loading.rules.own_stats import OwnStats
from paravent.loading.rules.situation import Predicate, RuleAction
from paravent.loading.rules.values import Adjustment, RuleTexts

GuardedAdjustment = tuple[Predicate, Adjustment, RuleAction | None]


class Mention(NamedTuple):
    """A name in a rule that can't be checked until there is a campaign to compare it with."""

    # A "state" follows `is`: an effect, a creature or a kind of creature. A "value" is that of a text stat.
    kind: Literal[
        "state", "effect", "creature", "entry", "item", "item key", "stat", "value", "damage type", "table"
    ]
    name: str
    # For a value, the stat that it is compared with.
    stat: str = ""
    # The words, besides the campaign's, that the rule could have at that place.
    keywords: tuple[str, ...] = ()


class CompiledRule:
    """The adjustments and actions of all a rule's cases, in order."""

    def __init__(self, rule_id: str, own: OwnStats, texts: RuleTexts, rules: Ruleset | None) -> None:
        """`rules` is None while the system isn't known. Any name will then do."""
        self.id, self.own, self.texts, self.rules = rule_id, own, texts, rules
        self.stats = rules.stats.with_fields(own.stats) if rules else None
        self.item_stats = rules.item_stats.with_fields(own.item_stats) if rules else None
        # Each change comes with what to say of it.
        self.stat_changes = defaultdict[str, list[GuardedAdjustment]](list)
        self.damage_dealt: list[GuardedAdjustment] = []
        self.damage_taken: list[GuardedAdjustment] = []
        # By moment, or by the hook that changes an attack.
        self.actions = defaultdict[str, list[tuple[Predicate, list[RuleAction]]]](list)
        # The names that may be misspelt, each with the first key that holds it.
        self.mentions: dict[Mention, KeyPath] = {}
        # The names of the effects that it puts on.
        self.effects: list[str] = []
        # The moments at which it draws on a table.
        self.draws: set[str] = set()

    def mention(self, path: KeyPath, mention: Mention) -> None:
        self.mentions.setdefault(mention, path)

    def damage_type(self, written: str) -> str:
        return self.rules.damage_type(written) if self.rules else written

    def damage_type_spellings(self, written: str) -> set[str]:
        """Folded. A weapon may give its type in any language."""
        return {*map(fold, self.rules.spellings(self.damage_type(written)))} if self.rules else set()
