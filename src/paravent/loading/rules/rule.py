"""From a rule's table to a plugin, whether it comes from a campaign, a file or a package."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from paravent.core import limits
from paravent.core.model.fields import Fields
from paravent.core.rules.manifest import HouseRule
from paravent.core.rules.plugin import Plugin
from paravent.core.rules.ruleset import RULES
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key
from paravent.core.text.values import read_name
from paravent.loading.errors import LoadError, within
from paravent.loading.ids import as_id, check_id
from paravent.loading.rules.cases import KEYS, CompiledRule, RuleCase
from paravent.loading.rules.conditions import conditions
from paravent.loading.rules.hooks import hooks_of
from paravent.loading.rules.values import RuleTexts, read_keys

_HEADER = ("id", "title", "description", "systems", "cases")
_CASES = 50
# The most cases and conditions that all the rules of a campaign may have together.
_MOST_PARTS = 500
_IN_CAMPAIGN = "[[rules]]"


def compile_rule(table: Mapping[str, Any], origin: str, *, built_in: bool = False) -> Plugin:
    """Raises a `LoadError` for a mistake. Those that depend on the system wait for `Plugin.bound`."""
    name = str(table.get("id", "?"))[:80]

    def bind(stats: Fields) -> object:
        try:
            return _hooks(keys, stats, RuleTexts())
        except Refusal as refusal:
            raise LoadError(name, origin, refusal.text) from refusal

    try:
        keys, texts = read_keys(table, (*_HEADER, *KEYS)), RuleTexts()
        if "id" not in keys:
            raise Refusal('This rule has no id. Add one, as in: id = "my-rule"')
        manifest = HouseRule(
            check_id(keys["id"]),
            texts.read("title", keys.get("title", keys["id"])),
            texts.read("description", keys.get("description", ""), limits.TEXT_LENGTH),
            systems=_systems(keys.get("systems", [])),
            translations=texts.translations,
        )
        hooks = _hooks(keys, None, texts)
    except Refusal as refusal:
        raise LoadError(name, origin, refusal.text) from refusal
    return Plugin(manifest, hooks, origin, {}, lambda code: texts.translations.get(code, {}), built_in, bind)


def try_rule(table: Mapping[str, Any], origin: str) -> Plugin | LoadError:
    try:
        return compile_rule(table, origin)
    except LoadError as failure:
        return failure


def campaign_rules(tables: Sequence[Mapping[str, Any]]) -> dict[str, Plugin | LoadError]:
    """Each rule by its folded id. A table without an id is skipped."""
    found: dict[str, Plugin | LoadError] = {}
    parts = 0
    for index, table in enumerate(tables):
        if not isinstance(name := table.get("id"), str):
            continue
        problem: Text | None = None
        if fold_key(name) in found:
            problem = tr("Two rules of this campaign have this id. Rename one.")
        elif index >= RULES:
            problem = tr("{key} has too many entries: the limit is {limit}.", key=_IN_CAMPAIGN, limit=RULES)
        elif isinstance(rule := try_rule(table, _IN_CAMPAIGN), Plugin):
            parts += _count_parts(table)
            if parts > _MOST_PARTS:
                problem = tr(
                    "A campaign's rules have {limit} cases and conditions at most.", limit=_MOST_PARTS
                )
        found[fold_key(name)] = LoadError(name[:80], _IN_CAMPAIGN, problem) if problem else rule
    return found


def _count_parts(table: Mapping[str, Any]) -> int:
    cases = _cases(read_keys(table, (*_HEADER, *KEYS)))
    return sum(1 + sum(len(part) for entry in conditions(c.get("if", [])) for part in entry) for c in cases)


def _systems(raw: object) -> list[str]:
    return [as_id(read_name(name, "systems")) for name in (raw if isinstance(raw, list) else [raw])[:100]]


def _cases(keys: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A rule without `cases` is a single case. Otherwise, its `if` and `source` apply to every case."""
    own = {key: value for key, value in keys.items() if key in KEYS}
    if "cases" not in keys:
        return [own]
    tables = keys["cases"]
    if not isinstance(tables, list) or not tables or not all(isinstance(table, dict) for table in tables):
        raise Refusal("cases takes tables, each under [[cases]], or [[rules.cases]] in a campaign.")
    if len(tables) > _CASES:
        raise Refusal("{key} has too many entries: the limit is {limit}.", key="cases", limit=_CASES)
    if stray := sorted(own.keys() - {"if", "source"}):
        raise Refusal("This rule has cases: move {key} into one of them.", key=stray[0])
    cases = []
    for number, table in enumerate(tables, 1):
        with within(tr("case {number}", number=number)):
            case = read_keys(table, KEYS)
        tests = [part["if"] for part in (own, case) if "if" in part]
        cases.append(
            own | case | {"if": [t for raw in tests for t in (raw if isinstance(raw, list) else [raw])]}
        )
    return cases


def _hooks(keys: Mapping[str, Any], stats: Fields | None, texts: RuleTexts) -> object:
    compiled = CompiledRule()
    for number, case in enumerate(_cases(keys), 1):
        with within(tr("case {number}", number=number)) if "cases" in keys else nullcontext():
            RuleCase(case, stats, texts).add_to(compiled)
    return hooks_of(compiled, stats)
