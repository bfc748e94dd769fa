"""One creature's sheet, as a seat may see it."""

from __future__ import annotations

from typing import NamedTuple

from paravent.core.api import display
from paravent.core.model.fields import Field
from paravent.core.model.state import Item, Value
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, items
from paravent.core.text.messages import Arg, Text
from paravent.seats.views.actions import ActionView, action_views, budget_left
from paravent.seats.views.scene import CreatureView, SceneView


class StatView(NamedTuple):
    key: str
    label: Text | str
    field: Field | None
    base: Value | None
    in_force: Value | None

    @property
    def has_value(self) -> bool:
        """Whether it belongs on a compact sheet: it isn't 0, no or empty, unless a rule made it so."""
        return bool(self.in_force or self.base)


class ItemView(NamedTuple):
    item: Item
    text: Arg
    in_hand: bool


class SheetView(NamedTuple):
    row: CreatureView
    stats: tuple[StatView, ...] = ()
    items: tuple[ItemView, ...] = ()
    # Each effect's name, and its description.
    effects: tuple[tuple[str, Text], ...] = ()
    notes: str = ""
    actions: tuple[ActionView, ...] = ()
    # What it has left to spend, or "".
    budget: Arg = ""
    sections: tuple[display.Section, ...] = ()


def sheet_view(
    tx: Transaction, scene: SceneView, row: CreatureView, *, with_actions: bool = True
) -> SheetView:
    if not row.is_known:
        return SheetView(row)
    creature, fields = tx.creatures[row.id], tx.rules.stats
    sheet = tx.sheet(creature)
    return SheetView(
        row,
        tuple(
            StatView(key, fields.label(key), fields.find(key), scene.base(row, key), scene.value(row, key))
            for key in scene.stats(row)
        ),
        tuple(ItemView(item, items.describe(tx, item), item is creature.weapon) for item in sheet.items),
        tuple((effect.name, effects.describe(tx, effect, creature)) for effect in sheet.effects),
        sheet.notes if tx.seat.is_gm else "",
        tuple(action_views(tx, creature)) if with_actions and tx.chains["actions"] else (),
        budget_left(tx, creature),
        tuple(display.sections(tx, creature)),
    )
