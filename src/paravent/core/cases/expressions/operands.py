"""What a condition compares: a stat, a key of an item, a head count, or a fact of the moment."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from paravent.core.cases.carrier import Carrier, Mention
from paravent.core.cases.expressions import facts
from paravent.core.cases.expressions.facts import Getter, Operand
from paravent.core.cases.situation import Known, Scope, Situation
from paravent.core.model.fields import Field, Fields
from paravent.core.model.state import Item, Value
from paravent.core.rules.facts import from_sheet
from paravent.core.rules.faults import KeyPath
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import fold, fold_key, hint

# It gives None for a role that nobody has. A condition checks that first.
Whom = Callable[[Situation], Any]

_WHO = operator.attrgetter("who")
_OWNER = re.compile(r"(?:(attacker|target|other|source|ally)(?:\.|'s | ))?(.*)", re.IGNORECASE)
ITEM_KEY = re.compile(r"(weapon|item|used)\.(.+)", re.IGNORECASE)
_COUNT = re.compile(r"count ?\((.+)\)", re.IGNORECASE)
# Whether the second creature is one of the first's group.
GROUPS: dict[str, Callable[[Creature, Creature], bool]] = {
    "allies": lambda who, other: other._sheet.side == who._sheet.side,
    "foes": lambda who, other: other._sheet.side != who._sheet.side and not other._sheet.is_neutral,
    "heroes": lambda who, other: other.is_hero,
    "monsters": lambda who, other: other.is_monster,
}
_kept_value = from_sheet(Creature.value)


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
    """Reads the operands of one condition or amount, and notes what they rely on."""

    def __init__(self, rule: Carrier, place: KeyPath, scope: Scope, reads: set[str]) -> None:
        """`reads` collects what `CaseStep.reads` lists."""
        self.rule, self.place, self.scope, self.reads = rule, place, scope, reads
        self.mention = partial(rule.mention, place)
        # The roles that are named.
        self.roles: set[str] = set()
        # Whose items `item.KEY` goes through, if it is named.
        self.carrier: Whom | None = None
        # True once a fact of the moment is named, such as `natural`.
        self.reads_moment = False

    def needs(self, fact: Known, word: str) -> None:
        facts.check_known(self.scope, fact, word)
        self.reads_moment = True

    def role(self, role: str) -> Whom:
        facts.check_role(self.rule, self.scope, role)
        self.roles.add(role)
        self.reads.update({"source": ("source", "anything"), "ally": ("anything",)}.get(role, ()))
        return operator.methodcaller("party", role)

    def owner(self, text: str) -> tuple[Whom, str]:
        """Whom a text is about, and the rest of it."""
        match = _OWNER.fullmatch(text)
        if not (match and match[1]) or self._is_stat(text):
            return _WHO, text
        return self.role(match[1].lower()), match[2]

    def _is_stat(self, name: str) -> bool:
        return bool(self.rule.stats and self.rule.stats.find(name))

    def is_operand(self, text: str) -> bool:
        """Rather than a word that a stat is compared with."""
        return bool(re.match(r"(?i)attacker\b|target\b|count ?\(|\w+\.\w", text)) or self._is_stat(text)

    def fact(self, text: str) -> Operand | None:
        """A fact of the moment, or one that the system tells of a creature."""
        if found := facts.find(self.rule, self.scope, fold(text), self.reads):
            self.reads_moment |= found.key != "round"
            return found
        match = _OWNER.fullmatch(text)
        fact = self.rule.facts.get(fold_key(match[2])) if match else None
        if fact is None or fact.of != "creature":
            return None
        whom = self.owner(text)[0]
        self.reads.update(() if hasattr(fact.read, "from_sheet") else ("anything",))
        return Operand(lambda s: facts.ask_system(fact, s, whom(s)), fact.field.key, fact.field)

    def read(self, text: str) -> Operand:
        match = _OWNER.fullmatch(text)
        is_stat = self._is_stat(match[2] if match else text) and fold(text) not in facts.BEFORE_STATS
        if not is_stat and (found := self.fact(text)):
            return found
        whom, name = self.owner(text)
        if match := _COUNT.fullmatch(name):
            return Operand(self._count(whom, match[1].strip(' "')), "", Field("count", "", minimum=0))
        if match := ITEM_KEY.fullmatch(name):
            return self._item_key(whom, match[1].lower(), match[2])
        return self._stat(whom, name)

    def number(self, text: str) -> Getter | None:
        """What a name adds to an amount. A stat adds what it would add to a roll."""
        stats = self.rule.stats
        if "." not in text and stats and not self._is_stat(text) and not self.fact(text):
            return None
        self.roles = set()
        get, key, field = self.read(text)
        if field and field.kind != "number":
            raise Refusal("{key} is no number.", key=text)
        roles, whom = list(self.roles), self.owner(text)[0]

        def number(situation: Situation) -> Value | None:
            if not all(map(situation.party, roles)):
                return None
            value = get(situation)
            if stats and field and stats.find(key) is field:
                tx, own = situation.game._tx, value if type(value) is int else 0
                return hooks.consult(tx, "stat_in_roll", own, lambda number: True, whom(situation), key)
            return value

        return number

    def _stat(self, whom: Whom, name: str) -> Operand:
        stats, words = self.rule.stats, facts.words(self.rule, self.scope)
        if "." in name and stats is not None:
            raise Refusal('There is no "{name}" here. {hint}', name=name[:40], hint=hint(name, words))
        key, field = find_field(stats, name, self.mention, (*words, *(f"count({group})" for group in GROUPS)))
        if key in ("life", "max_life"):
            self.reads.add("life")
            own = operator.attrgetter(f"who._sheet.{key}")
            life: Getter = own if whom is _WHO else lambda situation: getattr(whom(situation)._sheet, key)
            return Operand(life, key, Field(key, "", minimum=0))
        # Where no other creature is known, this may be the condition of a change to a stat, which sees no
        # such change. What it reads must then not be kept.
        in_force = _kept_value if Known.OTHER in self.scope.known else Creature.value
        get, has = Creature.base if self.scope.from_sheet else in_force, self.rule.has_stat
        if field and field.only:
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
        default = field.default if field else None
        if which == "item":
            self.carrier = whom
        elif which == "used":
            self.needs(Known.USED_ITEM, f"used.{key}")

        def get(situation: Situation) -> Value | None:
            item = weapon_of(situation, whom(situation)) if which == "weapon" else situation.item
            return None if item is None else item.props.get(key, default)

        return Operand(get, key, field)

    def _count(self, whom: Whom, group: str) -> Getter:
        """A hidden creature isn't counted, or a hero's numbers would give it away."""
        name = fold(group)
        self.reads.add("fighters")
        if name not in GROUPS:
            self.mention(Mention("creature", group, keywords=tuple(GROUPS)))
        belongs = GROUPS.get(name, lambda who, other: is_called(other, name) or fold(other.entry) == name)

        def count(situation: Situation) -> int:
            who = whom(situation)
            tx, key = who._tx, (name, who._sheet.side)
            if tx.fight is None or who.id not in tx.fight.members:
                return 0
            # A name can change with no change of the fighters.
            counts: dict[tuple[str, str], int] = tx.fight.head_counts if name in GROUPS else {}
            if key not in counts:
                fighters = map(tx.creatures.__getitem__, tx.fight.members)
                seen = [c for c in fighters if not ((c._state or c.state).is_down or c._sheet.hidden)]
                counts[key] = sum(map(partial(belongs, who), seen))
            return counts[key]

        return count


def check_comparable(field: Field | None) -> None:
    if field and field.kind == "dice":
        raise Refusal("{key} holds dice, which can't be compared.", key=field.key)
