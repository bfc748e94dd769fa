"""A rule's `if`: comparisons and a few words, joined by `and` and `or`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as replace_fields

from paravent.core.cases.carrier import Mention
from paravent.core.cases.expressions import facts
from paravent.core.cases.expressions.facts import Getter
from paravent.core.cases.expressions.impossible import Claim, why_impossible
from paravent.core.cases.expressions.operands import (
    ITEM_KEY,
    OperandReader,
    Whom,
    check_comparable,
    is_called,
    weapon_of,
)
from paravent.core.cases.situation import ROLES, Known, Predicate, Situation
from paravent.core.combat.attack import plain_part
from paravent.core.model.fields import read_value
from paravent.core.model.state import Value
from paravent.core.rules.faults import within
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_flag, read_number, read_text

_Sign = Callable[[Any, Any], bool]

_LENGTH = 300
_SIGNS: dict[str, _Sign] = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "≠"), operator.ne),
    **dict.fromkeys(("==", "="), operator.eq),
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(rf'([^"<>=!≤≥≠]+?) ?({"|".join(_SIGNS)}) ?([^<>=!≤≥≠]+)')
_PHRASE = re.compile(r"(is|has|wields)( not| no)? (.+)", re.IGNORECASE)
_AMONG = re.compile(r"([\w.-]+) (not )?in (.+)", re.IGNORECASE)
_FROM = re.compile(r"(?:is (not )?)?from (.+)", re.IGNORECASE)
_JOINING = tr(
    'Join conditions with "and" and "or", without brackets. For (A or B) and C: if = ["A or B", "C"]'
)
_KINDS: dict[str, Callable[[Creature], bool]] = {
    "hero": lambda creature: creature.is_hero,
    "monster": lambda creature: creature.is_monster,
    "companion": lambda creature: not creature.is_hero and not creature.is_monster,
    "armed": lambda creature: creature.weapon is not None,
    "down": lambda creature: creature.is_down,
}


def _entries(key: str, raw: object) -> list[list[list[str]]]:
    """Split an `if` into three levels: its entries (all must hold), their `or` parts, their `and` parts."""
    texts = [read_text(key, text, _LENGTH) for text in (raw if isinstance(raw, list) else [raw])[:99]]
    return [[_split(part, "and") for part in _split(" ".join(text.split()), "or")] for text in texts]


def _split(text: str, word: str) -> list[str]:
    return re.split(rf' {word} (?=(?:[^"]*"[^"]*")*[^"]*$)', text, flags=re.IGNORECASE)


def count_conditions(key: str, raw: object) -> int:
    return sum(len(part) for entry in _entries(key, raw) for part in entry)


def read_conditions(new_reader: Callable[[], OperandReader], key: str, raw: object) -> list[Predicate]:
    """One predicate for each entry of an `if`. If they can never all hold, the rule gets a doubt."""
    tests, alternatives = [], []
    for entry in _entries(key, raw):
        parts = [[_condition(new_reader(), text) for text in part] for part in entry]
        tests.append(_any([all_of([test for test, _ in part]) for part in parts]))
        alternatives.append([[claim for _, claim in part] for part in parts])
    reader = new_reader()
    if problem := why_impossible(alternatives, reader.scope.moment):
        reader.rule.doubts.setdefault(reader.place, problem)
    if any(claim.asks_for_down for entry in alternatives for part in entry for claim in part):
        reader.reads.add("down")
    return tests


def _condition(reader: OperandReader, text: str) -> tuple[Predicate, Claim]:
    if re.match(r"(?:not )?\(", text) or re.search(r"[<>=].* (?:et|ou|&&|\|\|) .*[<>=]", text):
        with within(f'if "{text}"'):
            raise Refusal(_JOINING)
    is_negated = text.lower().startswith("not ")
    positive = text[4:] if is_negated else text
    with within(f'if "{text}"'):
        test = _positive(reader, positive)
    claim = _claim(reader, text, positive, is_negated)
    if reader.scope.before_dice and reader.reads_moment:
        return all_of([]), claim
    if reader.carrier:
        test = _of_any_item(reader.carrier, test)
    test = all_of([*map(_is_there, sorted(reader.roles)), test])
    return _not(test) if is_negated else test, claim


def _claim(reader: OperandReader, text: str, positive: str, is_negated: bool) -> Claim:
    match = _COMPARISON.fullmatch(positive)
    if (
        match
        and not is_negated
        and not reader.carrier
        and re.fullmatch(r"-?\d+%?", number := match[3].strip())
    ):
        field = reader.read(match[1]).field
        subject = fold(match[1]) + "%" * number.endswith("%")
        return Claim(text, subject, sign=_SIGNS[match[2]], number=int(number.rstrip("%")), field=field)
    plain = re.sub(r"\b(is|has) (?:not|no) ", r"\1 ", fold(positive))
    return Claim(text, re.sub(r"\bis (?:an? )?", "", plain), is_negated != (plain != fold(positive)))


def _is_there(role: str) -> Predicate:
    return lambda situation: situation.party(role) is not None


def _of_any_item(whom: Whom, test: Predicate) -> Predicate:
    return lambda situation: any(
        test(replace_fields(situation, item=item)) for item in whom(situation).items if not item.get("broken")
    )


def _positive(reader: OperandReader, text: str) -> Predicate:
    if match := _COMPARISON.fullmatch(text):
        return _comparison(reader, match[1], _SIGNS[match[2]], match[3].strip())
    if (match := _AMONG.fullmatch(text)) and match[1].lower() not in ("is", "has", "wields", "from"):
        words = [word.strip() for word in match[3].split(",")]
        test = _any([_comparison(reader, match[1], operator.eq, word) for word in words])
        return _not(test) if match[2] else test
    if (fact := reader.fact(text)) and (fact.field is None or fact.field.kind == "flag"):
        return _is_true(fact.get)
    whom, rest = reader.owner(text)
    if match := _FROM.fullmatch(rest):
        test = _is_from(reader, whom, match[2].strip('"'))
        return _not(test) if match[1] else test
    if match := _PHRASE.fullmatch(f"is {rest}" if fold(rest) in _KINDS else rest):
        test = _phrase(reader, whom, match[1].lower(), match[3])
        return _not(test) if match[2] else test
    stats = reader.rule.stats
    field = stats and stats.find(rest)
    # Until the system is known, any one word may be a flag of its own.
    if ITEM_KEY.fullmatch(rest) or (field.kind == "flag" if field else stats is None and " " not in rest):
        return _is_true(reader.read(text).get)
    if re.search(r" (?:et|ou|&&|\|\|) ", text):
        raise Refusal(_JOINING)
    flags = [field.key for field in stats or () if field.kind == "flag"]
    known = [*_KINDS, *facts.flags(reader.rule), *flags]
    raise Refusal(
        'This is no condition. {hint} Others look like "life < 5", "has ITEM" or "is EFFECT".',
        hint=hint(rest, facts.words(reader.rule, reader.scope) if "." in rest else known),
    )


def _is_true(get: Getter) -> Predicate:
    return lambda situation: bool(get(situation))


def _is_from(reader: OperandReader, whom: Whom, entry: str) -> Predicate:
    reader.mention(Mention("entry", entry))
    name = fold(entry)
    # "is from the north" may also name an effect.
    return lambda situation: fold(whom(situation).entry) == name or whom(situation).has_effect(f"from {name}")


def _phrase(reader: OperandReader, whom: Whom, verb: str, written: str) -> Predicate:
    name = written.strip('"')
    if verb == "is" and fold(written) in ROLES and reader.rule.kind != "rule":
        other = reader.role(fold(written))
        return lambda situation: whom(situation) is other(situation)
    if verb != "is":
        reader.mention(Mention("item", name))
    elif name == written:  # An effect's name is free text, so quotes say that it is meant as written.
        reader.mention(Mention("state", name, keywords=tuple(_KINDS)))
    name = fold(name)
    if verb == "has":
        return lambda s: whom(s).has_item(name) or s.game._tx.rules.rulebook.has_feature(whom(s), name)
    if verb == "wields":
        return lambda s: (weapon := weapon_of(s, whom(s))) is not None and fold(weapon.name) == name
    if is_kind := _KINDS.get(name.removeprefix("a ")):
        reader.reads.update(("life",) if name == "down" else ())
        return lambda situation: is_kind(whom(situation))
    if reader.rule.rules and reader.rule.rules.conditions.find(name):
        return lambda situation: whom(situation).has_effect(name) or is_called(whom(situation), name)
    reader.reads.add("life")
    return lambda s: (who := whom(s)).has_effect(name) or is_called(who, name) or who.state.word == name


def _comparison(reader: OperandReader, name: str, sign: _Sign, other: str) -> Predicate:
    is_equality = sign in (operator.eq, operator.ne)
    if fold(name) == "damage.type":
        if not is_equality:
            raise Refusal("{key} is no number: compare it with = or !=.", key="damage.type")
        test = _has_damage_type(reader, other.strip('"'))
        return test if sign is operator.eq else _not(test)
    left, key, field = reader.read(name)
    check_comparable(field)
    if other.endswith("%"):
        return _share_of_life(reader, name, key, left, sign, read_number("%", other[:-1].strip(), 0))
    if re.fullmatch(r"[-+−]?[\d.,]+", other) and (field is None or field.kind == "number"):
        number = read_number(name, other)
        return lambda situation: type(value := left(situation)) is int and sign(value, number)
    if field and field.kind != "number" and not is_equality:
        raise Refusal("{key} is no number: compare it with = or !=.", key=key)
    if is_equality and (field is None or field.kind == "text") and re.fullmatch(r"effect\.\w+", other):
        kept = reader.read(other).get
        return lambda s: sign(fold(str(left(s) or "")) == fold(str(kept(s) or "\0")), True)
    if field.kind != "number" if field else is_equality and not reader.is_operand(other):
        word = other.strip('"')
        if key == "roll.stat" and reader.rule.stats:
            word = reader.rule.stats.key(word)
        elif field is None or (field.kind in ("text", "list") and not field.choices):
            reader.mention(Mention("value", word, key))
        if field and field.kind == "list":
            return _is_listed(left, str(read_value(replace(field, kind="text"), word)), sign)
        stats = reader.rule.stats
        wanted = (
            word if field is None else stats.read_as(field, word, "") if stats else read_value(field, word)
        )
        return _equality(left, wanted if isinstance(wanted, Value) else word, sign)
    if key == "life" and re.search(r"/|\b(half|moitie)\b", fold(other)):
        raise Refusal('Write a share of life as a percentage, as in "life < 50%".')
    right = reader.read(other).get
    return lambda s: type(a := left(s)) is int and type(b := right(s)) is int and sign(a, b)


def _share_of_life(
    reader: OperandReader, name: str, key: str, left: Getter, sign: _Sign, share: int
) -> Predicate:
    """A creature's life is a share of its own maximum, and damage is a share of its target's."""
    if key not in ("life", "loss", "damage.total") and reader.rule.stats is not None:
        raise Refusal('Only life, loss and damage.total take a percentage, as in "life < 50%".')
    whom = reader.role("target") if key in ("loss", "damage.total") else reader.owner(name)[0]
    return lambda s: type(value := left(s)) is int and sign(value * 100, whom(s).max_life * share)


def _has_damage_type(reader: OperandReader, written: str) -> Predicate:
    reader.needs(Known.DAMAGE_TYPE, "damage.type")
    reader.mention(Mention("damage type", written))
    own = reader.rule.damage_type(written)

    def has_type(situation: Situation) -> bool:
        parts, attack = situation.parts, situation.attack
        if not parts and situation.damage:
            parts = [part for part in situation.damage.parts if part.amount]
        elif not parts and attack:
            parts = attack.parts or [plain_part(attack, 0)]
        return any(situation.game._tx.rules.is_damage_type(part.type, own) for part in parts)

    return has_type


def _is_listed(left: Getter, word: str, sign: _Sign) -> Predicate:
    return lambda situation: sign(fold(word) in fold(str(left(situation) or "")).split(", "), True)


def _equality(left: Getter, wanted: Value, sign: _Sign) -> Predicate:
    """Texts are compared without case. A flag that a sheet lacks counts as false."""
    try:
        flag: bool | None = read_flag("", wanted)
    except Refusal:
        flag = None

    text = fold(str(wanted))

    def same(situation: Situation) -> bool:
        value = left(situation)
        if flag is not None and (value is None or isinstance(value, bool)):
            return sign(bool(value), flag)
        return sign(fold(str(value or "")), text)

    return same


def _not(test: Predicate) -> Predicate:
    return lambda situation: not test(situation)


def all_of(tests: list[Predicate]) -> Predicate:
    if len(tests) < 2:
        return tests[0] if tests else lambda situation: True
    first, rest = tests[0], all_of(tests[1:])
    return lambda situation: first(situation) and rest(situation)


def _any(tests: list[Predicate]) -> Predicate:
    if len(tests) == 1:
        return tests[0]
    first, rest = tests[0], _any(tests[1:])
    return lambda situation: first(situation) or rest(situation)
