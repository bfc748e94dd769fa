"""A rule's `if`: comparisons and a few words, joined by `and` and `or`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from paravent.core.api.game import Game
from paravent.core.combat.attack import Attack
from paravent.core.model.fields import Field, Fields, read_value
from paravent.core.model.state import Value
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import fold, fold_key, hint
from paravent.core.text.values import read_flag, read_number, read_text
from paravent.loading.errors import within
from paravent.loading.rules.mentions import Mention


class AttackPhase(IntEnum):
    """How much of an attack is known when a condition is read."""

    NO_ATTACK = 0
    DECLARED = 1
    ROLLED = 2
    OVER = 3


class Situation(NamedTuple):
    game: Game
    # The attacker, in an attack.
    who: Creature
    attack: Any = None


Predicate = Callable[[Situation], bool]
_Getter = Callable[[Situation], Value | None]

_LENGTH = 300
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "≠"), operator.ne),
    **dict.fromkeys(("==", "="), operator.eq),
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(rf'([^"<>=!≤≥≠]+?) ?({"|".join(_SIGNS)}) ?([^<>=!≤≥≠]+)')
_OWNER = re.compile(r"(?:(attacker|target)(?:\.|'s | ))?(.*)", re.IGNORECASE)
_PHRASE = re.compile(r"(is|has|wields)( not| no)? (.+)", re.IGNORECASE)
_KINDS: dict[str, Callable[[Creature], bool]] = {
    "hero": lambda creature: creature.is_hero,
    "monster": lambda creature: creature.is_monster,
    "companion": lambda creature: not creature.is_hero and not creature.is_monster,
    "armed": lambda creature: creature.weapon is not None,
    "down": lambda creature: creature.is_down,
}
_OUTCOMES = {"hit": AttackPhase.ROLLED, "defended": AttackPhase.OVER}
_NUMBERS = {"natural": AttackPhase.ROLLED, "loss": AttackPhase.OVER}


def _entries(key: str, raw: object) -> list[list[list[str]]]:
    """Split an `if` into three levels: its entries (all must hold), their `or` parts, their `and` parts."""
    texts = [read_text(key, text, _LENGTH) for text in (raw if isinstance(raw, list) else [raw])[:99]]
    return [[_split(part, "and") for part in _split(" ".join(text.split()), "or")] for text in texts]


def count_conditions(key: str, raw: object) -> int:
    return sum(len(part) for entry in _entries(key, raw) for part in entry)


def _split(text: str, word: str) -> list[str]:
    return re.split(rf' {word} (?=(?:[^"]*"[^"]*")*[^"]*$)', text, flags=re.IGNORECASE)


def stat_field(
    stats: Fields | None, name: str, mention: Callable[[Mention], None], also: tuple[str, ...] = ()
) -> tuple[str, Field | None]:
    """A stat's key and field. Without `stats`, the system isn't known yet and any name will do."""
    if stats is None:
        return fold_key(name), None
    if not stats.is_open and not stats.find(name):
        known = [*(word for field in stats for word in (field.key, *field.aliases)), *also]
        guess = hint(name, known)
        advice = guess if "word" in guess.args else hint(name, [field.key for field in stats])
        raise Refusal('There is no "{name}" here. {hint}', name=name[:40], hint=advice)
    if not stats.find(name):
        mention(Mention("stat", name, keywords=also))
    return stats.key(name), stats.find(name)


class ConditionParser:
    """Turns conditions into predicates, for one phase of an attack. It gives `mention` each free name."""

    def __init__(
        self,
        stats: Fields | None,
        phase: AttackPhase,
        mention: Callable[[Mention], None],
        *,
        from_sheet: bool,
    ) -> None:
        self._stats, self._phase, self._from_sheet = stats, phase, from_sheet
        self._mention = mention

    def tests(self, key: str, raw: object) -> list[Predicate]:
        """One for each entry of an `if`."""
        return [_any([all_of([*map(self._one, part)]) for part in entry]) for entry in _entries(key, raw)]

    def _one(self, text: str) -> Predicate:
        with within(f'if "{text}"'):
            if text.lower().startswith("not "):
                return _not(self._positive(text[4:]))
            return self._positive(text)

    def _positive(self, text: str) -> Predicate:
        if match := _COMPARISON.fullmatch(text):
            return self._comparison(match[1], _SIGNS[match[2]], match[3].strip())
        if (word := fold(text)) in _OUTCOMES:
            self._needs(_OUTCOMES[word], word)
            return lambda situation: bool(getattr(situation.attack, word))
        whom, rest = self._owner(text)
        if fold(rest) in _KINDS:
            rest = f"is {rest}"
        if not (match := _PHRASE.fullmatch(rest)):
            guess = hint(rest, [*_KINDS, *_OUTCOMES])
            raise Refusal(
                'This is no condition. {hint} Others look like "life < 5", "has ITEM" or "is EFFECT".',
                hint=guess,
            )
        verb, name = match[1].lower(), match[3].strip('"')
        if verb != "is":
            self._mention(Mention("item", name))
        elif name == match[3]:  # An effect's name is free text, so quotes say that it is meant as written.
            self._mention(Mention("state", name, keywords=tuple(_KINDS)))
        test = _phrase(whom, verb, fold(name))
        return _not(test) if match[2] else test

    def _needs(self, phase: AttackPhase, word: str) -> None:
        if self._phase < phase:
            raise Refusal('"{word}" is not known at that moment. It is with on = "attack".', word=word)

    def _owner(self, text: str) -> tuple[Callable[[Situation], Creature], str]:
        match = _OWNER.fullmatch(text)
        owner, rest = ((match[1] or "").lower(), match[2]) if match else ("", text)
        if owner:
            self._needs(AttackPhase.DECLARED, owner)
        return (lambda situation: situation.attack.target) if owner == "target" else operator.itemgetter(
            1
        ), rest

    def _reading(self, text: str) -> tuple[_Getter, str, Field | None]:
        word = fold(text)
        if word in _NUMBERS:
            self._needs(_NUMBERS[word], word)
            return (
                (_natural if word == "natural" else lambda situation: situation.attack.loss),
                "",
                Field(word, ""),
            )
        if word == "round":
            return lambda situation: situation.game.round, "", Field(word, "")
        whom, name = self._owner(text)
        key, field = stat_field(self._stats, name, self._mention, (*_NUMBERS, "round"))
        if key in ("life", "max_life"):
            return lambda situation: getattr(whom(situation), key), key, Field(key, "")
        if field and field.kind == "dice":
            raise Refusal("{key} holds dice, which can't be compared.", key=key)
        if self._from_sheet:
            return lambda situation: whom(situation).base(key), key, field
        return lambda situation: whom(situation).value(key), key, field

    def _comparison(self, name: str, sign: Callable[[Any, Any], bool], other: str) -> Predicate:
        left, key, field = self._reading(name)
        if other.endswith("%"):
            if key != "life" and self._stats is not None:
                raise Refusal('Only life takes a percentage, as in "life < 50%".')
            whom, share = self._owner(name)[0], read_number("%", other[:-1].strip(), 0)
            return lambda situation: sign(whom(situation).life * 100, whom(situation).max_life * share)
        if re.fullmatch(r"[-+−]?[\d.,]+", other) and (field is None or field.kind == "number"):
            number = read_number(name, other)
            return lambda situation: type(value := left(situation)) is int and sign(value, number)
        is_equality = sign in (operator.eq, operator.ne)
        if field and field.kind != "number" and not is_equality:
            raise Refusal("{key} is no number: compare it with = or !=.", key=key)
        if field.kind != "number" if field else is_equality and not self._is_stat(other):
            word = other.strip('"')
            if field is None or (field.kind == "text" and not field.choices):
                self._mention(Mention("value", word, key))
            return _equality(left, read_value(field, word) if field else word, sign)
        if key == "life" and re.search(r"/|\b(half|moitie)\b", fold(other)):
            raise Refusal('Write a share of life as a percentage, as in "life < 50%".')
        right = self._reading(other)[0]
        return lambda m: type(a := left(m)) is int and type(b := right(m)) is int and sign(a, b)

    def _is_stat(self, text: str) -> bool:
        return bool(re.match(r"(?i)attacker\b|target\b", text) or (self._stats and self._stats.find(text)))


def _natural(situation: Situation) -> int | None:
    """A blow that lands with no roll has none."""
    return situation.attack.natural if situation.attack.faces else None


def _phrase(whom: Callable[[Situation], Creature], verb: str, name: str) -> Predicate:
    if verb == "has":
        return lambda situation: whom(situation).has_item(name)
    if verb == "wields":

        def wields(situation: Situation) -> bool:
            creature, attack = whom(situation), situation.attack
            strikes = isinstance(attack, Attack) and creature is attack.attacker
            weapon = attack.weapon if strikes else creature.weapon
            return weapon is not None and fold(weapon.name) == name

        return wields
    if is_kind := _KINDS.get(name.removeprefix("a ")):
        return lambda situation: is_kind(whom(situation))
    return lambda situation: whom(situation).has_effect(name) or _is_called(whom(situation), name)


def _is_called(creature: Creature, name: str) -> bool:
    """`Orc 2` is an Orc."""
    own = fold(creature.name)
    return name.removeprefix("an ").removeprefix("a ") in (own, split_number(own)[0])


def _equality(left: _Getter, wanted: Value, sign: Callable[[Any, Any], bool]) -> Predicate:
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
