"""From a rule's table to a plugin, whether it comes from a campaign, a file or a package."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from paravent.core import limits
from paravent.core.rules.manifest import HouseRule
from paravent.core.rules.plugin import BadRule, Plugin
from paravent.core.rules.ruleset import RULES, Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key
from paravent.core.text.values import read_name
from paravent.files.toml_outline import KeyPath
from paravent.loading.errors import LoadError, within
from paravent.loading.ids import check_id, nearest_id
from paravent.loading.rules.cases import KEYS, RuleCase
from paravent.loading.rules.compiled import CompiledRule
from paravent.loading.rules.hooks import hooks_of
from paravent.loading.rules.keys import RuleKeys
from paravent.loading.rules.own_stats import DECLARATIONS, OwnStats
from paravent.loading.rules.values import RuleTexts

HEADER = ("id", "title", "description", "systems", *DECLARATIONS, "cases")
_CASES = 50
# The most cases and conditions that all the rules of a campaign may have together.
_MOST_PARTS = 500
_IN_CAMPAIGN = "[[rules]]"

# From the path of a key in a rule's table to its line, or 0.
LineFinder = Callable[[KeyPath], int]


@dataclass(frozen=True, eq=False, kw_only=True)
class TomlRule(Plugin):
    # Compiles it for a campaign's rules, or for any system.
    compile: Callable[[Ruleset | None], CompiledRule]
    # None in a campaign, whose reader finds the lines.
    find_line: LineFinder | None
    # How many cases and conditions it has.
    parts: int


def compile_rule(
    table: Mapping[str, Any], origin: str, find_line: LineFinder | None = None, *, built_in: bool = False
) -> TomlRule:
    """Raises a `LoadError` for a mistake. Those that depend on the system wait for `Plugin.bound`."""

    def failure(refusal: Refusal) -> LoadError:
        path, problem = refusal.path if isinstance(refusal, BadRule) else (), refusal.text
        if find_line and (line := find_line(path)):
            problem = tr("line {number}: {problem}", number=line, problem=problem)
        return LoadError(str(table.get("id", "?"))[:80], origin, problem, path)

    def compile_for(rules: Ruleset | None) -> CompiledRule:
        try:
            if rules:
                own.check_free(manifest.id, rules)
            _compile_cases(keys, compiled := CompiledRule(manifest.id, own, RuleTexts(), rules))
        except Refusal as refusal:
            raise failure(refusal) from refusal
        return compiled

    try:
        keys, texts = RuleKeys(table, (*HEADER, *KEYS)), RuleTexts()
        own = OwnStats(keys, texts)
        manifest = _manifest(keys, own, texts)
        parts = _compile_cases(keys, compiled := CompiledRule(manifest.id, own, texts, None))
    except Refusal as refusal:
        raise failure(refusal) from refusal
    return TomlRule(
        manifest,
        hooks_of(compiled),
        origin,
        {},
        lambda language: texts.translations.get(language, {}),
        built_in,
        lambda rules: hooks_of(compile_for(rules)),
        compile=compile_for,
        find_line=find_line,
        parts=parts,
    )


def try_rule(
    table: Mapping[str, Any], origin: str, find_line: LineFinder | None = None
) -> TomlRule | LoadError:
    try:
        return compile_rule(table, origin, find_line)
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
        elif isinstance(rule := try_rule(table, _IN_CAMPAIGN), TomlRule):
            parts += rule.parts
            if parts > _MOST_PARTS:
                problem = tr(
                    "A campaign's rules have {limit} cases and conditions at most.", limit=_MOST_PARTS
                )
        found[fold_key(name)] = LoadError(name[:80], _IN_CAMPAIGN, problem, ("id",)) if problem else rule
    return found


def _manifest(keys: RuleKeys, own: OwnStats, texts: RuleTexts) -> HouseRule:
    if "id" not in keys:
        raise Refusal('This rule has no id. Add one, as in: id = "my-rule"')
    return HouseRule(
        keys.read("id", lambda key, raw: check_id(raw)),
        keys.read("title", texts.read, keys["id"]),
        keys.read("description", partial(texts.read, limit=limits.TEXT_LENGTH), ""),
        systems=keys.read("systems", _systems, []),
        stats=own.stats,
        item_stats=own.item_stats,
        columns=own.columns,
        translations=texts.translations,
    )


def _systems(key: str, raw: object) -> list[str]:
    return [nearest_id(read_name(name, key)) for name in (raw if isinstance(raw, list) else [raw])[:100]]


def _case_tables(keys: RuleKeys) -> list[dict[str, Any]]:
    tables = keys["cases"]
    if not isinstance(tables, list) or not tables or not all(isinstance(table, dict) for table in tables):
        problem = tr("cases takes tables, each under [[cases]], or [[rules.cases]] in a campaign.")
        raise keys.mistake("cases", problem)
    if len(tables) > _CASES:
        problem = tr("{key} has too many entries: the limit is {limit}.", key="cases", limit=_CASES)
        raise keys.mistake("cases", problem)
    if stray := sorted(keys.keys() - {*HEADER, "if", "source"}):
        raise keys.mistake(stray[0], tr("This rule has cases: move {key} into one of them.", key=stray[0]))
    return tables


def _compile_cases(keys: RuleKeys, compiled: CompiledRule) -> int:
    """Returns how many cases and conditions there are. A rule without `cases` is a single case."""
    if keys.keys() & DECLARATIONS and not keys.keys() & {*KEYS, "cases"}:
        return 1
    if "cases" not in keys:
        return RuleCase(keys, [], compiled).compile()
    parts = 0
    for index, table in enumerate(_case_tables(keys)):
        with within(tr("case {number}", number=index + 1)):
            case = RuleKeys(table, KEYS, (*keys.place("cases"), index))
            case.inherit("source", keys)
            parts += RuleCase(case, [keys], compiled).compile()
    return parts
