"""One case of a rule: a condition, and what then changes or happens."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from paravent.core import limits
from paravent.core.combat.effects import modifier_key
from paravent.core.model.fields import Fields
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.values import read_choice, read_flag, read_number
from paravent.loading.naming import within
from paravent.loading.rules.conditions import Moment, Reader, Stage, Test, stat_field
from paravent.loading.rules.values import Shift, Texts, read_dice, read_shift

Deed = Callable[[Moment], object]

OUTCOMES = ("hit", "can_defend", "armour_counts", "harmless")
ATTACK_EVENTS = ("attack", "hit", "miss", "wound")
EVENTS = (*ATTACK_EVENTS, "fight-start", "round-start", "turn-start", "turn-end", "fight-end")
_CHANGES = ("stats", "modifier", *OUTCOMES, "damage")
_HAPPENINGS = ("hurt", "heal", "effect")
KEYS = ("if", "source", *_CHANGES, "on", "to", *_HAPPENINGS, "say")
_STATS = 20


@dataclass
class Program:
    """What a rule's cases come to, in their order."""

    # By stat, or by None for the damage of a blow: a change, and what to say of it.
    shifts: defaultdict[str | None, list[tuple[Test, Shift, Deed | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # By event, or by the hook that changes an attack.
    deeds: defaultdict[str, list[tuple[Test, list[Deed]]]] = field(default_factory=lambda: defaultdict(list))


class Case:
    """Without `stats`, it checks all that doesn't depend on the system."""

    def __init__(self, keys: Mapping[str, Any], stats: Fields | None, texts: Texts) -> None:
        self._keys, self._stats, self._texts = keys, stats, texts
        self._event = read_choice("on", str(keys["on"]), EVENTS) if "on" in keys else ""
        self._is_attack = self._event in ATTACK_EVENTS

    def add_to(self, program: Program) -> None:
        keys = self._keys
        self._check_shape()
        # It is said once, at the last moment that the case has.
        say = self._saying() if "say" in keys else None
        if self._event:
            deeds = [deed for deed in (say, *map(self._happening, _HAPPENINGS)) if deed]
            stage = Stage.OVER if self._is_attack else Stage.NO_ATTACK
            program.deeds[self._event].append((self._test(stage), deeds))
            say = None
        if "damage" in keys:
            shift = read_shift("damage", keys["damage"], dice=True)
            program.shifts[None].append((self._test(Stage.ROLLED), shift, say))
            say = None
        if outcomes := [_setting(key, read_flag(key, keys[key])) for key in OUTCOMES if key in keys]:
            program.deeds["attack_roll"].append((self._test(Stage.ROLLED), outcomes + ([say] if say else [])))
            say = None
        if "modifier" in keys:
            deeds = [_modifying(read_number("modifier", keys["modifier"])), *([say] if say else [])]
            program.deeds["before_attack"].append((self._test(Stage.DECLARED), deeds))
            say = None
        if say:
            raise Refusal('say needs a moment, such as on = "turn-start".')
        for stat, shift in self._stat_shifts().items():
            program.shifts[stat].append((self._test(Stage.NO_ATTACK), shift, None))

    def _check_shape(self) -> None:
        keys = self._keys
        happenings = [key for key in _HAPPENINGS if key in keys]
        if happenings and not self._event:
            raise Refusal('{key} needs a moment. Add on = "…": {events}.', key=happenings[0], events=EVENTS)
        if self._event and not happenings and "say" not in keys:
            raise Refusal("on is only for hurt, heal, effect and say. Remove it, or add one of them.")
        if not self._event and not keys.keys() & {*_CHANGES, "say"}:
            raise Refusal("It does nothing. Add one of: {keys}.", keys=(*_CHANGES, *_HAPPENINGS))
        if happenings and self._is_attack and "to" not in keys:
            raise Refusal('{key} needs to = "attacker" or to = "target".', key=happenings[0])
        if "to" in keys and not (happenings and self._is_attack):
            raise Refusal("to is only for hurt, heal and effect in an attack. Remove it.")

    def _test(self, stage: Stage) -> Test:
        source = read_choice("source", str(self._keys.get("source", "in-force")), ("in-force", "sheet"))
        return Reader(self._stats, stage, from_sheet=source == "sheet").test(self._keys.get("if", []))

    def _stat_shifts(self) -> dict[str, Shift]:
        if "stats" not in self._keys:
            return {}
        table, shifts = self._keys["stats"], {}
        if not isinstance(table, dict) or not 0 < len(table) <= _STATS:
            raise Refusal("stats takes 1 to {limit} changes, as in: stats = { STAT = -2 }", limit=_STATS)
        with within("stats"):
            for name, raw in table.items():
                key, known = stat_field(self._stats, name)
                if key in ("life", "max_life") or (known and known.kind != "number"):
                    raise Refusal(
                        "{key} can't change this way. For a blow, use damage; for life, hurt or heal.",
                        key=key,
                    )
                if key in shifts:
                    raise Refusal("{key} is given twice. Keep one.", key=key)
                shifts[key] = read_shift(name[:80], raw, dice=False)
        return shifts

    def _saying(self) -> Deed:
        in_attack = self._is_attack or not self._event
        names = ("who", "attacker", "target") if in_attack else ("who",)
        message = self._texts.read("say", self._keys["say"], limits.TEXT_LENGTH, names)

        def say(moment: Moment) -> None:
            game, who, attack = moment
            named: dict[str, Any] = {"who": who}
            if attack:
                named |= {"attacker": who, "target": attack.target}
            game.say(message, secret=game._tx.sheet(who).hidden, **named)

        return say

    def _happening(self, key: str) -> Deed | None:
        if key not in self._keys:
            return None
        is_target = (
            read_choice("to", str(self._keys.get("to", "attacker")), ("attacker", "target")) == "target"
        )
        act = self._effect(self._keys[key]) if key == "effect" else _life(key, self._keys[key])

        def happen(moment: Moment) -> None:
            creature = moment.attack.target if is_target else moment.who
            if not creature.is_down:
                act(moment, creature)

        return happen

    def _effect(self, raw: object) -> Callable[[Moment, Creature], None]:
        table = dict(raw) if isinstance(raw, dict) else {"name": raw}
        with within("effect"):
            if "name" not in table:
                raise Refusal('This entry has no name. Add: name = "…"')
            name = self._texts.read("name", written := table.pop("name"))
            rounds = read_number("rounds", table.pop("rounds"), 1) if "rounds" in table else None
            if len(table) > _STATS:
                raise Refusal("{key} has too many entries: the limit is {limit}.", key="effect", limit=_STATS)
            shifts = {self._effect_key(stat): read_number(stat[:80], shift) for stat, shift in table.items()}
        label = tr(name) if isinstance(written, dict) else name
        return lambda moment, creature: moment.game.add_effect(creature, label, shifts, rounds=rounds)

    def _effect_key(self, name: str) -> str:
        key = stat_field(self._stats, name, ("rounds",))[0]
        return key if self._stats is None else modifier_key(self._stats, key)


def _setting(key: str, value: bool) -> Deed:
    return lambda moment: setattr(moment.attack, key, value)


def _modifying(number: int) -> Deed:
    return lambda moment: setattr(moment.attack, "modifier", moment.attack.modifier + number)


def _life(key: str, raw: object) -> Callable[[Moment, Creature], None]:
    dice = read_dice(key, raw)
    if not any(term.sign > 0 for term in dice.terms) and dice.constant <= 0:
        raise Refusal("{key} takes a number above 0, or dice.", key=key)
    amount = dice.value

    def act(moment: Moment, creature: Creature) -> None:
        game = moment.game
        total = max(0, game.roll(amount, creature))
        working = tr("{dice} = {total}", dice=amount, total=total) if dice.terms else total
        if key == "hurt":
            game.say("{who} takes {sum}.", who=creature, sum=working)
            game.hurt(creature, total)
        else:
            game.say("{who} recovers {sum}.", who=creature, sum=working)
            game.heal(creature, total)

    return act
