"""One attack, step by step. The system and the house rules fill in each step through its hook."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from paravent.core import hooks, life, order, turns
from paravent.core.creature import Creature, MissingStat
from paravent.core.errors import Refusal
from paravent.core.events import Sentence, sentence
from paravent.core.play import Play
from paravent.core.plugin import Plugin
from paravent.core.state import Item
from paravent.core.text import Listing, Text, tr

_LIFE = attrgetter("_sheet.life")


class Attack:
    """An attack as it unfolds. Hooks read it, and change its outcome."""

    __slots__ = (
        "_damage_text",
        "_play",
        "_roll_owners",
        "_roll_text",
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
        play: Play,
        attacker: Creature,
        target: Creature,
        weapon: Item | None,
        options: Mapping[str, Any],
    ) -> None:
        self._play = play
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
        if self._play.log is not None:
            self._roll_owners = about
            self._roll_text = tr(message, **args)

    def explain_damage(self, message: str, /, **args: object) -> None:
        """Give the sum behind the system's damage, such as `1d6+3 = 5`."""
        if self._play.log is not None:
            self._damage_text = tr(message, **args)


def _outcome(attack: Attack) -> dict[str, object]:
    keys = ("modifier", "faces", "hit", "can_defend", "defended", "armour_counts", "harmless")
    return {key: getattr(attack, key) for key in keys}


def declare(
    play: Play, attacker: Creature, target: Creature, weapon: Item | None, options: Mapping[str, Any]
) -> Attack:
    """An attack that the rules allow, or a refusal. Nothing has changed yet."""
    bout = play.fight()
    if attacker is target:
        raise Refusal("{who} can't attack itself. Name another target.", who=attacker)
    for creature in (attacker, target):
        order.check_in_fight(bout, creature)
        if creature.is_down:
            raise Refusal("{who} is down, and can neither attack nor be attacked.", who=creature)
    attack = Attack(play, attacker, target, weapon or attacker.weapon, options)
    hooks.fire(play, "check_attack", attack)
    return attack


def show_itself(play: Play, attacker: Creature) -> None:
    """A hidden creature is revealed by its blow."""
    if play.sheet(attacker).hidden:
        play.new_line()
        play.update(attacker, hidden=False)
        play.say("{who} appears!", who=attacker)
        play.new_line()


def resolve(play: Play, attack: Attack) -> None:
    show_itself(play, attack.attacker)
    hooks.fire_on(play, "before_attack", attack, _outcome)
    hooks.fire_on(play, "attack_roll", attack, _outcome)
    if play.log is not None:
        # It opens the line, but is worded last, since a house rule may have turned a miss into a hit.
        play.log.sentences.insert(0, _headline(attack))
    if attack.hit and attack.can_defend and hooks.fold(play, "defence_allowed", False, attack):
        hooks.fire_on(play, "defence_roll", attack, _outcome)
        hooks.fire_on(play, "after_defence", attack, _outcome)
    if attack.hit and not attack.defended and not attack.harmless:
        land(play, attack)
    hooks.fire(play, "after_attack", attack)


def _headline(attack: Attack) -> Sentence:
    outcome = tr("hit") if attack.hit else tr("miss")
    plain = tr(
        "{attacker} attacks {target}: {outcome}.",
        attacker=attack.attacker,
        target=attack.target,
        outcome=outcome,
    )
    if attack._roll_text is None:
        return Sentence(plain)
    roller, *others = attack._roll_owners or [attack.attacker]
    dice = Listing(attack.faces, "+")
    text = tr(
        "{attacker} attacks {target}: {sum}, {outcome}.", sum=attack._roll_text, dice=dice, **plain.args
    )
    # A sum that holds a foe's number is kept from players, but the dice that one of them rolled are not.
    is_open = others and attack.faces and not roller.is_monster
    public = tr("{attacker} attacks {target}: {dice} rolled, {outcome}.") if is_open else plain
    return sentence(text, [owner._mention() for owner in (roller, *others)], public.template, False)


def land(play: Play, attack: Attack) -> None:
    """The last steps of a blow: damage, armour, wound."""
    steps: list[tuple[Plugin, int]] = []
    damage = max(0, hooks.fold(play, "damage_rolled", 0, attack, steps=steps))
    working = None if play.log is None else _damage_working(attack, steps)
    attack.loss = wound(play, attack.target, damage, working, attack, armour=attack.armour_counts)


def _damage_working(attack: Attack, steps: list[tuple[Plugin, int]]) -> Text:
    """The system's sum, then what each house rule made of it."""
    rolled = next((damage for plugin, damage in steps if not plugin.is_house_rule), 0)
    working = attack._damage_text or tr("Damage {sum}", sum=max(0, rolled))
    for plugin, damage in steps:
        if plugin.is_house_rule:
            working = tr("{sum} → {number}", sum=working, number=damage)
    return working


def wound(
    play: Play, target: Creature, damage: int, working: Text | None, attack: Attack | None, *, armour: bool
) -> int:
    """Take damage, less armour, from a creature's life. `working` is how the damage came about."""
    absorbed = max(0, hooks.fold(play, "damage_absorbed", 0, target, damage, attack)) if armour else 0
    left = max(0, damage - absorbed)
    if working is not None:
        if absorbed:
            name = tr(play.rules.armour)
            working = tr(
                "{sum} - {name} {armour} = {left}", sum=working, name=name, armour=absorbed, left=left
            )
        about = [target, attack.attacker] if attack else [target]
        # Players learn what their own blow rolled, and what a monster's cost them.
        is_suffered = attack is not None and attack.attacker.is_monster and not target.is_monster
        public = tr("{left} life lost.") if is_suffered else tr("{damage} damage.")
        play.say("{sum}.", public=public.template, sum=working, damage=damage, left=left, about=about)
    return life.hurt(play, target, left)


def weakest_first(foes: list[Creature]) -> list[Creature]:
    return sorted(foes, key=_LIFE)


def act(play: Play, rank: Callable[[list[Creature]], list[Creature]] = weakest_first) -> None:
    """Whoever's turn it is attacks the first foe that it may, if any, of the new list that `rank` makes."""
    bout, attacker = play.fight(), turns.actor(play)
    sheet = attacker._sheet
    if sheet.life > 0 and sheet.id not in bout.acted:
        for foe in rank(play.foes()[sheet.side]):
            try:
                attack = declare(play, attacker, foe, None, {})
            except Refusal:
                continue
            bout.acted.add(sheet.id)
            resolve(play, attack)
            return


def auto(play: Play) -> None:
    act(play)
    turns.advance(play)
