"""Commands for wounds, healing and tests."""

from paravent.core.actions.listing import can_be_attacked
from paravent.core.api.testable import testable_stats
from paravent.core.combat.stat_tests import roll_test
from paravent.core.commands.registry import CommandList
from paravent.core.dice.notation import labelled_parts, parse_roll
from paravent.core.history.events import JUST_AMOUNT
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import check_known
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import damage, life
from paravent.core.sheets.damage import Damage, DamagePart
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold

commands = CommandList()


def _roll_amount(tx: Transaction, amount: int | str, purpose: Text) -> tuple[int, Text]:
    """The amount, which is never below 0, and the sum that gave it."""
    total = tx.roll(amount, None, purpose.template)
    if total == amount:
        return total, tr("{number}", number=total)
    working = tr("{dice} = {total}", dice=amount, total=total)
    return (total, working) if total >= 0 else (0, tr("{sum} → {number}", sum=working, number=0))


def _typed_amounts(tx: Transaction, amount: int | str, usual: str) -> list[tuple[int | str, str]]:
    """A label that names one of the system's types of damage gives its dice that type."""
    types = {fold(word): name for name in tx.rules.damage_types for word in tx.rules.spellings(name)}
    parts = [
        (dice.value, next((types[word] for word in fold(label).split() if word in types), usual))
        for dice, label in labelled_parts(str(amount))
    ]
    return parts if len({kind for _, kind in parts}) > 1 else [(parse_roll(amount).value, parts[0][1])]


def _damage_types(tx: Transaction, owner: Creature | None) -> list[str]:
    return tx.rules.damage_types


@commands(
    "damage WHO… AMOUNT [armour=yes|no] [type=TYPE]",
    "Take life. Armour counts only with armour=yes.",
    complete={"TYPE": _damage_types},
    offered=lambda tx, creature: can_be_attacked(creature),
    menu_rank=2,
    reads_labels=True,
    implies_hero=True,
)
def damage_(
    tx: Transaction, who: list[Creature], amount: int | str, armour: bool = False, type: str = ""
) -> None:
    rolled = [
        (*_roll_amount(tx, dice, tr("Damage")), kind)
        for dice, kind in _typed_amounts(tx, amount, tx.rules.damage_type(type))
    ]
    sums = [damage.with_type(working, kind) for _, working, kind in rolled]
    text = tr("Damage {sum}", sum=sums[0] if len(sums) == 1 else sums, **JUST_AMOUNT)
    for creature in tx.each(who):
        parts = [DamagePart(total, kind) for total, _, kind in rolled]
        damage.deal(tx, Damage(creature, parts), text, armour=armour)


@commands(
    "heal WHO… AMOUNT",
    "Give life. It raises the dead only if they are named.",
    spares_dead=True,
    menu_rank=3,
    implies_hero=True,
)
def heal(tx: Transaction, who: list[Creature], amount: int | str) -> None:
    total, working = _roll_amount(tx, amount, tr("Healing"))
    for creature in tx.each(who):
        was_dead = life.is_dead(creature)
        life.heal(tx, creature, total, "gm", working)
        if was_dead and not life.is_dead(creature):
            tx.say("{who} comes back from the dead.", who=creature)


@commands(
    "test WHO… STAT [mod=N]",
    "Test a stat. For several, the result is whether all succeed.",
    players="own",
    offered=testable_stats,
    menu_rank=8,
    takes="test_options",
    implies_hero=True,
)
def test(tx: Transaction, who: list[Creature], stat: str, mod: int = 0, **options: object) -> bool:
    for creature in who:
        check_known(tx, creature, [stat])
    results = [roll_test(tx, creature, stat, mod, options) for creature in tx.each(who)]
    return all(results)
