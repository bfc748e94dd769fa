"""One creature's sheet, as a seat may see it."""

from __future__ import annotations

from typing import NamedTuple

from paravent.core import effects, items
from paravent.core.fields import Field
from paravent.core.play import Play
from paravent.core.state import Item, Value
from paravent.core.text import Text
from paravent.views.scene import Row, SceneView


class StatView(NamedTuple):
    key: str
    label: Text | str
    field: Field | None
    base: Value | None
    in_force: Value | None


class ItemView(NamedTuple):
    item: Item
    text: Text
    in_hand: bool


class SheetView(NamedTuple):
    row: Row
    stats: tuple[StatView, ...] = ()
    items: tuple[ItemView, ...] = ()
    # Each effect's name, and its description.
    effects: tuple[tuple[str, Text], ...] = ()
    notes: str = ""


def sheet_view(play: Play, scene: SceneView, row: Row) -> SheetView:
    if row.life is None:
        return SheetView(row)
    creature, fields = play.creatures[row.id], play.rules.stats
    sheet = play.sheet(creature)
    return SheetView(
        row,
        tuple(
            StatView(key, fields.label(key), fields.find(key), scene.base(row, key), scene.value(row, key))
            for key in scene.stats(row)
        ),
        tuple(ItemView(item, items.describe(play, item), item is creature.weapon) for item in sheet.items),
        tuple((effect.name, effects.describe(play, effect)) for effect in sheet.effects),
        sheet.notes if play.seat.is_gm else "",
    )
