"""A rule's `effect`: a name, or a table with its length, its shifts and what it does at each turn."""

from __future__ import annotations

from functools import partial
from typing import Any

from paravent.core.model.fields import Fields
from paravent.core.runtime.creature import Creature
from paravent.core.sheets import effects
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold_key
from paravent.core.text.values import read_choice, read_name, read_number
from paravent.loading.errors import at_key, within
from paravent.loading.rules.advice import CHANGE_LIFE
from paravent.loading.rules.compiled import CompiledRule
from paravent.loading.rules.keys import RuleKeys
from paravent.loading.rules.operands import find_field
from paravent.loading.rules.situation import CreatureAction, Situation
from paravent.loading.rules.values import MOST_STATS

_OWN_KEYS = (*effects.OWN_KEYS, "until")
_ROLES = ("attacker", "target")
_ENDS = tuple(edge + role for edge in ("start", "end") for role in ("", ":attacker", ":target"))


def read_effect(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    raw, place = keys["effect"], keys.place("effect")
    table = dict(raw) if isinstance(raw, dict) else {"name": raw}
    shifts: dict[str, int | str] = {}
    own: dict[str, Any] = {}
    with within("effect"):
        if "name" not in table:
            raise Refusal('This entry has no name. Add: name = "…"')
        with at_key((*place, "name")):
            name = rule.texts.read("name", written := table.pop("name"))
        with at_key((*place, "rounds")):
            rounds = read_number("rounds", table.pop("rounds"), 1) if "rounds" in table else None
        if len(table) > MOST_STATS:
            raise Refusal("{key} has too many entries: the limit is {limit}.", key="effect", limit=MOST_STATS)
        for stat, value in table.items():
            with at_key(path := (*place, stat)):
                key, stats = fold_key(stat), rule.stats or Fields([], is_open=True)
                if key in _OWN_KEYS and not effects.is_stat(stats, (), key, value):
                    own[key] = _read_own_key(key, value, rule)
                else:
                    key = find_field(rule.stats, stat, partial(rule.mention, path), ("rounds", *_OWN_KEYS))[0]
                    _check_shifts(rule.stats, key)
                    shifts[key] = effects.read_shift(stat[:80], value)
        if rounds and "until" in own:
            raise Refusal("Give rounds= or until=, not both.")
        if "type" in own and "hurt" not in own:
            raise Refusal("type is that of the damage of hurt=, which is missing.")
    rule.effects.append(name)
    label = tr(name) if isinstance(written, dict) else name
    edge, _, role = own.pop("until", "").partition(":")
    source = own.pop("source", "")

    def put_on(situation: Situation, creature: Creature) -> None:
        # A sheet may have a skill called `heal`, in a system that takes any stat.
        skills = {key: own[key] for key in own if type(own[key]) is int and key in creature._sheet.stats}
        situation.game.add_effect(
            creature,
            label,
            shifts | skills,
            rounds=rounds,
            until=(edge, situation.party(role) or creature) if edge else None,
            source=situation.party(source),
            **{key: value for key, value in own.items() if key not in skills},
        )

    return put_on


def _read_own_key(key: str, raw: object, rule: CompiledRule) -> int | str:
    if key in ("hurt", "heal"):
        return effects.read_amount(key, raw)
    if key == "type":
        return rule.damage_type(read_name(raw, key))
    return read_choice(key, str(raw), _ENDS if key == "until" else _ROLES)


def _check_shifts(stats: Fields | None, key: str) -> None:
    if stats is None:
        return
    if key in ("life", "max_life"):
        raise Refusal("{key} can't change this way. {advice}", key=key, advice=CHANGE_LIFE)
    if (field := stats.find(key)) and field.kind not in ("number", "dice"):
        raise Refusal("{key} is no number, so a rule can't change it.", key=key)
