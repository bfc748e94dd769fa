"""Rolling on a random table."""

from paravent.core.model.tables import find_table
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction


def draw(tx: Transaction, name: str, who: Creature | None, *, secret: bool) -> tuple[int, str]:
    """The total of the dice, and the text of its row."""
    table = find_table(tx.campaign, name)
    total = tx.roll(table.dice, who, "Random table")
    text = table.text_for(total)
    tx.say(
        "{name} ({dice} = {total}): {text}",
        name=table.name,
        dice=table.dice.value,
        total=total,
        text=text,
        secret=secret,
    )
    return total, text
