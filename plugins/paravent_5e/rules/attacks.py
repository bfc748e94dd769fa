"""An attack: the roll, its damage, and what rides on it."""

from paravent import Attack, Creature, DamagePart, Game, Item, Refusal, Text, hookimpl, tr
from paravent_5e.moves import Extra, Move, Spell, split_damage, with_bonus
from paravent_5e.published import CRITICAL
from paravent_5e.repertoire import repertoire
from paravent_5e.rules import effects, limits
from paravent_5e.rules.announcing import name_of
from paravent_5e.rules.d20 import against, fatigue, given_edges, has_any, worded
from paravent_5e.rules.facts import CLOSE, distance_of, is_melee, move_of
from paravent_5e.rules.outcomes import follow_hit, leave_to_gm, rolled_parts
from paravent_5e.rules.weapons import damage_bonus
from paravent_5e.sheet import is_bloodied, number

_NO_WEAPON = Item("")
_LONG_RANGE, _POINT_BLANK = tr("long range"), tr("a foe within 5 feet")


def is_critical(attack: Attack) -> bool:
    """A house rule may have changed the faces since the roll."""
    if attack.roll is None or attack.natural == attack.roll.natural:
        return attack.roll is not None and attack.roll.degree == CRITICAL
    return attack.natural >= number(attack.attacker, "critical", 20)


def check_able(creature: Creature) -> None:
    if creature.has_effect("incapacitated"):
        raise Refusal("{who} is incapacitated, and can't act.", who=creature)


def check_not_charmed(creature: Creature, target: Creature) -> None:
    if effects.is_from(creature, "charmed", target):
        raise Refusal("{who} is charmed by {other}, and can't attack it.", who=creature, other=target)


@hookimpl
def check_attack(game: Game, attack: Attack) -> None:
    if attack.attacker.active_effects:
        check_able(attack.attacker)
        check_not_charmed(attack.attacker, attack.target)
    if "range" in attack.options:
        move = move_of(attack)
        if not 0 <= attack.options["range"] <= (farthest := max(move.reach, CLOSE, *move.range)):
            raise Refusal("This attack reaches from 0 to {feet} feet.", feet=farthest)


def _has_own_advantage(game: Game, attack: Attack, move: Move) -> bool:
    target = attack.target
    return {
        "target hurt": target.life < target.max_life,
        "grappled": effects.is_from(target, "grappled", attack.attacker),
        "first round": game.round == 1,
    }[move.advantage]


def _spoils_shot(attack: Attack, move: Move) -> tuple[Text, ...]:
    """A foe that can't act, or can't see, doesn't spoil a shot from close by."""
    distance = distance_of(attack, move)
    if distance > move.range[0]:
        return (_LONG_RANGE,)
    return (
        (_POINT_BLANK,)
        if distance <= CLOSE and not has_any(attack.target, "incapacitated", "blinded")
        else ()
    )


@hookimpl
def before_attack(game: Game, attack: Attack) -> None:
    move = move_of(attack)
    if not isinstance(move, Spell):
        limits.spend(game, attack.attacker, move)
    if is_melee(attack, move):
        game.remember(f"melee {attack.attacker.id} {attack.target.id}", game.round, span="fight")


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    attacker, move = attack.attacker, move_of(attack)
    better, worse = given_edges(attack.options) if attack.options else ((), ())
    if move.advantage and _has_own_advantage(game, attack, move):
        better += (tr("{name}", name=move.label),)
    if not is_melee(attack, move):
        worse += _spoils_shot(attack, move)
    critical_from = number(attacker, "critical", 20)
    roll = game.check(
        "attack",
        attacker,
        lambda: (move.hit or 0) + number(attacker, "attack"),
        lambda: attack.target.stat("ac"),
        attack=attack,
        advantages=better,
        disadvantages=worse,
        modifiers=fatigue(attacker),
        feature=move.name,
        critical_from=critical_from,
    )
    attack.faces, attack.modifier, attack.hit = (roll.natural,), roll.modifier, roll.success
    if game.is_logging and not roll.fails:
        is_sure = not 1 < roll.natural < critical_from
        working = tr("natural {roll}", roll=worded(roll, 0)) if is_sure else against(roll, tr("AC"))
        name = name_of(move.label, attacker)
        if roll.is_secret:
            game.say("{name}, {sum}.", name=name, sum=working, secret=True)
        else:
            attack.explain_roll("{name}, {sum}", name=name, sum=working, about=[attacker, attack.target])
    game.announce("attack-roll", attacker, roll=roll)


