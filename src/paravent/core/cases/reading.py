"""Reading the keys of one table of a rule: its conditions, its choices, its sentences and its costs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from paravent.core import limits
from paravent.core.cases import uses
from paravent.core.cases.carrier import Carrier
from paravent.core.cases.expressions.amounts import Amount
from paravent.core.cases.expressions.conditions import all_of, count_conditions, read_conditions
from paravent.core.cases.expressions.operands import OperandReader
from paravent.core.cases.keys import RuleKeys
from paravent.core.cases.situation import Known, Predicate, RuleAction, Scope, Situation
from paravent.core.combat import budget
from paravent.core.rules.action import ACTION
from paravent.core.rules.moments import RollType
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Listing, secret, tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_choice, read_flag, read_name, read_number

GATES = ("once", "spend", "spends", "ask")
# These keys act as the dice fall, and each is the moment of its case's results.
OWN_MOMENTS = ("reroll", "late_modifier")
ROLL_LABELS = {
    "attack": tr("Attack roll"),
    "defence": tr("Defence roll"),
    "test": tr("Test"),
    "damage": tr("Damage roll"),
}
_CONDITIONS = 10


class CaseReader:
    """One table, as one step reads it. The `if` of each table `above` it must hold too."""

    def __init__(self, keys: RuleKeys, rule: Carrier, scope: Scope, above: Sequence[RuleKeys] = ()) -> None:
        self.keys, self.rule, self.scope = keys, rule, scope
        self._guards = [table for table in (*above, keys) if "if" in table]
        # What `CaseStep.reads` will hold.
        self.reads: set[str] = set()

    @property
    def is_after_roll(self) -> bool:
        return self.scope.after_test or isinstance(self.scope.moment, RollType)

    def operands(self, key: str) -> OperandReader:
        return OperandReader(self.rule, self.keys.place(key), self.scope, self.reads)

    def count_conditions(self) -> int:
        count = sum(table.read("if", count_conditions) for table in self._guards)
        if count > _CONDITIONS:
            problem = tr("{key} has too many entries: the limit is {limit}.", key="if", limit=_CONDITIONS)
            raise self._guards[-1].mistake("if", problem)
        return count

    def test(self) -> Predicate:
        tests = []
        for table in self._guards:
            new_reader = partial(OperandReader, self.rule, table.place("if"), self.scope, self.reads)
            tests += table.read("if", partial(read_conditions, new_reader))
        return all_of(tests)

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """The first choice is the default."""
        return self.keys.read(key, lambda key, raw: read_choice(key, str(raw), choices), choices[0])

    def by_type(self, key: str, amount: Amount) -> list[tuple[Amount, str]]:
        """The amount of a key for each type of damage in it: that of `type`, or else those of its labels."""
        if "type" in self.keys:
            return [
                (amount, self.keys.read("type", lambda key, raw: self.rule.damage_type(read_name(raw, key))))
            ]
        kinds = [self.rule.type_of_label(part.label, self.keys.place(key)) for part in amount.parts]
        if len(named := set(kinds) - {""}) < 2:
            return [(amount, "".join(named))]
        return [
            (amount._replace(dice=part.dice), kind) for part, kind in zip(amount.parts, kinds, strict=True)
        ]

    def need_rolls(self, key: str) -> None:
        if self.rule.rules and not self.rule.roll_types:
            problem = tr(
                "This game publishes no rolls, so {key} can never apply. Use modifier or reroll.", key=key
            )
            raise self.keys.mistake(key, problem)

    def roll_moments(self) -> list[str]:
        return [name for name in self.rule.roll_types if name != "attack"]

    def turn_part(self, key: str, raw: object) -> str:
        """A name of the turn's budget. A system that doesn't list them may have any."""
        name, rules = read_name(raw, key), self.rule.rules
        if rules is None or not rules.turn_parts:
            return name
        spellings = {word: part for part in (ACTION, *rules.turn_parts) for word in rules.spellings(part)}
        if (found := pick(name, spellings)) is None:
            advice = hint(name, dict.fromkeys(spellings.values()))
            raise Refusal('{key} can\'t be "{value}". {hint}', key=key, value=name, hint=advice)
        return spellings[found]

    def spends(self) -> str:
        """The part of the turn that an action or a case takes, or "" if it is free."""
        return self.keys.read(
            "spends", lambda key, raw: "" if raw == "free" else self.turn_part(key, raw), ACTION
        )

    def _message(self, key: str, raw: object) -> str:
        known = self.scope.known
        names = ["who", *(("attacker", "target") if Known.ATTACKER in known else ())]
        names += ["other"] if Known.OTHER in known else []
        return self.rule.texts.read(key, raw, limits.TEXT_LENGTH, names)

    def say(self) -> RuleAction | None:
        """The sentence of a carried rule could give away a bearer that goes by an alias."""
        if "say" not in self.keys:
            return None
        message, is_carried = self.keys.read("say", self._message), self.rule.kind != "rule"

        def say(situation: Situation) -> None:
            game, who, roll = situation.game, situation.who, situation.roll
            if not game.is_logging:
                return
            is_secret = who._sheet.hidden or (roll is not None and roll.is_secret)
            is_secret |= uses.owner(situation.held, who) is not who
            if situation.action and who._sheet.alias:  # Players have read that it uses an ability.
                game.say(message, secret=True, **_named(situation, message))
            elif is_carried and who._sheet.alias:
                told = secret(
                    tr(message, **_named(situation, message)), tr("{who} uses an ability.", who=who), of=who
                )
                game.say("{text}", text=told, public=True, secret=is_secret)
            else:
                game.say(message, secret=is_secret, **_named(situation, message))

        return say

    def gate(self) -> Predicate | None:
        """The `GATES` together. Nothing is used up unless they all let the case go ahead."""
        keys, rule = self.keys, self.rule
        if "default" in keys and "ask" not in keys:
            raise keys.mistake("default", tr("default is the answer to ask, which is missing."))
        if keys.keys().isdisjoint(GATES):
            return None
        span = self.choice("once", ("turn", "round", "fight")) if "once" in keys else ""
        cost = (
            keys.read("spend", lambda key, raw: read_number(key, 1 if raw is True else raw, 1))
            if "spend" in keys
            else 0
        )
        if cost > rule.uses:
            raise keys.mistake(
                "spend", tr("spend needs that many uses. Beside the name, add: uses = {count}", count=cost)
            )
        rule.spends_uses |= cost > 0
        part = self.spends() if "spends" in keys else ""
        ask = keys.read("ask", self._question) if "ask" in keys else None
        name = f"once:{fold(rule.name)}:{'.'.join(map(str, keys.place('')[-1:]))}"

        def gate(situation: Situation) -> bool:
            who, tx = situation.who, situation.game._tx
            fight, current = tx.fight, tx.current()
            memory = (fight.memory if span == "fight" else fight.round_memory) if fight and span else {}
            key, now = f"{name}#{who.id}", current.id if span == "turn" and current else 0
            if memory.get(key) == now or (cost and uses.left(who, situation.held) < cost):
                return False
            price = budget.whole_cost(tx, who, part) if part and who.in_fight else {}
            if price and (who.is_down or budget.shortage(who, budget.left(tx, who), price)):
                return False
            if ask and not ask(situation):
                return False
            if price:
                budget.pay(tx, who, price)
            memory[key] = now
            if cost:
                uses.change(who, situation.held, -cost)
            return True

        return gate

    def _question(self, key: str, raw: object) -> Predicate:
        message, default = self._message(key, raw), self.keys.read("default", read_flag, True)

        def ask(situation: Situation) -> bool:
            question, roll = tr(message, **_named(situation, message)), situation.roll
            # The log doesn't have these dice yet.
            if (
                roll is not None
                and roll.creature is situation.who
                and situation.held.step.point in (*OWN_MOMENTS, "after_roll")
            ):
                label, faces = ROLL_LABELS.get(roll.kind, tr("Roll")), Listing(roll.faces, "+")
                question = tr("{kind}: {faces}. {question}", kind=label, faces=faces, question=question)
            is_secret = situation.held.step.is_secret or (roll is not None and roll.is_secret)
            asked = None if is_secret else situation.who
            return situation.game.confirm("{name}", asked, default=default, name=question)

        return ask


def _named(situation: Situation, message: str) -> dict[str, Any]:
    """The values for a message."""
    named: dict[str, Any] = {"who": situation.who}
    for role in ("attacker", "target", "other"):
        creature = situation.party(role)
        if (creature and role != "other") or f"{{{role}}}" in message:
            named[role] = creature or tr("nobody")
    return named
