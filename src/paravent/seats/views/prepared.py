"""What the GM has prepared, and the pages that a party has, as lines that a search can go through."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from paravent.core.model.state import Scene, scene_label
from paravent.core.notes.handouts import readable_pages, readable_text
from paravent.core.notes.links import Target
from paravent.core.sheets.treasure import hoard_of
from paravent.core.text.links import with_labels
from paravent.core.text.messages import Arg, Listing, tr
from paravent.seats.seat_view import SeatView
from paravent.seats.views.log import LogLine


class Hit(NamedTuple):
    line: LogLine
    # The page or the scene that it opens.
    source: Target | None = None


def prepared_lines(view: SeatView) -> Iterator[Hit]:
    """Pages, and for the GM each scene's text, notes and loot, each creature, and the bestiary's notes."""
    campaign, visibility = view.table.campaign, view.tx.visibility

    def lines(scene: str, name: Arg, *texts: str, source: Target | None = None) -> Iterator[Hit]:
        paragraphs = [paragraph for text in texts for paragraph in text.split("\n") if paragraph.strip()]
        found: list[Arg] = [tr("{name}: {problem}", name=name, problem=p) for p in paragraphs]
        for text in found or [name]:
            yield Hit(LogLine(view.render(text), scene=scene), source)

    for page in readable_pages(visibility):
        text = page.text if visibility.is_gm else with_labels(readable_text(visibility, page))
        yield from lines("", page.name, text, source=Target("page", page.name))
    if not visibility.is_gm:
        return
    for name in campaign.scene_names():
        scene = campaign.scenes.get(name) or Scene()
        loot = [
            label
            for hidden in (False, True)
            for label in hoard_of(scene, hidden=hidden).labels(view.table.rules)
        ]
        texts = scene.text, scene.notes, view.render(Listing(tuple(loot)))
        yield from lines(name, scene_label(name), *texts, source=Target("scene", name))
    for sheet in campaign.creatures.values():
        yield from lines(
            sheet.scene, sheet.name, sheet.alias, sheet.notes, ", ".join(i.name for i in sheet.items)
        )
    for entry in (entry for entry in campaign.bestiary if entry.notes):
        yield from lines("", entry.name, entry.notes)
