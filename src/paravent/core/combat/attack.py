"""One attack, step by step. The system and the house rules fill in each step through its hook."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from paravent.core.combat import hiding, life, order, turns
from paravent.core.history.events import Log, LoggedAction, Sentence, sentence
from paravent.core.model.state import Item
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Listing, Text, tr

_LIFE = attrgetter("_sheet.life")
# The three ways to open an attack's line: with its sum, with its dice alone, or with neither.
HEADLINE_WITH_SUM = tr("{attacker} attacks {target}: {sum}, {outcome}.").template
HEADLINE_WITH_DICE = tr("{attacker} attacks {target}: {dice} rolled, {outcome}.").template
HEADLINE = tr("{attacker} attacks {target}: {outcome}.").template
LESS_ARMOUR = tr("{sum}, less {name} {armour}: {left}").template


class Attack:
    """An attack as it unfolds. Hooks read it, and change its outcome."""

    __slots__ = (
        "_damage_text",
        "_roll_owners",
        "_roll_text",
        "_tx",
        "armour_counts",
        "attacker",
        "can_defend",
        "defended",
        "faces",
        "harmless",
        "hit",
        "loss",
        "modifier",
        "options",
        "target",
        "weapon",
    )

    def __init__(
        self,
        tx: Transaction,
        attacker: Creature,
        target: Creature,
        weapon: Item | None,
        options: Mapping[str, Any],
    ) -> None:
        self._tx = tx
        self.attacker = attacker
        self.target = target
        self.weapon = weapon
        self.options = options
        self.modifier: int = options.get("mod", 0)
        self.faces: tuple[int, ...] = ()
        self.hit = self.defended = self.harmless = False
        self.can_defend = self.armour_counts = True
        self.loss = 0
        self._roll_text: Text | None = None
        self._roll_owners: Sequence[Creature] = ()
        self._damage_text: Text | None = None

    @property
    def natural(self) -> int:
        """The sum of the attack's dice, before any modifier."""
        return sum(self.faces)

    def weapon_stat(self, stat: str, default: int | str | None = None) -> int | str:
        """The attacker's `damage` or `bonus` in force, with the weapon of this attack."""
        value = self.attacker._in_force(stat, self.weapon, default)
        if value is None:
            raise MissingStat(self.attacker, stat)
        return value

    def explain_roll(self, message: str, /, *, about: Sequence[Creature] = (), **args: object) -> None:
        """Give the sum behind the hit or miss, such as `5 ≤ AT 10`. It is `about` the attacker by default."""
        if self._tx.log is not None:
            self._roll_owners = about
            self._roll_text = tr(message, **args)

    def explain_damage(self, message: str, /, **args: object) -> None:
        """Give the sum behind the system's damage, such as `1d6+3 = 5`."""
        if self._tx.log is not None:
            self._damage_text = tr(message, **args)


def _changeable_fields(attack: Attack) -> dict[str, object]:
    keys = ("modifier", "faces", "hit", "can_defend", "defended", "armour_counts", "harmless")
    return {key: getattr(attack, key) for key in keys}


def declare(
    tx: Transaction, attacker: Creature, target: Creature, weapon: Item | None, options: Mapping[str, Any]
) -> Attack:
    """An attack that the rules allow, or a refusal. Nothing has changed yet."""
    fight = tx.require_fight()
    if attacker is target:
        raise Refusal("{who} can't attack itself. Name another target.", who=attacker)
    for creature in (attacker, target):
        order.check_in_fight(fight, creature)
        if creature.is_down:
            raise Refusal("{who} is down, and can neither attack nor be attacked.", who=creature)
    attack = Attack(tx, attacker, target, weapon or attacker.weapon, options)
    hooks.fire(tx, "check_attack", attack)
    return attack


def reveal_attacker(tx: Transaction, attacker: Creature) -> None:
    """A hidden creature is revealed when it attacks."""
    if tx.sheet(attacker).hidden:
        tx.new_line()
        hiding.reveal(tx, attacker)
        tx.new_line()


