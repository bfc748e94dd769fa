"""What the flat keys of a creature or an item mean. Reading and writing share it, so they agree."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.model.fields import (
    COUNT,
    DETAILS,
    MONEY,
    NESTED_KINDS,
    PRICE,
    RANGE,
    TEXT,
    Field,
    Fields,
    read_stat,
)
from paravent.core.model.state import Campaign, Item, Stat, Value, kept_key
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import clean, clean_lines, fold
from paravent.storage.campaign.typos import TypoIndex

# A GM's own key is often one letter from these common words, as `honey` and `rage` are.
_NEVER_SUGGESTED = {field.key for field in (*DETAILS, MONEY, TEXT, RANGE, COUNT, PRICE)}


class ParsedValue(NamedTuple):
    key: str
    # None for what a sheet can't hold, such as a date, or a list that no field declares.
    value: Any
    is_known: bool


class FieldReader:
    """Reads a key by the fields in play, or else by those of the house rules that are switched off."""

    def __init__(
        self, fields: Fields, inactive: Callable[[], Iterable[Field]], kept: Collection[str] = ()
    ) -> None:
        """`kept` is the campaign's memory, which tells the unknown keys that need no warning."""
        self.fields = fields
        self._kept = kept
        self._find_inactive = inactive
        self._typos = TypoIndex(
            (name, field.key)
            for field in fields
            if field.key not in _NEVER_SUGGESTED
            for name in (field.key, *field.aliases)
            if len(name) > 3
        )

    def is_kept(self, key: str) -> bool:
        return kept_key(key) in self._kept

    def synonym(self, key: str, raw: object, given: Iterable[str]) -> ParsedValue | None:
        """As `Fields.read_synonym`, unless a house rule that is off has a stat of that name."""
        found = self.fields.read_synonym(key, raw, given) if isinstance(raw, Value | float) else None
        return ParsedValue(*found, True) if found and not self._inactive.find(key) else None

    def suggestion(self, key: str) -> str | None:
        """In a system that accepts any stat: the field that this key may be a typo for."""
        is_new = self.fields.is_open and len(key) > 3 and not (self.fields.find(key) or self.is_kept(key))
        return self._typos.find(key) if is_new else None

    @cached_property
    def _inactive(self) -> Fields:
        # This loads every plugin, so it is only done for a key that no field in play has.
        return Fields(self._find_inactive())

    def read(self, key: str, raw: object) -> ParsedValue:
        """Raises a `Refusal` if the key is a field's and the value doesn't suit it."""
        if field := self.fields.find(key):
            if not isinstance(raw, Value | float) and field.kind not in NESTED_KINDS:
                raise Refusal("{key} takes a single value: no list, table or date.", key=field.key)
            value = read_stat(field, raw)
            if field.kind == "dice" and isinstance(value, str):
                self.fields.check_dice(value)
            if field.key in ("notes", "text") and field.kind == "text" and isinstance(raw, str):
                value = clean_lines(raw)
            return ParsedValue(field.key, value, True)
        if (
            isinstance(raw, list | dict)
            and (field := self._inactive.find(key))
            and field.kind in NESTED_KINDS
        ):
            with suppress(Refusal):
                return ParsedValue(field.key, read_stat(field, raw), True)
        if isinstance(raw, Value | float) and (self.fields.is_open or self._inactive.find(key)):
            with suppress(Refusal):
                return ParsedValue(
                    *(self.fields if self.fields.is_open else self._inactive).read(key, raw), True
                )
        fits = 0 < len(key) <= limits.NAME_LENGTH and clean(key) == key and _is_plain(raw)
        return ParsedValue(key, raw if fits and isinstance(raw, Value) else None, False)

    def reads_back(self, key: str, value: Stat) -> bool:
        try:
            parsed = self.read(key, value)
        except Refusal:
            return False
        return parsed[:2] == (key, value) and type(parsed.value) is type(value) and not self.suggestion(key)


def _is_plain(raw: object) -> bool:
    if isinstance(raw, str):
        return len(raw) <= limits.TEXT_LENGTH and clean(raw) == raw
    return isinstance(raw, int) and abs(raw) <= limits.NUMBER


class SheetSchema:
    def __init__(self, rules: Ruleset, campaign: Campaign) -> None:
        self.rules = rules
        self.known_items = rules.items(campaign)
        self._typos = TypoIndex(
            (spelling, item.name)
            for words in (None, 1, 2)
            for item in self.known_items.values()
            if item.props
            for spelling in [" ".join(item.name.split()[:words])]
        )
        self.stats = FieldReader(
            rules.sheet_fields,
            lambda: (f for rule in rules.on_offer(campaign) for f in rule.manifest.stats),
            campaign.memory,
        )
        self.props = FieldReader(
            rules.item_stats,
            lambda: (f for rule in rules.on_offer(campaign) for f in rule.manifest.item_stats),
        )

    def suggestion(self, item: Item) -> str | None:
        """The known item that one with no numbers may be a typo for, or the first words of."""
        is_blank = not item.props and fold(item.name) not in self.known_items
        return self._typos.find(item.name) if is_blank else None
