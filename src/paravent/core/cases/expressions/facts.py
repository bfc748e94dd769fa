"""The facts of a moment that a condition can name, such as `natural`, `save.failed` or `spell.level`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from paravent.core.cases import uses
from paravent.core.cases.carrier import Carrier
from paravent.core.cases.situation import Known, Scope, Situation
from paravent.core.combat.rolls import Roll
from paravent.core.dice.notation import parse_roll
from paravent.core.model.fields import Field
from paravent.core.model.state import Value
from paravent.core.rules.moments import Fact, RollType
from paravent.core.runtime import hooks
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold_key, hint

Getter = Callable[[Situation], Value | None]


class Operand(NamedTuple):
    get: Getter
    key: str
    # None for a key that nothing declares, which may hold any kind of value.
    field: Field | None


_AFTER_ATTACK = tr('It is with on = "attack".')
_IN_DAMAGE = tr('It is with taken, or with on = "damage".')
_WHEN_KNOWN = {
    Known.DAMAGE_TYPE: _IN_DAMAGE,
    Known.DAMAGE_TOTAL: _IN_DAMAGE,
    Known.FAILED: tr("It is with reroll, late_modifier or degree, and at the moment of a roll."),
    Known.DRAWN: tr("It is after a case with draw, at the same moment."),
    Known.ROLL: tr("It is with advantage, modifier, degree, damage or taken, and at the moment of a roll."),
    Known.DEGREE: tr("It is with degree, damage or taken, and at the moment of a roll."),
    Known.USED_ITEM: tr("It is with spends."),
}


def check_known(scope: Scope, fact: Known, word: str) -> None:
    if fact not in scope.known:
        when = _WHEN_KNOWN.get(fact, _AFTER_ATTACK)
        raise Refusal('"{word}" is not known at that moment. {hint}', word=word, hint=when)


def check_role(rule: Carrier, scope: Scope, role: str) -> None:
    if role == "source" and rule.kind != "condition":
        raise Refusal('"source" is whoever put a condition on, so only the cases of a condition know it.')
    if role == "ally" and scope.reach != "allies":
        raise Refusal('"ally" needs reach = "allies".')
    if role in ("attacker", "target", "other"):
        check_known(scope, Known.OTHER if role == "other" else Known.ATTACKER, role)


def ask_system(fact: Fact, situation: Situation, subject: object) -> Any:
    if subject is None:
        return None
    tx = situation.game._tx
    return hooks.call(
        tx, tx.rules.system, fact.field.key, getattr(fact.read, "from_sheet", fact.read), subject
    )


def _natural(situation: Situation) -> int | None:
    """A blow that lands with no roll has none."""
    if situation.attack is not None and situation.attack.faces and not situation.action:
        return sum(situation.attack.faces)
    return _natural_of(situation.roll)


def _natural_of(roll: Roll | None) -> int | None:
    return roll.natural if roll and roll.faces else None


def _loss(situation: Situation) -> int | None:
    blow = situation.damage or situation.attack
    return blow.loss if blow else None


def _hit(situation: Situation) -> bool:
    """A published roll knows its outcome before its attack does."""
    attack, roll = situation.attack, situation.roll
    return attack is not None and bool(attack.hit if attack.faces or roll is None else roll.success)


def _source_of_damage(situation: Situation) -> str:
    parts = situation.parts or (situation.damage.parts if situation.damage else ())
    return parts[0].source if parts else ""


def _number(key: str, minimum: int | None = 0) -> Field:
    return Field(key, key, minimum=minimum)


def _flag(key: str) -> Field:
    return Field(key, key, "flag")


_OF_THE_MOMENT: dict[str, tuple[Known, Field, Getter]] = {
    "natural": (Known.NATURAL, _number("natural", None), _natural),
    "loss": (Known.LOSS, _number("loss"), _loss),
    "round": (Known.NOTHING, _number("round"), lambda s: s.game.round),
    "drawn": (Known.DRAWN, _number("drawn", None), lambda s: s.drawn),
    "hit": (Known.HIT, _flag("hit"), _hit),
    "defended": (Known.DEFENDED, _flag("defended"), lambda s: bool(s.attack.defended)),
    "failed": (Known.FAILED, _flag("failed"), lambda s: s.roll is not None and not s.roll.success),
    "succeeded": (Known.FAILED, _flag("succeeded"), lambda s: s.roll is not None and s.roll.success),
    "damage.total": (
        Known.DAMAGE_TOTAL,
        _number("damage.total"),
        lambda s: s.damage.total if s.damage else 0,
    ),
    "damage.source": (Known.DAMAGE_TOTAL, Field("damage.source", "", "text"), _source_of_damage),
    "used": (Known.USED_ITEM, Field("used", "", "text"), lambda s: s.action),
}
_OF_THE_DATE = {
    "time.hour": Field("hour", "", minimum=0, maximum=23),
    "time.day": _number("day", 1),
    "time.night": _flag("is_night"),
    "time.weekday": Field("weekday", "", "text"),
    "time.month": Field("month", "", "text"),
}
# These words are facts even in a game that has a stat of the same name.
BEFORE_STATS = ("natural", "loss", "round")
_OF_A_ROLL: dict[str, tuple[Known, Field, Callable[[Roll], Value | None]]] = {
    "stat": (Known.ROLL, Field("roll.stat", "", "text"), lambda roll: roll.stat),
    "target": (Known.ROLL, _number("roll.target", None), lambda roll: roll.target),
    "advantage": (Known.DEGREE, _flag("advantage"), lambda roll: roll.edge > 0),
    "disadvantage": (Known.DEGREE, _flag("disadvantage"), lambda roll: roll.edge < 0),
    "natural": (Known.DEGREE, _number("natural", None), _natural_of),
    "lowest": (Known.DEGREE, _number("roll.lowest", None), lambda roll: min(roll.faces, default=None)),
    "total": (Known.DEGREE, _number("roll.total", None), lambda roll: roll.total if roll.faces else None),
    "degree": (Known.DEGREE, Field("degree", "", "text"), lambda roll: roll.degree),
    "failed": (Known.DEGREE, _flag("failed"), lambda roll: not roll.success),
    "succeeded": (Known.DEGREE, _flag("succeeded"), lambda roll: roll.success),
}


def is_of_type(roll: Roll | None, names: frozenset[str]) -> bool:
    return roll is not None and (roll._type.name in names or roll._type.counts_as in names)


def find(rule: Carrier, scope: Scope, word: str, reads: set[str]) -> Operand | None:
    """The fact that a folded word names. It is refused if it isn't known in this scope."""
    stats = rule.stats
    # Where any name is a stat, a fact's name is one too, unless the fact is known here.
    may_be_stat = stats is None or stats.is_open or stats.find(word)
    if word in _OF_THE_MOMENT:
        known, field, get = _OF_THE_MOMENT[word]
        if may_be_stat and word in ("drawn", "used") and known not in scope.known and not rule.draws:
            return None
        check_known(scope, known, word)
        reads.update(("round",) if word == "round" else ())
        return Operand(get, word, _with_faces(rule, field) if word == "natural" else field)
    if of_date := _OF_THE_DATE.get(word):
        reads.add("anything")
        return Operand(lambda s: getattr(s.game.date, of_date.key), word, of_date)
    if may_be_stat and word in ("degree", "roll") and Known.ROLL not in scope.known:
        return None
    found = (
        _of_the_carrier(rule, word, reads) or _of_the_event(scope, word) or _of_the_attack(rule, scope, word)
    )
    return found or _of_the_roll(rule, scope, word)


