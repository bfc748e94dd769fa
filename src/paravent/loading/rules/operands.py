"""What a condition compares: a stat, a key of an item, a head count, or a fact of the moment."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from paravent.core.model.fields import Field, Fields
from paravent.core.model.state import Item, Value
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, fold_key, hint
from paravent.files.toml_outline import KeyPath
from paravent.loading.rules.compiled import CompiledRule, Mention
from paravent.loading.rules.situation import Known, Situation

Getter = Callable[[Situation], Value | None]
# It gives None for an attacker or a target that isn't there. The parser checks that first.
Whom = Callable[[Situation], Any]

_OWNER = re.compile(r"(?:(attacker|target)(?:\.|'s | ))?(.*)", re.IGNORECASE)
ITEM_KEY = re.compile(r"(weapon|item)\.(.+)", re.IGNORECASE)
_COUNT = re.compile(r"count ?\((.+)\)", re.IGNORECASE)
# Whether the second creature is one of the first's group.
GROUPS: dict[str, Callable[[Creature, Creature], bool]] = {
    "allies": lambda who, other: other.side == who.side,
    "foes": lambda who, other: other.side != who.side,
    "heroes": lambda who, other: other.is_hero,
    "monsters": lambda who, other: other.is_monster,
}
_AFTER_ATTACK = tr('It is with on = "attack".')
_IN_DAMAGE = tr('It is with taken, or with on = "damage".')
_WHEN_KNOWN = {
    Known.DAMAGE_TYPE: _IN_DAMAGE,
    Known.DAMAGE_TOTAL: _IN_DAMAGE,
    Known.FAILED: tr("It is with reroll."),
    Known.DRAWN: tr("It is after a case with draw, at the same moment."),
}


def _natural(situation: Situation) -> int | None:
    """A blow that lands with no roll has none."""
    faces = (situation.roll or situation.attack).faces
    return sum(faces) if faces else None


_NUMBERS: dict[str, tuple[Known, Getter]] = {
    "natural": (Known.NATURAL, _natural),
    "loss": (Known.LOSS, lambda situation: (situation.damage or situation.attack).loss),
    "round": (Known.NOTHING, lambda situation: situation.game.round),
    "damage.total": (Known.DAMAGE_TOTAL, lambda situation: situation.damage.total if situation.damage else 0),
    "drawn": (Known.DRAWN, lambda situation: situation.drawn[-1] if situation.drawn else None),
}


class Operand(NamedTuple):
    get: Getter
    key: str
    # None for a key that nothing declares, which may hold any kind of value.
    field: Field | None


def find_field(
    fields: Fields | None, name: str, mention: Callable[[Mention], None], also: tuple[str, ...] = ()
) -> tuple[str, Field | None]:
    """A stat's key and field. Without `fields`, the system isn't known yet and any name will do."""
    if fields is None:
        return fold_key(name), None
    if not fields.is_open and not fields.find(name):
        known = [*(word for field in fields for word in (field.key, *field.aliases)), *also]
        guess = hint(f"count({fold(name)})" if fold(name) in GROUPS else name, known)
        advice = guess if "word" in guess.args else hint(name, [field.key for field in fields])
        raise Refusal('There is no "{name}" here. {hint}', name=name[:40], hint=advice)
    if not fields.find(name):
        mention(Mention("stat", name, keywords=also))
    return fields.key(name), fields.find(name)


def is_called(creature: Creature, name: str) -> bool:
    """`Orc 2` is an Orc."""
    own = fold(creature.name)
    return name.removeprefix("an ").removeprefix("a ") in (own, split_number(own)[0])


def weapon_of(situation: Situation, creature: Creature) -> Item | None:
    attack = situation.attack
    weapon: Item | None = attack.weapon if attack and creature is attack.attacker else creature.weapon
    return weapon


class OperandReader:
    """Reads the operands of one condition, and notes what they rely on."""

    def __init__(self, rule: CompiledRule, place: KeyPath, known: Known, *, from_sheet: bool) -> None:
        self.rule, self._known, self._from_sheet = rule, known, from_sheet
        self.mention = partial(rule.mention, place)
        # "attacker" and "target", if they are named.
        self.roles: set[str] = set()
        # Whose items `item.KEY` goes through, if it is named.
        self.carrier: Whom | None = None

    def needs(self, fact: Known, word: str) -> None:
        if fact not in self._known:
            when = _WHEN_KNOWN.get(fact, _AFTER_ATTACK)
            raise Refusal('"{word}" is not known at that moment. {hint}', word=word, hint=when)

    def owner(self, text: str) -> tuple[Whom, str]:
        """Whom a text is about, and the rest of it."""
        match = _OWNER.fullmatch(text)
        if not (match and match[1]):
            return operator.attrgetter("who"), text
        self.needs(Known.PARTIES, role := match[1].lower())
        self.roles.add(role)
        return operator.methodcaller("party", role), match[2]

    def is_operand(self, text: str) -> bool:
        """Rather than a word that a stat is compared with."""
        stats = self.rule.stats
        return bool(re.match(r"(?i)attacker\b|target\b|count ?\(", text) or (stats and stats.find(text)))

    def read(self, text: str) -> Operand:
        word, stats = fold(text), self.rule.stats
        # Where any name is a stat, "drawn" is one too, unless the rule draws.
        is_stat = word == "drawn" and not self.rule.draws and (not stats or stats.is_open or stats.find(word))
        if word in _NUMBERS and not is_stat:
            self.needs(_NUMBERS[word][0], word)
            return Operand(_NUMBERS[word][1], "", Field(word, ""))
        whom, name = self.owner(text)
        if match := _COUNT.fullmatch(name):
            return Operand(self._count(whom, match[1].strip(' "')), "", Field("count", ""))
        if match := ITEM_KEY.fullmatch(name):
            return self._item_key(whom, match[1].lower(), match[2])
        return self._stat(whom, name)

    def _stat(self, whom: Whom, name: str) -> Operand:
        also = (*_NUMBERS, "damage.type", *(f"count({group})" for group in GROUPS))
        key, field = find_field(self.rule.stats, name, self.mention, also)
        if key in ("life", "max_life"):
            return Operand(lambda situation: getattr(whom(situation), key), key, Field(key, ""))
        _check_comparable(field)
        get, has = Creature.base if self._from_sheet else Creature.value, self.rule.own.is_for
        if field and field.only and field in self.rule.own.stats:
            return Operand(lambda s: get(whom(s), key) if has(field, whom(s)) else None, key, field)
        return Operand(lambda situation: get(whom(situation), key), key, field)

    def _item_key(self, whom: Whom, which: str, name: str) -> Operand:
        fields = self.rule.item_stats
        if fields and not fields.is_open and not fields.find(name):
            raise Refusal(
                'Items have no "{name}" here. {hint} To add it, write: item_stats = {example}',
                name=name[:40],
                hint=hint(name, [field.key for field in fields]),
                example=f'{{ {fold_key(name)[:40]} = "" }}',
            )
        key, field = find_field(fields, name, lambda mention: self.mention(Mention("item key", name)))
        _check_comparable(field)
        default = field.default if field else None
        if which == "item":
            self.carrier = whom

        def get(situation: Situation) -> Value | None:
            item = situation.item if which == "item" else weapon_of(situation, whom(situation))
            return None if item is None else item.props.get(key, default)

        return Operand(get, key, field)

    def _count(self, whom: Whom, group: str) -> Getter:
        """A hidden creature isn't counted, or a hero's numbers would give it away."""
        name = fold(group)
        if name not in GROUPS:
            self.mention(Mention("creature", group, keywords=tuple(GROUPS)))
        belongs = GROUPS.get(name, lambda who, other: is_called(other, name) or fold(other.entry) == name)

        def count(situation: Situation) -> int:
            who = whom(situation)
            fighters = situation.game.order if who.in_fight else ()
            return sum(belongs(who, one) for one in fighters if not (one.is_down or one._sheet.hidden))

        return count


def _check_comparable(field: Field | None) -> None:
    if field and field.kind == "dice":
        raise Refusal("{key} holds dice, which can't be compared.", key=field.key)
