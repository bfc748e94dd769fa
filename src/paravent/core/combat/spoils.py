"""What monsters leave behind when they go from the table: their things, their notes, and their defeat."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.history.recap import FOUND
from paravent.core.model.namesakes import unnumbered
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import treasure


def leave_behind(tx: Transaction, leaving: Sequence[Creature]) -> None:
    """Call it before they are removed. Only those who are down leave their things."""
    monsters = [creature for creature in leaving if creature.is_monster]
    fallen = [monster for monster in monsters if monster.is_down]
    for hidden in (False, True):
        owners = [monster for monster in fallen if tx.sheet(monster).hidden == hidden]
        carried = tuple(unnumbered(item) for owner in owners for item in owner.items)
        hoard = treasure.Hoard(carried, sum(max(0, treasure.money_of(owner)) for owner in owners))
        if any(hoard):
            treasure.leave(tx, *hoard, hidden=hidden)
            tx.new_line()
            tx.say(FOUND, items=hoard.labels(tx.rules), public=True, secret=hidden)
    tx.new_line()
    if fight := tx.fight:
        sheets = [tx.sheet(monster) for monster in fallen if monster.id in fight.veterans]
        bare = (
            replace(s, life=0, items=(), effects=(), notes="", leader=0, extra="", is_npc=False)
            for s in sheets
            if not s.is_neutral
        )
        fight.fallen = (*fight.fallen, *bare)[-limits.CREATURES :]
    _keep_notes(tx, [monster for monster in monsters if tx.sheet(monster).notes])


def _keep_notes(tx: Transaction, monsters: Sequence[Creature]) -> None:
    """Notes that no entry or encounter has go to the scene's."""
    if not monsters:
        return
    models = [
        *tx.rules.bestiary(tx.campaign).written(),
        *(m for e in tx.campaign.encounters for m in e.monsters),
    ]
    elsewhere = {model.notes for model in models}
    for monster in monsters:
        notes, kept = tx.sheet(monster).notes, tx.place.notes
        if notes in elsewhere or notes in kept:
            continue
        if len(joined := f"{kept}\n\n{monster.name} — {notes}".strip()) <= limits.SCENE_TEXT_LENGTH:
            tx.change_place(notes=joined)
            tx.say("The notes on {who} are now the scene's.", who=monster, secret=True)
            tx.new_line()
        else:
            tx.say("{name}: {problem}", name=monster, problem=notes, secret=True)
            tx.new_line("note")
