"""What happens between the fights of a day, and what the party has left."""

from __future__ import annotations

from collections import Counter

from paravent.core.actions import tactics
from paravent.core.combat import roster, turns
from paravent.core.engine.pending import run_call
from paravent.core.language.parser import parse
from paravent.core.rules.ruleset import Ruleset, Verb
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import life, stacks
from paravent.core.text.messages import tr
from paravent.core.text.spelling import always_quote
from paravent.forecast.staging import Rest, Stage

LIFE, STANDING, REMEDIES = tr("life").template, tr("standing").template, tr("remedies").template


def party(tx: Transaction, stage: Stage) -> list[Creature]:
    return [creature for creature in tx.here if creature.side == stage.side]


def what_is_left(tx: Transaction, stage: Stage) -> Counter[str]:
    """The party's life, how many of it stand, and the supplies of those who aren't out for good."""
    left = Counter[str]()
    for creature in party(tx, stage):
        left.update({LIFE: creature.life, STANDING: int(not creature.is_down)})
        if not creature.is_down or creature.state.can_be_attacked:
            left.update(supplies(tx, creature))
    return left


def supplies(tx: Transaction, creature: Creature) -> dict[str, int]:
    remedies = sum(stacks.count_of(tx.rules, item) for item in creature.items if item.get("heal"))
    return hooks.guarded(
        tx, lambda: hooks.consult(tx, "supplies", {REMEDIES: remedies}, _are_counts, creature), {}
    )


def _are_counts(value: dict[object, object]) -> bool:
    return all(isinstance(name, str) and type(count) is int and count >= 0 for name, count in value.items())


def end_fight(tx: Transaction, stage: Stage, tactic: tactics.Tactic) -> None:
    """It gives no experience, and the monsters that fled don't come back."""
    tx.new_line()
    turns.end_fight(tx, 0)
    roster.remove(
        tx, [creature for creature in tx.here if creature.side != stage.side and creature.is_monster]
    )
    for creature in tx.each(party(tx, stage)):
        hooks.fire(tx, "between_fights", creature)
    for creature in party(tx, stage):
        tactics.recover(tx, tactic, creature)
    tx.new_line()


def rest_command(rules: Ruleset) -> Verb | None:
    return rules.verbs.get("rest")


def has_long_rests(rules: Ruleset) -> bool:
    verb = rest_command(rules)
    return verb is not None and "long" in verb.command.usage


def rest(tx: Transaction, stage: Stage, length: Rest) -> None:
    """By the game's `rest` command. Without one, those who stand get all their life back."""
    verb, standing = rest_command(tx.rules), [c for c in party(tx, stage) if not c.is_down]
    if verb is None:
        tx.say("The party rests.")
        for creature in tx.each(c for c in standing if c.life < c.max_life):
            life.heal(tx, creature, creature.max_life - creature.life, "rest")
        return
    usage = verb.command.usage
    is_one_by_one = "WHO" in usage and "WHO…" not in usage
    names = [always_quote(creature.name) for creature in standing if not creature.is_monster]
    for words in names if is_one_by_one else [length if length in usage else ""]:
        run_call(tx, verb, parse(tx, verb, words, "rest"))
        tx.new_line()
