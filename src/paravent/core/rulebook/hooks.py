"""The hook functions that run cases. A point of play that no case is for gets none, and costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial
from types import ModuleType

from paravent.core.api.game import Game
from paravent.core.api.hookspecs import hookimpl
from paravent.core.cases.results import explain
from paravent.core.cases.situation import Situation
from paravent.core.combat.attack import Attack
from paravent.core.combat.rolls import Roll
from paravent.core.rulebook import actions, blows, standing
from paravent.core.rulebook.matching import Finder, Found, holding
from paravent.core.rules.moments import ATTACK_MOMENTS, TURN_MOMENTS, hook_name
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.moments import Event, setting_off
from paravent.core.sheets.damage import Damage

_Hook = Callable[..., object]


def hooks_for(find: Finder, points: Collection[str], *, is_carried: bool) -> object:
    """The chains tell `why` what a house rule changes. Carried rules do that themselves, each by its name."""
    module = ModuleType("cases")
    for number, (name, order, hook) in enumerate(_hooks(find, points, is_carried)):
        marked = hookimpl(hook, specname=name, tryfirst=order == "first", trylast=order == "last")
        setattr(module, f"{name}_{number:03}", marked)
    return module


def hook_names(points: Collection[str]) -> set[str]:
    """The hooks that run the steps of these points."""
    return {name for name, _, _ in _hooks(lambda *point: (), points, False)}


def _hooks(find: Finder, points: Collection[str], explains: bool) -> Iterator[tuple[str, str, _Hook]]:
    """Each hook's name, its place among the others, and its function."""
    if "defence" in points:
        yield "before_damage", "", lambda game, damage: damage.defend()
    for suffix, order in (("", ""), (" late", "last")):
        for point, name, make in (
            ("stats", "stat_value", standing.stat_hook),
            ("damage", "damage_rolled", blows.damage_hook),
            ("taken", "before_damage", blows.taken_hook),
        ):
            if point + suffix in points:
                yield name, order, make(find, point + suffix, explains=explains)
    makers: dict[str, list[tuple[str, str, Callable[[Finder], _Hook]]]] = {
        "budget": [("turn_budget", "", standing.budget_hook)],
        "actions": [("actions", "first", actions.listing_hook)],
        "spends": [("actions", "last", actions.cost_hook)],
        "uses": [("fresh_start", "", actions.refill_hook), ("supplies", "", actions.supplies_hook)],
        "fresh start": [("fresh_start", "", partial(_creature_hook, "fresh start"))],
        "secret": [("secret_stats", "", _secret_hook)],
        "effect_allowed": [("effect_allowed", "", _immunity_hook)],
        "before_attack": [("before_attack", "", partial(blows.modifier_hook, explains=explains))],
        "before_roll": [("before_roll", "", partial(blows.before_roll_hook, explains=explains))],
        "late_modifier": [("after_roll", "first", _late_modifier_hook)],
        "after_roll": [("after_roll", "", _after_roll_hook)],
        "attack_roll": [("attack_roll", "", _attack_roll_hook)],
        "reroll": [("reroll", "", _reroll_hook)],
        "on damage": [("after_damage", "", _after_damage_hook)],
    }
    for point in makers.keys() & set(points):
        yield from ((name, order, maker(find)) for name, order, maker in makers[point])
    moments = [point.removeprefix("on ") for point in points if point.startswith("on ")]
    if of_attack := [moment for moment in ATTACK_MOMENTS if moment in moments]:
        yield "after_attack", "", _after_attack_hook(find, of_attack)
    for moment in sorted(set(moments) - {*ATTACK_MOMENTS, "damage"}):
        if moment in TURN_MOMENTS:
            yield _turn_hook(find, moment)
        else:
            yield (
                hook_name(moment),
                "",
                _event_hook(find, f"on {moment}", has_ended=explains and moment == "effect-end"),
            )


def _happen(found: Found, situation: Situation) -> None:
    for step in holding(found, situation):
        with setting_off(situation.game._tx, situation.held.carrier.name):
            step.act(situation)


def _secret_hook(find: Finder) -> _Hook:
    def secret_stats(game: Game, creature: Creature) -> list[str]:
        return [step.key for step in holding(find("secret", creature, None, None), Situation(game, creature))]

    return secret_stats


def _immunity_hook(find: Finder) -> _Hook:
    def effect_allowed(game: Game, creature: Creature, name: str) -> bool | None:
        found = [pair for pair in find("effect_allowed", creature, None, None) if pair[0].step.key == name]
        for _ in holding(found, situation := Situation(game, creature)):
            explain(situation, "effect_allowed", True, False, creature, name)
            return False
        return None

    return effect_allowed


