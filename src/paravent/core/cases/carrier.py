"""What cases are compiled to: the steps of a house rule, a feature, a condition or an item."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from paravent.core.cases.situation import Predicate, RuleAction
from paravent.core.cases.values import RuleTexts
from paravent.core.model.fields import Field, Fields
from paravent.core.model.state import Effect
from paravent.core.rules.faults import KeyPath
from paravent.core.rules.moments import Fact, Moment, RollType
from paravent.core.rules.plugin import Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr

CarrierKind = Literal["rule", "feature", "condition", "item"]


class Mention(NamedTuple):
    """A name in a rule that can't be checked until there is a campaign to compare it with."""

    # A "state" follows `is`: an effect, a creature or a kind of creature. A "value" is that of a text stat.
    kind: Literal[
        "state",
        "effect",
        "condition",
        "creature",
        "entry",
        "item",
        "item key",
        "stat",
        "value",
        "damage type",
        "table",
    ]
    name: str
    # For a value, the stat that it is compared with.
    stat: str = ""
    # The words, besides the campaign's, that the rule could have at that place.
    keywords: tuple[str, ...] = ()


class CaseStep(Struct, eq=False):
    """The part of a case that applies at one point of play, such as `damage` or `on turn-start`."""

    point: str
    test: Predicate
    # What it does: a `RuleAction`, or the `Adjustment` of the number that its point is about.
    act: Any
    # The stat, the part of the turn or the type of damage that it is for.
    key: str = ""
    reach: str = ""
    # What its condition reads that is on no sheet: "life", "round", "fighters", "source" or "anything".
    reads: frozenset[str] = frozenset()
    # It asks its question and pays its cost, and tells whether the step goes ahead.
    gate: Predicate | None = None
    say: RuleAction | None = None
    bonus_type: str = ""
    # True if it also applies to a creature that is down.
    when_down: bool = False
    # For a reroll: its kinds of roll, and its condition with all that it asks of the roll taken as true.
    rerolls: frozenset[str] = frozenset()
    before_dice: Predicate | None = None
    # True if only the GM reads its carrier's name and its sentence.
    is_secret: bool = False


class Carrier:
    """The steps of all the cases of one house rule, feature, condition or item, in order."""

    def __init__(
        self,
        kind: CarrierKind,
        name: str,
        texts: RuleTexts,
        rules: Ruleset | None,
        own_stats: Sequence[Field] = (),
        own_item_stats: Sequence[Field] = (),
    ) -> None:
        """`rules` is None while the system isn't known. Any name will then do."""
        self.kind, self.name, self.texts, self.rules, self.own_stats = kind, name, texts, rules, own_stats
        # Its name for messages. What a user wrote is a template only if it can hold no field.
        self.label: Text | str = name if "{" in name or "}" in name else tr(name)
        self.stats: Fields | None = rules.stats if rules else None
        self.item_stats: Fields | None = rules.item_stats if rules else None
        if rules and (own_stats or own_item_stats):
            self.stats = rules.stats.with_fields(own_stats)
            self.item_stats = rules.item_stats.with_fields(own_item_stats)
        self.moments: dict[str, Moment] = rules.moments if rules else {}
        self.roll_types: dict[str, RollType] = rules.roll_types if rules else {}
        self.facts: dict[str, Fact] = rules.named_facts if rules else {}
        # The plugin that the log credits with its changes. The `Rulebook` sets it.
        self.plugin: Plugin | None = None
        self.steps: list[CaseStep] = []
        self.uses, self.spends_uses = 0, False
        # True for a feature or a condition that has a secret case. Players aren't told that a sheet has it.
        self.is_secret = False
        # How many cases and conditions it has.
        self.size = 0
        # The names that may be misspelt, each with the first key that holds it.
        self.mentions: dict[Mention, KeyPath] = {}
        # By key, why a condition can never hold.
        self.doubts: dict[KeyPath, Text] = {}
        # The names of the effects that it puts on.
        self.effects: list[str] = []
        # The moments at which it draws on a table.
        self.draws: set[str] = set()

    def mention(self, path: KeyPath, mention: Mention) -> None:
        self.mentions.setdefault(mention, path)

    def has_stat(self, field: Field | None, creature: Creature) -> bool:
        """A stat of its own that is `only` for others counts once it is written on the sheet."""
        if field is None or not field.only or field not in self.own_stats:
            return True
        return (
            field.only != ("heroes" if creature.is_monster else "monsters")
            or field.key in creature._sheet.stats
        )

    def damage_type(self, written: str) -> str:
        return self.rules.damage_type(written) if self.rules else written

    def type_of_label(self, label: str, place: KeyPath) -> str:
        """A label that is no type of damage is only a remark, unless it is a near miss of one."""
        try:
            return self.damage_type(label)
        except Refusal:
            self.mention(place, Mention("damage type", label))
            return ""


class HeldStep(Struct, frozen=True, eq=False):
    """A step as one sheet has it. It holds no `Creature`, so like sheets share it."""

    step: CaseStep
    carrier: Carrier
    # The effect that brings it, for a condition's.
    effect: Effect | None = None
    uses: int = 0