def resolve(tx: Transaction, attack: Attack) -> None:
    reveal_attacker(tx, attack.attacker)
    hooks.fire_on(tx, "before_attack", attack, _changeable_fields)
    hooks.fire_on(tx, "attack_roll", attack, _changeable_fields)
    if tx.log is not None:
        # It opens the line, but is made only now, since a house rule may have turned a miss into a hit.
        tx.log.sentences.insert(0, _headline(attack))
        tx.log.action = LoggedAction(
            "hit" if attack.hit else "miss", attack.target._mention(), attack.attacker._mention()
        )
    if attack.hit and attack.can_defend and hooks.pass_value(tx, "defence_allowed", False, attack):
        first_sentence = 0 if tx.log is None else len(tx.log.sentences)
        hooks.fire_on(tx, "defence_roll", attack, _changeable_fields)
        hooks.fire_on(tx, "after_defence", attack, _changeable_fields)
        if tx.log is not None and attack.defended:
            _record_parry(tx.log, first_sentence)
    if attack.hit and not attack.defended and not attack.harmless:
        deal_damage(tx, attack)
    hooks.fire(tx, "after_attack", attack)


def _record_parry(log: Log, first_sentence: int) -> None:
    # A plugin may have started a new line, or dealt a blow of its own.
    if log.action is not None and log.action.kind == "hit":
        defence = tuple(range(first_sentence, len(log.sentences)))
        log.action = replace(log.action, kind="parried", defence=defence)


def _headline(attack: Attack) -> Sentence:
    outcome = tr("hit") if attack.hit else tr("miss")
    plain = tr(HEADLINE, attacker=attack.attacker, target=attack.target, outcome=outcome)
    if attack._roll_text is None:
        return Sentence(plain)
    roller, *others = attack._roll_owners or [attack.attacker]
    dice = Listing(attack.faces, "+")
    text = tr(HEADLINE_WITH_SUM, sum=attack._roll_text, dice=dice, **plain.args)
    # A sum that holds a foe's number is kept from players, but the dice that one of them rolled are not.
    is_open = others and attack.faces and not roller.is_monster
    public = HEADLINE_WITH_DICE if is_open else HEADLINE
    return sentence(text, [owner._mention() for owner in (roller, *others)], public, False)


def deal_damage(tx: Transaction, attack: Attack) -> None:
    """The last steps of a blow: damage, armour, wound."""
    steps: list[tuple[Plugin, int]] = []
    damage = max(0, hooks.pass_value(tx, "damage_rolled", 0, attack, steps=steps))
    working = None if tx.log is None else _damage_working(attack, steps)
    attack.loss = wound(tx, attack.target, damage, working, attack, armour=attack.armour_counts)


def _damage_working(attack: Attack, steps: list[tuple[Plugin, int]]) -> Text:
    """The system's sum, then what each house rule made of it."""
    rolled = next((damage for plugin, damage in steps if not plugin.is_house_rule), 0)
    working = attack._damage_text or tr("Damage {sum}", sum=max(0, rolled))
    for plugin, damage in steps:
        if plugin.is_house_rule:
            working = tr("{sum} → {number}", sum=working, number=damage)
    return working


def wound(
    tx: Transaction,
    target: Creature,
    damage: int,
    working: Text | None,
    attack: Attack | None,
    *,
    armour: bool,
) -> int:
    """Take damage, less armour, from a creature's life. `working` is how the damage came about."""
    absorbed = max(0, hooks.pass_value(tx, "damage_absorbed", 0, target, damage, attack)) if armour else 0
    left = max(0, damage - absorbed)
    if working is not None and tx.log is not None:
        if absorbed:
            name = tr(tx.rules.armour)
            working = tr(LESS_ARMOUR, sum=working, name=name, armour=absorbed, left=left)
        about = [target, attack.attacker] if attack else [target]
        # Players learn the damage that they rolled, and the life that a monster took from them.
        is_suffered = attack is not None and attack.attacker.is_monster and not target.is_monster
        public = tr("{left} life lost.") if is_suffered else tr("{damage} damage.")
        tx.say("{sum}.", public=public.template, sum=working, damage=damage, left=left, about=about)
        tx.log.record_damage(target._mention(), attack.attacker._mention() if attack else None)
    return life.hurt(tx, target, left)


def weakest_first(foes: list[Creature]) -> list[Creature]:
    return sorted(foes, key=_LIFE)


def act(tx: Transaction, rank: Callable[[list[Creature]], list[Creature]] = weakest_first) -> None:
    """Whoever's turn it is attacks the first foe that the rules allow, in the order that `rank` gives."""
    fight, attacker = tx.require_fight(), turns.actor(tx)
    sheet = attacker._sheet
    if sheet.life > 0 and sheet.id not in fight.acted:
        for foe in rank(tx.foes()[sheet.side]):
            try:
                attack = declare(tx, attacker, foe, None, {})
            except Refusal:
                continue
            fight.acted.add(sheet.id)
            resolve(tx, attack)
            return


def auto(tx: Transaction) -> None:
    act(tx)
    turns.advance(tx)
