"""Effects: reading them, putting them on, what they do at each turn, and taking them off."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.dice.notation import has_die, labelled_parts, parse_dice
from paravent.core.model.fields import Fields
from paravent.core.model.state import Effect, Sheet
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks, party_time
from paravent.core.runtime.creature import Creature, effect_label
from paravent.core.runtime.moments import Event, announce
from paravent.core.runtime.secret_stats import secret_keys
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import damage, life
from paravent.core.sheets.damage import Damage, DamagePart
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Arg, Text, secret, tr
from paravent.core.text.spelling import plain_signs
from paravent.core.text.times import checked, length_of, worded
from paravent.core.text.values import read_number

_SHIFT = r"(?:\d*[dD]\d+(?:[+-]\d+)?|\d+)"
# Plain shifts need nothing between them. Any other ends at a space or a comma.
_MODIFIERS = [
    re.compile(rf"([^\s=+,-]+)\s*(?:=\s*([+-]?{shift})|([+-]{shift}))[\s,]*")
    for shift in (_SHIFT, r"[\d(dD][^\s,=]*")
]
# What an effect may say besides its modifiers and its length, at the prompt and in a file.
OWN_KEYS = ("hurt", "heal", "type", "source")


def describe(tx: Transaction, effect: Effect, bearer: Creature) -> Text:
    """An effect with its modifiers and what is left of it. Only the GM reads those of secret stats."""
    shifts = {stat: f"{shift:+}" for stat, shift in effect.modifiers.items()} | dict(effect.dice)
    whole, kept = _describe(tx, effect, bearer, shifts), secret_keys(tx, bearer) if shifts else frozenset()
    if kept.isdisjoint(shifts):
        return whole
    public = {stat: shift for stat, shift in shifts.items() if stat not in kept}
    return tr("{text}", text=secret(whole, _describe(tx, effect, bearer, public)))


def _describe(tx: Transaction, effect: Effect, bearer: Creature, shifts: Mapping[str, str]) -> Text:
    """It names nobody whom the seat doesn't see."""
    details = [tr("{stat} {shift}", stat=tx.rules.stats.label(s), shift=shift) for s, shift in shifts.items()]
    if effect.hurt:
        details.append(tr("{amount} damage a turn", amount=damage.with_type(effect.hurt, effect.damage_type)))
    if effect.heal:
        details.append(tr("heals {amount} a turn", amount=effect.heal))
    if _is_in_sight(tx, source := tx.creatures.get(effect.source)):
        details.append(tr("from {who}", who=source))
    anchor = tx.creatures.get(effect.who)
    if effect.ends:
        details.append(tr("{time} left", time=worded(party_time.time_left(tx, bearer, effect), 2)))
    elif effect.rounds:
        details.append(tr("{count} {count:round|rounds}", count=effect.rounds))
    elif _is_in_sight(tx, anchor):
        start = effect.edge == "start"
        details.append(
            tr("until {who} plays", who=anchor) if start else tr("until {who} has played", who=anchor)
        )
    elif effect.edge:
        details.append(tr("a round at most"))
    if not details:
        return tr("{name}", name=with_value(tx, effect))
    return tr("{name} ({details})", name=with_value(tx, effect), details=details)


def with_value(tx: Transaction, effect: Effect) -> Arg:
    name = effect_label(tx, effect)
    return tr("{name} {number}", name=name, number=effect.value) if effect.value else name


def brief(tx: Transaction, effect: Effect, bearer: Creature) -> Arg:
    """An effect's name with what is left of it, for a pane."""
    name = with_value(tx, effect)
    left = (
        worded(party_time.time_left(tx, bearer, effect), 2, is_tight=True) if effect.ends else effect.rounds
    )
    return tr("{name}·{count}", name=name, count=left) if left else name


def shown(effects: Sequence[Effect]) -> list[Effect]:
    """One effect for each name: that with the highest value, then that which lasts longest."""
    best: dict[str, Effect] = {}
    for effect in effects:
        pair = effect, best.get(effect.name, effect)
        best[effect.name] = max(
            pair, key=lambda one: (one.value, not one.timed, not one.ends, one.ends, one.rounds)
        )
    return list(best.values())


def _is_in_sight(tx: Transaction, creature: Creature | None) -> bool:
    return creature is not None and tx.visibility.sees(tx.sheet(creature)) and not tx.sheet(creature).hidden


def modifier_key(stats: Fields, name: str) -> str:
    key = stats.key(name)
    field = stats.find(key)
    if key in ("life", "max_life") or (field and field.kind not in ("number", "dice")):
        raise Refusal("An effect can't shift {stat}. Use set, damage or heal.", stat=key)
    return key


def read_shift(key: str, raw: object) -> int | str:
    """A number, or dice with their sign, such as "+1d4"."""
    if not (isinstance(raw, str) and has_die(raw)):
        return read_number(key, raw)
    dice = str(parse_dice(raw))
    return dice if dice.startswith("-") else f"+{dice}"


