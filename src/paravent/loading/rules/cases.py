"""One case of a rule: a condition, and what then changes or happens."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from paravent.core import limits
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.values import read_choice, read_flag, read_number
from paravent.loading.errors import at_key, within
from paravent.loading.rules.advice import CHANGE_LIFE
from paravent.loading.rules.compiled import CompiledRule, RuleAction
from paravent.loading.rules.conditions import (
    AttackPhase,
    ConditionParser,
    Predicate,
    Situation,
    all_of,
    count_conditions,
    stat_field,
)
from paravent.loading.rules.keys import RuleKeys
from paravent.loading.rules.results import MOST_STATS, RESULTS
from paravent.loading.rules.values import Adjustment, read_adjustment

OUTCOMES = ("hit", "can_defend", "armour_counts", "harmless")
ATTACK_EVENTS = ("attack", "hit", "miss", "wound")
EVENTS = (*ATTACK_EVENTS, "fight-start", "round-start", "turn-start", "turn-end", "fight-end")
_CHANGES = ("stats", "modifier", *OUTCOMES, "damage")
KEYS = ("if", "source", *_CHANGES, "on", "to", *RESULTS, "say")
_CONDITIONS = 10


class RuleCase:
    """Compiles a case into `rule`. The `if` of each table `above` it must hold too."""

    def __init__(self, keys: RuleKeys, above: Sequence[RuleKeys], rule: CompiledRule) -> None:
        self._keys, self._rule = keys, rule
        self._guards = [table for table in (*above, keys) if "if" in table]
        self._event = self._choice("on", EVENTS) if "on" in keys else ""
        self._is_attack = self._event in ATTACK_EVENTS

    def compile(self) -> int:
        """Returns its size: 1, and 1 for each condition."""
        keys, rule = self._keys, self._rule
        self._check_shape()
        # `say` is logged once, with whichever part of the case applies last.
        say = keys.read("say", self._say_action) if "say" in keys else None
        if self._event:
            actions = [*([say] if say else []), *(self._result(key) for key in RESULTS if key in keys)]
            phase = AttackPhase.OVER if self._is_attack else AttackPhase.NO_ATTACK
            rule.actions[self._event].append((self._test(phase), actions))
            say = None
        if "damage" in keys:
            adjustment = keys.read("damage", partial(read_adjustment, dice=True))
            rule.adjustments[None].append((self._test(AttackPhase.ROLLED), adjustment, say))
            say = None
        if outcomes := [_set_outcome(key, keys.read(key, read_flag)) for key in OUTCOMES if key in keys]:
            rule.actions["attack_roll"].append(
                (self._test(AttackPhase.ROLLED), outcomes + ([say] if say else []))
            )
            say = None
        if "modifier" in keys:
            actions = [_add_modifier(keys.read("modifier", read_number)), *([say] if say else [])]
            rule.actions["before_attack"].append((self._test(AttackPhase.DECLARED), actions))
            say = None
        if say:
            raise keys.mistake("say", tr('say needs a moment, such as on = "turn-start".'))
        if "stats" in keys:
            for stat, adjustment in keys.read("stats", self._stat_adjustments).items():
                rule.adjustments[stat].append((self._test(AttackPhase.NO_ATTACK), adjustment, None))
        return 1 + self._count_conditions()

    def _count_conditions(self) -> int:
        return sum(table.read("if", count_conditions) for table in self._guards)

    def _check_shape(self) -> None:
        keys = self._keys
        result = next((key for key in RESULTS if key in keys), "")
        if result and not self._event:
            problem = tr('{key} needs a moment. Add on = "…": {events}.', key=result, events=EVENTS)
            raise keys.mistake(result, problem)
        if self._event and not result and "say" not in keys:
            problem = tr("on is only for {keys}. Remove it, or add one of them.", keys=(*RESULTS, "say"))
            raise keys.mistake("on", problem)
        if not self._event and not keys.keys() & {*_CHANGES, "say"}:
            raise keys.mistake("", tr("It does nothing. Add one of: {keys}.", keys=(*_CHANGES, *RESULTS)))
        if result and self._is_attack and "to" not in keys:
            raise keys.mistake(result, tr('{key} needs to = "attacker" or to = "target".', key=result))
        if "to" in keys and not (result and self._is_attack):
            raise keys.mistake("to", tr("to is only for {keys} in an attack. Remove it.", keys=[*RESULTS]))
        if self._count_conditions() > _CONDITIONS:
            problem = tr("{key} has too many entries: the limit is {limit}.", key="if", limit=_CONDITIONS)
            raise self._guards[-1].mistake("if", problem)

    def _choice(self, key: str, choices: Sequence[str]) -> str:
        """The first choice is the default."""
        return self._keys.read(key, lambda key, raw: read_choice(key, str(raw), choices), choices[0])

    def _test(self, phase: AttackPhase) -> Predicate:
        from_sheet = self._choice("source", ("in-force", "sheet")) == "sheet"
        tests = []
        for table in self._guards:
            mention = partial(self._rule.mention, table.place("if"))
            parser = ConditionParser(self._rule.stats, phase, mention, from_sheet=from_sheet)
            tests += table.read("if", parser.tests)
        return all_of(tests)

    def _stat_adjustments(self, key: str, table: object) -> dict[str, Adjustment]:
        if not isinstance(table, dict) or not 0 < len(table) <= MOST_STATS:
            raise Refusal("stats takes 1 to {limit} changes, as in: stats = { STAT = -2 }", limit=MOST_STATS)
        adjustments = {}
        for name, raw in table.items():
            with within(key), at_key(path := (*self._keys.place(key), name)):
                stat, field = stat_field(self._rule.stats, name, partial(self._rule.mention, path))
                if stat in ("life", "max_life"):
                    raise Refusal("{key} can't change this way. {advice}", key=stat, advice=CHANGE_LIFE)
                if field and field.kind == "dice":
                    advice = tr("For a blow, use damage; for life, hurt or heal.")
                    raise Refusal("{key} can't change this way. {advice}", key=stat, advice=advice)
                if field and field.kind != "number":
                    raise Refusal("{key} is no number, so a rule can't change it.", key=stat)
                if stat in adjustments:
                    raise Refusal("{key} is given twice. Keep one.", key=stat)
                adjustments[stat] = read_adjustment(name[:80], raw, dice=False)
        return adjustments

    def _say_action(self, key: str, raw: object) -> RuleAction:
        in_attack = self._is_attack or not self._event
        names = ("who", "attacker", "target") if in_attack else ("who",)
        message = self._rule.texts.read(key, raw, limits.TEXT_LENGTH, names)

        def say(situation: Situation) -> None:
            game, who, attack = situation
            named: dict[str, Any] = {"who": who}
            if attack:
                named |= {"attacker": who, "target": attack.target}
            game.say(message, secret=game._tx.sheet(who).hidden, **named)

        return say

    def _result(self, key: str) -> RuleAction:
        is_target = self._choice("to", ("attacker", "target")) == "target"
        with at_key(self._keys.place(key)):
            act = RESULTS[key](self._keys, self._rule)

        def happen(situation: Situation) -> None:
            creature = situation.attack.target if is_target else situation.who
            if not creature.is_down:
                act(situation.game, creature)

        return happen


def _set_outcome(key: str, value: bool) -> RuleAction:
    return lambda situation: setattr(situation.attack, key, value)


def _add_modifier(number: int) -> RuleAction:
    return lambda situation: setattr(situation.attack, "modifier", situation.attack.modifier + number)
