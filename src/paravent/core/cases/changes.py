"""What a case changes while its condition holds. Each key of `CHANGES` has a function that reads it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from paravent.core.cases.advice import CHANGE_LIFE
from paravent.core.cases.carrier import CaseStep
from paravent.core.cases.expressions.amounts import Adjustment, read_adjustment, read_amount
from paravent.core.cases.expressions.facts import is_of_type
from paravent.core.cases.expressions.operands import find_field
from paravent.core.cases.reading import CaseReader
from paravent.core.cases.results import explain, read_degree
from paravent.core.cases.situation import Known, Predicate, Situation
from paravent.core.cases.values import read_names, read_stat_table
from paravent.core.dice.notation import DAMAGE_DICE
from paravent.core.rules.faults import at_key, within
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, fold_key
from paravent.core.text.values import read_choice, read_flag, read_name

NewReader = Callable[[Known], CaseReader]
_OUTCOMES = ("hit", "can_defend", "armour_counts", "harmless")
_DEFENCES = ("resist", "immune", "vulnerable")


def new_step(
    case: CaseReader, point: str, act: Any, key: str = "", test: Predicate | None = None
) -> CaseStep:
    """`act` is read before the call, so that the step knows all that it reads."""
    test = test or case.test()
    if isinstance(act, Adjustment) and act.is_late and point != "budget":
        point += " late"
    typed = (
        case.keys.read("bonus_type", lambda key, raw: fold(read_name(raw, key)))
        if "bonus_type" in case.keys
        else ""
    )
    return CaseStep(point, test, act, key, case.scope.reach, frozenset(case.reads), bonus_type=typed)


def _stats(new_reader: NewReader) -> Iterator[CaseStep]:
    case, seen = new_reader(Known.NOTHING), set[str]()
    for name, raw in case.keys.read("stats", read_stat_table).items():
        with within("stats"), at_key(path := (*case.keys.place("stats"), name)):
            stat, field = find_field(case.rule.stats, name, partial(case.rule.mention, path))
            if stat in ("life", "max_life"):
                raise Refusal("{key} can't change this way. {advice}", key=stat, advice=CHANGE_LIFE)
            if field and field.kind == "dice":
                advice = tr("For a blow, use damage; for life, hurt or heal.")
                raise Refusal("{key} can't change this way. {advice}", key=stat, advice=advice)
            if field and field.kind != "number":
                raise Refusal("{key} is no number, so a rule can't change it.", key=stat)
            if stat in seen:
                raise Refusal("{key} is given twice. Keep one.", key=stat)
            seen.add(stat)
            adjustment = read_adjustment(case.operands("stats"), name[:80], raw, dice=False)
        # An amount that is read from more than the sheet changes with no change of the condition.
        case.reads.update(("anything",) if adjustment.amount.getters and case.reads - {"down"} else ())
        yield new_step(case, "stats", adjustment, stat)


def _budget(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.NOTHING)
    for name, raw in case.keys.read("budget", read_stat_table).items():
        with within("budget"), at_key((*case.keys.place("budget"), name)):
            adjustment = read_adjustment(case.operands("budget"), name[:80], raw, dice=False)
            part = case.turn_part("budget", name)
        case.reads.update(("anything",) if adjustment.amount.getters and case.reads - {"down"} else ())
        yield new_step(case, "budget", adjustment, part)


def _spends(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.USED_ITEM)
    yield new_step(case, "spends", None, case.spends())


def _roll_names(case: CaseReader, key: str, default: object = None) -> frozenset[str]:
    """`true` stands for every roll."""
    case.need_rolls(key)
    types = case.rule.roll_types

    def read(key: str, raw: object) -> frozenset[str]:
        names = list(types) if raw is True else read_names(key, raw or str(raw))
        for name in names:
            if case.rule.stats and case.rule.stats.find(name) and name not in types:
                raise Refusal(
                    '{key} takes rolls: {names}. For those of one stat, add: if = "roll.stat = {stat}"',
                    key=key,
                    names=list(types),
                    stat=name,
                )
        return frozenset(read_choice(key, name, types) if case.rule.rules else name for name in names)

    return case.keys.read(key, read, default)


def chosen_rolls(case: CaseReader) -> frozenset[str]:
    """Those of `rolls`. By default they are the attack's, or all of them in a game that has none."""
    return _roll_names(case, "rolls", "attack" if "attack" in case.rule.roll_types else True)


def _roll_step(case: CaseReader, point: str, names: frozenset[str], act: Any, key: str = "") -> CaseStep:
    condition = case.test()
    return new_step(case, point, act, key, lambda s: is_of_type(s.roll, names) and condition(s))


def _favour(situation: Situation) -> None:
    if situation.roll:
        situation.roll.favour(situation.held.carrier.name)


def _hinder(situation: Situation) -> None:
    if situation.roll:
        situation.roll.hinder(situation.held.carrier.name)


def _fail(situation: Situation) -> None:
    if situation.roll:
        situation.roll.fails = True
        explain(situation, "fails", "", "", situation.roll.creature)


def _before_roll(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.BEFORE_ROLL)
    for key, act in (("advantage", _favour), ("disadvantage", _hinder), ("fails", _fail)):
        if key in case.keys:
            yield _roll_step(case, "before_roll", _roll_names(case, key), act)


