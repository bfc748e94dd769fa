"""From a rule's table to a plugin, whether it comes from a campaign, a file or a package."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from paravent.core import limits
from paravent.core.cases.advice import unknown_key
from paravent.core.cases.carrier import Carrier
from paravent.core.cases.case import KEYS, RuleCase
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.values import RuleTexts
from paravent.core.rulebook.definitions import Definition, read_definitions
from paravent.core.rulebook.hooks import hooks_for
from paravent.core.rulebook.tables import CARRIER_KEYS, compile_carrier
from paravent.core.rules.manifest import HouseRule
from paravent.core.rules.plugin import BadRule, Plugin
from paravent.core.rules.ruleset import RULES, Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key
from paravent.core.text.values import read_name
from paravent.files.toml_outline import KeyPath
from paravent.loading.errors import LoadError
from paravent.loading.ids import check_id, nearest_id
from paravent.loading.rules.own_stats import DECLARATIONS, OwnStats

HEADER = ("id", "title", "description", "systems", *DECLARATIONS, "features", "conditions", *CARRIER_KEYS)
# The most cases and conditions that all the rules of a campaign may have together.
_MOST_PARTS = 500
_IN_CAMPAIGN = "[[rules]]"

# From the path of a key in a rule's table to its line, or 0.
LineFinder = Callable[[KeyPath], int]


@dataclass(frozen=True, eq=False, kw_only=True)
class TomlRule(Plugin):
    # Compiles it for a campaign's rules or for any system: the rule, then its features and conditions.
    compile: Callable[[Ruleset | None], list[Carrier]]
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

    def compile_for(rules: Ruleset | None) -> list[Carrier]:
        try:
            if rules:
                own.check_free(manifest.id, rules)
            rule = Carrier("rule", manifest.id, texts, rules, own.stats, own.item_stats)
            rule.label = tr(manifest.title) if "{" not in manifest.title else manifest.title
            own.compile_resets(rule)
            compile_carrier(keys, rule)
            if not (rule.steps or defined or keys.keys() & DECLARATIONS):
                RuleCase(keys, [], rule).compile()
            return [rule, *(one.compile(rules, own.stats, own.item_stats) for one in defined)]
        except Refusal as refusal:
            raise failure(refusal) from refusal

    try:
        keys, texts = RuleKeys(table, (*HEADER, *KEYS)), RuleTexts()
        own = OwnStats(keys, texts)
        defined = _definitions(keys, texts)
        manifest = _manifest(keys, own, texts, defined)
    except Refusal as refusal:
        raise failure(refusal) from refusal
    carriers = compile_for(None)
    points = {step.point for carrier in carriers for step in carrier.steps}
    return TomlRule(
        manifest,
        # These only tell which hooks it uses. A `Rulebook` makes those that run.
        hooks_for(lambda *point: (), points, is_carried=False),
        origin,
        {},
        lambda language: texts.translations.get(language, {}),
        built_in,
        compile_for,
        compile=compile_for,
        find_line=find_line,
        parts=max(1, sum(carrier.size for carrier in carriers)),
    )


def _definitions(keys: RuleKeys, texts: RuleTexts) -> list[Definition]:
    """The features and conditions that come with a rule."""
    if isinstance(keys.get("conditions"), str):
        raise keys.mistake("conditions", unknown_key("condition", None, KEYS))
    return [
        *read_definitions(
            "feature", keys.get("features", ()), keys.place("features") or ("features",), texts
        ),
        *read_definitions(
            "condition", keys.get("conditions", ()), keys.place("conditions") or ("conditions",), texts
        ),
    ]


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


def _manifest(keys: RuleKeys, own: OwnStats, texts: RuleTexts, defined: Sequence[Definition]) -> HouseRule:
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
        features=[one.declared() for one in defined if one.kind == "feature"],
        conditions=[one.declared() for one in defined if one.kind == "condition"],
        translations=texts.translations,
    )


def _systems(key: str, raw: object) -> list[str]:
    return [nearest_id(read_name(name, key)) for name in (raw if isinstance(raw, list) else [raw])[:100]]
