"""What a turn holds. Its action has a part for each attack; anything else takes them all."""

from collections.abc import Sequence

from paravent import Creature, from_sheet, hookimpl, tr
from paravent_5e.moves import Move, Spell
from paravent_5e.sheet import number, trait

ACTION = "action"
BONUS = tr("bonus action").template
REACTION = tr("reaction").template
# A turn allows one spell that spends a slot.
SLOT = tr("slot for this turn").template

Steps = Sequence[Sequence[str]]


@from_sheet
def multiattack(creature: Creature) -> Steps:
    move = trait(creature, "Multiattack")
    return move.steps if move else ()


@from_sheet
def parts_of_action(creature: Creature) -> int:
    return len(multiattack(creature)) or max(1, number(creature, "attacks", 1))


@hookimpl
@from_sheet
def turn_budget(creature: Creature) -> dict[str, int]:
    budget = {ACTION: parts_of_action(creature), BONUS: 1, REACTION: 1}
    return budget | {SLOT: 1} if creature.base("slots") else budget


def _fits(names: Sequence[str], steps: Steps) -> bool:
    """Whether each name can have a step of its own."""
    distinct = {tuple(step): at for at, step in enumerate(steps)}
    return not names or any(
        names[0] in step and _fits(names[1:], [*steps[:at], *steps[at + 1 :]])
        for step, at in distinct.items()
    )


def cost_of(creature: Creature, move: Move, made: str) -> dict[str, int]:
    """`made` is what `limits.made` gives."""
    slot = {SLOT: 1} if isinstance(move, Spell) and move.level and creature.base("slots") else {}
    if move.kind == "bonus":
        return {BONUS: 1} | slot
    if move.kind != "action":
        return {REACTION: 1} if move.kind == "reaction" else {}
    steps = multiattack(creature)
    is_part = _fits([*filter(None, made.split("|")), move.name], steps) if steps else move.is_attack
    return {ACTION: 1 if is_part else parts_of_action(creature)} | slot
