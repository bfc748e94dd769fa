"""Running the cases that change the numbers of a roll or of a blow."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from paravent.core.api.game import Game
from paravent.core.cases import uses
from paravent.core.cases.carrier import CaseStep
from paravent.core.cases.expressions.amounts import Adjustment
from paravent.core.cases.results import explain, roll_modifier
from paravent.core.cases.sequence import credit
from paravent.core.cases.situation import Situation
from paravent.core.combat.attack import Attack, plain_part, share_out
from paravent.core.combat.rolls import Roll
from paravent.core.rulebook.matching import Bonuses, Finder, Found, holding
from paravent.core.rulebook.standing import adjusted
from paravent.core.sheets.damage import Damage, DamagePart, scaled, with_type
from paravent.core.text.messages import tr

_Hook = Callable[..., object]


def modifier_hook(find: Finder, *, explains: bool) -> _Hook:
    def before_attack(game: Game, attack: Attack) -> None:
        if found := find("before_attack", attack.attacker, attack.target, None):
            situation, bonuses = Situation(game, attack.attacker, attack.target, attack), Bonuses()
            for step in holding(found, situation):
                before = attack.modifier
                attack.modifier += _rolled(step, situation, bonuses)
                if explains and attack.modifier != before:
                    explain(situation, "modifier", before, attack.modifier)

    return before_attack


def before_roll_hook(find: Finder, *, explains: bool) -> _Hook:
    def before_roll(game: Game, roll: Roll) -> None:
        if found := find("before_roll", roll.creature, roll.other, roll):
            situation, bonuses = (
                Situation(game, roll.creature, roll.other, roll.attack, None, roll),
                Bonuses(),
            )
            for step in holding(found, situation):
                if not isinstance(step.act, Adjustment):
                    step.act(situation)
                elif step.act.amount.has_dice:
                    roll._added += (partial(_added_to_roll, step, replace(situation), bonuses, True),)
                else:
                    roll.modifier += _added_to_roll(step, situation, bonuses, explains)

    return before_roll


def _added_to_roll(step: CaseStep, situation: Situation, bonuses: Bonuses, explains: bool) -> int:
    added = _rolled(step, situation, bonuses)
    if explains and added and situation.roll:
        explain(situation, "roll modifier", "", f"{added:+}", situation.roll.creature)
    return added


def _rolled(step: CaseStep, situation: Situation, bonuses: Bonuses) -> int:
    dice = step.act.amount.dice_in(situation)
    return bonuses.added(step, roll_modifier(dice, situation) if dice.terms else dice.constant)


def damage_hook(find: Finder, point: str, *, explains: bool) -> _Hook:
    def damage_rolled(game: Game, attack: Attack, value: int) -> int | None:
        if not (found := find(point, attack.attacker, attack.target, attack.roll)):
            return None
        situation, bonuses = (
            Situation(game, attack.attacker, attack.target, attack, None, attack.roll),
            Bonuses(),
        )
        for step in holding(found, situation):
            before = value
            if step.act.is_late:
                value = step.act.apply(situation, value)
                share_out(attack, value, is_scaled=True)
                attack._damage_steps += (tr("→ {number}", number=value),) if value != before else ()
            else:
                value = _add_damage(step, situation, value, bonuses)
            if explains and value != before:
                explain(situation, "damage_rolled", before, value)
        return value

    return damage_rolled


def _add_damage(step: CaseStep, situation: Situation, value: int, bonuses: Bonuses) -> int:
    """Its dice are rolled as the attack's own are. With no type, it goes to the blow's first part."""
    attack, tx, carrier = situation.attack, situation.game._tx, situation.held.carrier
    dice = attack.damage_dice(step.act.amount.dice_in(situation).value)
    added = bonuses.added(step, tx.roll(dice, attack.attacker, "{who} deals damage"))
    if step.key and added > 0:
        parts = attack.parts or [plain_part(attack, max(0, value))]
        attack.parts = [*parts, DamagePart(added, step.key, carrier.name)]
    else:
        share_out(attack, value + added, is_scaled=False)
    if tx.log is None or not added:
        return value + added
    if carrier.kind == "rule" and not step.key:
        attack._damage_steps += (tr("→ {number}", number=value + added),)
    else:
        is_taken_off = added < 0 and (isinstance(dice, int) or bool(re.fullmatch(r"-\w+", dice)))
        sign, shown = ("-", -added) if is_taken_off else ("+", added)
        text = str(dice).removeprefix("-" if is_taken_off else "")
        working = shown if isinstance(dice, int) else tr("{dice} = {total}", dice=text, total=shown)
        name = uses.label(situation.held, situation.who)
        attack._damage_steps += (
            tr("{sign} {sum} ({name})", sign=sign, sum=with_type(working, step.key), name=name),
        )
    return value + added


def taken_hook(find: Finder, point: str, *, explains: bool) -> _Hook:
    def before_damage(game: Game, damage: Damage) -> None:
        if not (found := find(point, damage.target, damage.attacker, damage.roll)):
            return
        situation, bonuses = (
            Situation(game, damage.target, damage.attacker, damage.attack, damage, damage.roll),
            Bonuses(),
        )
        for step in holding(found, situation, partial(_find_parts, situation, damage)):
            parts = situation.parts
            before = sum(part.amount for part in parts)
            total = max(0, adjusted(step, situation, before, bonuses))
            for part, changed in zip(parts, scaled(parts, total), strict=True):
                part.amount = changed.amount
            if explains and total != before:
                explain(situation, "before_damage", before, total, damage.target)
                if step.say is None:
                    credit(situation.held, situation.who)

    return before_damage


def _find_parts(situation: Situation, damage: Damage, step: CaseStep) -> bool:
    """Leave in `situation.parts` the parts of the damage for which the step's condition holds."""
    parts = []
    for part in damage.parts:
        situation.parts = [part]
        if part.amount and step.test(situation):
            parts.append(part)
    situation.parts = parts
    return bool(parts)


def granted_defences(found: Found, damage: Damage) -> dict[int, set[str]]:
    tx, granted = damage.target._tx, dict[int, set[str]]()
    situation, running = (
        Situation(tx.game, damage.target, damage.attacker, damage.attack, damage, damage.roll),
        tx.running,
    )
    for step in holding(found, situation, partial(_find_parts, situation, damage)):
        explain(situation, step.key, "", "", damage.target)
        for index, part in enumerate(damage.parts):
            if any(part is chosen for chosen in situation.parts):
                granted.setdefault(index, set()).add(step.key)
    tx.running = running
    return granted
