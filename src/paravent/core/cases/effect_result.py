"""A rule's `effect`, with its length, its shifts and what it does at each turn, and a rule's `clear`."""

from __future__ import annotations

from functools import partial
from typing import Any

from paravent.core.cases import uses
from paravent.core.cases.advice import CHANGE_LIFE
from paravent.core.cases.carrier import Carrier, Mention
from paravent.core.cases.expressions.amounts import read_amount
from paravent.core.cases.expressions.operands import find_field
from paravent.core.cases.reading import CaseReader
from paravent.core.cases.situation import ROLES, CreatureAction, Situation
from paravent.core.cases.values import MOST_STATS, read_names, read_stat_table
from paravent.core.model.fields import Fields
from paravent.core.rules.faults import at_key, within
from paravent.core.runtime.creature import Creature
from paravent.core.sheets import effects
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, fold_key
from paravent.core.text.times import read_time, written
from paravent.core.text.values import read_choice, read_name, read_number

_OWN_KEYS = (*effects.OWN_KEYS, "until")
_ENDS = tuple(edge + role for edge in ("start", "end") for role in ("", *(f":{role}" for role in ROLES)))


def read_effect(case: CaseReader) -> CreatureAction:
    raw, place, rule = case.keys["effect"], case.keys.place("effect"), case.rule
    table = dict(raw) if isinstance(raw, dict) else {"name": raw}
    shifts: dict[str, int | str] = {}
    own: dict[str, Any] = {}
    lasts = None
    with within("effect"):
        if "name" not in table:
            raise Refusal('This entry has no name. Add: name = "…"')
        with at_key((*place, "name")):
            name = rule.texts.read("name", spelled := table.pop("name"))
        with at_key((*place, "rounds")):
            rounds = read_number("rounds", table.pop("rounds"), 1) if "rounds" in table else None
        value = None
        if "value" in table and (rule.rules is None or rule.rules.conditions.find(name)):
            with at_key((*place, "value")):
                value = read_amount(case.operands("effect"), "value", table.pop("value"))
        if len(table) > MOST_STATS:
            raise Refusal("{key} has too many entries: the limit is {limit}.", key="effect", limit=MOST_STATS)
        for stat, given in table.items():
            with at_key(path := (*place, stat)):
                key, stats = fold_key(stat), rule.stats or Fields([], is_open=True)
                if key == "for" and effects.is_length(stats, given, is_held=stats.is_open):
                    lasts = written(read_time(given))
                elif key in _OWN_KEYS and not effects.is_stat(stats, (), key, given):
                    own[key] = _read_own_key(key, given, rule)
                else:
                    key = find_field(
                        rule.stats, stat, partial(rule.mention, path), ("rounds", "for", *_OWN_KEYS)
                    )[0]
                    _check_shifts(rule.stats, key)
                    shifts[key] = effects.read_shift(stat[:80], given)
                if key == "hurt" and key in own and (label := effects.label_of(given)):
                    own.setdefault("type", rule.type_of_label(label, path))
        effects.check_one_length(rounds, own.get("until"), lasts)
        if "type" in own and "hurt" not in own:
            raise Refusal("type is that of the damage of hurt=, which is missing.")
    rule.effects.append(name)
    if rule.rules and not rule.rules.conditions.find(name):
        rule.mention(place, Mention("condition", name))
    shown = tr(name) if isinstance(spelled, dict) else name
    edge, _, role = own.pop("until", "").partition(":")
    source = own.pop("source", "" if rule.kind == "rule" else "self")

    def put_on(situation: Situation, creature: Creature) -> None:
        # A sheet may have a skill called `heal`, in a system that takes any stat.
        skills = {key: own[key] for key in own if type(own[key]) is int and key in creature._sheet.stats}
        cause, owner = situation.party(source) if source else None, uses.owner(situation.held, situation.who)
        # What a condition puts on keeps the secret of that condition's source.
        if source == "self" and owner is not None and owner is not situation.who:
            cause = owner
        situation.game.add_effect(
            creature,
            shown,
            shifts | skills,
            rounds=rounds,
            lasts=lasts,
            until=(edge, (role and situation.party(role)) or creature) if edge else None,
            # An effect's name is kept from players only if they know its source by an alias.
            source=None if source == "self" and cause is creature and not creature._sheet.alias else cause,
            secret=owner is None,
            value=max(1, value.roll(situation)) if value else 0,
            origin=effects.origin_for(situation.game._tx, name, rule.name),
            **{key: value for key, value in own.items() if key not in skills},
        )

    return put_on


def read_clear(case: CaseReader) -> CreatureAction:
    """Names end their effects. A table takes so much off the value of each condition."""
    raw, rule = case.keys["clear"], case.rule
    lowered = read_stat_table("clear", raw) if isinstance(raw, dict) else {}
    amounts = {read_name(name, "clear"): read_number(name, amount, 1) for name, amount in lowered.items()}
    names = list(amounts) or read_names("clear", raw)
    for name in names:
        rule.mention(case.keys.place("clear"), Mention("effect", name))

    def clear(situation: Situation, creature: Creature) -> None:
        game, held = situation.game, situation.held
        for name in names:
            # A case that asks about its condition's source ends the effect of that source alone.
            is_own = (
                "source" in held.step.reads and creature is situation.who and fold(name) == fold(rule.name)
            )
            if name in amounts:
                effects.lower(game._tx, creature, name, amounts[name])
            else:
                game.remove_effect(creature, held.effect if is_own else name)

    return clear


def _read_own_key(key: str, raw: object, rule: Carrier) -> int | str:
    if key in ("hurt", "heal"):
        return effects.read_amount(key, raw)
    if key == "type":
        return rule.damage_type(read_name(raw, key))
    return read_choice(key, str(raw), _ENDS if key == "until" else ROLES)


def _check_shifts(stats: Fields | None, key: str) -> None:
    if stats is None:
        return
    if key in ("life", "max_life"):
        raise Refusal("{key} can't change this way. {advice}", key=key, advice=CHANGE_LIFE)
    if (field := stats.find(key)) and field.kind not in ("number", "dice"):
        raise Refusal("{key} is no number, so a rule can't change it.", key=key)
