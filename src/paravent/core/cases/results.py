"""What a rule can do to a creature at a moment. Each key of `RESULTS` has a function that reads it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from paravent.core.api.drawing import draw
from paravent.core.cases import uses
from paravent.core.cases.advice import CHANGE_LIFE
from paravent.core.cases.carrier import Mention
from paravent.core.cases.effect_result import read_clear, read_effect
from paravent.core.cases.expressions.amounts import Amount, is_adjustment, read_adjustment, read_amount
from paravent.core.cases.expressions.operands import OperandReader, find_field
from paravent.core.cases.reading import OWN_MOMENTS, CaseReader
from paravent.core.cases.situation import CreatureAction, Situation
from paravent.core.cases.values import read_stat_table
from paravent.core.combat import budget, rolls
from paravent.core.dice.expression import Dice
from paravent.core.limits import NUMBER
from paravent.core.model.fields import NESTED_KINDS, Field, read_value
from paravent.core.model.state import Value
from paravent.core.model.tables import find_table
from paravent.core.rules.faults import at_key, within
from paravent.core.rules.moments import CORE_MOMENTS
from paravent.core.runtime.creature import Creature
from paravent.core.sheets import life
from paravent.core.sheets.damage import with_type
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.values import guess_value, read_flag, read_name


def _draw(case: CaseReader) -> CreatureAction:
    keys, rule = case.keys, case.rule
    name = read_name(keys["draw"], "draw")
    rule.mention(keys.place("draw"), Mention("table", name))

    def draw_on_table(situation: Situation, creature: Creature) -> None:
        tx = situation.game._tx
        try:
            find_table(tx.campaign, name)
        except Refusal as refusal:  # To refuse the command would take back the roll that led here.
            tx.say("{name}", name=refusal.text, secret=True)
            return
        situation.drawn = draw(tx, name, creature, secret=creature._sheet.hidden)[0]

    return draw_on_table


def _read_amount(key: str, case: CaseReader) -> Amount:
    amount = read_amount(case.operands(key), key, case.keys[key])
    if amount.dice.bounds()[1] <= 0 and not any(term.sign > 0 for term in amount.dice.terms):
        raise Refusal("{key} takes a number above 0, or dice.", key=key)
    return amount


def _rolled(amount: Amount, situation: Situation, creature: Creature) -> tuple[int, Text | int]:
    """An amount of life, and its wording for the log."""
    dice, is_carried = amount.dice_in(situation), situation.held.carrier.kind != "rule"
    total = max(0, situation.game._tx.roll(dice, situation.who if is_carried else creature))
    return total, tr("{dice} = {total}", dice=dice.value, total=total) if dice.terms else total


def _cause(situation: Situation, creature: Creature) -> Creature | None:
    """Who hurts or heals a creature: the bearer of a carried rule, or the source of its own condition."""
    if situation.held.carrier.kind == "rule" and not situation.action:
        return None
    return situation.party("source") if creature is situation.who else situation.who


def _hurt(case: CaseReader) -> CreatureAction:
    typed, name = case.by_type("hurt", _read_amount("hurt", case)), case.rule.name
    is_after_roll = case.is_after_roll

    def hurt(situation: Situation, creature: Creature) -> None:
        game, cause, roll = situation.game, _cause(situation, creature), situation.roll
        save = roll if is_after_roll and roll and roll.creature is creature else None
        for amount, kind in typed:
            total, working = _rolled(amount, situation, creature)
            game.say("{who} takes {sum}.", who=creature, sum=with_type(working, kind))
            game.hurt(creature, total, type=kind, source=name, attacker=cause, roll=save)

    return hurt


def _heal(case: CaseReader) -> CreatureAction:
    amount = _read_amount("heal", case)

    def heal(situation: Situation, creature: Creature) -> None:
        tx, rolled = situation.game._tx, life.FixedHealing(*_rolled(amount, situation, creature))
        total, working = life.offer(tx, creature, rolled, "rule", _cause(situation, creature))
        gained = life.possible_gain(tx, creature, total, "rule")
        if gained == total:
            tx.say("{who} recovers {sum}.", who=creature, sum=working)
        elif gained:
            tx.say("{who} recovers {gained} out of {sum}.", who=creature, gained=gained, sum=working)
        else:
            tx.say("{who} recovers nothing.", who=creature)
        life.regain(tx, creature, gained)

    return heal


def _drop(case: CaseReader) -> CreatureAction:
    drops = read_flag("drop", case.keys["drop"])

    def drop(situation: Situation, creature: Creature) -> None:
        tx, damage = situation.game._tx, situation.damage
        if drops and creature.life:
            if tx.blows is not None:
                tx.blows.append((damage.attacker if damage else None, creature, creature.life))
            if tx.log is not None:
                tx.log.record_life_change(creature._mention())
            life.set_life(tx, creature, 0, damage=damage)

    return drop


def _strike(case: CaseReader) -> CreatureAction:
    strikes = read_flag("strike", case.keys["strike"])

    def strike(situation: Situation, creature: Creature) -> None:
        who = situation.who
        if strikes and who is not creature and who.in_fight and creature.in_fight and not who.is_down:
            situation.game.attack(who, creature)

    return strike


def _grant(case: CaseReader) -> CreatureAction:
    part = case.turn_part("grant", case.keys["grant"])

    def grant(situation: Situation, creature: Creature) -> None:
        tx = situation.game._tx
        if creature.in_fight:
            tx.say("{who} has one more {name}.", who=creature, name=budget.label(part), public=True)
            budget.grant(tx, creature, part)

    return grant


def _amount(case: CaseReader) -> CreatureAction:
    moment, raw = case.scope.moment, case.keys["amount"]
    if case.rule.rules and not (moment and moment.amount):
        moments = [known.name for known in (*CORE_MOMENTS, *case.rule.moments.values()) if known.amount]
        raise Refusal("This moment has no amount. Those that have one are: {names}.", names=moments)
    adjustment = None if raw == "max" else read_adjustment(case.operands("amount"), "amount", raw, dice=True)

    def change(situation: Situation, creature: Creature) -> None:
        event = situation.event
        if event is None:
            return
        if adjustment is None:
            event._amount = event._amount if event._highest is None else event._highest
        else:
            event.amount = adjustment.apply(situation, 0 if adjustment.sign == "=" else event.amount)
        if situation.game.is_logging and isinstance(event._amount, int):
            explain(situation, event.moment, "", event.amount, event.creature)

    return change


def read_degree(case: CaseReader) -> Callable[[Situation], None]:
    """A degree by its name, or so many degrees up or down."""
    raw, types = case.keys["degree"], case.rule.roll_types
    degrees = list({degree: None for kind in types.values() for degree in kind.degrees})
    case.need_rolls("degree")
    shift = raw if type(raw) is int else 0
    name = "" if type(raw) is int else case.choice("degree", degrees) if types else str(raw)

    def change(situation: Situation) -> None:
        if (roll := situation.roll) is None:
            return
        known, before = roll._type.degrees, roll.degree
        roll.degree = (
            name if name in known else known[max(0, min(known.index(before) + shift, len(known) - 1))]
        )
        if roll.degree != before:
            explain(situation, "degree", tr(before), tr(roll.degree), roll.creature)

    return change


def _degree(case: CaseReader) -> CreatureAction:
    if case.rule.rules and not case.is_after_roll:
        raise Refusal("degree needs the moment of a roll, or no moment: {names}.", names=case.roll_moments())
    change = read_degree(case)
    return lambda situation, creature: change(situation)


def _late_modifier(case: CaseReader) -> CreatureAction:
    if case.scope.moment is None or case.scope.moment.name != "late_modifier" or case.scope.after_test:
        raise Refusal("late_modifier comes as the dice fall. Give it its own case.")
    amount = read_amount(case.operands("late_modifier"), "late_modifier", case.keys["late_modifier"])

    def add(situation: Situation, creature: Creature) -> None:
        tx, roll, dice = situation.game._tx, situation.roll, amount.dice_in(situation)
        assert roll is not None
        added = roll_modifier(dice, situation) if dice.terms else dice.constant
        roll.modifier += added
        rolls.judge(tx, roll)
        explain(situation, "roll modifier", "", f"{added:+}", roll.creature)

    return add


def roll_modifier(dice: Dice, situation: Situation) -> int:
    """Roll the dice that a rule adds to a roll, and tell them in the log."""
    tx, roller = situation.game._tx, situation.subject or situation.who
    is_secret = situation.held.step.is_secret or (situation.roll is not None and situation.roll.is_secret)
    total = tx.roll(dice, None if is_secret else roller, "" if is_secret else "{who} rolls for an effect")
    name, text = uses.label(situation.held, situation.who), f"+{dice}".replace("+-", "-")
    tx.say("{name}: {dice} = {total}.", name=name, dice=text, total=total, about=[roller], secret=is_secret)
    return total


def explain(situation: Situation, what: str, before: object, after: object, *about: object) -> None:
    """Tell `why` what the rule that is being read has done."""
    log, carrier = situation.game._tx.log, situation.held.carrier
    if log is not None:
        log.changed(carrier.plugin, what, about, before, after, carrier.name)


def _change(case: CaseReader) -> CreatureAction:
    keys, rule, changes = case.keys, case.rule, []
    for name, raw in read_stat_table("change", keys["change"]).items():
        with within("change"), at_key(path := (*keys.place("change"), name)):
            key, field = find_field(rule.stats, name, partial(rule.mention, path))
            if key == "life":
                raise Refusal("{key} can't change this way. {advice}", key=key, advice=CHANGE_LIFE)
            changes.append((key, field, _read_new_value(case.operands("change"), key, field, raw)))

    def change(situation: Situation, creature: Creature) -> None:
        for key, field, new_value in changes:
            if rule.has_stat(field, creature):
                write_stat(situation, creature, key, new_value(situation, creature.base(key)))

    return change


def _read_new_value(
    reader: OperandReader, key: str, field: Field | None, raw: object
) -> Callable[[Situation, Value | None], Value | None]:
    """From a stat's value to its new one. A number that a creature doesn't have stays missing."""
    if field and field.kind in NESTED_KINDS:
        raise Refusal("{key} is no number, so a rule can't change it.", key=key)
    if field.kind != "number" if field else not is_adjustment(raw):
        value = read_value(field, raw) if field else guess_value(key, raw)
        return lambda situation, old: value
    adjustment = read_adjustment(reader, key, raw, dice=True)
    limits = field or Field(key, key)
    low = -NUMBER if limits.minimum is None else limits.minimum
    high = NUMBER if limits.maximum is None else limits.maximum
    return lambda situation, old: (
        max(low, min(adjustment.apply(situation, old), high)) if type(old) is int else old
    )


def write_stat(situation: Situation, creature: Creature, key: str, value: Value | None) -> None:
    game, old = situation.game, creature.base(key)
    if value is not None and value != old:
        game.say(
            "{who}: {stat} {before} → {after}.",
            who=creature,
            stat=game.label(key),
            before="–" if old is None else old,
            after=value,
            secret=game.is_logging and game.is_secret(creature, key),
        )
        game.set(creature, **{key: value})


def _flee(case: CaseReader) -> CreatureAction:
    flees, moment = read_flag("flee", case.keys["flee"]), case.scope.moment
    if moment is None or moment.name in ("fight-start", "fight-end", *OWN_MOMENTS):
        raise Refusal('flee needs a moment during the fight, such as on = "turn-start".')

    def flee(situation: Situation, creature: Creature) -> None:
        if flees and creature.in_fight:
            situation.game.say("{who} flees.", who=creature)
            situation.game.leave(creature)

    return flee


# In the order in which they happen. A refusal that one raises points at its key.
RESULTS: dict[str, Callable[[CaseReader], CreatureAction]] = {
    "late_modifier": _late_modifier,
    "draw": _draw,
    "strike": _strike,
    "hurt": _hurt,
    "heal": _heal,
    "drop": _drop,
    "change": _change,
    "clear": read_clear,
    "effect": read_effect,
    "grant": _grant,
    "degree": _degree,
    "amount": _amount,
    "flee": _flee,
}
