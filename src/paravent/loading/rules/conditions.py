"""A rule's `if`: comparisons and a few words, joined by `and` and `or`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from paravent.core.combat.attack import plain_part
from paravent.core.model.fields import read_value
from paravent.core.model.state import Value
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_flag, read_number, read_text
from paravent.loading.errors import within
from paravent.loading.rules.compiled import Mention
from paravent.loading.rules.operands import ITEM_KEY, Getter, OperandReader, Whom, is_called, weapon_of
from paravent.loading.rules.situation import Known, Predicate, Situation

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
_FROM = re.compile(r"(?:is (not )?)?from (.+)", re.IGNORECASE)
_KINDS: dict[str, Callable[[Creature], bool]] = {
    "hero": lambda creature: creature.is_hero,
    "monster": lambda creature: creature.is_monster,
    "companion": lambda creature: not creature.is_hero and not creature.is_monster,
    "armed": lambda creature: creature.weapon is not None,
    "down": lambda creature: creature.is_down,
}
_OUTCOMES: dict[str, tuple[Known, Predicate]] = {
    "hit": (Known.HIT, lambda situation: bool(situation.attack.hit)),
    "defended": (Known.DEFENDED, lambda situation: bool(situation.attack.defended)),
    "failed": (Known.FAILED, lambda situation: situation.roll is not None and not situation.roll.success),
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
    """One predicate for each entry of an `if`."""
    return [
        _any([all_of([_condition(new_reader(), text) for text in part]) for part in entry])
        for entry in _entries(key, raw)
    ]


def _condition(reader: OperandReader, text: str) -> Predicate:
    is_negated = text.lower().startswith("not ")
    with within(f'if "{text}"'):
        test = _positive(reader, text[4:] if is_negated else text)
    if reader.carrier:
        test = _of_any_item(reader.carrier, test)
    test = all_of([*map(_is_there, reader.roles), test])
    return _not(test) if is_negated else test


def _is_there(role: str) -> Predicate:
    return lambda situation: situation.party(role) is not None


def _of_any_item(whom: Whom, test: Predicate) -> Predicate:
    return lambda situation: any(
        test(situation._replace(item=item)) for item in whom(situation).items if not item.get("broken")
    )


def _positive(reader: OperandReader, text: str) -> Predicate:
    if match := _COMPARISON.fullmatch(text):
        return _comparison(reader, match[1], _SIGNS[match[2]], match[3].strip())
    if (word := fold(text)) in _OUTCOMES:
        reader.needs(_OUTCOMES[word][0], word)
        return _OUTCOMES[word][1]
    whom, rest = reader.owner(text)
    if match := _FROM.fullmatch(rest):
        test = _is_from(reader, whom, match[2].strip('"'))
        return _not(test) if match[1] else test
    if match := _PHRASE.fullmatch(f"is {rest}" if fold(rest) in _KINDS else rest):
        test = _phrase(reader, whom, match[1].lower(), match[3])
        return _not(test) if match[2] else test
    if ITEM_KEY.fullmatch(rest):
        get = reader.read(text).get
        return lambda situation: bool(get(situation))
    raise Refusal(
        'This is no condition. {hint} Others look like "life < 5", "has ITEM" or "is EFFECT".',
        hint=hint(rest, [*_KINDS, *_OUTCOMES]),
    )


def _is_from(reader: OperandReader, whom: Whom, entry: str) -> Predicate:
    reader.mention(Mention("entry", entry))
    name = fold(entry)
    # "is from the north" may also name an effect.
    return lambda situation: fold(whom(situation).entry) == name or whom(situation).has_effect(f"from {name}")


def _phrase(reader: OperandReader, whom: Whom, verb: str, written: str) -> Predicate:
    name = written.strip('"')
    if verb != "is":
        reader.mention(Mention("item", name))
    elif name == written:  # An effect's name is free text, so quotes say that it is meant as written.
        reader.mention(Mention("state", name, keywords=tuple(_KINDS)))
    name = fold(name)
    if verb == "has":
        return lambda situation: whom(situation).has_item(name)
    if verb == "wields":
        return lambda s: (weapon := weapon_of(s, whom(s))) is not None and fold(weapon.name) == name
    if is_kind := _KINDS.get(name.removeprefix("a ")):
        return lambda situation: is_kind(whom(situation))
    return lambda situation: whom(situation).has_effect(name) or is_called(whom(situation), name)


def _comparison(reader: OperandReader, name: str, sign: _Sign, other: str) -> Predicate:
    is_equality = sign in (operator.eq, operator.ne)
    if fold(name) == "damage.type":
        if not is_equality:
            raise Refusal("{key} is no number: compare it with = or !=.", key="damage.type")
        test = _has_damage_type(reader, other.strip('"'))
        return test if sign is operator.eq else _not(test)
    left, key, field = reader.read(name)
    if other.endswith("%"):
        if key != "life" and reader.rule.stats is not None:
            raise Refusal('Only life takes a percentage, as in "life < 50%".')
        whom, share = reader.owner(name)[0], read_number("%", other[:-1].strip(), 0)
        return lambda situation: sign(whom(situation).life * 100, whom(situation).max_life * share)
    if re.fullmatch(r"[-+−]?[\d.,]+", other) and (field is None or field.kind == "number"):
        number = read_number(name, other)
        return lambda situation: type(value := left(situation)) is int and sign(value, number)
    if field and field.kind != "number" and not is_equality:
        raise Refusal("{key} is no number: compare it with = or !=.", key=key)
    if field.kind != "number" if field else is_equality and not reader.is_operand(other):
        word = other.strip('"')
        if field is None or (field.kind in ("text", "list") and not field.choices):
            reader.mention(Mention("value", word, key))
        if field and field.kind == "list":
            return _is_listed(left, str(read_value(replace(field, kind="text"), word)), sign)
        return _equality(left, read_value(field, word) if field else word, sign)
    if key == "life" and re.search(r"/|\b(half|moitie)\b", fold(other)):
        raise Refusal('Write a share of life as a percentage, as in "life < 50%".')
    right = reader.read(other).get
    return lambda s: type(a := left(s)) is int and type(b := right(s)) is int and sign(a, b)


def _has_damage_type(reader: OperandReader, written: str) -> Predicate:
    reader.needs(Known.DAMAGE_TYPE, "damage.type")
    reader.mention(Mention("damage type", written))
    spellings = reader.rule.damage_type_spellings(written)

    def has_type(situation: Situation) -> bool:
        parts = situation.parts or situation.attack.parts or [plain_part(situation.attack, 0)]
        return any(fold(part.type) in spellings for part in parts)

    return has_type


def _is_listed(left: Getter, word: str, sign: _Sign) -> Predicate:
    return lambda situation: sign(fold(word) in fold(str(left(situation) or "")).split(", "), True)


def _equality(left: Getter, wanted: Value, sign: _Sign) -> Predicate:
    """Texts are compared without case. A flag that a sheet lacks counts as false."""
    try:
        flag: bool | None = read_flag("", wanted)
    except Refusal:
        flag = None

    def same(situation: Situation) -> bool:
        value = left(situation)
        if flag is not None and (value is None or isinstance(value, bool)):
            return sign(bool(value), flag)
        return sign(fold(str(value or "")), fold(str(wanted)))

    return same


def _not(test: Predicate) -> Predicate:
    return lambda situation: not test(situation)


def all_of(tests: list[Predicate]) -> Predicate:
    return tests[0] if len(tests) == 1 else lambda situation: all(test(situation) for test in tests)


def _any(tests: list[Predicate]) -> Predicate:
    return tests[0] if len(tests) == 1 else lambda situation: any(test(situation) for test in tests)