def _with_faces(rule: Carrier, field: Field) -> Field:
    """The field of `natural`, with the bounds of the system's dice if it publishes them."""
    bounds = [bound for kind in rule.roll_types.values() for bound in parse_roll(kind.dice).bounds()]
    return Field(field.key, "", minimum=min(bounds), maximum=max(bounds)) if bounds else field


def _of_the_carrier(rule: Carrier, word: str, reads: set[str]) -> Operand | None:
    if word == "value" and rule.kind == "condition":
        return Operand(lambda s: s.held.effect.value or 1, word, _number(word, 1))
    if word == "uses" and rule.uses:
        reads.add("anything")
        return Operand(lambda s: uses.left(s.who, s.held), word, _number(word))
    if word == "wielded" and rule.kind == "item":
        return Operand(_is_wielded, word, _flag(word))
    if word.startswith("effect.") and word != "effect.name" and rule.kind == "condition":
        reads.add("source")
        return Operand(lambda s: s.held.effect.data.get(word.removeprefix("effect.")), word, None)
    return None


def _is_wielded(situation: Situation) -> bool:
    attack, who = situation.attack, situation.who
    weapon = attack.weapon if attack and who is attack.attacker else who.weapon
    return weapon is not None and fold_key(weapon.name) == fold_key(situation.held.carrier.name)


