"""What a rule can do to a creature at a moment. Each key of `RESULTS` has a function that reads it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from paravent.core.api.drawing import draw
from paravent.core.limits import EFFECTS, NUMBER
from paravent.core.model.fields import NESTED_KINDS, Field, read_value
from paravent.core.model.state import Value
from paravent.core.model.tables import find_table
from paravent.core.runtime.creature import Creature
from paravent.core.sheets import life
from paravent.core.sheets.damage import with_type
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key
from paravent.core.text.values import guess_value, read_flag, read_name
from paravent.loading.errors import at_key, within
from paravent.loading.rules.advice import CHANGE_LIFE
from paravent.loading.rules.compiled import CompiledRule, Mention
from paravent.loading.rules.effect_result import read_effect
from paravent.loading.rules.keys import RuleKeys
from paravent.loading.rules.operands import find_field
from paravent.loading.rules.situation import CreatureAction, Situation
from paravent.loading.rules.values import is_adjustment, read_adjustment, read_dice, read_stat_table


def _draw(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    name = read_name(keys["draw"], "draw")
    rule.mention(keys.place("draw"), Mention("table", name))

    def draw_on_table(situation: Situation, creature: Creature) -> None:
        tx = situation.game._tx
        try:
            find_table(tx.campaign, name)
        except Refusal as refusal:  # To refuse the command would take back the roll that led here.
            tx.say("{name}", name=refusal.text, secret=True)
            return
        total = draw(tx, name, creature, secret=creature._sheet.hidden)[0]
        if situation.drawn is not None:
            situation.drawn.append(total)

    return draw_on_table


def _read_amount(key: str, keys: RuleKeys) -> Callable[[Situation, Creature], tuple[int, Text | int]]:
    """What rolls the amount, and gives it with its wording for the log."""
    dice = read_dice(key, keys[key])
    if dice.bounds()[1] <= 0 and not any(term.sign > 0 for term in dice.terms):
        raise Refusal("{key} takes a number above 0, or dice.", key=key)
    amount = dice.value

    def roll(situation: Situation, creature: Creature) -> tuple[int, Text | int]:
        total = max(0, situation.game.roll(amount, creature))
        return total, tr("{dice} = {total}", dice=amount, total=total) if dice.terms else total

    return roll


def _hurt(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    roll = _read_amount("hurt", keys)
    kind = keys.read("type", lambda key, raw: rule.damage_type(read_name(raw, key))) if "type" in keys else ""

    def hurt(situation: Situation, creature: Creature) -> None:
        total, working = roll(situation, creature)
        situation.game.say("{who} takes {sum}.", who=creature, sum=with_type(working, kind))
        situation.game.hurt(creature, total, type=kind, source=rule.id)

    return hurt


def _heal(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    roll = _read_amount("heal", keys)

    def heal(situation: Situation, creature: Creature) -> None:
        total, working = roll(situation, creature)
        tx = situation.game._tx
        gained = life.possible_gain(tx, creature, total, "rule")
        if gained == total:
            tx.say("{who} recovers {sum}.", who=creature, sum=working)
        elif gained:
            tx.say("{who} recovers {gained} out of {sum}.", who=creature, gained=gained, sum=working)
        else:
            tx.say("{who} recovers nothing.", who=creature)
        life.regain(tx, creature, gained)

    return heal


def _change(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    changes = []
    for name, raw in read_stat_table("change", keys["change"]).items():
        with within("change"), at_key(path := (*keys.place("change"), name)):
            key, field = find_field(rule.stats, name, partial(rule.mention, path))
            if key == "life":
                raise Refusal("{key} can't change this way. {advice}", key=key, advice=CHANGE_LIFE)
            changes.append((key, field, _read_new_value(key, field, raw)))

    def change(situation: Situation, creature: Creature) -> None:
        for key, field, new_value in changes:
            if field is None or field not in rule.own.stats or rule.own.is_for(field, creature):
                write_stat(situation, creature, key, new_value(situation, creature.base(key)))

    return change


def _read_new_value(
    key: str, field: Field | None, raw: object
) -> Callable[[Situation, Value | None], Value | None]:
    """From a stat's value to its new one. A number that a creature doesn't have stays missing."""
    if field and field.kind in NESTED_KINDS:
        raise Refusal("{key} is no number, so a rule can't change it.", key=key)
    if field.kind != "number" if field else not is_adjustment(raw):
        value = read_value(field, raw) if field else guess_value(key, raw)
        return lambda situation, old: value
    adjustment = read_adjustment(key, raw, dice=True)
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
        )
        game.set(creature, **{key: value})


def _clear(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    raw = keys["clear"]
    names = [read_name(name, "clear") for name in (raw if isinstance(raw, list) and raw else [raw])[:EFFECTS]]
    for name in names:
        rule.mention(keys.place("clear"), Mention("effect", name))
    return lambda situation, creature: [situation.game.remove_effect(creature, name) for name in names]


def _flee(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    flees = read_flag("flee", keys["flee"])
    if "on" not in keys or fold_key(keys["on"]) in ("fight_start", "fight_end"):
        raise Refusal('flee needs a moment during the fight, such as on = "turn-start".')

    def flee(situation: Situation, creature: Creature) -> None:
        if flees and creature.in_fight:
            situation.game.say("{who} flees.", who=creature)
            situation.game.leave(creature)

    return flee


# In the order in which they happen. A refusal that one raises points at its key.
RESULTS: dict[str, Callable[[RuleKeys, CompiledRule], CreatureAction]] = {
    "draw": _draw,
    "hurt": _hurt,
    "heal": _heal,
    "change": _change,
    "clear": _clear,
    "effect": read_effect,
    "flee": _flee,
}
