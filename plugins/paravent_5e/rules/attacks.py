"""An attack: who has the advantage, the roll, a reaction to it, its damage, and what rides on it."""

from paravent import Attack, Creature, DamagePart, Game, Refusal, hookimpl, tr
from paravent_5e.conditions import HELPLESS
from paravent_5e.moves import Extra, Move, Spell, multiplied, split_damage, with_bonus
from paravent_5e.rules import effects, limits
from paravent_5e.rules.announcing import name_of
from paravent_5e.rules.d20 import against, fatigue, has_any, is_dodging, roll_d20
from paravent_5e.rules.outcomes import drain, follow_hit, leave_to_gm, rolled_parts
from paravent_5e.rules.weapons import damage_bonus, weapon_move
from paravent_5e.sheet import is_bloodied, number, trait

_CLOSE = 5
_ATTACKS = tr("{who} attacks").template
# What the caster of one of these adds to each hit on its bearer.
_MARKS = {"Hex": ("1d6", "necrotic"), "Hunter's Mark": ("1d6", "force")}


def move_of(attack: Attack) -> Move:
    data = attack.action.data if attack.action else None
    return data if isinstance(data, Move) else weapon_move(attack.attacker, attack.weapon)


def _distance(attack: Attack, move: Move) -> int:
    is_ranged = move.range and not move.reach
    return int(attack.options.get("range", move.range[0] if is_ranged else _CLOSE))


def is_melee(attack: Attack, move: Move) -> bool:
    return not move.range or _distance(attack, move) <= move.reach


def is_critical(attack: Attack) -> bool:
    if not attack.faces:
        return False
    is_at_mercy = (
        has_any(attack.target, "paralyzed", "unconscious") and _distance(attack, move_of(attack)) <= _CLOSE
    )
    return is_at_mercy or attack.natural >= number(attack.attacker, "critical", 20)


def check_able(creature: Creature) -> None:
    if creature.has_effect("incapacitated"):
        raise Refusal("{who} is incapacitated, and can't act.", who=creature)


@hookimpl
def check_attack(attack: Attack) -> None:
    attacker = attack.attacker
    if attacker.effects:
        check_able(attacker)
        if attacker.effect_source("charmed") is attack.target:
            raise Refusal(
                "{who} is charmed by {other}, and can't attack it.", who=attacker, other=attack.target
            )
    if "range" in attack.options:
        move = move_of(attack)
        if not 0 <= attack.options["range"] <= (farthest := max(move.reach, _CLOSE, *move.range)):
            raise Refusal("This attack reaches from 0 to {feet} feet.", feet=farthest)


def _has_pack(game: Game, attack: Attack) -> bool:
    return any(
        ally is not attack.attacker
        and ally.side == attack.attacker.side
        and game.recall(f"melee {ally.id} {attack.target.id}", default=-1) >= game.round - 1
        and not (ally.is_down or ally.has_effect("incapacitated"))
        for ally in game.order
    )


def _effects_help(attack: Attack, move: Move) -> bool:
    attacker, target = attack.attacker, attack.target
    return (
        attacker.has_effect("invisible")
        or has_any(target, "blinded", "restrained", "Faerie Fire", "Guiding Bolt", "Shining Smite", *HELPLESS)
        or (target.has_effect("prone") and _distance(attack, move) <= _CLOSE)
        or (move.advantage == "grappled" and target.effect_source("grappled") is attacker)
    )


def _traits_help(game: Game, attack: Attack, move: Move) -> bool:
    attacker, target = attack.attacker, attack.target
    return bool(
        (
            target.life < target.max_life
            and (move.advantage == "target hurt" or trait(attacker, "Blood Frenzy"))
        )
        or (move.advantage == "first round" and game.round == 1)
        or (is_bloodied(attacker) and trait(attacker, "Bloodied Frenzy", "Bloodied Fury"))
        or (trait(attacker, "Pack Tactics") and _has_pack(game, attack))
    )


def _effects_hinder(attack: Attack, move: Move) -> bool:
    attacker, target = attack.attacker, attack.target
    return (
        has_any(attacker, "blinded", "frightened", "poisoned", "prone", "restrained", "Vicious Mockery")
        or attacker.effect_source("grappled") not in (None, target)
        or (has_any(target, "invisible", "Blur") and not target.has_effect("Faerie Fire"))
        or is_dodging(target)
        or (target.has_effect("prone") and _distance(attack, move) > _CLOSE)
    )


