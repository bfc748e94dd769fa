"""What an action, a trait or a spell does, as data. docs/5e.md describes each key.

The classes compare by identity, which makes them quicker to define at start-up, and cheap keys for caches.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from paravent import Refusal, Text, read_dice, read_seconds, tr
from paravent_5e.terms import DAMAGE_TYPES, SIZES

_DICE = re.compile(r"(\d*)(d\d+)")
# Dice that can't be multiplied by their number.
_SPECIAL = re.compile(r"\d+d\d+!?k[hl]\d+|(?<!\d)d66")
# For each step of a Multiattack, the names of the moves that will do.
Steps = tuple[tuple[str, ...], ...]
Ability = Literal["", "str", "dex", "con", "int", "wis", "cha"]


@lru_cache(maxsize=1024)
def split_damage(text: str) -> tuple[str, str]:
    """`"2d6+3 fire"` as its dice and its type, which may be empty."""
    dice, _, kind = text.rpartition(" ")
    dice, kind = (dice, kind.lower()) if dice and kind.isalpha() and len(kind) > 3 else (text, "")
    with suppress(Refusal):
        if not kind or kind in DAMAGE_TYPES:
            return str(read_dice(dice)), kind
    raise Refusal('"{text}" is no damage. Write dice, then a type: "2d6+3 fire".', text=text[:40])


def multiplied(dice: str, times: int) -> str:
    """So many times the dice, and the same bonus."""
    if _SPECIAL.search(dice):
        return re.sub(
            rf"{_SPECIAL.pattern}|\d+d[\dF]+!?", lambda match: f"({'+'.join([match[0]] * times)})", dice
        )
    return re.sub(r"\b(\d+)(?=d[\dF])", lambda match: str(int(match[1]) * times), dice)


def with_bonus(dice: int | str, bonus: int) -> str:
    if str(dice).isdigit():
        return str(max(0, int(dice) + bonus))
    return f"{dice}{bonus:+}" if bonus else str(dice)


def average(dice: str) -> int:
    """Rounded down, as stat blocks print it."""
    halves = sum(int(count or 1) * (int(sides[1:]) + 1) for count, sides in _DICE.findall(dice))
    return halves // 2 + sum(map(int, re.findall(r"[+-]\d+(?![\dd])", dice)))


@lru_cache(maxsize=1024)
def named(name: str) -> Text | str:
    """A name that is translated if the game knows it. One with braces is no template."""
    return name if "{" in name or "}" in name else tr(name)


@dataclass(frozen=True, eq=False, repr=False)
class Rider:
    """Conditions, or another effect, that come with a hit or a failed save."""

    conditions: tuple[str, ...] = ()
    # The edge of a next turn: the target's, or with "own" that of whoever acts.
    until: Literal["", "start", "end", "own start", "own end"] = ""
    rounds: int = 0
    # True if whoever acts chooses one of the conditions.
    one_of: bool = False
    # Whom it can touch. `spares` takes conditions too.
    size: str = ""
    only: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    when: Literal["", "charge"] = ""
    # On an attack: the save that avoids the rider, the damage of a failure, and whether a success takes half.
    save: Ability = ""
    dc: int = 0
    damage: tuple[str, ...] = ()
    half: bool = False
    # Whether the save is made again as each of the target's turns ends, and what a second failure brings.
    repeat: bool = False
    then: tuple[str, ...] = ()
    then_repeat: bool = False
    ends_on_damage: bool = False
    ends_on_attack: bool = False
    escape: int = 0
    hurt: str = ""
    # What the first of `conditions` adds to stats, such as "attack=+1d4".
    shifts: str = ""
    # True if its caster chooses a skill, which its rules read as `effect.skill`.
    skill: bool = False

    def __post_init__(self) -> None:
        if self.save and not self.dc:
            raise Refusal("A save needs its dc.")
        if not (self.conditions or self.save):
            raise Refusal("conditions needs a name, such as prone.")
        if self.size and self.size not in SIZES:
            raise Refusal(
                '{key} takes one of {names}, not "{value}".', key="size", names=SIZES, value=self.size
            )
        for text in (*self.damage, *filter(None, [self.hurt])):
            split_damage(text)


@dataclass(frozen=True, eq=False, repr=False)
class Extra:
    """Damage that depends on the moment. It is added, or comes `instead` of the first part."""

    damage: str
    when: Literal["advantage", "charge", "bloodied", "target bloodied", "grappled"]
    instead: bool = False
    size: str = ""

    def __post_init__(self) -> None:
        split_damage(self.damage)


@dataclass(frozen=True, eq=False, repr=False)
class Move:
    name: str
    kind: Literal["action", "bonus", "reaction", "legendary", "trait"] = "action"
    # An attack. Distances are in feet: a range is normal, then long.
    hit: int | None = None
    reach: int = 0
    range: tuple[int, ...] = ()
    advantage: Literal["", "target hurt", "grappled", "first round"] = ""
    # A saving throw.
    save: Ability = ""
    dc: int = 0
    area: bool = False
    half: bool = False
    # The target must have one of these.
    needs: tuple[str, ...] = ()
    # True if a grapple or a charm counts for `needs` only when it is no other creature's.
    needs_own: bool = False
    # What comes of a hit or a failure.
    damage: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    effects: tuple[Rider, ...] = ()
    # The type of the damage, or "all", that lowers the target's maximum life; whether that heals the user.
    drain: str = ""
    feeds: bool = False
    # False if the drain comes only with a failed save, and leaves a maximum of 1 where it would kill.
    full_drain: bool = True
    heal: str = ""
    # A Multiattack, or any action made of others, and the routines that a Multiattack allows in its place.
    steps: Steps = ()
    or_steps: tuple[Steps, ...] = ()
    # It casts this spell, with its own `dc` and `hit`.
    spell: str = ""
    level: int = 0
    recharge: int = 0
    uses: int = 0
    # How many legendary actions it takes.
    cost: int = 1
    # The name under which several moves count their uses together.
    shares: str = ""
    once_a_round: bool = False
    # Whether a short rest gives its uses back.
    short_rest: bool = False
    # A reaction's AC, or the life that a trait regenerates. `types` stop the latter, or else are absorbed.
    amount: int = 0
    types: tuple[str, ...] = ()
    # A trait that strikes as its creature dies.
    on_death: bool = False
    # It does more than these keys say, which is the GM's to apply. `text` may tell what.
    manual: bool = False
    text: str = ""
    # The import may have misread `text`, so the GM should check the move against it.
    unsure: bool = False

    def __post_init__(self) -> None:
        for text in (*self.damage, *filter(None, [self.heal])):
            split_damage(text)
        if self.save and not self.dc and not isinstance(self, Spell):
            raise Refusal("A save needs its dc.")
        if self.hit is None and any(rider.damage or not rider.conditions for rider in self.effects):
            raise Refusal("Only an attack's effects can have damage, or lack conditions.")

    @property
    def label(self) -> Text | str:
        return named(self.name)

    @property
    def is_aura(self) -> bool:
        """A trait that strikes whoever is near, which the GM must tell."""
        return self.kind == "trait" and bool(self.save or self.damage) and not self.on_death

    @property
    def is_limited(self) -> bool:
        return bool(self.recharge or self.uses or self.once_a_round)

    @property
    def is_attack(self) -> bool:
        return self.hit is not None and not self.spell


@dataclass(frozen=True, eq=False, repr=False)
class Spell(Move):
    concentration: bool = False
    # How long it lasts, if that is a minute or less.
    rounds: int = 0
    # How long it lasts otherwise, such as "8h", and how long at each level above its own. "" is for good.
    lasts: str = ""
    upcast_lasts: tuple[str, ...] = ()
    ritual: bool = False
    attack: Literal["", "melee", "ranged"] = ""
    # How many creatures it touches, unless it has an `area`, and how many more for each level above its own.
    targets: int = 1
    more_targets: int = 0
    # Whether they are rays or darts, which may share a target.
    rays: bool = False
    # Whether it is for friends, and so falls on its caster if nobody is named.
    helps: bool = False
    # While it is held, it can be played again without a slot, for so much of the turn.
    again: Literal["", "action", "bonus", "free"] = ""
    # True if casting it strikes nobody, so that a cast with a target also takes what `again` does.
    readies: bool = False
    # Its damage after the casting, if that differs, and whether that damage allows the save.
    later_damage: tuple[str, ...] = ()
    later_save: bool = True
    # The edge of a turn at which its area strikes a creature that is in it.
    zone: Literal["", "start", "end"] = ""
    # True if a bonus action moves its effect to a new target, once its bearer has dropped.
    moves: bool = False
    # True if it adds to the hit that its caster has just made, so that a critical doubles its dice.
    smite: bool = False
    # For a reaction: the spells whose damage its effect keeps off.
    stops: tuple[str, ...] = ()
    # The dice that each level above its own adds, maybe to one type of its damage.
    upcast: str = ""
    # Whether the caster's modifier is added to its damage or healing.
    modifier: bool = False
    temp: str = ""
    # The conditions that it ends. "dying" and "dead" are two more.
    cures: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for text in filter(None, (self.upcast, self.temp, *self.later_damage)):
            split_damage(text)
        for text in filter(None, (self.lasts, *self.upcast_lasts)):
            read_seconds(text)

    def lasting_longer(self, levels: int) -> "Spell":
        """The spell as it lasts when it is cast so many levels above its own."""
        if not (levels and self.upcast_lasts):
            return self
        riders = tuple(replace(r, rounds=0) if r.rounds == self.rounds else r for r in self.effects)
        return replace(self, rounds=0, lasts=self.upcast_lasts[:levels][-1], effects=riders)

    @property
    def is_played(self) -> bool:
        return bool(self.damage or self.heal or self.temp or self.effects or self.cures)


def first_dice(move: Move) -> str:
    """The dice of the first part of a move's damage, which are its `damage` for `attack.weapon_stat`."""
    return split_damage(move.damage[0])[0] if move.damage else "0"
