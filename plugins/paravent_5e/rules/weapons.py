"""The numbers that weapons and armour work out from their bearer."""

from paravent import Creature, Item, from_sheet, hookimpl
from paravent_5e.moves import Move
from paravent_5e.sheet import modifier, number, proficiency

_UNARMOURED = 10


def ability_of(bearer: Creature, weapon: Item) -> str:
    ability = str(weapon.get("ability") or ("str" if _reach(weapon) else "dex"))
    if ability == "finesse":
        return "str" if modifier(bearer, "str") >= modifier(bearer, "dex") else "dex"
    return ability


def _ability_modifier(bearer: Creature, weapon: Item) -> int:
    return modifier(bearer, ability_of(bearer, weapon))


def _reach(weapon: Item) -> int:
    return weapon.number("reach", 0 if weapon.get("range") else 5)


def weapon_move(bearer: Creature, weapon: Item | None) -> Move:
    """Without its damage, which `damage_bonus` and the effects in force complete when it hits."""
    return _in_hand(bearer) if weapon is bearer.weapon else _weapon_move(bearer, weapon)


@from_sheet
def _in_hand(bearer: Creature) -> Move:
    return _weapon_move(bearer, bearer.weapon)


def _weapon_move(bearer: Creature, weapon: Item | None) -> Move:
    if weapon is None:
        # A monster's `attack` is its whole bonus, and so is anyone's beside a `damage`.
        is_unarmed = bearer.base("damage") is None and not (
            bearer.is_monster and bearer.base("attack") is not None
        )
        return Move("Attack", hit=proficiency(bearer) + modifier(bearer, "str") if is_unarmed else 0, reach=5)
    hit = weapon.number("hit", proficiency(bearer) + _ability_modifier(bearer, weapon)) + weapon.number(
        "magic"
    )
    ranges = tuple(
        filter(None, (weapon.number("range") or weapon.number("thrown"), weapon.number("long_range")))
    )
    return Move(weapon.name, hit=hit, reach=_reach(weapon), range=ranges)


def damage_bonus(bearer: Creature, weapon: Item | None) -> int:
    """Damage that is written with a bonus of its own, as on a paper sheet, gets no ability modifier."""
    if weapon is None:
        return modifier(bearer, "str") if bearer.base("damage") is None else 0
    dice = str(weapon.get("damage"))
    is_bare = weapon.get("ability") and "d" in dice and "d" in dice.replace("-", "+").rpartition("+")[2]
    return weapon.number("magic") + (_ability_modifier(bearer, weapon) if is_bare else 0)


@hookimpl
@from_sheet
def stat_value(creature: Creature, stat: str, value: int) -> int | None:
    """Armour counts for a hero whose sheet leaves its AC at 10. Without any, `unarmored_ac` may.

    An item whose `ac` is under 10 is no suit of armour, and adds that much to any AC.
    """
    if stat != "ac":
        return None
    written = int(creature.base("ac") or 0)
    carried = [] if creature.is_monster else [item for item in creature.items if not item.get("broken")]
    worn = carried if written == _UNARMOURED else []
    suits = [_suit(creature, item) for item in worn if item.number("ac") >= _UNARMOURED]
    suits = suits or [max(written, number(creature, "unarmored_ac", written))]
    shield = max(
        (
            (_bonus(item) or item.number("shield")) + item.number("magic")
            for item in worn
            if item.get("shield")
        ),
        default=0,
    )
    charms = sum(_bonus(item) for item in carried if not item.get("shield"))
    return value - written + max(suits) + shield + charms


def _bonus(item: Item) -> int:
    return item.number("ac") if item.number("ac") < _UNARMOURED else 0


def _suit(wearer: Creature, armour: Item) -> int:
    most = armour.number("max_dex", 10)
    return armour.number("ac") + armour.number("magic") + (most and min(most, modifier(wearer, "dex")))
