"""One case of a rule: a condition, and what then changes or happens."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from paravent.core.cases import changes
from paravent.core.cases.carrier import Carrier, CaseStep
from paravent.core.cases.changes import CHANGES
from paravent.core.cases.expressions.facts import is_of_type
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.reading import GATES, OWN_MOMENTS, ROLL_LABELS, CaseReader
from paravent.core.cases.sequence import ALL_RESULTS, RESULT_KEYS, Results
from paravent.core.cases.situation import Known, Scope, Situation
from paravent.core.cases.values import read_names
from paravent.core.rules.moments import (
    ATTACK_MOMENTS,
    COMMON_MOMENTS,
    CORE_MOMENTS,
    TIME_MOMENTS,
    Moment,
    RollType,
    moment_names,
)
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import closest, fold_key
from paravent.core.text.values import read_choice, read_name

KEYS = tuple(
    dict.fromkeys(("if", "source", "reach", *CHANGES, "rolls", "bonus_type", "on", "reroll", *RESULT_KEYS))
)
_KNOWN = {
    **dict.fromkeys(ATTACK_MOMENTS, Known.ATTACK_OVER),
    "damage": Known.AFTER_DAMAGE,
    "reroll": Known.BEFORE_REROLL,
    "late_modifier": Known.AFTER_ROLL,
}
# Nothing can be asked or spent at these points, which are read whenever a pane is drawn.
_STANDING = ("stats", "budget", "spends", "secret", "effect_allowed")


def read_moment(rule: Carrier, key: str, raw: object) -> Moment:
    """Until the system is known, any name may be one of its moments, unless it is nearly a common one."""
    published = {moment.name: moment for moment in CORE_MOMENTS} | rule.moments
    names, name = moment_names(rule.moments), read_name(raw, key)
    if rule.rules and fold_key(name) not in map(fold_key, names) and not closest(name, names):
        every = tr("Choose from: {words}.", words=names)
        raise Refusal('{key} can\'t be "{value}". {hint}', key=key, value=name[:40], hint=every)
    if rule.rules or fold_key(name) in map(fold_key, names) or closest(name, COMMON_MOMENTS[:10]):
        name = read_choice(key, name, names) if rule.rules or "-" not in name or _is_typo(name) else name
    return Moment(name) if name in ATTACK_MOMENTS else published.get(name) or Moment(name)


def _is_typo(name: str) -> bool:
    """`short-rest` is no slip for `fight-start`, but `turn-begin` is one for `turn-start`."""
    return name.partition("-")[0] in ("turn", "round", "fight", "effect")


def scope_of(rule: Carrier, moment: Moment) -> Known:
    if moment.name in _KNOWN:
        return _KNOWN[moment.name]
    if moment in TIME_MOMENTS or (moment.name in COMMON_MOMENTS and moment not in CORE_MOMENTS):
        return Known.NOTHING
    if rule.rules is None:
        return ~Known.DRAWN
    known = Known.AFTER_ROLL if isinstance(moment, RollType) else Known.OTHER
    known |= Known.AFTER_DAMAGE if "damage" in moment.gives else Known.NOTHING
    return known | (Known.BEFORE_REROLL if "roll" in moment.gives else Known.NOTHING)


class RuleCase:
    """Compiles a case into `rule`. The `if` of each table `above` it must hold too."""

    def __init__(self, keys: RuleKeys, above: Sequence[RuleKeys], rule: Carrier) -> None:
        self._keys, self._above, self._rule = keys, above, rule
        self._plain = CaseReader(keys, rule, Scope(Known.NOTHING), above)
        reach = self._plain.choice("reach", ("self", "against", "allies")) if "reach" in keys else "self"
        from_sheet = self._plain.choice("source", ("in-force", "sheet")) == "sheet"
        self._scope = Scope(Known.NOTHING, None, "" if reach == "self" else reach, from_sheet)
        self._moment = next((Moment(key) for key in OWN_MOMENTS if key in keys), None)
        if "on" in keys:
            self._moment = keys.read("on", lambda key, raw: read_moment(rule, key, raw))
        # At a moment, `degree` is a result. Without one, it changes the roll before the log has it.
        self._changes = [key for key in CHANGES if key in keys and not (key == "degree" and "on" in keys)]
        if keys.get("secret") is True:
            self._changes.remove("secret")
        # By itself, `spends` changes what actions cost. With anything else, it is what the case costs.
        if "spends" in keys and (self._moment or len(self._changes) > 1):
            self._changes.remove("spends")
        self._gates = [key for key in GATES if key in keys and key not in self._changes]

    def _reader(self, known: Known, moment: Moment | None = None) -> CaseReader:
        return CaseReader(
            self._keys, self._rule, self._scope._replace(known=known, moment=moment), self._above
        )

    def compile(self) -> None:
        keys, rule = self._keys, self._rule
        self._check_shape()
        rule.size += 1 + self._plain.count_conditions()
        steps = [
            step
            for read in dict.fromkeys(map(CHANGES.get, self._changes))
            if read
            for step in read(self._reader)
        ]
        if self._moment:
            steps.append(self._results(self._moment))
        elif "say" in keys:
            self._add_sentence(steps)
        if not self._moment and (self._gates or "default" in keys):
            self._add_gate(steps)
        for step in steps:
            step.is_secret = keys.get("secret") is True
            if step.reach == "against" and (
                step.point.partition(" ")[0] in _STANDING or self._has_no_other(step)
            ):
                raise keys.mistake(
                    "reach", tr('reach = "against" needs an attack, a roll or damage. Remove it.')
                )
        rule.steps += steps

    def _has_no_other(self, step: CaseStep) -> bool:
        moment = self._moment
        return (
            step.point.startswith("on ")
            and moment is not None
            and Known.OTHER not in scope_of(self._rule, moment)
        )

    def _add_sentence(self, steps: list[CaseStep]) -> None:
        """`say` is logged once, with whichever part of the case applies last."""
        timed = [step for step in steps if step.point.partition(" ")[0] not in _STANDING]
        if not timed:
            raise self._keys.mistake("say", tr('say needs a moment, such as on = "turn-start".'))
        timed[-1].say = self._reader(Known.PARTIES).say()

    def _add_gate(self, steps: list[CaseStep]) -> None:
        key = [*self._gates, "default"][0]
        if steps[0].point.partition(" ")[0] in _STANDING:
            problem = tr(
                '{key} needs a moment. Add on = "…": {events}.',
                key=key,
                events=moment_names(self._rule.moments),
            )
            raise self._keys.mistake(key, problem)
        if len(steps) > 1:
            self._refuse_shared_gate()
        steps[0].gate = self._reader(Known.PARTIES).gate()

    def _refuse_shared_gate(self) -> None:
        change, gate = self._changes[-1], self._gates[0]
        problem = tr("{key} doesn't wait for {gate}. Give it its own case.", key=change, gate=gate)
        raise self._keys.mistake(change, problem)

    def _results(self, moment: Moment) -> CaseStep:
        keys, rule = self._keys, self._rule
        case = self._reader(
            scope_of(rule, moment) | (Known.DRAWN if moment.name in rule.draws else Known.NOTHING), moment
        )
        condition, results = case.test(), Results(case)
        rerolled = keys.read("reroll", self._rerolled) if moment.name == "reroll" else None
        if "draw" in keys:
            rule.draws.add(moment.name)
        usual: Callable[[Situation], Creature] = (
            (lambda s: s.subject or s.who) if case.scope.reach == "allies" else lambda s: s.who
        )

        def test(s: Situation) -> bool:
            return condition(s) and results.can_happen(s, usual(s))

        def test_reroll(s: Situation) -> bool:
            assert rerolled is not None and s.roll is not None
            return (s.roll.kind in rerolled or is_of_type(s.roll, rerolled)) and test(s)

        def happen(s: Situation) -> None:
            results.happen(s, usual(s))

        if moment.name == "late_modifier":
            case.need_rolls(moment.name)
            names = changes.chosen_rolls(case)
            step = changes.new_step(
                case, moment.name, happen, test=lambda s: is_of_type(s.roll, names) and test(s)
            )
        elif rerolled is None:
            step = changes.new_step(case, f"on {moment.name}", happen, test=test)
        else:
            step = changes.new_step(case, "reroll", happen, test=test_reroll)
            step.rerolls = rerolled
            step.before_dice = CaseReader(
                keys, rule, case.scope._replace(before_dice=True), self._above
            ).test()
        step.gate, step.when_down = case.gate(), "down" in case.reads
        return step

    def _rerolled(self, key: str, raw: object) -> frozenset[str]:
        known = [
            *ROLL_LABELS,
            *(name for name in self._rule.roll_types if name not in (*ROLL_LABELS, "initiative")),
        ]
        written = (
            [kind for kind in ROLL_LABELS if kind != "damage"]
            if raw is True
            else read_names(key, raw if raw else str(raw))
        )
        is_open = self._rule.rules is None
        return frozenset(
            name if is_open and not closest(name, known) else read_choice(key, name, known)
            for name in written
        )

    def _check_shape(self) -> None:
        keys, moment = self._keys, self._moment
        result = next((key for key in ALL_RESULTS if key in keys and key not in self._changes), "")
        gate = next(iter(self._gates), "")
        if (timed := result or (gate if not self._changes else "")) and not moment:
            raise keys.mistake(
                timed,
                tr(
                    '{key} needs a moment. Add on = "…": {events}.',
                    key=timed,
                    events=moment_names(self._rule.moments),
                ),
            )
        if "on" in keys and "reroll" in keys:
            raise keys.mistake("on", tr("A reroll comes as the dice fall, and takes no on. Remove it."))
        if "late_modifier" in keys and (other := next((key for key in ("on", "reroll") if key in keys), "")):
            raise keys.mistake(other, tr("late_modifier comes as the dice fall. Remove {key}.", key=other))
        if "on" in keys and not result and "say" not in keys:
            problem = tr("on is only for {keys}. Remove it, or add one of them.", keys=(*ALL_RESULTS, "say"))
            if "damage" in keys:
                problem = tr("damage changes the blow itself, and takes no on. Remove on, or write hurt.")
            raise keys.mistake("on", problem)
        if not moment and not self._changes and "say" not in keys:
            raise keys.mistake(
                "",
                tr(
                    "It does nothing. Add one of: {keys}.", keys=list(dict.fromkeys((*CHANGES, *ALL_RESULTS)))
                ),
            )
        if moment and gate and self._changes:
            self._refuse_shared_gate()
        self._check_companions()

    def _check_companions(self) -> None:
        """Some keys only qualify another."""
        keys = self._keys
        if "type" in keys and not keys.keys() & {"hurt", "damage"}:
            raise keys.mistake(
                "type", tr('type is for hurt and damage. To ask about it, write if = "damage.type = fire".')
            )
        if "to" in keys and not self._moment:
            raise keys.mistake("to", tr("to is only for {keys} in an attack. Remove it.", keys=ALL_RESULTS))
        for key, needs in (
            ("rolls", ("modifier", "late_modifier", "degree")),
            ("bonus_type", ("stats", "modifier", "damage")),
        ):
            if key in keys and not {*self._changes, *keys.keys() & OWN_MOMENTS} & set(needs):
                raise keys.mistake(key, tr("{key} is only for {keys}. Remove it.", key=key, keys=needs))
        if self._scope.reach and self._rule.kind == "rule":
            problem = tr("A house rule is about everyone. reach is for a feature, a condition or an item.")
            raise keys.mistake("reach", problem)
