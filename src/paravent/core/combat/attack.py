"""One attack, step by step. The system and the house rules fill in each step through its hook."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from paravent.core.combat import hiding, order, rerolls
from paravent.core.combat.rolls import Roll
from paravent.core.dice.notation import read_dice
from paravent.core.history.events import JUST_AMOUNT, Log, LoggedAction, Sentence, sentence
from paravent.core.model.state import Item
from paravent.core.rules.action import Action
from paravent.core.rules.chains import Chain, HookFunction
from paravent.core.rules.facts import from_sheet
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.transaction import MutableFight, Transaction
from paravent.core.sheets import damage, life
from paravent.core.sheets.damage import Damage, DamagePart
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Listing, Text, tr

# The three ways to open an attack's line: with its sum, with its dice alone, or with neither.
HEADLINE_WITH_SUM = tr("{attacker} attacks {target}: {sum}, {outcome}.").template
HEADLINE_WITH_DICE = tr("{attacker} attacks {target}: {dice} rolled, {outcome}.").template
HEADLINE = tr("{attacker} attacks {target}: {outcome}.").template


class Attack(Struct, eq=False):
    """An attack as it unfolds. Hooks read it, and change its outcome."""

    _tx: Transaction
    attacker: Creature
    target: Creature
    weapon: Item | None
    options: Mapping[str, Any]
    action: Action | None
    modifier: int
    faces: tuple[int, ...] = ()
    hit: bool = False
    defended: bool = False
    harmless: bool = False
    can_defend: bool = True
    armour_counts: bool = True
    loss: int = 0
    parts: Sequence[DamagePart] = ()
    roll: Roll | None = None
    # How its damage dice are rolled: one of `DAMAGE_DICE`.
    dice: str = "normal"
    # For the log: the system's damage, then what each rule made of it.
    _system_damage: int = 0
    _damage_steps: tuple[Text, ...] = ()
    _roll_text: Text | None = None
    _roll_owners: Sequence[Creature] = ()
    _damage_text: Text | None = None

    def __repr__(self) -> str:
        return f"<Attack of {self.attacker.name} on {self.target.name}>"

    def _copy_to(self, tx: Transaction) -> Attack:
        """This attack as it stands, on a copy of the table."""
        other, creatures = copy(self), tx.creatures
        other._tx, other.options = tx, options_in(tx, self.options)
        other.attacker, other.target = creatures[self.attacker.id], creatures[self.target.id]
        other.parts = self.parts and deepcopy(self.parts)
        if roll := self.roll:
            other.roll = copy(roll)
            other.roll.creature, other.roll.attack = creatures[roll.creature.id], other
            other.roll.other = roll.other and creatures[roll.other.id]
        return other

    def _note_damage(self, impl: HookFunction, total: int) -> None:
        """A function of `damage_rolled` has given a new total. Rules that are data note their own."""
        if impl.plugin is self._tx.rules.system:
            self._system_damage = total
        elif not impl.plugin.is_data:
            self._damage_steps += (tr("→ {number}", number=total),)
            # A function gives only its new total, so a product or a half is told from a sum by its value.
            before = sum(part.amount for part in self.parts) if damage.are_parts(self.parts) else 0
            is_scaled = impl.is_last or not before or total % before == 0 or abs(2 * total - before) <= 1
            share_out(self, total, is_scaled=is_scaled)

    @property
    def natural(self) -> int:
        """The sum of the attack's dice, before any modifier."""
        return sum(self.faces)

    def weapon_stat(
        self, stat: str, default: int | str | None = None, *, weapon: Item | None = None
    ) -> int | str:
        """The attacker's `damage` or `bonus` in force, with the weapon of this attack, or with `weapon`."""
        weapon = weapon or self.weapon
        if weapon is None and self.action and self.action.damage is not None:
            weapon = Item("", {"damage": self.action.damage})
        value = self.attacker._in_force(stat, weapon, default)
        if value is None:
            raise MissingStat(self.attacker, stat)
        return self.damage_dice(value) if stat == "damage" else value

    def damage_dice(self, dice: int | str) -> int | str:
        """Dice of this attack's damage, as its `dice` has them rolled."""
        return dice if self.dice == "normal" else read_dice(str(dice), self.dice)

    def explain_roll(self, message: str, /, *, about: Sequence[Creature] = (), **args: object) -> None:
        """Give the sum behind the hit or miss, such as `5 ≤ AT 10`. It is `about` the attacker by default."""
        if self._tx.log is not None:
            self._roll_owners = about
            self._roll_text = tr(message, **args)

    def explain_damage(self, message: str, /, **args: object) -> None:
        """Give the sum behind the system's damage, such as `1d6+3 = 5`."""
        if self._tx.log is not None:
            self._damage_text = tr(message, **args)


