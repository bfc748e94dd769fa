"""What the GM has prepared, as lines that a search can go through."""

from __future__ import annotations

from collections.abc import Iterator

from paravent.core.model.state import Scene, scene_label
from paravent.core.sheets.treasure import hoard_of
from paravent.core.text.messages import Arg, Listing, tr
from paravent.seats.seat_view import SeatView
from paravent.seats.views.log import LogLine


def prepared_lines(view: SeatView) -> Iterator[LogLine]:
    """Each scene's text, notes and loot, each creature, and the notes of the bestiary. They have no time."""
    if not view.viewer.is_gm:
        return
    campaign = view.table.campaign

    def lines(scene: str, name: Arg, *texts: str) -> Iterator[LogLine]:
        paragraphs = [paragraph for text in texts for paragraph in text.split("\n") if paragraph.strip()]
        found: list[Arg] = [tr("{name}: {problem}", name=name, problem=p) for p in paragraphs]
        for text in found or [name]:
            yield LogLine(view.render(text), scene=scene)

    for name in campaign.scene_names():
        scene = campaign.scenes.get(name) or Scene()
        loot = [
            label
            for hidden in (False, True)
            for label in hoard_of(scene, hidden=hidden).labels(view.table.rules)
        ]
        yield from lines(name, scene_label(name), scene.text, scene.notes, view.render(Listing(tuple(loot))))
    for sheet in campaign.creatures.values():
        yield from lines(
            sheet.scene, sheet.name, sheet.alias, sheet.notes, ", ".join(i.name for i in sheet.items)
        )
    for entry in (entry for entry in campaign.bestiary if entry.notes):
        yield from lines("", entry.name, entry.notes)
