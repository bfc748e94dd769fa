"""Typed values: a creature's stats, an item's numbers, a plugin's options."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal

from paravent.core import limits
from paravent.core.dice.notation import NotDice, parse_roll
from paravent.core.model.nested import read_nested, read_words
from paravent.core.model.printed import is_bonus, read_dice_cell, split_remark
from paravent.core.model.state import Stat, Value
from paravent.core.model.synonyms import BONUS_NAMES, synonyms_of
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Arg, Listing, Text, freeze, tr
from paravent.core.text.spelling import fold_key, hint
from paravent.core.text.values import guess_value, read_choice, read_flag, read_number, read_text

_KEY = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Field:
    """A named, typed value: a stat, a number on an item, or an option of a plugin."""

    key: str
    label: str
    kind: Literal["number", "dice", "flag", "text", "list", "table"] = "number"
    _: KW_ONLY
    default: Value | None = None
    minimum: int | None = None
    maximum: int | None = None
    choices: Sequence[str] = ()
    aliases: Sequence[str] = ()
    short: str = ""
    only: Literal["heroes", "monsters"] | None = None
    schema: Any = None
    secret: bool = False


NESTED_KINDS = ("list", "table")


def read_value(field: Field, raw: object, name: str = "") -> Value:
    """The value that `raw` stands for, typed at the prompt or read from a file. A refusal calls it `name`."""
    if field.kind == "flag":
        return read_flag(name or field.key, raw)
    if field.kind == "text":
        if field.choices and not (isinstance(raw, str) and raw in field.choices):
            return read_choice(name or field.key, str(raw), field.choices)
        return read_text(name or field.key, raw)
    if isinstance(raw, str):
        names = (field.key, field.label, *field.aliases, *synonyms_of([field.key], is_open=True))
        if field.kind != "dice":
            raw = split_remark(raw, names)[0]
        elif isinstance(raw := read_dice_cell(field.key, raw, names), str):
            return raw
    return read_number(name or field.key, raw, field.minimum, field.maximum)


def shown(field: Field | None, value: Value | None) -> Arg:
    """A value for the screen: a field's choices are translated."""
    if field is None or not field.choices or not isinstance(value, str):
        return freeze(value)
    words = value.split(", ") if field.kind == "list" else [value]
    return Listing(tuple(tr(word) if word in field.choices and "{" not in word else word for word in words))


def read_stat(field: Field, raw: object, name: str = "") -> Stat:
    """`name` is the one under which it was written."""
    if field.kind == "list":
        return read_words(field.key, raw, field.choices)
    if field.kind == "table":
        return read_nested(field.key, raw, field.schema)
    value = read_value(field, raw, name)
    if type(value) is int and takes_bonus(field) and (is_bonus(raw) or fold_key(name) in BONUS_NAMES):
        return parse_roll(str(field.default)).plus(value).value
    return value


def takes_bonus(field: Field) -> bool:
    """Whether `+2` means the field's usual die, plus 2."""
    return (field.key, field.kind) == ("initiative", "dice") and isinstance(field.default, str)


