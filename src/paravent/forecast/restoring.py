"""Giving back what creatures have spent, for a forecast that starts afresh."""

from __future__ import annotations

from itertools import islice

from paravent.core.history.edits import patch
from paravent.core.history.entries import Store, entries_not_undone
from paravent.core.model.state import Campaign, Sheet
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import stacks
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr

_MOST_STEPS = 5_000


def before_the_fight(campaign: Campaign, store: Store, scene: str) -> dict[int, Sheet]:
    """Each sheet as the scene's last fight began, or as it joined. It is empty if the log doesn't tell."""
    sheets: dict[int, Sheet] = {}
    for entry in islice(entries_not_undone(store), _MOST_STEPS):
        if entry.kind == "barrier":
            break
        if entry.kind != "step" or not entry.edits:
            continue
        was_on = _is_fighting(campaign, scene)
        try:
            campaign = patch(campaign, entry.edits, forward=False)
        except Refusal:
            break
        if was_on or _is_fighting(campaign, scene):
            sheets |= campaign.creatures
        if was_on and not _is_fighting(campaign, scene):
            return sheets
    return {}


def _is_fighting(campaign: Campaign, scene: str) -> bool:
    return scene in campaign.scenes and campaign.scenes[scene].fight is not None


def give_back(tx: Transaction, creature: Creature, earlier: Sheet) -> None:
    """Its items as they were, and each number that has gone down. It keeps what it has gained."""
    now, names = tx.sheet(creature), {item.name for item in earlier.items}
    spent = {
        key: old
        for key, old in earlier.stats.items()
        if isinstance(old, int) and isinstance(new := now.stats.get(key), int) and new < old
    }
    found = tuple(item for item in now.items if item.name not in names)
    tx.update(creature, stats=now.stats | spent, items=earlier.items + found)


def what_came_back(tx: Transaction, before: Sheet, after: Sheet) -> list[Text]:
    stats, listed = tx.rules.stats, []
    numbers: list[tuple[str, object, object]] = [("life", before.life, after.life)]
    for key, old, new in numbers + [(key, before.stats.get(key), new) for key, new in after.stats.items()]:
        if new != old and old is not None and new:
            listed.append(tr("{stat} {before} → {after}", stat=stats.label(key), before=old, after=new))
    return listed + [
        tr("{name}", name=stacks.label(tx.rules, item)) for item in after.items if item not in before.items
    ]