def read_modifiers(stats: Fields, text: str) -> dict[str, int | str]:
    """Read `at=+2 pa-1 attack=+1d4`."""
    for pattern in _MODIFIERS:
        matches = list(pattern.finditer(plain := plain_signs(text)))
        if "".join(match[0] for match in matches) == plain.lstrip():
            return {modifier_key(stats, m[1]): read_shift(m[1], m[2] or m[3]) for m in matches}
    raise Refusal('"{text}" is no effect. Write stats and numbers, as in "STAT=+2 STAT=-1".', text=text)


def make(name: str, shifts: Mapping[str, int | str], rounds: int = 0) -> Effect:
    numbers = {stat: shift for stat, shift in shifts.items() if isinstance(shift, int)}
    dice = {stat: shift for stat, shift in shifts.items() if isinstance(shift, str)}
    return Effect(name, numbers, rounds, dice=dice)


def is_stat(stats: Fields, sheet_stats: Collection[str], key: str, raw: object) -> bool:
    """Whether one of `OWN_KEYS` stands for a stat to shift, as it did before effects had these keys."""
    if field := stats.find(key):
        return field.kind in ("number", "dice")
    try:
        number = read_number(key, raw)
    except Refusal:
        return False
    return stats.is_open and (key in sheet_stats or key not in ("hurt", "heal") or number <= 0)


def is_length(stats: Fields, raw: object, *, is_held: bool) -> bool:
    """Whether the value of `for` is meant as a time, and not as a shift of a stat of that name.

    `is_held` is true if a sheet may have such a stat of the GM's own.
    """
    if length_of(raw) is not None:
        return True
    try:
        read_shift("for", raw)
    except Refusal:
        return True
    is_signed = plain_signs(str(raw)).startswith(("+", "-"))
    return not (stats.find("for") or (stats.is_open and (is_held or is_signed)))


def check_one_length(rounds: object, until: object, time: object) -> None:
    if rounds and until:
        raise Refusal("Give rounds= or until=, not both.")
    if time and (rounds or until):
        raise Refusal("An effect that lasts for a time takes no rounds= and no until=.")


def read_amount(key: str, raw: object) -> int | str:
    """The life that an effect takes or gives at each turn."""
    dice = parse_dice(raw if isinstance(raw, str) else read_number(key, raw))
    if dice.bounds()[1] <= 0:
        raise Refusal("{key} takes a number above 0, or dice.", key=key)
    return dice.value


def label_of(amount: object) -> str:
    """The word after the dice of an amount that has been read, as in "1d6 fire"."""
    return labelled_parts(amount.partition("#")[0])[0].label if isinstance(amount, str) else ""


def type_of(rules: Ruleset, amount: object) -> str:
    """The type of damage that an amount's label names. Any other label is only a remark."""
    with suppress(Refusal):
        return rules.damage_type(label_of(amount))
    return ""


def with_keys_meant(stats: Fields, effect: Effect, held: Collection[str]) -> Effect:
    """`ac=+2` shifts defence, unless the effect does so too, or the sheet has an `ac`."""
    keys = {key: key for key in (*effect.modifiers, *effect.dice)}
    for key in keys:
        field = None if key in held else stats.synonym(key)
        if field and field.key not in ("life", "max_life", *keys.values()):
            keys[key] = field.key
    modifiers = {keys[key]: shift for key, shift in effect.modifiers.items()}
    return replace(effect, modifiers=modifiers, dice={keys[key]: dice for key, dice in effect.dice.items()})


def add(tx: Transaction, creature: Creature, effect: Effect, length: int = 0) -> bool:
    """Put an effect on, in place of any of the same name and cause, unless a rule keeps it off.

    Its `rounds` count from this point, and so does the `length` in milliseconds that it lasts for.
    """
    conditions = tx.rules.conditions
    if condition := conditions.find(effect.name):
        effect = replace(effect, name=condition.name, term=True)
    if not hooks.pass_value(tx, "effect_allowed", True, creature, effect.name):
        tx.say("{who} is not affected: {effect}.", who=creature, effect=effect_label(tx, effect), public=True)
        return False
    if effect.rounds:
        effect = replace(effect, slot=current_slot(tx))
    if length or (effect.timed and len(tx.campaign.parties) > 1):
        party = party_time.new_keeper(tx, creature)
        ends = length and checked(party_time.time_of(tx, party) + length)
        effect = replace(effect, ends=ends, party=party_time.party_to_note(creature, party))
        tx.expect(ends)
    if tx.rules.stats.is_open:
        effect = with_keys_meant(tx.rules.stats, effect, tx.sheet(creature).stats)
    key = conditions.key(effect.name)
    others = [
        old
        for old in tx.sheet(creature).effects
        if not (old.has_cause_of(effect) and conditions.key(old.name) == key)
    ]
    if len(others) >= limits.EFFECTS:
        raise Refusal("A creature has {limit} effects at most.", limit=limits.EFFECTS)
    tx.update(creature, effects=(*others, effect))
    if tx.log is not None:
        tx.say("{who}: {effect}.", who=creature, effect=describe(tx, effect, creature), about=[creature])
    _announce(tx, "effect-start", creature, effect)
    return True