class Fields:
    """A set of fields, found by any of their names. An open set takes any other key that isn't `reserved`."""

    def __init__(
        self,
        fields: Iterable[Field],
        *,
        is_open: bool = False,
        reserved: Iterable[str] = (),
        spellings: Callable[[str], Iterable[str]] = lambda choice: (),
        rollers: Fields | None = None,
    ) -> None:
        """`spellings` gives the translations of a field's choice, which may be written in its place.

        `rollers` are the stats that its dice may name, if they aren't these.
        """
        self._rollers = rollers
        self._spellings = spellings
        self._reserved = frozenset(reserved)
        self._by_key = {field.key: field for field in fields}
        self._by_name = {fold_key(name): field for field in self for name in field.aliases}
        self._by_name |= {fold_key(field.key): field for field in self}
        self._synonyms = {
            name: self._by_name[key] for name, key in synonyms_of(self._by_name, is_open=is_open).items()
        }
        self.is_open = is_open
        self.secret_keys = frozenset(field.key for field in self if field.secret)
        self.defaults = {field.key: field.default for field in self if field.default is not None}

    def __iter__(self) -> Iterator[Field]:
        return iter(self._by_key.values())

    def with_fields(self, fields: Iterable[Field]) -> Fields:
        return Fields(
            [*self, *fields],
            is_open=self.is_open,
            reserved=self._reserved,
            spellings=self._spellings,
            rollers=self._rollers,
        )

    def find(self, name: str) -> Field | None:
        return self._by_key.get(name) or self._by_name.get(fold_key(name))

    def synonym(self, name: str) -> Field | None:
        """The field that a GM means by a name such as `hp`, which no field has."""
        return self._synonyms.get(fold_key(name))

    def meant(self, name: str, held: Collection[str]) -> str:
        """The key that a name stands for on a sheet that holds these keys."""
        field = self.find(name) or (None if fold_key(name) in held else self.synonym(name))
        return field.key if field else self.key(name)

    def read_synonym(self, name: str, raw: object, given: Iterable[str]) -> tuple[str, Stat] | None:
        """None unless `name` is a synonym, its stat isn't among those `given`, and its value suits that."""
        field = self.synonym(name)
        if field and not any(self.find(other) is field for other in given):
            with suppress(Refusal):
                return field.key, self.read_as(field, raw, name)
        return None

    def check_dice(self, dice: int | str) -> None:
        """Refuse dice that name a stat which nobody can have."""
        rollers = self._rollers or self
        for name in parse_roll(dice).stats:
            field = rollers.find(name) or rollers.synonym(name)
            if field.kind not in ("number", "dice") if field else not rollers.is_open:
                raise NotDice(str(dice))

    def key(self, name: str) -> str:
        """The key that a name stands for. Where any key is allowed, a synonym is one too."""
        if field := self.find(name) or (None if self.is_open else self.synonym(name)):
            return field.key
        key = fold_key(name)
        if self.is_open and key in self._reserved:
            raise Refusal('"{name}" has a meaning of its own, and is no stat. Choose another name.', name=key)
        if self.is_open and _KEY.fullmatch(key) and key == fold_key(key) and len(key) <= limits.NAME_LENGTH:
            return key
        raise Refusal('There is no "{name}" here. {hint}', name=name[:40], hint=hint(name, self._by_key))

    def read(self, name: str, raw: object) -> tuple[str, Any]:
        """The key, and a `Value`. Among a sheet's fields, it may be any `Stat`."""
        key = self.key(name)
        field = self._by_key.get(key)
        if field is None:
            return key, guess_value(key, raw)
        return key, self.read_as(field, raw, name)

    def read_as(self, field: Field, raw: object, name: str) -> Stat:
        if field.choices:
            raw = self._untranslated(
                field, raw.split(",") if field.kind == "list" and isinstance(raw, str) and "," in raw else raw
            )
        value = read_stat(field, raw, name)
        if field.kind == "dice" and isinstance(value, str):
            self.check_dice(value)
        return value

    def _untranslated(self, field: Field, raw: object) -> object:
        if isinstance(raw, list) and field.kind == "list":
            return [self._untranslated(field, word) for word in raw if str(word).strip()]
        if not isinstance(raw, str) or raw in field.choices or fold_key(raw) in map(fold_key, field.choices):
            return raw
        return next((c for c in field.choices if fold_key(raw) in map(fold_key, self._spellings(c))), raw)

    def label(self, key: str) -> Text | str:
        field = self._by_key.get(key)
        return tr(field.label) if field else key


LIFE = Field(
    "life", "Life", "dice", minimum=0, aliases=("vie", "pv", "points de vie", "énergie vitale", "ev")
)
MAX_LIFE = Field("max_life", "Maximum life", minimum=1, aliases=("vie_max", "max_vie", "pv_max"))
# These describe a creature but aren't stats: each has its own field in `Sheet`.
DETAILS = (
    Field("side", "Side", "text", aliases=("camp",)),
    Field("alias", "Alias", "text"),
    Field("notes", "GM's notes", "text", aliases=("note",)),
)
# Keys that no stat may have. Otherwise `set Spy hidden=yes` would make a stat, and hide nobody.
SHEET_KEYS = ("id", "name", "kind", "side", "alias", "notes", "hidden", "scene", "leader", "items", "effects")
ITEM_KEYS = ("name",)
ITEM_FIELDS = (
    Field("heal", "Heals", "dice", minimum=0, aliases=("soin", "soins")),
    Field("effect", "Effect", "text", aliases=("effet",)),
    Field("rounds", "Rounds", minimum=1, aliases=("durée", "assauts")),
    Field("broken", "Broken", "flag", aliases=("cassé", "brisé")),
    Field("notes", "GM's notes", "text", aliases=("note",)),
)
MONEY = Field("money", "Money", minimum=0, aliases=("argent",), only="heroes")
FEATURES = Field("features", "Features", "list", aliases=("aptitudes", "capacités"))
COUNT = Field("count", "Quantity", minimum=1, aliases=("quantité",))
PRICE = Field("price", "Price", minimum=0, aliases=("prix",))
TEXT = Field("text", "Text for the players", "text", aliases=("texte",))
LASTS = Field("lasts", "Lasts", "text", aliases=("pendant",))
RANGE = Field("range", "Range (m)", minimum=0, aliases=("portée",))


def with_common_fields(
    own: Sequence[Field], common: Iterable[Field], *, is_open: bool = False
) -> list[Field]:
    """The plugins' `own` fields, then the `common` ones that every game has, unless a plugin has their key.

    With `is_open` the common fields have no aliases, since a GM may use those words for stats of their own.
    """
    taken = {fold_key(name) for field in own for name in (field.key, *field.aliases)}
    added = [field for field in common if field.key not in taken]
    return [
        *own,
        *(
            replace(f, aliases=tuple(a for a in f.aliases if not is_open and fold_key(a) not in taken))
            for f in added
        ),
    ]