def _edges(game: Game, attack: Attack, move: Move) -> tuple[bool, bool]:
    """Whether it has advantage, and whether it has disadvantage."""
    has_effects = attack.attacker.effects or attack.target.effects
    better = (
        attack.options.get("advantage")
        or (has_effects and _effects_help(attack, move))
        or _traits_help(game, attack, move)
    )
    worse = (
        attack.options.get("disadvantage")
        or (has_effects and _effects_hinder(attack, move))
        or (not is_melee(attack, move) and not _CLOSE < _distance(attack, move) <= move.range[0])
    )
    return bool(better), bool(worse)


@hookimpl
def before_attack(game: Game, attack: Attack) -> None:
    move = move_of(attack)
    if not isinstance(move, Spell):
        limits.spend(game, attack.attacker, move)
    if is_melee(attack, move):
        game.remember(f"melee {attack.attacker.id} {attack.target.id}", game.round, span="fight")


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    attacker, target, move = attack.attacker, attack.target, move_of(attack)
    better, worse = _edges(game, attack, move)
    die = roll_d20(game, attacker, _ATTACKS, better, worse)
    if move.extras:
        game.remember("had advantage", die.has_advantage, attacker, span="round")
    attack.modifier += (move.hit or 0) + number(attacker, "attack") - fatigue(attacker)
    attack.faces, ac = (die.face,), target.stat("ac")
    is_sure = die.face == 1 or die.face >= number(attacker, "critical", 20)
    attack.hit = die.face > 1 if is_sure else die.face + attack.modifier >= ac
    if game.is_logging:
        working = (
            tr("natural {roll}", roll=die.sum(0)) if is_sure else against(die, attack.modifier, tr("AC"), ac)
        )
        attack.explain_roll(
            "{name}, {sum}", name=name_of(move.label, attacker), sum=working, about=[attacker, target]
        )


def _holds(game: Game, attack: Attack, extra: Extra, charged: bool) -> bool:
    attacker, target = attack.attacker, attack.target
    return {
        "advantage": bool(game.recall("had advantage", attacker)),
        "bloodied": is_bloodied(attacker),
        "target bloodied": is_bloodied(target),
        "grappled": target.effect_source("grappled") is attacker,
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


def _damage_dice(game: Game, attack: Attack, move: Move) -> list[tuple[str, str]]:
    attacker, weapon = attack.attacker, attack.weapon
    if not (attack.action and attack.action.data is move):
        kind = weapon.get("type") if weapon else attacker.base("damage_type") or "bludgeoning"
        return [
            (with_bonus(attack.weapon_stat("damage", "1"), damage_bonus(attacker, weapon)), str(kind or ""))
        ]
    dice, charged = list(map(split_damage, move.damage)), _has_charged(game, attack, move)
    for extra in [extra for extra in move.extras if _holds(game, attack, extra, charged)]:
        dice = (
            [split_damage(extra.damage), *dice[1:]] if extra.instead else [*dice, split_damage(extra.damage)]
        )
    # With no damage on the sheet, this is what effects add.
    is_boosted = dice and attacker.effects and attacker.base("damage") is None and not isinstance(move, Spell)
    if is_boosted and (added := str(attack.weapon_stat("damage", "0"))) != "0":
        dice.append((added, dice[0][1]))
    return dice


@hookimpl
def damage_rolled(game: Game, attack: Attack) -> int:
    move, critical = move_of(attack), is_critical(attack)
    dice = _damage_dice(game, attack, move)
    if attack.target.effects:
        dice += [
            more for name, more in _MARKS.items() if attack.target.effect_source(name) is attack.attacker
        ]
    dice = [(multiplied(text, 2), kind) for text, kind in dice] if critical else dice
    parts, working = rolled_parts(game, attack.attacker, dice, move.name)
    attack.parts = parts or [DamagePart(0)]
    if parts and game.is_logging:
        attack.explain_damage("Critical! {sum}" if critical else "{sum}", sum=working)
    return sum(part.amount for part in parts)


@hookimpl
def after_attack(game: Game, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    if attacker.has_effect("Vicious Mockery"):
        game.remove_effect(attacker, "Vicious Mockery")
    if target.has_effect("Guiding Bolt"):
        game.remove_effect(target, "Guiding Bolt")
    effects.break_invisibility(game, attacker)
    move = move_of(attack)
    routine = trait(attacker, "Multiattack")
    # The GM who plays a doubtful Multiattack blow by blow reads its text after the first one.
    if routine and routine.unsure and limits.made(game, attacker) == f"|{move.name}":
        leave_to_gm(game, routine)
    if not attack.hit or attack.defended:
        if move.unsure:
            leave_to_gm(game, move)
        return
    drain(game, attacker, target, move, attack.parts, attack.loss)
    for rider in move.effects:
        if effects.can_touch(rider, target) and (not rider.when or game.recall("charged", attacker)):
            follow_hit(game, attacker, target, move, rider)
    if not isinstance(move, Spell):
        leave_to_gm(game, move)