def _announce(tx: Transaction, moment: str, creature: Creature, effect: Effect) -> None:
    source = tx.creatures.get(effect.source)
    announce(tx, Event(moment, creature, source, {"effect_name": effect.name}, effect=effect))


def origin_for(tx: Transaction, name: str, cause: str) -> str:
    """A condition lasts until its last cause ends. Any other effect replaces the one of its name."""
    return cause if tx.rules.conditions.find(name) else ""


def is_same(first: Effect, second: Effect) -> bool:
    """Whether the two are one effect, whose duration may have changed in between."""
    return first.name == second.name and first.has_cause_of(second)


def lower(tx: Transaction, creature: Creature, name: str, amount: int) -> None:
    """Take so much off the value of a condition, which ends at 0."""
    key = tx.rules.conditions.key

    def change(effect: Effect) -> Effect | None:
        if key(effect.name) != key(name):
            return effect
        return replace(effect, value=effect.value - amount) if effect.value > amount else None

    rewrite(tx, creature, change)
    for effect in shown([e for e in tx.sheet(creature).effects if key(e.name) == key(name)]):
        tx.say("{who}: {effect}.", who=creature, effect=with_value(tx, effect), about=[creature])


def remove(tx: Transaction, creature: Creature, name: str) -> bool:
    if not creature._sheet.effects:
        return False
    key = tx.rules.conditions.key
    named = [effect for effect in tx.sheet(creature).effects if key(effect.name) == key(name)]
    rewrite(tx, creature, lambda effect: None if effect in named else effect)
    return bool(named)


def current_slot(tx: Transaction) -> int:
    fight = tx.fight
    return fight.slots[fight.turn].key if fight and 0 <= fight.turn < len(fight.slots) else 0


def rewrite(tx: Transaction, creature: Creature, change: Callable[[Effect], Effect | None]) -> None:
    """Replace each of a creature's effects. None ends it."""
    before = tx.sheet(creature).effects
    after = [change(effect) for effect in before]
    if tuple(after) == before:
        return
    tx.update(creature, effects=(left := tuple(effect for effect in after if effect)))
    ended = [old for old, new in zip(before, after, strict=True) if new is None]
    last_of = {effect.name: effect for effect in ended}
    for old in ended:
        if any(effect.name == old.name for effect in left):
            tx.say(
                "{who}: {effect} goes on, from another source.", who=creature, effect=effect_label(tx, old)
            )
        elif last_of[old.name] is old:
            tx.say("{who}: {effect} ends.", who=creature, effect=effect_label(tx, old))
            hooks.fire(tx, "effect_ended", creature, old.name)
        rewrite(tx, creature, partial(_unless_child_of, old))
        _announce(tx, "effect-end", creature, old)


def _unless_child_of(parent: Effect, effect: Effect) -> Effect | None:
    return None if effect.parent == parent.name and effect.has_cause_of(parent) else effect


def forget_sources(tx: Transaction, gone: Sequence[Sheet]) -> None:
    had_alias = {sheet.id: bool(sheet.alias) for sheet in gone}

    def without_source(effect: Effect) -> Effect:
        is_orphan = effect.source in had_alias
        return replace(effect, source=0, unnamed=had_alias[effect.source]) if is_orphan else effect

    for creature in tx.creatures.values():
        if any(effect.source in had_alias for effect in tx.sheet(creature).effects):
            rewrite(tx, creature, without_source)


def hurt_and_heal(tx: Transaction, creature: Creature) -> None:
    """What a creature's effects do to its life as its turn starts."""
    for effect in tx.sheet(creature).effects:
        if effect.hurt and effect in tx.sheet(creature).effects:
            total, working = _roll_for(tx, creature, effect, effect.hurt)
            part = DamagePart(total, effect.damage_type, effect.name)
            damage.deal(tx, Damage(creature, [part], tx.creatures.get(effect.source)), working)
            tx.new_line()
        if effect.heal and effect in tx.sheet(creature).effects and not creature.is_down:
            total, working = _roll_for(tx, creature, effect, effect.heal)
            life.heal(tx, creature, total, "effect", working, tx.creatures.get(effect.source))
            tx.new_line()
    rewrite(tx, creature, lambda e: None if e.due and e.edge == "start" and e.who == creature.id else e)
    tx.new_line()


def _roll_for(
    tx: Transaction, creature: Creature, effect: Effect, amount: int | str
) -> tuple[int, Text | None]:
    total = max(0, tx.roll(amount, creature, "{who} rolls for an effect"))
    if tx.log is None:
        return total, None
    working = total if total == amount else tr("{dice} = {total}", dice=amount, total=total)
    return total, tr("{sum} ({name})", sum=working, name=effect_label(tx, effect))
