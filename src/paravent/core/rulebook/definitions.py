"""The features, conditions and items that have rules: a campaign's own, and those of its plugins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.cases.carrier import Carrier, CarrierKind
from paravent.core.cases.case import KEYS
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.values import RuleTexts, read_names
from paravent.core.model.fields import Field
from paravent.core.rulebook.tables import CARRIER_KEYS, compile_carrier
from paravent.core.rules.faults import KeyPath, at_key, within
from paravent.core.rules.ruleset import Ruleset
from paravent.core.rules.states import Condition, Feature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold

# The most that one campaign or one house rule may define of each kind.
MOST_DEFINITIONS = 500
OWN_KEYS = {
    "feature": ("name", "description", *CARRIER_KEYS),
    "condition": ("name", "description", "implies", "aliases", *CARRIER_KEYS),
}


class Definition(NamedTuple):
    """A feature, a condition or an item, as it is written."""

    kind: CarrierKind
    name: str
    keys: RuleKeys
    texts: RuleTexts

    def compile(
        self, rules: Ruleset | None, own_stats: Sequence[Field] = (), own_item_stats: Sequence[Field] = ()
    ) -> Carrier:
        """The two lists are those of the house rule that it comes with, which may be off."""
        carrier = Carrier(self.kind, self.name, self.texts, rules, own_stats, own_item_stats)
        with within(self.name):
            compile_carrier(self.keys, carrier)
        return carrier

    def declared(self) -> Any:
        """Its `Feature` or its `Condition`, for lists and for help. Its rules stay in `keys`."""
        with within(self.name):
            text = self.keys.read("description", partial(self.texts.read, limit=limits.TEXT_LENGTH), "")
            if self.kind == "feature":
                return Feature(self.name, text)
            lists = {
                key: self.keys.read(key, read_names) for key in ("implies", "aliases") if key in self.keys
            }
        return Condition(self.name, text, implies=lists.get("implies", ()), aliases=lists.get("aliases", ()))


def read_definitions(kind: CarrierKind, raw: object, path: KeyPath, texts: RuleTexts) -> list[Definition]:
    """`raw` is a list of tables, which is at `path` in its file."""
    found: dict[str, Definition] = {}
    with at_key(path):
        if not isinstance(raw, list | tuple) or not all(isinstance(table, Mapping) for table in raw):
            raise Refusal("{key} takes tables, each under [[{key}]].", key=path[-1])
        if len(raw) > MOST_DEFINITIONS:
            raise Refusal(
                "{key} has too many entries: the limit is {limit}.", key=path[-1], limit=MOST_DEFINITIONS
            )
    for index, table in enumerate(raw):
        with _named(table):
            keys = RuleKeys(table, (*OWN_KEYS[kind], *KEYS), (*path, index))
        if "name" not in keys:
            raise keys.mistake("", tr('This entry has no name. Add: name = "…"'))
        name = keys.read("name", texts.read)
        if found.setdefault(fold(name), definition := Definition(kind, name, keys, texts)) is not definition:
            raise keys.mistake("name", tr("Another entry has this name. Rename one of the two."))
    return list(found.values())


@contextmanager
def _named(table: Mapping[str, Any]) -> Iterator[None]:
    name = table.get("name")
    if isinstance(name, str):
        with within(name[: limits.NAME_LENGTH]):
            yield
    else:
        yield


def definition_of(declared: Feature | Condition) -> Definition:
    """One that a Python plugin declares."""
    kind: CarrierKind = "feature" if isinstance(declared, Feature) else "condition"
    given = {field.name: getattr(declared, field.name) for field in fields(declared)}
    table = {key: given[key] for key in CARRIER_KEYS if given.get(key)}
    return Definition(
        kind, declared.name, RuleKeys(table, CARRIER_KEYS, (f"{kind}s", declared.name)), RuleTexts()
    )


def item_definition(
    name: str, cases: Sequence[Mapping[str, Any]], path: KeyPath, texts: RuleTexts
) -> Definition:
    return Definition("item", name, RuleKeys({"cases": cases}, CARRIER_KEYS, path), texts)
