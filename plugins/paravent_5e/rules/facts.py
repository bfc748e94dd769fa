"""What the conditions of rules can ask about an attack."""

import re

from paravent import Attack, Creature, Game, from_sheet
from paravent_5e.moves import Move, Spell
from paravent_5e.rules.weapons import ability_of, weapon_move
from paravent_5e.sheet import modifier, plugin
from paravent_5e.terms import ABILITIES

CLOSE = 5
_SENSES = re.compile(r"(?i)(?:blindsight|truesight|vision (?:aveugle|lucide|véritable))\D{0,3}(\d*)\s*(m\b)?")
_FEET_IN_A_METRE = 10 / 3


def move_of(attack: Attack) -> Move:
    data = attack.action.data if attack.action else None
    return data if isinstance(data, Move) else weapon_move(attack.attacker, attack.weapon)


def distance_of(attack: Attack, move: Move) -> int:
    return int(attack.options.get("range", move.range[0] if move.range and not move.reach else CLOSE))


def is_melee(attack: Attack, move: Move) -> bool:
    return not move.range or distance_of(attack, move) <= move.reach


@plugin.fact("distance", "number", of="attack")
def distance(game: Game, attack: Attack) -> int:
    return distance_of(attack, move_of(attack))


@plugin.fact("melee", "flag", of="attack")
def melee(game: Game, attack: Attack) -> bool:
    return is_melee(attack, move_of(attack))


@plugin.fact("ranged", "flag", of="attack")
def ranged(game: Game, attack: Attack) -> bool:
    return not melee(game, attack)


@plugin.fact("name", "text", of="attack")
def name(game: Game, attack: Attack) -> str:
    return move_of(attack).name


@plugin.fact("with_spell", "flag", of="attack")
def with_spell(game: Game, attack: Attack) -> bool:
    return isinstance(move_of(attack), Spell)


@plugin.fact("with_weapon", "flag", of="attack")
def with_weapon(game: Game, attack: Attack) -> bool:
    """An item, or an attack of a stat block. Bare hands and spells are no weapons."""
    data = attack.action.data if attack.action else None
    return attack.weapon is not None or (isinstance(data, Move) and not isinstance(data, Spell))


@plugin.fact("ability", "text", of="attack", choices=list(ABILITIES))
def ability(game: Game, attack: Attack) -> str:
    """A stat block doesn't say, so its melee attacks use Strength unless Dexterity is higher."""
    attacker, move = attack.attacker, move_of(attack)
    if isinstance(move, Spell):
        return ""
    if attack.weapon or not with_weapon(game, attack):
        return ability_of(attacker, attack.weapon) if attack.weapon else "str"
    return "str" if move.reach and modifier(attacker, "str") >= modifier(attacker, "dex") else "dex"


@plugin.fact("ally_engaged", "flag", of="attack")
def ally_engaged(game: Game, attack: Attack) -> bool:
    """Whether an ally who can act has made a melee attack on the target, in this round or the last."""
    return any(
        ally is not attack.attacker
        and ally.side == attack.attacker.side
        and game.recall(f"melee {ally.id} {attack.target.id}", default=-1) >= game.round - 1
        and not (ally.is_down or ally.has_effect("incapacitated"))
        for ally in game.order
    )


@from_sheet
def _sightless_range(creature: Creature) -> float:
    """How many feet its blindsight or its truesight reaches. One that gives no range reaches any."""
    senses = _SENSES.findall(str(creature.base("senses") or ""))
    return max(
        (float(length or "inf") * (_FEET_IN_A_METRE if metres else 1) for length, metres in senses),
        default=-1,
    )


@plugin.fact("target_sensed", "flag", of="attack")
def target_sensed(game: Game, attack: Attack) -> bool:
    return distance(game, attack) <= _sightless_range(attack.attacker)


@plugin.fact("attacker_sensed", "flag", of="attack")
def attacker_sensed(game: Game, attack: Attack) -> bool:
    return distance(game, attack) <= _sightless_range(attack.target)