def _holds(attack: Attack, extra: Extra, charged: bool) -> bool:
    attacker, target = attack.attacker, attack.target
    return {
        "advantage": attack.roll is not None and attack.roll.edge > 0,
        "bloodied": is_bloodied(attacker),
        "target bloodied": is_bloodied(target),
        "grappled": effects.is_from(target, "grappled", attacker),
        "charge": charged and effects.fits_size(target, extra.size),
    }[extra.when]


def _has_charged(game: Game, attack: Attack, move: Move) -> bool:
    if "charge" not in [part.when for parts in (move.extras, move.effects) for part in parts]:
        return False
    attacker = attack.attacker
    charged = game.confirm(
        "Did {who} charge straight at {other}?", attacker, default=False, who=attacker, other=attack.target
    )
    game.remember("charged", charged, attacker, span="round")
    return charged


def _extras_in_force(game: Game, attack: Attack, move: Move) -> list[Extra]:
    charged = _has_charged(game, attack, move)
    return [extra for extra in move.extras if _holds(attack, extra, charged)]


def _damage_dice(game: Game, attack: Attack, move: Move) -> list[tuple[str, str]]:
    attacker, weapon = attack.attacker, attack.weapon
    if not (attack.action and attack.action.data is move):
        kind = weapon.get("type") if weapon else attacker.base("damage_type") or "bludgeoning"
        return [
            (with_bonus(attack.weapon_stat("damage", "1"), damage_bonus(attacker, weapon)), str(kind or ""))
        ]
    dice = list(map(split_damage, move.damage))
    for extra in _extras_in_force(game, attack, move) if move.extras or move.effects else ():
        dice = (
            [split_damage(extra.damage), *dice[1:]] if extra.instead else [*dice, split_damage(extra.damage)]
        )
    if attack.dice != "normal":
        dice = [(str(attack.damage_dice(text)), kind) for text, kind in dice]
    # With no damage on the sheet, this is what effects add.
    is_boosted = (
        dice and attacker.active_effects and attacker.base("damage") is None and not isinstance(move, Spell)
    )
    if is_boosted and (added := str(attack.weapon_stat("damage", "0", weapon=_NO_WEAPON))) != "0":
        dice.append((added, dice[0][1]))
    return dice


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int:
    move, critical = move_of(attack), is_critical(attack)
    if critical and attack.dice == "normal":
        attack.dice = "double"
    if critical and attack.roll:
        attack.roll.degree = CRITICAL
    dice = _damage_dice(game, attack, move)
    parts, working = rolled_parts(game, attack.attacker, dice, move.name)
    attack.parts = parts or [DamagePart(0)]
    if parts and game.is_logging:
        attack.explain_damage("Critical! {sum}" if critical else "{sum}", sum=working)
    return sum(part.amount for part in parts)


def _remember_for_smite(game: Game, attack: Attack, move: Move) -> None:
    """A smite is cast after the hit, and its dice are rolled as that hit's were."""
    is_special = attack.hit and not attack.defended and attack.dice != "normal" and is_melee(attack, move)
    last_hit = {"target": attack.target.id, "dice": attack.dice} if is_special else None
    game.remember("last hit", last_hit, attack.attacker, span="round")


@hookimpl
def after_attack(game: Game, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    if attacker.active_effects:
        effects.break_invisibility(game, attacker)
    move, own = move_of(attack), repertoire(attacker)
    routine = own.multiattack
    if own.casts and game.round:
        _remember_for_smite(game, attack, move)
    # The GM who plays a doubtful Multiattack blow by blow reads its text after the first one.
    if routine and routine.unsure and limits.made(game, attacker) == f"|{move.name}":
        leave_to_gm(game, routine)
    if not attack.hit or attack.defended:
        if move.unsure:
            leave_to_gm(game, move)
        return
    for rider in move.effects:
        if effects.can_touch(rider, target) and (not rider.when or game.recall("charged", attacker)):
            follow_hit(game, attacker, target, move, rider)
    if (move.manual or move.unsure) and not isinstance(move, Spell):
        leave_to_gm(game, move)