def _modifier(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.PARTIES)
    keys, types = case.keys, case.rule.roll_types
    is_plain = type(keys["modifier"]) is int and not keys.keys() & {"bonus_type"} and case.rule.kind == "rule"
    if "rolls" not in keys and (is_plain or "attack" not in types):
        amount = keys.read("modifier", partial(read_amount, case.operands("modifier")))
        yield new_step(case, "before_attack", Adjustment("+", amount))
        return
    case = new_reader(Known.BEFORE_ROLL)
    amount = keys.read("modifier", partial(read_amount, case.operands("modifier")))
    yield _roll_step(case, "before_roll", _roll_names(case, "rolls", "attack"), Adjustment("+", amount))


def _degree(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.AFTER_ROLL)
    with at_key(case.keys.place("degree")):
        change = read_degree(case)
    yield _roll_step(case, "after_roll", chosen_rolls(case), change)


def _outcomes(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.ATTACK_ROLLED)
    values: dict[str, object] = {key: case.keys.read(key, read_flag) for key in _OUTCOMES if key in case.keys}
    values |= {"dice": case.choice("dice", list(DAMAGE_DICE))} if "dice" in case.keys else {}

    def overrule(situation: Situation) -> None:
        for key, value in values.items():
            if (before := getattr(situation.attack, key)) != value and situation.held.carrier.kind != "rule":
                explain(situation, key, before, value)
            setattr(situation.attack, key, value)

    yield new_step(case, "attack_roll", overrule)


def _damage(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.ATTACK_ROLLED)
    adjustment = case.keys.read("damage", partial(read_adjustment, case.operands("damage"), dice=True))
    is_type_taken = "type" in case.keys and "hurt" in case.keys
    for amount, kind in (
        [(adjustment.amount, "")] if is_type_taken else case.by_type("damage", adjustment.amount)
    ):
        if kind and adjustment.is_late and "type" in case.keys:
            raise case.keys.mistake("type", tr("type is that of damage that is added. Remove it."))
        yield new_step(case, "damage", adjustment._replace(amount=amount), kind)


def _taken(new_reader: NewReader) -> Iterator[CaseStep]:
    case = new_reader(Known.BEFORE_DAMAGE)
    yield new_step(
        case, "taken", case.keys.read("taken", partial(read_adjustment, case.operands("taken"), dice=True))
    )


def _defences(new_reader: NewReader) -> Iterator[CaseStep]:
    """`true` is any damage. `immune` may also name conditions, which then can't be put on."""
    case = new_reader(Known.BEFORE_DAMAGE)
    keys, rules = case.keys, case.rule.rules
    for key in (key for key in _DEFENCES if key in keys):
        names = [] if keys[key] is True else keys.read(key, lambda key, raw: read_names(key, raw or str(raw)))
        found = {name: rules and key == "immune" and rules.conditions.find(name) for name in names}
        for condition in filter(None, found.values()):
            yield new_step(new_reader(Known.NOTHING), "effect_allowed", None, getattr(condition, "name", ""))
        with at_key(keys.place(key)):
            types = {rules.damage_type(name, key) if rules else name for name in names if not found[name]}
        if types or not any(found.values()):
            yield new_step(case, "defence", None, key, partial(_is_of_types, types, case.test()))


def _is_of_types(types: set[str], condition: Predicate, situation: Situation) -> bool:
    rules, written = situation.game._tx.rules, situation.parts[0].type
    return (not types or any(rules.is_damage_type(written, own) for own in types)) and condition(situation)


def _make_secret(situation: Situation) -> None:
    if situation.roll:
        situation.roll.is_secret = True


def _secret(new_reader: NewReader) -> Iterator[CaseStep]:
    """It names rolls and stats. A name that is both, such as `initiative`, is the roll."""
    case = new_reader(Known.NOTHING)
    rule, names = case.rule, case.keys.read("secret", read_names)
    rolls = {fold_key(name): name for name in rule.roll_types}
    for name in names:
        if fold_key(name) in rolls:
            hidden = frozenset([rolls[fold_key(name)]])
            yield _roll_step(new_reader(Known.BEFORE_ROLL), "before_roll", hidden, _make_secret)
            continue
        with at_key(place := case.keys.place("secret")):
            stat = find_field(rule.stats, name, partial(rule.mention, place), tuple(rule.roll_types))[0]
            if stat in ("life", "max_life"):
                raise Refusal("{key} can't be secret.", key=stat)
        yield new_step(case, "secret", None, stat)


# In the order of play. Keys that share a function are read together.
CHANGES: dict[str, Callable[[NewReader], Iterator[CaseStep]]] = {
    "stats": _stats,
    "budget": _budget,
    "spends": _spends,
    "secret": _secret,
    **dict.fromkeys(("advantage", "disadvantage", "fails"), _before_roll),
    "modifier": _modifier,
    "degree": _degree,
    **dict.fromkeys((*_OUTCOMES, "dice"), _outcomes),
    "damage": _damage,
    **dict.fromkeys(_DEFENCES, _defences),
    "taken": _taken,
}
