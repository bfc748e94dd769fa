"""One case of a rule: a condition, and what then changes or happens."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from paravent.core import limits
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Listing, tr
from paravent.core.text.values import read_choice, read_flag, read_number
from paravent.loading.errors import at_key, within
from paravent.loading.rules.advice import CHANGE_LIFE
from paravent.loading.rules.compiled import CompiledRule
from paravent.loading.rules.conditions import all_of, count_conditions, read_conditions
from paravent.loading.rules.keys import RuleKeys
from paravent.loading.rules.operands import OperandReader, find_field
from paravent.loading.rules.results import RESULTS
from paravent.loading.rules.situation import Known, Predicate, RuleAction, Situation
from paravent.loading.rules.values import Adjustment, read_adjustment, read_stat_table

OUTCOMES = ("hit", "can_defend", "armour_counts", "harmless")
ATTACK_EVENTS = ("attack", "hit", "miss", "wound")
EVENTS = (*ATTACK_EVENTS, "damage", "fight-start", "round-start", "turn-start", "turn-end", "fight-end")
_CHANGES = ("stats", "modifier", *OUTCOMES, "damage", "taken")
KEYS = ("if", "source", *_CHANGES, "on", "reroll", "to", "ask", *RESULTS, "type", "say")
_ROLLS = {
    "attack": tr("Attack roll"),
    "defence": tr("Defence roll"),
    "test": tr("Test"),
    "damage": tr("Damage roll"),
}
_KNOWN = {
    **dict.fromkeys(ATTACK_EVENTS, Known.ATTACK_OVER),
    "damage": Known.AFTER_DAMAGE,
    "reroll": Known.BEFORE_REROLL,
}
_CONDITIONS = 10


class RuleCase:
    """Compiles a case into `rule`. The `if` of each table `above` it must hold too."""

    def __init__(self, keys: RuleKeys, above: Sequence[RuleKeys], rule: CompiledRule) -> None:
        self._keys, self._rule = keys, rule
        self._guards = [table for table in (*above, keys) if "if" in table]
        # A reroll is its own moment.
        self._event = self._choice("on", EVENTS) if "on" in keys else "reroll" if "reroll" in keys else ""

    def compile(self) -> int:
        """Returns its size: 1, and 1 for each condition."""
        keys, rule = self._keys, self._rule
        self._check_shape()
        # `say` is logged once, with whichever part of the case applies last.
        say = keys.read("say", self._say_action) if "say" in keys else None
        if self._event:
            self._compile_results(say)
            say = None
        for key, changes, known in (
            ("taken", rule.damage_taken, Known.BEFORE_DAMAGE),
            ("damage", rule.damage_dealt, Known.ATTACK_ROLLED),
        ):
            if key in keys:
                changes.append((self._test(known), keys.read(key, partial(read_adjustment, dice=True)), say))
                say = None
        if outcomes := [_set_outcome(key, keys.read(key, read_flag)) for key in OUTCOMES if key in keys]:
            actions = [*outcomes, *([say] if say else [])]
            rule.actions["attack_roll"].append((self._test(Known.ATTACK_ROLLED), actions))
            say = None
        if "modifier" in keys:
            actions = [_add_modifier(keys.read("modifier", read_number)), *([say] if say else [])]
            rule.actions["before_attack"].append((self._test(Known.PARTIES), actions))
            say = None
        if say:
            raise keys.mistake("say", tr('say needs a moment, such as on = "turn-start".'))
        if "stats" in keys:
            for stat, adjustment in keys.read("stats", self._stat_adjustments).items():
                rule.stat_changes[stat].append((self._test(Known.NOTHING), adjustment, None))
        return 1 + self._count_conditions()

    def _compile_results(self, say: RuleAction | None) -> None:
        keys, rule, event = self._keys, self._rule, self._event
        tests = [
            self._test(
                _KNOWN.get(event, Known.NOTHING) | (Known.DRAWN if event in rule.draws else Known.NOTHING)
            )
        ]
        actions = [*([say] if say else []), *(self._result(key) for key in RESULTS if key in keys)]
        if event == "reroll":
            kinds = keys.read("reroll", _roll_kinds)
            tests.insert(0, lambda situation: situation.roll is not None and situation.roll.kind in kinds)
        if "ask" in keys:
            tests.append(keys.read("ask", self._question))
        if "draw" in keys:
            rule.draws.add(event)
        rule.actions[event].append((all_of(tests), actions))

    def _count_conditions(self) -> int:
        return sum(table.read("if", count_conditions) for table in self._guards)

    def _check_shape(self) -> None:
        keys, event = self._keys, self._event
        result = next((key for key in RESULTS if key in keys), "")
        if (timed := result or ("ask" if "ask" in keys else "")) and not event:
            raise keys.mistake(
                timed, tr('{key} needs a moment. Add on = "…": {events}.', key=timed, events=EVENTS)
            )
        if "on" in keys and "reroll" in keys:
            raise keys.mistake("on", tr("A reroll comes as the dice fall, and takes no on. Remove it."))
        if "on" in keys and not result and "say" not in keys:
            problem = tr("on is only for {keys}. Remove it, or add one of them.", keys=(*RESULTS, "say"))
            raise keys.mistake("on", problem)
        if not event and not keys.keys() & {*_CHANGES, "say"}:
            raise keys.mistake("", tr("It does nothing. Add one of: {keys}.", keys=(*_CHANGES, *RESULTS)))
        if "ask" in keys and (change := next((key for key in _CHANGES if key in keys), "")):
            raise keys.mistake(
                change, tr("{key} doesn't wait for the answer to ask. Give it its own case.", key=change)
            )
        if "type" in keys and "hurt" not in keys:
            raise keys.mistake(
                "type", tr('type is for hurt. To ask about it, write if = "damage.type = fire".')
            )
        aimed = next((key for key in RESULTS if key in keys and key != "draw"), "")
        if aimed and event in ATTACK_EVENTS and "to" not in keys:
            raise keys.mistake(aimed, tr('{key} needs to = "attacker" or to = "target".', key=aimed))
        if "to" in keys and not (result and event in (*ATTACK_EVENTS, "damage")):
            raise keys.mistake("to", tr("to is only for {keys} in an attack. Remove it.", keys=[*RESULTS]))
        if self._count_conditions() > _CONDITIONS:
            problem = tr("{key} has too many entries: the limit is {limit}.", key="if", limit=_CONDITIONS)
            raise self._guards[-1].mistake("if", problem)

    def _choice(self, key: str, choices: Sequence[str]) -> str:
        """The first choice is the default."""
        return self._keys.read(key, lambda key, raw: read_choice(key, str(raw), choices), choices[0])

    def _test(self, known: Known) -> Predicate:
        from_sheet = self._choice("source", ("in-force", "sheet")) == "sheet"
        tests = []
        for table in self._guards:
            new_reader = partial(OperandReader, self._rule, table.place("if"), known, from_sheet=from_sheet)
            tests += table.read("if", partial(read_conditions, new_reader))
        return all_of(tests)

    def _stat_adjustments(self, key: str, table: object) -> dict[str, Adjustment]:
        adjustments = {}
        for name, raw in read_stat_table(key, table).items():
            with within(key), at_key(path := (*self._keys.place(key), name)):
                stat, field = find_field(self._rule.stats, name, partial(self._rule.mention, path))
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

    def _message(self, key: str, raw: object) -> str:
        has_parties = self._event in ("", *_KNOWN)
        names = ("who", "attacker", "target") if has_parties else ("who",)
        return self._rule.texts.read(key, raw, limits.TEXT_LENGTH, names)

    def _say_action(self, key: str, raw: object) -> RuleAction:
        message = self._message(key, raw)
        return lambda s: s.game.say(message, secret=s.who._sheet.hidden, **_named(s, message))

    def _question(self, key: str, raw: object) -> Predicate:
        message = self._message(key, raw)

        def ask(situation: Situation) -> bool:
            question, roll = tr(message, **_named(situation, message)), situation.roll
            if roll is not None:  # The log doesn't have these dice yet.
                faces = Listing(roll.faces, "+")
                question = tr(
                    "{kind}: {faces}. {question}", kind=_ROLLS[roll.kind], faces=faces, question=question
                )
            return situation.game.confirm("{name}", situation.who, default=True, name=question)

        return ask

    def _result(self, key: str) -> RuleAction:
        role = self._choice("to", ("attacker", "target")) if "to" in self._keys else ""
        with at_key(self._keys.place(key)):
            act = RESULTS[key](self._keys, self._rule)

        def happen(situation: Situation) -> None:
            creature = situation.party(role) if role else situation.who
            # A draw changes no sheet, so it is also made for one who has just gone down.
            if creature is not None and (key == "draw" or not creature.is_down):
                act(situation, creature)

        return happen


def _named(situation: Situation, message: str) -> dict[str, Any]:
    """The values for a message."""
    named: dict[str, Any] = {"who": situation.who}
    for role in ("attacker", "target"):
        if (creature := situation.party(role)) or f"{{{role}}}" in message:
            named[role] = creature or tr("nobody")
    return named


def _roll_kinds(key: str, raw: object) -> list[str]:
    if raw is True:
        return [kind for kind in _ROLLS if kind != "damage"]
    return [
        read_choice(key, str(kind), list(_ROLLS))
        for kind in (raw if isinstance(raw, list) and raw else [raw])
    ]


def _set_outcome(key: str, value: bool) -> RuleAction:
    return lambda situation: setattr(situation.attack, key, value)


def _add_modifier(number: int) -> RuleAction:
    return lambda situation: setattr(situation.attack, "modifier", situation.attack.modifier + number)
