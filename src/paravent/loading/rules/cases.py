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
from paravent.loading.errors import within
from paravent.loading.rules.conditions import AttackPhase, ConditionParser, Predicate, Situation, stat_field
from paravent.loading.rules.values import Adjustment, RuleTexts, read_adjustment, read_dice

RuleAction = Callable[[Situation], object]

OUTCOMES = ("hit", "can_defend", "armour_counts", "harmless")
ATTACK_EVENTS = ("attack", "hit", "miss", "wound")
EVENTS = (*ATTACK_EVENTS, "fight-start", "round-start", "turn-start", "turn-end", "fight-end")
_CHANGES = ("stats", "modifier", *OUTCOMES, "damage")
_CONSEQUENCES = ("hurt", "heal", "effect")
KEYS = ("if", "source", *_CHANGES, "on", "to", *_CONSEQUENCES, "say")
_STATS = 20


@dataclass
class CompiledRule:
    """The adjustments and actions of all a rule's cases, in order."""

    # By stat, or by None for the damage of a blow: a change, and what to say of it.
    adjustments: defaultdict[str | None, list[tuple[Predicate, Adjustment, RuleAction | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # By event, or by the hook that changes an attack.
    actions: defaultdict[str, list[tuple[Predicate, list[RuleAction]]]] = field(
        default_factory=lambda: defaultdict(list)
    )


class RuleCase:
    """Without `stats`, it checks all that doesn't depend on the system."""

    def __init__(self, keys: Mapping[str, Any], stats: Fields | None, texts: RuleTexts) -> None:
        self._keys, self._stats, self._texts = keys, stats, texts
        self._event = read_choice("on", str(keys["on"]), EVENTS) if "on" in keys else ""
        self._is_attack = self._event in ATTACK_EVENTS

    def add_to(self, compiled: CompiledRule) -> None:
        keys = self._keys
        self._check_shape()
        # `say` is logged once, with whichever part of the case applies last.
        say = self._say_action() if "say" in keys else None
        if self._event:
            actions = [action for action in (say, *map(self._consequence, _CONSEQUENCES)) if action]
            phase = AttackPhase.OVER if self._is_attack else AttackPhase.NO_ATTACK
            compiled.actions[self._event].append((self._test(phase), actions))
            say = None
        if "damage" in keys:
            adjustment = read_adjustment("damage", keys["damage"], dice=True)
            compiled.adjustments[None].append((self._test(AttackPhase.ROLLED), adjustment, say))
            say = None
        if outcomes := [_set_outcome(key, read_flag(key, keys[key])) for key in OUTCOMES if key in keys]:
            compiled.actions["attack_roll"].append(
                (self._test(AttackPhase.ROLLED), outcomes + ([say] if say else []))
            )
            say = None
        if "modifier" in keys:
            actions = [_add_modifier(read_number("modifier", keys["modifier"])), *([say] if say else [])]
            compiled.actions["before_attack"].append((self._test(AttackPhase.DECLARED), actions))
            say = None
        if say:
            raise Refusal('say needs a moment, such as on = "turn-start".')
        for stat, adjustment in self._stat_adjustments().items():
            compiled.adjustments[stat].append((self._test(AttackPhase.NO_ATTACK), adjustment, None))

    def _check_shape(self) -> None:
        keys = self._keys
        consequences = [key for key in _CONSEQUENCES if key in keys]
        if consequences and not self._event:
            raise Refusal('{key} needs a moment. Add on = "…": {events}.', key=consequences[0], events=EVENTS)
        if self._event and not consequences and "say" not in keys:
            raise Refusal("on is only for hurt, heal, effect and say. Remove it, or add one of them.")
        if not self._event and not keys.keys() & {*_CHANGES, "say"}:
            raise Refusal("It does nothing. Add one of: {keys}.", keys=(*_CHANGES, *_CONSEQUENCES))
        if consequences and self._is_attack and "to" not in keys:
            raise Refusal('{key} needs to = "attacker" or to = "target".', key=consequences[0])
        if "to" in keys and not (consequences and self._is_attack):
            raise Refusal("to is only for hurt, heal and effect in an attack. Remove it.")

    def _test(self, phase: AttackPhase) -> Predicate:
        source = read_choice("source", str(self._keys.get("source", "in-force")), ("in-force", "sheet"))
        return ConditionParser(self._stats, phase, from_sheet=source == "sheet").test(
            self._keys.get("if", [])
        )

    def _stat_adjustments(self) -> dict[str, Adjustment]:
        if "stats" not in self._keys:
            return {}
        table, adjustments = self._keys["stats"], {}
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
                if key in adjustments:
                    raise Refusal("{key} is given twice. Keep one.", key=key)
                adjustments[key] = read_adjustment(name[:80], raw, dice=False)
        return adjustments

    def _say_action(self) -> RuleAction:
        in_attack = self._is_attack or not self._event
        names = ("who", "attacker", "target") if in_attack else ("who",)
        message = self._texts.read("say", self._keys["say"], limits.TEXT_LENGTH, names)

        def say(situation: Situation) -> None:
            game, who, attack = situation
            named: dict[str, Any] = {"who": who}
            if attack:
                named |= {"attacker": who, "target": attack.target}
            game.say(message, secret=game._tx.sheet(who).hidden, **named)

        return say

    def _consequence(self, key: str) -> RuleAction | None:
        if key not in self._keys:
            return None
        is_target = (
            read_choice("to", str(self._keys.get("to", "attacker")), ("attacker", "target")) == "target"
        )
        act = self._effect(self._keys[key]) if key == "effect" else _life_action(key, self._keys[key])

        def happen(situation: Situation) -> None:
            creature = situation.attack.target if is_target else situation.who
            if not creature.is_down:
                act(situation, creature)

        return happen

    def _effect(self, raw: object) -> Callable[[Situation, Creature], object]:
        table = dict(raw) if isinstance(raw, dict) else {"name": raw}
        with within("effect"):
            if "name" not in table:
                raise Refusal('This entry has no name. Add: name = "…"')
            name = self._texts.read("name", written := table.pop("name"))
            rounds = read_number("rounds", table.pop("rounds"), 1) if "rounds" in table else None
            if len(table) > _STATS:
                raise Refusal("{key} has too many entries: the limit is {limit}.", key="effect", limit=_STATS)
            adjustments = {
                self._effect_key(stat): read_number(stat[:80], adjustment)
                for stat, adjustment in table.items()
            }
        label = tr(name) if isinstance(written, dict) else name
        return lambda situation, creature: situation.game.add_effect(
            creature, label, adjustments, rounds=rounds
        )

    def _effect_key(self, name: str) -> str:
        key = stat_field(self._stats, name, ("rounds",))[0]
        return key if self._stats is None else modifier_key(self._stats, key)


def _set_outcome(key: str, value: bool) -> RuleAction:
    return lambda situation: setattr(situation.attack, key, value)


def _add_modifier(number: int) -> RuleAction:
    return lambda situation: setattr(situation.attack, "modifier", situation.attack.modifier + number)


def _life_action(key: str, raw: object) -> Callable[[Situation, Creature], None]:
    dice = read_dice(key, raw)
    if not any(term.sign > 0 for term in dice.terms) and dice.constant <= 0:
        raise Refusal("{key} takes a number above 0, or dice.", key=key)
    amount = dice.value

    def act(situation: Situation, creature: Creature) -> None:
        game = situation.game
        total = max(0, game.roll(amount, creature))
        working = tr("{dice} = {total}", dice=amount, total=total) if dice.terms else total
        if key == "hurt":
            game.say("{who} takes {sum}.", who=creature, sum=working)
            game.hurt(creature, total)
        else:
            game.say("{who} recovers {sum}.", who=creature, sum=working)
            game.heal(creature, total)

    return act
