"""The one way in which a creature loses life, whatever dealt the damage."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct

from paravent.core import limits
from paravent.core.history.events import JUST_AMOUNT
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import life
from paravent.core.text.messages import Text, tr

LESS_ARMOUR = tr("{sum}, less {name} {armour}: {left}").template
_AMOUNT = attrgetter("amount")


class DamagePart(Struct):
    """So much damage of one type. `source` names what dealt it: a weapon, a spell or an effect."""

    amount: int
    type: str = ""
    source: str = ""


class Damage(Struct):
    """What one creature is about to take, and then what came of it."""

    target: Creature
    parts: list[DamagePart]
    attacker: Creature | None = None
    # The `Attack`, if it comes from one.
    attack: Any = None
    # The `Roll` behind it: its attack's, or a save against it.
    roll: Any = None
    data: Any = None
    was_down: bool = False
    loss: int = 0
    excess: int = 0
    _is_defended: bool = False

    @property
    def total(self) -> int:
        """The sum of its parts."""
        parts = self.parts
        return parts[0].amount if len(parts) == 1 else sum(map(_AMOUNT, parts))

    def defend(
        self, resist: Collection[str] = (), immune: Collection[str] = (), vulnerable: Collection[str] = ()
    ) -> None:
        """Apply the target's defences against these types, and those that rules give. Each counts once."""
        target, tx = self.target, self.target._tx
        if self._is_defended:
            return
        self._is_defended = True
        granted = tx.rules.rulebook.defences(self)
        if not (granted or resist or immune or vulnerable):
            return
        own = {"resist": resist, "immune": immune, "vulnerable": vulnerable}
        by_type: dict[tuple[str, frozenset[str]], list[DamagePart]] = {}
        for index, part in enumerate(self.parts):
            held = {name for name, types in own.items() if part.type in types} | granted.get(index, set())
            by_type.setdefault((part.type, frozenset(held)), []).append(part)
        if any(held for _, held in by_type):
            self.parts = [
                DamagePart(_after_defences(target, kind, held, parts), kind, parts[0].source)
                for (kind, held), parts in by_type.items()
            ]


def _after_defences(target: Creature, kind: str, held: Collection[str], parts: Sequence[DamagePart]) -> int:
    tx, amount = target._tx, sum(map(_AMOUNT, parts))
    named = tr(kind) if kind else tr("this damage")
    if "immune" in held:
        tx.say("{who} is immune to {type}.", who=target, type=named)
        return 0
    if "resist" in held:
        tx.say("{who} resists.", who=target)
        amount //= 2
    if "vulnerable" in held:
        tx.say("{who} is vulnerable to {type}.", who=target, type=named)
        amount *= 2
    return amount


def with_type(amount: Text | int | str, kind: str) -> Text | int | str:
    return tr("{amount} {type}", amount=amount, type=tr(kind)) if kind else amount


def are_parts(parts: object) -> bool:
    if not isinstance(parts, (list, tuple)):
        return False
    for part in parts:
        is_typed = isinstance(part, DamagePart) and type(part.amount) is int and isinstance(part.type, str)
        if not is_typed or abs(part.amount) > limits.NUMBER:
            return False
    return True


def scaled(parts: Sequence[DamagePart], total: int) -> list[DamagePart]:
    """Copies of the parts that add up to `total`, each keeping its share. The first takes the remainder."""
    if len(parts) == 1:
        return [DamagePart(total, parts[0].type, parts[0].source)]
    amounts = [max(0, part.amount) for part in parts]
    amounts = [amount * total // (sum(amounts) or 1) for amount in amounts]
    amounts[0] += total - sum(amounts)
    return [DamagePart(amount, part.type, part.source) for amount, part in zip(amounts, parts, strict=True)]


def deal(tx: Transaction, damage: Damage, working: Text | None = None, *, armour: bool = False) -> int:
    """Armour, the plugins' say, then the loss of life, which it returns. The log gives `working`, if any."""
    target, total = damage.target, damage.total
    is_absorbed = armour and tx.chains["damage_absorbed"]
    absorbed = hooks.pass_value(tx, "damage_absorbed", 0, target, total, damage.attack) if is_absorbed else 0
    left = total if absorbed <= 0 else total - absorbed if absorbed < total else 0
    is_hooked = tx.rules.hooks_damage
    if tx.log is not None:
        if working is not None:
            _say_damage(tx, damage, working, max(0, absorbed), left)
            tx.log.record_damage(target._mention(), damage.attacker._mention() if damage.attacker else None)
        tx.log.record_life_change(target._mention())
    if is_hooked:
        left = _through_hooks(tx, damage, total - left, left)
    before = target._sheet.life
    damage.loss = lost = left if left < before else before
    damage.excess = left - lost
    if tx.blows is not None:
        tx.blows.append((damage.attacker, target, lost))
    life.set_life(tx, target, before - lost, damage, is_dealt=True)
    return lost


def _say_damage(tx: Transaction, damage: Damage, working: Text, absorbed: int, left: int) -> None:
    target, attacker = damage.target, damage.attacker
    if absorbed:
        working = tr(LESS_ARMOUR, sum=working, name=tr(tx.rules.armour), armour=absorbed, left=left)
    # Players learn the damage that they rolled, and the life that a monster took from them.
    is_suffered = attacker is not None and attacker.is_monster and not target.is_monster
    public = tr("{left} life lost.") if is_suffered and not tx.rules.hooks_damage else tr("{damage} damage.")
    about = [target, attacker] if attacker else [target]
    tx.say(
        "{sum}.",
        public=public.template,
        sum=working,
        damage=damage.total,
        left=left,
        about=about,
        **JUST_AMOUNT,
    )


def _through_hooks(tx: Transaction, damage: Damage, absorbed: int, left: int) -> int:
    """The damage before it is capped at the target's life. Armour comes off the first parts."""
    target, total = damage.target, left
    for part in damage.parts if absorbed else ():
        stopped = part.amount if part.amount < absorbed else absorbed
        part.amount, absorbed = part.amount - stopped, absorbed - stopped
    damage.was_down = (target._state or target.state).is_down
    for impl in tx.chains["before_damage"]:
        hooks.fire_one(tx, impl, damage)
        if not (impl.plugin.is_data or are_parts(damage.parts)):
            raise hooks.broken_contract(impl, tr("damage.parts is a list of DamagePart, with whole amounts."))
        before, total = total, 0
        for part in damage.parts:
            if part.amount < 0:
                part.amount = 0
            total += part.amount
        if tx.log is not None and total != before:
            tx.log.changed(impl.plugin, "before_damage", (target,), before, total)
    if total != left:
        tx.say("Damage {before} → {after}.", before=left, after=total, about=[target])
    return max(0, hooks.pass_value(tx, "life_loss", total, damage)) if tx.chains["life_loss"] else total
