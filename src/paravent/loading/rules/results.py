"""What a rule can do to a creature at a moment. Each key of `RESULTS` has a function that reads it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from paravent.core.api.game import Game
from paravent.core.model.fields import Fields
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key
from paravent.core.text.values import read_flag, read_number
from paravent.loading.errors import at_key, within
from paravent.loading.rules.advice import CHANGE_LIFE
from paravent.loading.rules.compiled import CompiledRule
from paravent.loading.rules.conditions import stat_field
from paravent.loading.rules.keys import RuleKeys
from paravent.loading.rules.values import read_dice

CreatureAction = Callable[[Game, Creature], object]
MOST_STATS = 20


def _read_amount(key: str, keys: RuleKeys) -> Callable[[Game, Creature], tuple[int, Text | int]]:
    """What rolls the amount, and gives it with its wording for the log."""
    dice = read_dice(key, keys[key])
    if not any(term.sign > 0 for term in dice.terms) and dice.constant <= 0:
        raise Refusal("{key} takes a number above 0, or dice.", key=key)
    amount = dice.value

    def roll(game: Game, creature: Creature) -> tuple[int, Text | int]:
        total = max(0, game.roll(amount, creature))
        return total, tr("{dice} = {total}", dice=amount, total=total) if dice.terms else total

    return roll


def _hurt(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    roll = _read_amount("hurt", keys)

    def hurt(game: Game, creature: Creature) -> None:
        total, working = roll(game, creature)
        game.say("{who} takes {sum}.", who=creature, sum=working)
        game.hurt(creature, total)

    return hurt


def _heal(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    roll = _read_amount("heal", keys)

    def heal(game: Game, creature: Creature) -> None:
        total, working = roll(game, creature)
        game.say("{who} recovers {sum}.", who=creature, sum=working)
        # That sentence comes before the new life, so it is corrected once the gain is known.
        sentences = game._tx.log.sentences if game._tx.log else []
        index = len(sentences) - 1
        if (gained := game.heal(creature, total)) < total and sentences:
            text = tr("{who} recovers {gained} out of {sum}.", who=creature, gained=gained, sum=working)
            sentences[index] = replace(
                sentences[index], text=text if gained else tr("{who} recovers nothing.", who=creature)
            )

    return heal


def _effect(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    raw, place = keys["effect"], keys.place("effect")
    table = dict(raw) if isinstance(raw, dict) else {"name": raw}
    with within("effect"):
        if "name" not in table:
            raise Refusal('This entry has no name. Add: name = "…"')
        with at_key((*place, "name")):
            name = rule.texts.read("name", written := table.pop("name"))
        with at_key((*place, "rounds")):
            rounds = read_number("rounds", table.pop("rounds"), 1) if "rounds" in table else None
        if len(table) > MOST_STATS:
            raise Refusal("{key} has too many entries: the limit is {limit}.", key="effect", limit=MOST_STATS)
        shifts = {}
        for stat, shift in table.items():
            with at_key(path := (*place, stat)):
                key = stat_field(rule.stats, stat, partial(rule.mention, path), ("rounds",))[0]
                _check_shifts(rule.stats, key)
                shifts[key] = read_number(stat[:80], shift)
    rule.effects.append(name)
    label = tr(name) if isinstance(written, dict) else name
    return lambda game, creature: game.add_effect(creature, label, shifts, rounds=rounds)


def _check_shifts(stats: Fields | None, key: str) -> None:
    if stats is None:
        return
    if key in ("life", "max_life"):
        raise Refusal("{key} can't change this way. {advice}", key=key, advice=CHANGE_LIFE)
    if (field := stats.find(key)) and field.kind in ("flag", "text"):
        raise Refusal("{key} is no number, so a rule can't change it.", key=key)


def _flee(keys: RuleKeys, rule: CompiledRule) -> CreatureAction:
    flees = read_flag("flee", keys["flee"])
    if fold_key(keys["on"]) in ("fight_start", "fight_end"):
        raise Refusal('flee needs a moment during the fight, such as on = "turn-start".')

    def flee(game: Game, creature: Creature) -> None:
        if flees and creature.in_fight:
            game.say("{who} flees.", who=creature)
            game.leave(creature)

    return flee


# In the order in which they happen. A refusal that one raises points at its key.
RESULTS: dict[str, Callable[[RuleKeys, CompiledRule], CreatureAction]] = {
    "hurt": _hurt,
    "heal": _heal,
    "effect": _effect,
    "flee": _flee,
}