def _late_modifier_hook(find: Finder) -> _Hook:
    def after_roll(game: Game, roll: Roll) -> None:
        if found := find("late_modifier", roll.creature, roll.other, roll):
            _happen(found, Situation(game, roll.creature, roll.other, roll.attack, None, roll))

    return after_roll


def _after_roll_hook(find: Finder) -> _Hook:
    def after_roll(game: Game, roll: Roll) -> None:
        if found := find("after_roll", roll.creature, roll.other, roll):
            situation = Situation(game, roll.creature, roll.other, roll.attack, None, roll)
            for step in holding(found, situation):
                step.act(situation)

    return after_roll


def _attack_roll_hook(find: Finder) -> _Hook:
    def attack_roll(game: Game, attack: Attack) -> None:
        if found := find("attack_roll", attack.attacker, attack.target, attack.roll):
            situation = Situation(game, attack.attacker, attack.target, attack, None, attack.roll)
            for step in holding(found, situation):
                step.act(situation)

    return attack_roll


def _reroll_hook(find: Finder) -> _Hook:
    def reroll(game: Game, roll: Roll) -> None:
        attack = roll.attack
        other = roll.other or (
            attack and (attack.target if roll.creature is attack.attacker else attack.attacker)
        )
        situation = Situation(game, roll.creature, other, attack, None, roll)
        for step in holding(find("reroll", roll.creature, other, roll), situation):
            with setting_off(game._tx, situation.held.carrier.name):
                step.act(situation)
            if situation.held.carrier.kind != "rule":
                explain(situation, "reroll", "", "", roll.creature)
            # Of the two dice of advantage or disadvantage, only the worse is rolled again.
            worse = roll.faces.index((max if roll._type.under else min)(roll.faces))
            roll.reroll(*([worse] if roll.edge and len(roll.faces) == 2 else []))
            return

    return reroll


def _after_attack_hook(find: Finder, moments: list[str]) -> _Hook:
    points = [(ATTACK_MOMENTS.index(moment), f"on {moment}") for moment in moments]

    def after_attack(game: Game, attack: Attack) -> None:
        happened = (
            True,
            attack.hit and not attack.defended and not attack.harmless,
            not attack.hit,
            attack.loss,
        )
        for index, point in points:
            if happened[index] and (found := find(point, attack.attacker, attack.target, attack.roll)):
                _happen(found, Situation(game, attack.attacker, attack.target, attack, None, attack.roll))

    return after_attack


def _after_damage_hook(find: Finder) -> _Hook:
    def after_damage(game: Game, damage: Damage) -> None:
        tx = game._tx
        found = find("on damage", damage.target, damage.attacker, damage.roll)
        if found and damage.total and not tx.is_answering_damage:
            tx.is_answering_damage = True
            try:
                _happen(
                    found, Situation(game, damage.target, damage.attacker, damage.attack, damage, damage.roll)
                )
            finally:
                tx.is_answering_damage = False

    return after_damage


def _event_hook(find: Finder, point: str, *, has_ended: bool) -> _Hook:
    """With `has_ended`, the condition that has just ended takes part, though it is no longer carried."""

    def on_moment(game: Game, event: Event) -> None:
        damage = event.damage
        roll = event.roll or (damage and damage.roll)
        found = find(point, event.creature, event.other, roll)
        if has_ended:
            found = [*found, *game._tx.rules.rulebook.of_ended(point, event.creature, event.effect)]
        if found:
            attack = damage.attack if damage else roll and roll.attack
            _happen(found, Situation(game, event.creature, event.other, attack, damage, roll, event))

    return on_moment


def _creature_hook(point: str, find: Finder) -> _Hook:
    def for_one(game: Game, creature: Creature) -> None:
        if found := find(point, creature, None, None):
            if (creature._state or creature.state).is_down:
                found = [pair for pair in found if pair[0].step.when_down]
            if (log := game._tx.log) is not None:
                log.close()
            _happen(found, Situation(game, creature))
            if log is not None:
                log.close()

    return for_one


def _turn_hook(find: Finder, moment: str) -> tuple[str, str, _Hook]:
    for_one = _creature_hook(f"on {moment}", find)

    def for_these(game: Game, creatures: list[Creature]) -> None:
        for creature in creatures:
            for_one(game, creature)

    def for_fighters(game: Game) -> None:
        for_these(game, [creature for creature in game.creatures if creature.in_fight])

    hooks: dict[str, tuple[str, str, _Hook]] = {
        "fight-start": ("fight_starting", "", for_these),
        "round-start": ("round_started", "", for_fighters),
        "turn-start": ("turn_started", "", for_one),
        "turn-end": ("turn_ended", "", for_one),
        "fight-end": ("fight_ended", "", for_fighters),
    }
    return hooks[moment]
