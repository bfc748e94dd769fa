"""What a turn holds. Its action has a part for each attack; anything else takes them all."""

from collections.abc import Sequence

from paravent import Creature, from_sheet, hookimpl, tr
from paravent_5e.moves import Move, Spell, Steps
from paravent_5e.repertoire import repertoire
from paravent_5e.sheet import number
from paravent_5e.terms import ACTION, BONUS, REACTION

# A turn allows one spell that spends a slot.
SLOT = tr("slot for this turn").template


@from_sheet
def multiattack(creature: Creature) -> tuple[Steps, ...]:
    """The routines that the creature's Multiattack allows. The usual one comes first."""
    move = repertoire(creature).multiattack
    return (move.steps, *move.or_steps) if move and move.steps else ()


@from_sheet
def parts_of_action(creature: Creature) -> int:
    return max(map(len, multiattack(creature)), default=0) or max(1, number(creature, "attacks", 1))


@hookimpl
@from_sheet
def turn_budget(creature: Creature) -> dict[str, int]:
    budget = {ACTION: parts_of_action(creature), BONUS: 1, REACTION: 1}
    return budget | {SLOT: 1} if creature.base("slots") else budget


@hookimpl
def action_size(creature: Creature) -> int:
    return parts_of_action(creature)


def _fits(names: Sequence[str], steps: Steps) -> bool:
    """Whether each name can have a step of its own."""
    distinct = {step: at for at, step in enumerate(steps)}
    return not names or any(
        names[0] in step and _fits(names[1:], (*steps[:at], *steps[at + 1 :]))
        for step, at in distinct.items()
    )


def cost_of(creature: Creature, move: Move, made: str) -> dict[str, int]:
    """`made` is what `limits.made` gives."""
    slot = {SLOT: 1} if isinstance(move, Spell) and move.level and creature.base("slots") else {}
    if isinstance(move, Spell) and move.readies and {move.kind, move.again} == {"action", "bonus"}:
        return {ACTION: parts_of_action(creature), BONUS: 1} | slot
    if move.kind == "bonus":
        return {BONUS: 1} | slot
    if move.kind != "action":
        return {REACTION: 1} if move.kind == "reaction" else {}
    routines, whole = multiattack(creature), parts_of_action(creature)
    if not routines:
        return {ACTION: 1 if move.is_attack else whole} | slot
    names = [*filter(None, made.split("|")), move.name]
    longest = max((len(steps) for steps in routines if _fits(names, steps)), default=0)
    # The last step of a short routine takes what is left of the action.
    parts = whole if not longest else 1 if longest > len(names) else whole - len(names) + 1
    return {ACTION: parts} | slot
