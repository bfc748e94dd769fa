"""The hook functions that run a rule's cases."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import ModuleType

from paravent.core.api.game import Game
from paravent.core.api.hookspecs import hookimpl
from paravent.core.combat.attack import Attack
from paravent.core.combat.rerolls import Roll
from paravent.core.runtime.creature import Creature
from paravent.core.sheets.damage import Damage, scaled
from paravent.loading.rules.cases import ATTACK_EVENTS
from paravent.loading.rules.compiled import CompiledRule
from paravent.loading.rules.results import write_stat
from paravent.loading.rules.situation import Situation

_Hook = Callable[..., object]
# The games in which a stat adjustment's condition is being evaluated. Meanwhile no TOML rule adjusts stats,
# so that a rule can read the stat that it changes without endless recursion.
_reading: set[Game] = set()
# The games that are at a "damage" moment. Damage dealt meanwhile starts no other, or thorns would never end.
_answering_damage: set[Game] = set()


def hooks_of(compiled: CompiledRule) -> object:
    """Only the hooks that the rule needs, so that it costs nothing elsewhere."""
    hooks = ModuleType("rule")
    for late in (False, True):
        found = {
            "stat_value": _stat_hook(compiled, late),
            "damage_rolled": _damage_hook(compiled, late),
            "before_damage": _taken_hook(compiled, late),
        }
        for name, hook in found.items():
            if hook:
                setattr(hooks, f"{name}_{late}", hookimpl(hook, specname=name, trylast=late))
    moments = {*compiled.actions, *(counter.reset for counter in compiled.own.counters)}
    for name, (events, hook) in _event_hooks(compiled).items():
        if moments.intersection(events):
            setattr(hooks, name, hookimpl(hook))
    if compiled.own.counters:
        vars(hooks)["fresh_start"] = hookimpl(
            lambda game, creature: _reset(compiled, None, Situation(game, creature))
        )
    return hooks


def _stat_hook(compiled: CompiledRule, late: bool) -> _Hook | None:
    by_stat = {
        stat: chosen
        for stat, adjustments in compiled.stat_changes.items()
        if (
            chosen := [
                (test, adjustment) for test, adjustment, _ in adjustments if adjustment.is_late == late
            ]
        )
    }
    floors = {field.key: field.minimum for field in compiled.stats or () if field.minimum is not None}

    def stat_value(game: Game, creature: Creature, stat: str, value: int) -> int | None:
        if stat not in by_stat or game in _reading:
            return None
        situation, changed = Situation(game, creature), value
        _reading.add(game)
        try:
            for test, adjustment in by_stat[stat]:
                if test(situation):
                    changed = adjustment.apply(situation, changed)
        finally:
            _reading.discard(game)
        return None if changed == value else max(changed, min(value, floors.get(stat, changed)))

    return stat_value if by_stat else None


def _damage_hook(compiled: CompiledRule, late: bool) -> _Hook | None:
    adjustments = [entry for entry in compiled.damage_dealt if entry[1].is_late == late]

    def damage_rolled(game: Game, attack: Attack, value: int) -> int:
        situation = Situation(game, attack.attacker, attack)
        for test, adjustment, say in adjustments:
            if test(situation):
                if say:
                    say(situation)
                value = adjustment.apply(situation, value)
        return value

    return damage_rolled if adjustments else None


def _taken_hook(compiled: CompiledRule, late: bool) -> _Hook | None:
    adjustments = [entry for entry in compiled.damage_taken if entry[1].is_late == late]

    def before_damage(game: Game, damage: Damage) -> None:
        situation = Situation(game, damage.target, damage.attack, damage)
        for test, adjustment, say in adjustments:
            parts = [part for part in damage.parts if part.amount and test(situation._replace(parts=[part]))]
            if parts:
                if say:
                    say(situation)
                total = max(0, adjustment.apply(situation, sum(part.amount for part in parts)))
                for part, changed in zip(parts, scaled(parts, total), strict=True):
                    part.amount = changed.amount

    return before_damage if adjustments else None


def _run_actions(compiled: CompiledRule, event: str, situation: Situation) -> None:
    if event in compiled.draws:
        situation = situation._replace(drawn=[])
    for test, actions in compiled.actions.get(event, ()):
        if test(situation):
            for action in actions:
                action(situation)
            if situation.roll is not None:
                situation.roll.reroll()
                return


def _reset(compiled: CompiledRule, event: str | None, situation: Situation) -> None:
    """Put the counters of that moment back to their defaults, or all of them."""
    for field, reset in compiled.own.counters:
        if event in (None, reset) and compiled.own.is_for(field, situation.who):
            write_stat(situation, situation.who, field.key, field.default)


def _run_for_each(compiled: CompiledRule, event: str, game: Game, creatures: list[Creature]) -> None:
    for creature in creatures:
        if not creature.is_down:
            game.new_line()
            situation = Situation(game, creature)
            _reset(compiled, event, situation)
            _run_actions(compiled, event, situation)
    game.new_line()


def _event_hooks(compiled: CompiledRule) -> dict[str, tuple[tuple[str, ...], _Hook]]:
    """By hook: the events that it handles, and its function."""
    run, each = partial(_run_actions, compiled), partial(_run_for_each, compiled)

    def after_attack(game: Game, attack: Attack) -> None:
        lands = attack.hit and not attack.defended and not attack.harmless
        for event, happened in zip(ATTACK_EVENTS, (True, lands, not attack.hit, attack.loss), strict=True):
            if happened:
                run(event, Situation(game, attack.attacker, attack))

    def after_damage(game: Game, damage: Damage) -> None:
        if damage.total and game not in _answering_damage:
            parts = [part for part in damage.parts if part.amount]
            _answering_damage.add(game)
            try:
                run("damage", Situation(game, damage.target, damage.attack, damage, parts))
            finally:
                _answering_damage.discard(game)

    def reroll(game: Game, roll: Roll) -> None:
        run("reroll", Situation(game, roll.creature, roll.attack, roll=roll))

    def in_attack(event: str) -> tuple[tuple[str], _Hook]:
        return (event,), lambda game, attack: run(event, Situation(game, attack.attacker, attack))

    def in_turn(event: str) -> tuple[tuple[str], _Hook]:
        return (event,), lambda game, creature: each(event, game, [creature])

    def in_fight(event: str) -> tuple[tuple[str], _Hook]:
        return (event,), lambda game: each(event, game, [c for c in game.creatures if c.in_fight])

    return {
        "before_attack": in_attack("before_attack"),
        "attack_roll": in_attack("attack_roll"),
        "after_attack": (ATTACK_EVENTS, after_attack),
        "after_damage": (("damage",), after_damage),
        "reroll": (("reroll",), reroll),
        "fight_starting": (("fight-start",), lambda game, creatures: each("fight-start", game, creatures)),
        "round_started": in_fight("round-start"),
        "turn_started": in_turn("turn-start"),
        "turn_ended": in_turn("turn-end"),
        "fight_ended": in_fight("fight-end"),
    }
