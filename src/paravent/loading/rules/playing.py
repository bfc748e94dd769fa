"""The hooks that play a rule's cases."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import ModuleType

from paravent.core.api.game import Game
from paravent.core.api.hookspecs import hookimpl
from paravent.core.combat.attack import Attack
from paravent.core.model.fields import Fields
from paravent.core.runtime.creature import Creature
from paravent.loading.rules.cases import ATTACK_EVENTS, Program
from paravent.loading.rules.conditions import Moment

Hook = Callable[..., object]
# The games in which the condition of a change to a stat is being read. It sees no such change, of any rule:
# a rule can read the stat that it changes, and no two rules can wait for each other.
_reading: set[Game] = set()


def hooks_of(program: Program, stats: Fields | None) -> object:
    """Only the hooks that the rule needs, so that it costs nothing elsewhere."""
    hooks = ModuleType("rule")
    for late in (False, True):
        found = {"stat_value": _stat_hook(program, stats, late), "damage_rolled": _damage_hook(program, late)}
        for name, hook in found.items():
            if hook:
                setattr(hooks, f"{name}_{late}", hookimpl(hook, specname=name, trylast=late))
    for name, (events, hook) in _event_hooks(program).items():
        if any(event in program.deeds for event in events):
            setattr(hooks, name, hookimpl(hook))
    return hooks


def _stat_hook(program: Program, stats: Fields | None, late: bool) -> Hook | None:
    by_stat = {
        stat: chosen
        for stat, shifts in program.shifts.items()
        if stat and (chosen := [(test, shift) for test, shift, _ in shifts if shift.is_late == late])
    }
    floors = {field.key: field.minimum for field in stats or () if field.minimum is not None}

    def stat_value(game: Game, creature: Creature, stat: str, value: int) -> int | None:
        if stat not in by_stat or game in _reading:
            return None
        moment, changed = Moment(game, creature), value
        _reading.add(game)
        try:
            for test, shift in by_stat[stat]:
                if test(moment):
                    changed = shift.apply(moment, changed)
        finally:
            _reading.discard(game)
        return None if changed == value else max(changed, min(value, floors.get(stat, changed)))

    return stat_value if by_stat else None


def _damage_hook(program: Program, late: bool) -> Hook | None:
    shifts = [entry for entry in program.shifts.get(None, ()) if entry[1].is_late == late]

    def damage_rolled(game: Game, attack: Attack, value: int) -> int:
        moment = Moment(game, attack.attacker, attack)
        for test, shift, say in shifts:
            if test(moment):
                if say:
                    say(moment)
                value = shift.apply(moment, value)
        return value

    return damage_rolled if shifts else None


def _tx(program: Program, event: str, moment: Moment) -> None:
    for test, deeds in program.deeds.get(event, ()):
        if test(moment):
            for deed in deeds:
                deed(moment)


def _each(program: Program, event: str, game: Game, creatures: list[Creature]) -> None:
    for creature in creatures:
        if not creature.is_down:
            game.new_line()
            _tx(program, event, Moment(game, creature))
    game.new_line()


def _event_hooks(program: Program) -> dict[str, tuple[tuple[str, ...], Hook]]:
    """By hook: the events that it plays, and its function."""
    tx, each = partial(_tx, program), partial(_each, program)

    def after_attack(game: Game, attack: Attack) -> None:
        lands = attack.hit and not attack.defended and not attack.harmless
        for event, happened in zip(ATTACK_EVENTS, (True, lands, not attack.hit, attack.loss), strict=True):
            if happened:
                tx(event, Moment(game, attack.attacker, attack))

    def in_attack(event: str) -> tuple[tuple[str], Hook]:
        return (event,), lambda game, attack: tx(event, Moment(game, attack.attacker, attack))

    def in_turn(event: str) -> tuple[tuple[str], Hook]:
        return (event,), lambda game, creature: each(event, game, [creature])

    def in_fight(event: str) -> tuple[tuple[str], Hook]:
        return (event,), lambda game: each(event, game, [c for c in game.creatures if c.in_fight])

    return {
        "before_attack": in_attack("before_attack"),
        "attack_roll": in_attack("attack_roll"),
        "after_attack": (ATTACK_EVENTS, after_attack),
        "fight_starting": (("fight-start",), lambda game, creatures: each("fight-start", game, creatures)),
        "round_started": in_fight("round-start"),
        "turn_started": in_turn("turn-start"),
        "turn_ended": in_turn("turn-end"),
        "fight_ended": in_fight("fight-end"),
    }
