"""The results of a case or an action, in their order, with the tables that nest in them."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from paravent.core.cases import uses
from paravent.core.cases.carrier import HeldStep
from paravent.core.cases.expressions.amounts import read_amount
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.reading import GATES, CaseReader
from paravent.core.cases.results import RESULTS
from paravent.core.cases.situation import ROLES, CreatureAction, Known, Situation
from paravent.core.cases.values import MOST_STATS
from paravent.core.rules.faults import at_key, within
from paravent.core.rules.grammar import argument_name
from paravent.core.rules.moments import ATTACK_MOMENTS
from paravent.core.runtime.creature import Creature
from paravent.core.sheets import life
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold_key, hint
from paravent.core.text.values import read_name

ALL_RESULTS = tuple(dict.fromkeys(("late_modifier", "draw", "test", *RESULTS, "then")))
# The keys of a table of results, whether it is a case, an action, or nested in either.
RESULT_KEYS = ("to", *GATES, "default", *ALL_RESULTS, "type", "say")
# These results change no creature, so they need no `to`.
_UNAIMED = ("late_modifier", "draw", "degree", "amount", "then")
_DEEPEST = 4
_OUTCOME_WORDS = {
    **dict.fromkeys(("fail", "failed", "fails", "on_fail", "echec", "rate"), "failure"),
    **dict.fromkeys(("pass", "passed", "succeeded", "on_success", "reussite", "succes"), "success"),
}


class Results:
    """The results of one table. `depth` counts the tables that it is nested in."""

    def __init__(self, case: CaseReader, depth: int = 0) -> None:
        keys, moment = case.keys, case.scope.moment
        self._case, self._depth = case, depth
        self._say = case.say()
        self._role = case.choice("to", ROLES) if "to" in keys else ""
        written = [key for key in ALL_RESULTS if key in keys]
        aimed = next((key for key in written if key not in _UNAIMED), "")
        if aimed and not (self._role or depth) and moment and moment.name in ATTACK_MOMENTS:
            raise keys.mistake(aimed, tr('{key} needs to = "attacker" or to = "target".', key=aimed))
        if self._role:
            self._check_role(bool(written))
        self._actions = [(key, self._read(key)) for key in written]
        # A sentence, an action's name, a modifier's dice or a condition's end tell which rule acted.
        is_told = self._say or (case.rule.kind == "condition" and written == ["clear"])
        self._is_unexplained = not (
            depth or is_told or (moment and moment.name in ("action", "late_modifier"))
        )
        self._when_down = "down" in case.reads or (moment is not None and moment.name == "down")

    def _check_role(self, has_results: bool) -> None:
        keys = self._case.keys
        if not has_results or (
            self._role in ("attacker", "target") and Known.ATTACKER not in self._case.scope.known
        ):
            raise keys.mistake("to", tr("to is only for {keys} in an attack. Remove it.", keys=[*RESULTS]))
        with at_key(keys.place("to")):
            self._case.operands("to").role(self._role)

    def _read(self, key: str) -> CreatureAction:
        with at_key(self._case.keys.place(key)):
            if key == "then":
                return self._nested(self._case.keys, key, self._case.scope)
            return self._test() if key == "test" else RESULTS[key](self._case)

    def _nested(self, keys: RuleKeys, key: str, scope: Any) -> CreatureAction:
        """A table of results, or a list of them, each with a condition of its own."""
        raw, rule = keys[key], self._case.rule
        tables = raw if isinstance(raw, list) else [raw]
        if not tables or len(tables) > MOST_STATS or not all(isinstance(table, dict) for table in tables):
            raise keys.mistake(
                key, tr('{key} takes a table of results, as in: {key} = { effect = "prone" }', key=key)
            )
        if self._depth >= _DEEPEST:
            raise keys.mistake(key, tr("Results nest {limit} deep at most.", limit=_DEEPEST))
        blocks = []
        for index, table in enumerate(tables):
            place = (*keys.place(key), *([index] if isinstance(raw, list) else []))
            with within(key):
                case = CaseReader(RuleKeys(table, ("if", *RESULT_KEYS), place), rule, scope)
                rule.size += 1 + case.count_conditions()
                case.reads.update(self._case.reads & {"down"})
                blocks.append((case.test(), case.gate(), Results(case, self._depth + 1)))
                self._case.reads.update(case.reads - {"down"})

        def run(situation: Situation, creature: Creature) -> None:
            for test, gate, results in blocks:
                if (
                    test(situation)
                    and results.can_happen(situation, creature)
                    and (not gate or gate(situation))
                ):
                    results.happen(situation, creature)

        return run

    def _test(self) -> CreatureAction:
        """`{ stat = "con_save", dc = 15, failure = {…} }`. Its other keys are the options of `test`."""
        case, raw = self._case, self._case.keys["test"]
        if not isinstance(raw, dict) or "stat" not in raw:
            raise Refusal(
                'test takes a table, as in: test = { stat = "STAT", failure = { effect = "prone" } }'
            )
        rules, place = case.rule.rules, case.keys.place("test")
        if rules and not any(name.startswith("roll_test") for p in rules.plugins for name in dir(p.hooks)):
            raise Refusal("This game has no tests. Use roll.")
        grammar = rules.verbs["test"].grammar if rules and "test" in rules.verbs else None
        flags = [part.keyword for part in grammar.parts if not part.hole] if grammar else []
        options = [*grammar.options, *flags] if grammar else list(raw)
        known = ("stat", "failure", "success", *map(fold_key, options))
        for written in (written for written in raw if fold_key(written) not in known):
            with at_key((*place, written)):
                meant = _OUTCOME_WORDS.get(fold_key(written), written)
                raise Refusal('The key "{key}" is unknown. {hint}', key=written[:80], hint=hint(meant, known))
        keys = RuleKeys(raw, known, place)
        stat = keys.read("stat", lambda key, raw: rules.stats.key(read_name(raw, key)) if rules else str(raw))
        given = {key: value for key, value in keys.items() if key not in ("stat", "failure", "success")}
        texts = {argument_name(key): value for key, value in given.items() if isinstance(value, bool)}
        numbers = {
            argument_name(key): keys.read(key, lambda key, raw: read_amount(case.operands("test"), key, raw))
            for key, value in given.items()
            if not isinstance(value, bool)
        }
        scope = case.scope._replace(known=case.scope.known | Known.ROLL | Known.DEGREE, after_test=True)
        outcomes = {
            key == "success": self._nested(keys, key, scope) for key in ("failure", "success") if key in keys
        }

        def test(situation: Situation, creature: Creature) -> None:
            game, rolled = situation.game, {key: amount.roll(situation) for key, amount in numbers.items()}
            game._tx.last_roll = None
            outcome = outcomes.get(game.test(creature, stat, rolled.pop("mod", 0), **texts, **rolled))
            if outcome:
                outcome(replace(situation, roll=game.last_roll), creature)

        return test

    def _recipient(self, situation: Situation, usual: Creature) -> Creature | None:
        return situation.party(self._role) if self._role else usual

    def _reaches(self, key: str, creature: Creature | None) -> bool:
        """One who is down is hurt, healed or moved only by a case that asks for one who is down."""
        if (
            creature is None
            or not creature.is_down
            or self._when_down
            or key in (*_UNAIMED, "change", "clear")
        ):
            return creature is not None and (key != "strike" or not creature.is_down)
        return (
            key in ("effect", "test")
            and not life.is_dead(creature)
            and (creature.state.can_be_attacked or not creature.is_monster)
        )

    def can_happen(self, situation: Situation, usual: Creature) -> bool:
        """A case none of whose results can be applied asks nothing, costs nothing and says nothing."""
        creature = self._recipient(situation, usual)
        return not self._actions or any(self._reaches(key, creature) for key, _ in self._actions)

    def happen(self, situation: Situation, usual: Creature) -> None:
        """`usual` gets the results unless the table has a `to`."""
        creature, log, held = self._recipient(situation, usual), situation.game._tx.log, situation.held
        last = log.sentences[-1:] if log else []
        if self._say:
            self._say(situation)
        for key, act in self._actions:
            if creature is not None and self._reaches(key, creature):
                act(situation, creature)
        if log and log.sentences and log.sentences[-1:] != last and self._is_unexplained:
            credit(held, situation.who)


def credit(held: HeldStep, bearer: Creature) -> None:
    """The log lists house rules by id. This names a feature, a condition or an item of the campaign's."""
    tx, is_hidden = bearer._tx, bearer._sheet.hidden
    if held.carrier in tx.rules.rulebook.own_carriers:
        is_secret = is_hidden or held.step.is_secret
        tx.say(
            "({name})", name=uses.label(held, bearer), about=[] if is_hidden else [bearer], secret=is_secret
        )
