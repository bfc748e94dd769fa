"""From the table of a house rule, a feature, a condition or an item to its `Carrier`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.cases import uses
from paravent.core.cases.carrier import Carrier, CaseStep
from paravent.core.cases.case import KEYS, RuleCase, read_moment
from paravent.core.cases.changes import new_step
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.reading import CaseReader
from paravent.core.cases.sequence import ALL_RESULTS, RESULT_KEYS, Results
from paravent.core.cases.situation import Known, Scope, Situation
from paravent.core.cases.values import read_names, read_stat_table
from paravent.core.rules.faults import at_key, within
from paravent.core.rules.moments import Moment
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.values import read_flag, read_number

# The keys that any carrier may have beside its cases.
CARRIER_KEYS = ("cases", "uses", "recovers", "action")
_ACTION_KEYS = ("name", "if", "targets", "most", "out_of_turn", *RESULT_KEYS)
_CASES = 50


class RuleActionPlan(NamedTuple):
    """What the `action` table of a carrier says. It is the `act` of a step at the point `actions`."""

    name: Text | str
    spends: str
    targets: Any
    most: int
    out_of_turn: bool
    cost: int
    results: Results


def compile_carrier(keys: RuleKeys, rule: Carrier) -> None:
    """A table without `cases` is a single case, if it has any key of one."""
    if is_secret := keys.get("secret") is True:
        del keys["secret"]
    if "uses" in keys:
        if rule.kind in ("condition", "item"):
            raise keys.mistake("uses", tr("Only a feature or a house rule has uses."))
        rule.uses = keys.read("uses", lambda key, raw: read_number(key, raw, 1))
        rule.steps.append(CaseStep("uses", lambda situation: True, None))
    if "recovers" in keys:
        keys.read("recovers", lambda key, raw: _compile_recovery(rule, key, raw))
    if "action" in keys:
        with within("action"), at_key(keys.place("action")):
            _compile_action(keys, rule)
    if "cases" in keys:
        for index, table in enumerate(_case_tables(keys)):
            with within(tr("case {number}", number=index + 1)):
                case = RuleKeys(table, KEYS, (*keys.place("cases"), index))
                case.inherit("source", keys)
                RuleCase(case, [keys], rule).compile()
    elif keys.keys() & set(KEYS) - ({"if"} if "action" in keys else set()):
        RuleCase(keys, [], rule).compile()
    _spread_secret(rule, is_secret)
    if rule.uses and not rule.spends_uses and any(step.act and step.key != "recovers" for step in rule.steps):
        rule.doubts[keys.place("uses")] = tr(
            "Nothing spends these uses. In the case that takes one, add: spend = 1"
        )


def _spread_secret(rule: Carrier, is_all_secret: bool) -> None:
    """An item or a house rule may have open cases beside a secret one: players know that it is there."""
    has_secret = is_all_secret or any(step.is_secret for step in rule.steps)
    rule.is_secret = has_secret and rule.kind in ("feature", "condition")
    for step in rule.steps:
        step.is_secret |= is_all_secret or rule.is_secret


def _case_tables(keys: RuleKeys) -> list[Mapping[str, Any]]:
    tables = keys["cases"]
    if not isinstance(tables, list | tuple) or not tables or not all(isinstance(t, Mapping) for t in tables):
        problem = tr("cases takes tables, each under [[cases]], or [[rules.cases]] in a campaign.")
        raise keys.mistake("cases", problem)
    if len(tables) > _CASES:
        problem = tr("{key} has too many entries: the limit is {limit}.", key="cases", limit=_CASES)
        raise keys.mistake("cases", problem)
    if stray := sorted(keys.keys() & set(KEYS) - {"if", "source"}):
        raise keys.mistake(stray[0], tr("This rule has cases: move {key} into one of them.", key=stray[0]))
    return list(tables)


def _compile_recovery(rule: Carrier, key: str, raw: object) -> None:
    """Moments give back every use. A table gives so many at each moment, or "all"."""
    if not rule.uses:
        raise Refusal("recovers needs uses. Beside the name, add: uses = 1")
    counts = (
        read_stat_table(key, raw) if isinstance(raw, dict) else dict.fromkeys(read_names(key, raw), "all")
    )
    for name, written in counts.items():
        count = limits.NUMBER if written == "all" else read_number(name, written, 1)

        def recover(situation: Situation, count: int = count) -> None:
            uses.change(situation.who, situation.held, count)

        point = f"on {read_moment(rule, key, name).name}"
        rule.steps.append(CaseStep(point, lambda situation: True, recover, "recovers", when_down=True))


def _compile_action(above: RuleKeys, rule: Carrier) -> None:
    if not isinstance(above["action"], Mapping):
        raise Refusal('action takes a table, as in: action = { spends = "action", heal = "1d6" }')
    keys = RuleKeys(above["action"], _ACTION_KEYS, above.place("action"))
    if not keys.keys() & {*ALL_RESULTS, "say"}:
        raise Refusal("It does nothing. Add one of: {keys}.", keys=ALL_RESULTS)
    # Its condition is read for the list of actions, when it has no target yet.
    listed = CaseReader(keys, rule, Scope(Known.NOTHING), [above])
    rule.size += 1 + listed.count_conditions()
    cost = keys.read("spend", lambda key, raw: read_number(key, raw, 0, rule.uses), min(1, rule.uses))
    rule.spends_uses |= cost > 0
    keys.pop("spend", None)
    for key in keys.keys() & {"once", "ask"}:
        raise keys.mistake(
            key, tr("An action takes no {key}. To limit it, give it uses and recovers.", key=key)
        )
    played = CaseReader(keys, rule, Scope(Known.PARTIES, Moment("action")))
    # Whoever chooses an action's target means it, even if that target is down.
    played.reads.add("down")
    targets = played.choice("targets", ("none", "foe", "ally", "anyone"))
    plan = RuleActionPlan(
        tr(keys.read("name", lambda key, raw: rule.texts.read(key, raw, names=["who"])))
        if "name" in keys
        else rule.label,
        played.spends(),
        targets,
        keys.read("most", lambda key, raw: read_number(key, raw, 1, limits.COPIES), 1),
        keys.read("out_of_turn", read_flag, False),
        cost,
        Results(played),
    )
    rule.steps.append(new_step(listed, "actions", plan))
