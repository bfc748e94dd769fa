"""Commands that put effects on, and take them off."""

import re
from difflib import get_close_matches
from typing import Literal

from msgspec.structs import replace

from paravent.core.combat import order
from paravent.core.commands.registry import CommandList
from paravent.core.language.directory import Directory
from paravent.core.model.state import Effect
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.spelling import fold, hint, quote
from paravent.core.text.times import length_of, read_time
from paravent.core.text.values import read_number

commands = CommandList()


def _effect_names(tx: Transaction, owner: Creature | None) -> list[str]:
    declared = (condition.name for condition in tx.rules.conditions.declared.values())
    return list(dict.fromkeys([*declared, *(effect for creature in tx.here for effect in creature.effects)]))


@commands(
    "effect WHO… EFFECT [STAT=±DICE…] [rounds=N] [for=TIME] [until=WHEN] "
    "[hurt=DAMAGE] [heal=LIFE] [type=TYPE] [source=NAME]",
    "Put on an effect. WHEN is start:WHO or end:WHO.",
    complete={
        "EFFECT": _effect_names,
        "TYPE": lambda tx, owner: tx.rules.damage_types,
        "NAME": lambda tx, owner: Directory(tx).names(),
    },
    menu_rank=4,
    implies_hero=True,
)
def effect(
    tx: Transaction,
    who: list[Creature],
    effect: str,
    modifiers: dict[str, int | str],
    rounds: int | None = None,
    for_: str = "",
    until: str = "",
    **own: str,
) -> None:
    effects.check_one_length(rounds is not None, until, for_)
    if (
        (spaced := re.search(r" (for|pendant) (.+)", effect, re.IGNORECASE))
        and length_of(spaced[2])
        and not for_
    ):
        raise Refusal("To give it a length, write: {key}={value}", key=spaced[1], value=quote(spaced[2]))
    length = read_time(for_) if for_ else 0
    count = 0 if rounds is None else read_number("rounds", rounds, 1)
    edge, anchor = _read_until(tx, until) if until else ("", 0)
    effect, value = _name_and_value(tx, effect)
    if not (modifiers or own):
        _check_spelling(tx, effect)
    stats = tx.rules.stats
    for creature in tx.each(who):
        shifts = {
            k: raw for k, raw in own.items() if effects.is_stat(stats, tx.sheet(creature).stats, k, raw)
        }
        read = {effects.modifier_key(stats, key): effects.read_shift(key, raw) for key, raw in shifts.items()}
        made = replace(effects.make(effect, modifiers | read, count), edge=edge, who=anchor, value=value)
        made = _with_own_keys(tx, made, {k: v for k, v in own.items() if k not in shifts})
        effects.add(tx, creature, made, length)


def _name_and_value(tx: Transaction, typed: str) -> tuple[str, int]:
    """A number after the name of a condition is its value. After any other name, it is part of that name."""
    name, _, number = typed.rpartition(" ")
    conditions = tx.rules.conditions
    if re.fullmatch(r"[+-]?[0-9]+", number) and conditions.find(name) and not conditions.find(typed):
        return name, read_number(name, number, 1)
    return typed, 0


def _check_spelling(tx: Transaction, name: str) -> None:
    """A bare name that is nearly a condition's is a slip: no rule would know it."""
    conditions = tx.rules.conditions
    if conditions.find(name) is None and not any(creature.has_effect(name) for creature in tx.here):
        spellings = {fold(s): s for c in conditions.declared.values() for s in tx.rules.spellings(c.name)}
        if near := get_close_matches(fold(name), spellings, cutoff=0.8):
            raise Refusal(
                'No condition is called "{name}". Did you mean {word}?',
                name=name,
                word=[spellings[n] for n in near],
            )


def _with_own_keys(tx: Transaction, effect: Effect, own: dict[str, str]) -> Effect:
    if "type" in own and "hurt" not in own:
        raise Refusal("type is that of the damage of hurt=, which is missing.")
    return replace(
        effect,
        hurt=effects.read_amount("hurt", own["hurt"]) if "hurt" in own else 0,
        heal=effects.read_amount("heal", own["heal"]) if "heal" in own else 0,
        damage_type=tx.rules.damage_type(own.get("type", "")) or effects.type_of(tx.rules, own.get("hurt")),
        source=Directory(tx).creature(own["source"]).id if "source" in own else 0,
    )


def _read_until(tx: Transaction, until: str) -> tuple[Literal["", "start", "end"], int]:
    edge, _, name = until.partition(":")
    if fold(edge) not in ("start", "end", "debut", "fin") or not name:
        raise Refusal("Write until=start:WHO or until=end:WHO.")
    anchor = Directory(tx).creature(name)
    if tx.fight is not None:
        order.check_in_fight(tx.fight, anchor)
    return "start" if fold(edge) in ("start", "debut") else "end", anchor.id


@commands(
    "clear WHO… EFFECT",
    "End an effect.",
    offered=lambda tx, creature: creature.effects,
    menu_rank=5,
    implies_hero=True,
)
def clear(tx: Transaction, who: list[Creature], effect: str) -> None:
    known = [found.name for creature in who for found in tx.sheet(creature).effects]
    key = tx.rules.conditions.key
    name = next((name for name in known if key(name) == key(effect)), None) or pick(effect, known)
    if name is None:
        raise Refusal(
            'There is no effect "{name}" on {who}. {hint}', name=effect, who=who, hint=hint(effect, known)
        )
    for creature in tx.each(who):
        effects.remove(tx, creature, name)