def options_in(tx: Transaction, options: Mapping[str, Any]) -> dict[str, Any]:
    """An attack's options, naming the creatures of a copy of the table."""
    return {key: tx.creatures[v.id] if isinstance(v, Creature) else v for key, v in options.items()}


def _changeable_fields(attack: Attack) -> dict[str, object]:
    keys = ("modifier", "faces", "hit", "can_defend", "defended", "armour_counts", "harmless", "dice")
    return {key: getattr(attack, key) for key in keys}


def declare(
    tx: Transaction, attacker: Creature, target: Creature, action: Action, options: Mapping[str, Any]
) -> Attack:
    """An attack that the rules allow, or a refusal. Nothing has changed yet."""
    fight = tx.fight or tx.require_fight()
    is_usual = attacker is not target and attacker.id in fight.members and target.id in fight.members
    if not is_usual or (attacker._state or attacker.state).is_down or (target._state or target.state).is_down:
        _check_fighters(fight, attacker, target)
    modifier = options.get("mod", 0) if options else 0
    attack = Attack(tx, attacker, target, action.item, options, action, modifier)
    hooks.fire_on(tx, "check_attack", attack)
    return attack


def _check_fighters(fight: MutableFight, attacker: Creature, target: Creature) -> None:
    if attacker is target:
        raise Refusal("{who} can't attack itself. Name another target.", who=attacker)
    for creature in (attacker, target):
        order.check_in_fight(fight, creature)
        if creature.is_down and not (creature is target and creature.state.can_be_attacked):
            if creature.state.can_be_attacked:
                life.check_standing(creature)
            raise Refusal(
                "{who} is {state}, and can neither attack nor be attacked.",
                who=creature,
                state=life.status(creature),
            )


def reveal_attacker(tx: Transaction, attacker: Creature) -> None:
    """A hidden creature is revealed when it attacks."""
    if tx.sheet(attacker).hidden:
        tx.new_line()
        hiding.reveal(tx, attacker)
        tx.new_line()


def resolve(tx: Transaction, attack: Attack) -> None:
    outer = tx.effect_dice
    roll_to_hit(tx, attack)
    if attack.hit:
        defend(tx, attack)
    conclude(tx, attack, outer)


def roll_to_hit(tx: Transaction, attack: Attack) -> None:
    if attack.attacker._sheet.hidden:
        reveal_attacker(tx, attack.attacker)
    if tx.chains["before_attack"]:
        tx.effect_dice = None
        hooks.fire_on(tx, "before_attack", attack, _changeable_fields)
    tx.effect_dice = {}
    # A system that publishes its attack roll offers rerolls through `game.check`.
    is_tried = "attack" in tx.in_play.rerolled and "attack" not in tx.rules.roll_types
    chain = _rerolled(tx, attack, "attack", "attack_roll") if is_tried else None
    hooks.fire_on(tx, "attack_roll", attack, _changeable_fields, chain)
    if tx.log is not None:
        # It opens the line, but is made only now, since a house rule may have turned a miss into a hit.
        tx.log.sentences.insert(0, _headline(attack))
        tx.log.action = LoggedAction(
            "hit" if attack.hit else "miss", attack.target._mention(), attack.attacker._mention()
        )


