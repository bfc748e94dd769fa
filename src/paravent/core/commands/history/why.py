"""The `why` command: the dice of the last step, and what each plugin did to its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from paravent.core import limits
from paravent.core.commands.history.undo import is_seats_own
from paravent.core.dice.sources import Die
from paravent.core.history.events import Change
from paravent.core.history.interleaving import steps_to_undo
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Arg, Text, Who, plugin_name, tr

# By the hook that passes a value on, or the part of an attack that a house rule changed.
_LABELS = {
    "joins_fight": tr("takes part in the fight"),
    "initiative": tr("initiative"),
    "tie_break": tr("tie-break"),
    "draw_lots": tr("order among equals"),
    "defence_allowed": tr("defence allowed"),
    "damage_rolled": tr("damage rolled"),
    "damage_absorbed": tr("damage absorbed"),
    "before_damage": tr("damage taken"),
    "life_loss": tr("life lost"),
    "effect_allowed": tr("effect allowed"),
    "healing_limit": tr("limit of healing"),
    "item_used": tr("item used up"),
    "roll_test": tr("test passed"),
    "modifier": tr("attack modifier"),
    "faces": tr("attack dice"),
    "hit": tr("attack hits"),
    "can_defend": tr("defence allowed"),
    "defended": tr("defence holds"),
    "armour_counts": tr("armour counts"),
    "harmless": tr("blow is harmless"),
    "dice": tr("damage dice"),
    "advantage": tr("advantage"),
    "disadvantage": tr("disadvantage"),
    "roll modifier": tr("modifier of the roll"),
    "fails": tr("fails without a roll"),
    "reroll": tr("reroll"),
    "degree": tr("degree of success"),
    "resist": tr("resistance"),
    "immune": tr("immunity"),
    "vulnerable": tr("vulnerability"),
    "healing": tr("healing"),
    "stat_in_roll": tr("added to the roll"),
}
_FROM_A_REAL_VALUE = ("before_damage", "life_loss")


def why(tx: Transaction) -> None:
    steps = islice(steps_to_undo(tx.store, tx.campaign), limits.STEPS_OF_OTHERS)
    if (step := next((step for _, step in steps if is_seats_own(tx, step)), None)) is None:
        raise Refusal("There is no command to explain yet.")
    tx.say("Why: {command}", command=step.command)
    tx.new_line("heading")
    # A number in force is worked out each time that a rule reads it.
    changes = {str(text): text for text in (_change(tx, change) for change in step.changes)}
    reasons = [*_rolls(step.dice), *changes.values()]
    for reason in reasons or [tr("No die was rolled, and no plugin changed a number.")]:
        tx.say("{name}", name=reason, secret=True)
        tx.new_line()


def _rolls(dice: Sequence[Die]) -> Iterator[Text]:
    for (purpose, sides, real), group in groupby(dice, lambda die: (die.purpose, die.sides, die.real)):
        faces = [die.face for die in group]
        roll = tr("{count}d{sides} = {faces}", count=len(faces), sides=sides, faces=faces)
        if real:
            roll = tr("{roll} (real {count:die|dice})", roll=roll, count=len(faces))
        yield tr("{purpose}: {roll}.", purpose=purpose or tr("Roll"), roll=roll)


def _change(tx: Transaction, change: Change) -> Text:
    is_stat = change.hook == "stat_value"
    what: Arg = _LABELS.get(change.hook, change.hook)
    if is_stat:
        what = tx.rules.stats.label(str(change.about[-1]))
    if creatures := [arg for arg in change.about if isinstance(arg, Who)]:
        what = tr("{name} ({details})", name=what, details=creatures)
    cause = tr(change.rule) if isinstance(change.rule, str) and "{" not in change.rule else change.rule
    if change.rule in ("", change.plugin):
        cause = plugin_name(change.plugin)
    if change.after == "":
        return tr("{plugin}: {what}.", plugin=cause, what=what)
    # The system sets the first real value. The one before it is only the hook's starting value.
    is_first = change.plugin == tx.rules.system.id and not (change.rule or is_stat)
    if change.before == "" or (is_first and change.hook not in _FROM_A_REAL_VALUE):
        value = change.after
    else:
        value = tr("{before} → {after}", before=change.before, after=change.after)
    return tr("{plugin}, {what}: {value}.", plugin=cause, what=what, value=value)