def _of_the_event(scope: Scope, word: str) -> Operand | None:
    if scope.moment is None or isinstance(scope.moment, RollType):
        return None
    if word == "amount" and scope.moment.amount:
        return Operand(lambda s: s.event.amount if s.event else None, word, _number(word, None))
    key = fold_key(word.replace(".", "_"))
    field = next((field for field in scope.moment.facts if field.key == key), None)
    if field is None:
        return None
    return Operand(lambda s: s.event.facts.get(key, field.default) if s.event else None, key, field)


def _of_the_attack(rule: Carrier, scope: Scope, word: str) -> Operand | None:
    fact = rule.facts.get(fold_key(word.removeprefix("attack.")))
    if fact is None or fact.of != "attack":
        return None
    check_known(scope, Known.ATTACKER, word)
    return Operand(lambda s: ask_system(fact, s, s.attack), fact.field.key, fact.field)


def _of_the_roll(rule: Carrier, scope: Scope, word: str) -> Operand | None:
    """`roll.KEY` is of any roll, and `save.KEY` of a save alone. A degree's name is a flag."""
    types = rule.roll_types
    prefix, _, key = word.partition(".")
    if not key and (
        degree := next((d for t in types.values() for d in t.degrees if fold_key(d) == fold_key(word)), "")
    ):
        check_known(scope, Known.DEGREE, word)
        return Operand(lambda s: s.roll is not None and s.roll.degree == degree, word, _flag(word))
    if word == "degree" and types:
        prefix, key = "roll", word
    if rule.rules is None or prefix not in ("roll", *types) or (not key and (prefix != "roll" or not types)):
        return None
    if not types:
        raise Refusal("This game publishes no rolls, so {word} is never known.", word=word)
    check_known(scope, Known.ROLL, word)
    if not key:
        return Operand(
            lambda s: s.roll.name if s.roll else None, word, Field(word, "", "text", choices=list(types))
        )
    names = frozenset(types if prefix == "roll" else [prefix])
    kinds = [kind for kind in types.values() if kind.name in names]
    own = {field.key: field for kind in kinds for field in kind.facts}
    read: Callable[[Roll], Value | None]
    if field := own.get(fold_key(key)):
        read = partial(_fact_of_roll, field)
    elif key in _OF_A_ROLL:
        known, field, read = _OF_A_ROLL[key]
        check_known(scope, known, word)
        if key == "degree":
            field = Field(word, "", "text", choices=list({d: None for kind in kinds for d in kind.degrees}))
        field = _with_faces(rule, field) if key == "natural" else field
    else:
        listed = [*own, *_OF_A_ROLL, *(k for k, f in rule.facts.items() if f.of == prefix)]
        raise Refusal(
            'There is no "{name}" here. {hint}', name=word, hint=hint(word, [f"{prefix}.{k}" for k in listed])
        )
    return Operand(lambda s: read(s.roll) if s.roll and is_of_type(s.roll, names) else None, word, field)


def _fact_of_roll(field: Field, roll: Roll) -> Value | None:
    return roll.facts.get(field.key, field.default)


def words(rule: Carrier, scope: Scope) -> tuple[str, ...]:
    """The facts that could be named here, for a hint."""
    moment = scope.moment if not isinstance(scope.moment, RollType) else None
    return (
        *(field.key.replace("_", ".", 1) for field in (moment.facts if moment else ())),
        *(f"attack.{key}" if fact.of == "attack" else key for key, fact in rule.facts.items()),
        *(f"{name}.{field.key}" for name, kind in rule.roll_types.items() for field in kind.facts),
        *(f"roll.{key}" for key in (_OF_A_ROLL if rule.roll_types else ())),
        *(word for word, (_, field, _) in _OF_THE_MOMENT.items() if field.kind != "flag"),
        "damage.type",
        *_OF_THE_DATE,
    )


def flags(rule: Carrier) -> list[str]:
    """The words that are a condition by themselves, for a hint."""
    return [
        *(word for word, (_, field, _) in _OF_THE_MOMENT.items() if field.kind == "flag"),
        "time.night",
        *(key for key, fact in rule.facts.items() if fact.field.kind == "flag"),
        *(degree for kind in rule.roll_types.values() for degree in kind.degrees),
    ]