def defend(tx: Transaction, attack: Attack) -> None:
    if not (attack.hit and attack.can_defend and hooks.pass_value(tx, "defence_allowed", False, attack)):
        return
    first_sentence = 0 if tx.log is None else len(tx.log.sentences)
    chain = _rerolled(tx, attack, "defence", "defence_roll") if "defence" in tx.in_play.rerolled else None
    hooks.fire_on(tx, "defence_roll", attack, _changeable_fields, chain)
    if tx.chains["after_defence"]:
        hooks.fire_on(tx, "after_defence", attack, _changeable_fields)
    if tx.log is not None and attack.defended:
        _record_parry(tx.log, first_sentence)


def conclude(tx: Transaction, attack: Attack, outer: dict[tuple[int, str], int] | None = None) -> None:
    """`outer` is the `effect_dice` of the roll that this attack interrupted, if any."""
    if attack.hit and not attack.defended and not attack.harmless:
        deal_damage(tx, attack)
    tx.effect_dice = outer
    if tx.chains["after_attack"]:
        hooks.fire_on(tx, "after_attack", attack)


def _rerolled(tx: Transaction, attack: Attack, kind: str, hook: str) -> Chain | None:
    impl = rerolls.rolling_function(tx, hook, kind, attack.attacker, attack.target, attack)
    if impl is None:
        return None
    roller = attack.target if kind == "defence" else attack.attacker
    return rerolls.with_rerolls(tx, impl, kind, roller, partial(_try, attack, kind, impl), attack=attack)


def _try(
    attack: Attack, kind: str, impl: HookFunction, copy: Transaction, args: tuple[object, ...]
) -> object:
    tried = attack._copy_to(copy)
    total = hooks.run(copy, impl, (copy.game, tried, *args[2:]))
    return {"attack": tried.hit, "defence": tried.defended, "damage": total}[kind]


def share_out(attack: Attack, total: int, *, is_scaled: bool) -> None:
    """A rule has changed a blow's total. All its parts are scaled, or else the first takes the difference."""
    if len(attack.parts) > 1 and damage.are_parts(attack.parts):
        first, *others = attack.parts
        rest = total - sum(part.amount for part in others)
        is_added = not is_scaled and rest >= 0
        attack.parts = (
            [replace(first, amount=rest), *others] if is_added else damage.scaled(attack.parts, max(0, total))
        )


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
    """The last steps of a blow: its damage is rolled, and dealt."""
    chain = _rerolled(tx, attack, "damage", "damage_rolled") if "damage" in tx.in_play.rerolled else None
    rolled = hooks.pass_value(tx, "damage_rolled", 0, attack, on_change=attack._note_damage, chain=chain)
    total = rolled if rolled > 0 else 0
    if not attack.parts:
        parts = [plain_part(attack, total) if tx.rules.hooks_damage else DamagePart(total)]
    elif damage.are_parts(attack.parts):
        parts = damage.scaled(attack.parts, total)
    else:
        problem = tr("attack.parts is a list of DamagePart, with whole amounts.")
        raise PluginFault(tx.rules.system.id, tx.rules.system.origin, "damage_rolled", problem)
    working = None if tx.log is None else _damage_working(attack)
    blow = Damage(attack.target, parts, attack.attacker, attack, attack.roll)
    attack.loss = damage.deal(tx, blow, working, armour=attack.armour_counts)


def plain_part(attack: Attack, total: int) -> DamagePart:
    """Where the system gives no parts: the weapon's `type`, or else the attacker's `damage_type`."""
    weapon = attack.weapon
    if weapon is None:
        return DamagePart(total, _own_damage_type(attack.attacker))
    return DamagePart(total, str(weapon.get("type") or "").casefold(), weapon.name)


@from_sheet
def _own_damage_type(creature: Creature) -> str:
    return str(creature.base("damage_type") or "").casefold()


def _damage_working(attack: Attack) -> Text:
    """The system's sum, then what each rule made of it."""
    working = attack._damage_text or tr("Damage {sum}", sum=max(0, attack._system_damage), **JUST_AMOUNT)
    for step in attack._damage_steps:
        working = tr("{sum} {step}", sum=working, step=step)
    return working
