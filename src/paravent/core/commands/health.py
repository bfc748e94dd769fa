"""Commands for wounds, healing, effects and tests."""

from typing import Literal

from paravent.core.api.testable import testable_stats
from paravent.core.combat import attack, effects, life, order
from paravent.core.combat.stat_tests import roll_test
from paravent.core.commands.registry import CommandList
from paravent.core.language.directory import Directory
from paravent.core.model.state import Effect
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_number

commands = CommandList()


def _roll_amount(tx: Transaction, amount: int | str, purpose: Text) -> tuple[int, Text]:
    """The amount, which is never below 0, and the sum that gave it."""
    total = tx.roll(amount, None, purpose.template)
    if total == amount:
        return total, tr("{number}", number=total)
    working = tr("{dice} = {total}", dice=amount, total=total)
    return (total, working) if total >= 0 else (0, tr("{sum} → {number}", sum=working, number=0))


@commands(
    "damage WHO… AMOUNT [armour=yes|no]",
    "Take life. Armour counts only with armour=yes.",
    offered=lambda tx, creature: not creature.is_down,
    menu_rank=2,
    french_name="dégâts",
)
def damage(tx: Transaction, who: list[Creature], amount: int | str, armour: bool = False) -> None:
    total, working = _roll_amount(tx, amount, tr("Damage"))
    for creature in tx.each(who):
        attack.wound(tx, creature, total, tr("Damage {sum}", sum=working), None, armour=armour)


@commands("heal WHO… AMOUNT", "Give life, even to the dead.", menu_rank=3, french_name="soigner")
def heal(tx: Transaction, who: list[Creature], amount: int | str) -> None:
    total, working = _roll_amount(tx, amount, tr("Healing"))
    for creature in tx.each(who):
        tx.say("Healing {sum}.", sum=working, about=[creature])
        life.heal(tx, creature, total, "gm")


@commands(
    "effect WHO… EFFECT [STAT=±N…] [rounds=N] [until=WHEN]",
    "Put on an effect. WHEN is start:WHO or end:WHO.",
    complete={"EFFECT": lambda tx, owner: [effect for creature in tx.here for effect in creature.effects]},
    menu_rank=4,
)
def effect(
    tx: Transaction,
    who: list[Creature],
    effect: str,
    modifiers: dict[str, int],
    rounds: int | None = None,
    until: str = "",
) -> None:
    if rounds is not None and until:
        raise Refusal("Give rounds= or until=, not both.")
    made = Effect(effect, modifiers, 0 if rounds is None else read_number("rounds", rounds, 1))
    if until:
        edge, anchor = _read_until(tx, until)
        made = Effect(effect, modifiers, edge=edge, who=anchor.id)
    for creature in tx.each(who):
        effects.add(tx, creature, made)


def _read_until(tx: Transaction, until: str) -> tuple[Literal["start", "end"], Creature]:
    edge, _, name = until.partition(":")
    if fold(edge) not in ("start", "end") or not name:
        raise Refusal("Write until=start:WHO or until=end:WHO.")
    anchor = Directory(tx).creature(name)
    if tx.fight is not None:
        order.check_in_fight(tx.fight, anchor)
    return "start" if fold(edge) == "start" else "end", anchor


@commands("clear WHO… EFFECT", "End an effect.", offered=lambda tx, creature: creature.effects, menu_rank=5)
def clear(tx: Transaction, who: list[Creature], effect: str) -> None:
    known = [found.name for creature in who for found in tx.sheet(creature).effects]
    name = pick(effect, known)
    if name is None:
        raise Refusal(
            'There is no effect "{name}" on {who}. {hint}', name=effect, who=who, hint=hint(effect, known)
        )
    for creature in tx.each(who):
        effects.remove(tx, creature, name)


@commands(
    "test WHO… STAT [mod=N]",
    "Test a stat. For several, the result is whether all succeed.",
    players="own",
    offered=testable_stats,
    menu_rank=8,
)
def test(tx: Transaction, who: list[Creature], stat: str, mod: int = 0) -> bool:
    results = [roll_test(tx, creature, stat, mod) for creature in tx.each(who)]
    return all(results)
