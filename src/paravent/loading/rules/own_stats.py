"""The stats, counters and item keys that a rule adds to the game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from paravent.core.cases.carrier import Carrier, CaseStep
from paravent.core.cases.case import read_moment
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.results import write_stat
from paravent.core.cases.situation import Situation
from paravent.core.cases.values import MOST_STATS, RuleTexts
from paravent.core.model.fields import ITEM_KEYS, SHEET_KEYS, Field, read_value
from paravent.core.rules.faults import at_key, within
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold_key, hint
from paravent.core.text.values import read_choice, read_flag, read_name, read_number
from paravent.files.toml_outline import KeyPath
from paravent.loading.checks import check_key

DECLARATIONS = ("sheet_stats", "counters", "item_stats")
_ITEM_KEYS = ("label", "default", "minimum", "maximum", "choices")
_KEYS = {
    "sheet_stats": (*_ITEM_KEYS, "only", "column"),
    "counters": ("label", "default", "maximum", "only", "column", "reset"),
    "item_stats": _ITEM_KEYS,
}
_KINDS: dict[type, Literal["number", "flag", "text"]] = {bool: "flag", str: "text"}


class OwnCounter(NamedTuple):
    field: Field
    # Its keys, of which `reset` is read once the system's moments are known.
    keys: RuleKeys


class OwnStats:
    def __init__(self, keys: RuleKeys, texts: RuleTexts) -> None:
        self._texts = texts
        # The counters are among them.
        self.stats: list[Field] = []
        self.counters: list[OwnCounter] = []
        self.item_stats: list[Field] = []
        self.columns: list[str] = []
        self._places: dict[int, KeyPath] = {}
        for group in DECLARATIONS:
            if group in keys:
                for name, raw in keys.read(group, _entries).items():
                    with within(f"{group}, {name[:40]}"), at_key(place := (*keys.place(group), name)):
                        self._declare(group, name, raw, place)

    def compile_resets(self, rule: Carrier) -> None:
        """A counter goes back to its default at its moment, before the cases, and in a fresh forecast."""
        for field, keys in self.counters:

            def reset(situation: Situation, field: Field = field) -> None:
                if rule.has_stat(field, situation.who):
                    write_stat(situation, situation.who, field.key, field.default)

            moment = keys.read("reset", partial(read_moment, rule)) if "reset" in keys else None
            for point in ("fresh start", *([f"on {moment.name}"] if moment else [])):
                rule.steps.append(
                    CaseStep(point, lambda situation: True, reset, when_down=point == "fresh start")
                )

    def check_free(self, rule_id: str, rules: Ruleset) -> None:
        """Refuse a key that another plugin has, unless the user's own wins over a built-in one."""
        is_built_in = any(plugin.id == rule_id and plugin.built_in for plugin in rules.plugins)
        for other in (p for p in rules.plugins if p.id != rule_id and p.built_in == is_built_in):
            manifest = other.manifest
            for own, theirs in ((self.stats, manifest.stats), (self.item_stats, manifest.item_stats)):
                names = {fold_key(name) for field in theirs for name in (field.key, *field.aliases)}
                for field in (field for field in own if field.key in names):
                    with at_key(self._places[id(field)]):
                        raise Refusal(
                            "{id} already has {key}. Remove it here, and the rule will use that one.",
                            id=other.id,
                            key=field.key,
                        )

    def _declare(self, group: str, name: str, raw: object, place: KeyPath) -> None:
        is_item = group == "item_stats"
        fields = self.item_stats if is_item else self.stats
        reserved = (*ITEM_KEYS, "notes") if is_item else (*SHEET_KEYS, "life", "max_life")
        check_key(key := fold_key(read_name(name)), (*reserved, *_keys(fields)))
        table = raw if isinstance(raw, dict) else {"choices" if isinstance(raw, list) else "default": raw}
        known = _KEYS[group]
        for written in table:
            if fold_key(written) not in known:
                with at_key((*place, written)):
                    raise Refusal(
                        'The key "{key}" is unknown. {hint}', key=written[:80], hint=hint(written, known)
                    )
        keys = RuleKeys(table, known, place)
        field = self._field(key, name, keys, is_counter=group == "counters")
        fields.append(field)
        self._places[id(field)] = place
        if keys.read("column", read_flag, group == "counters"):
            self.columns.append(key)
        if group == "counters":
            self.counters.append(OwnCounter(field, keys))

    def _field(self, key: str, name: str, keys: RuleKeys, *, is_counter: bool) -> Field:
        default = keys.get("default", 0 if is_counter else None)
        kind = _KINDS.get(int if is_counter else str if "choices" in keys else type(default), "number")
        field = Field(
            key,
            keys.read("label", self._texts.read, name[:1].upper() + name[1:].replace("_", " ")),
            kind,
            minimum=0 if is_counter else _optional(keys, "minimum", read_number),
            choices=_optional(keys, "choices", _choices) or (),
            only=_optional(keys, "only", partial(_one_of, ("heroes", "monsters"))),
        )
        field = replace(
            field, maximum=_optional(keys, "maximum", partial(read_number, minimum=field.minimum))
        )
        if default in (None, ""):
            return field
        return replace(field, default=keys.read("default", lambda key, raw: read_value(field, raw), default))


def _entries(key: str, raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict) or not 0 < len(raw) <= MOST_STATS:
        raise Refusal(
            "{key} takes 1 to {limit} names, as in: {key} = { luck = 3 }", key=key, limit=MOST_STATS
        )
    return raw


def _keys(fields: Iterable[Field]) -> list[str]:
    return [field.key for field in fields]


def _optional(keys: RuleKeys, key: str, reader: Callable[[str, Any], Any]) -> Any:
    return keys.read(key, reader) if key in keys else None


def _one_of(choices: tuple[str, ...], key: str, raw: object) -> str:
    return read_choice(key, str(raw), choices)


def _choices(key: str, raw: object) -> list[str]:
    if not isinstance(raw, list) or not 0 < len(raw) <= MOST_STATS:
        raise Refusal('{key} takes 1 to {limit} words, as in ["a", "b"].', key=key, limit=MOST_STATS)
    return [read_name(word, key) for word in raw]
