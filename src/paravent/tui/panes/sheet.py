"""The sheet of whoever's turn it is, and of the picked creature, where there is room for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from paravent.core.combat.life import HEALTH
from paravent.core.text.messages import freeze
from paravent.seats.views import scene
from paravent.seats.views.sheet import SheetView, StatView, sheet_view
from paravent.tui.panes.base import Pane
from paravent.tui.panes.roster import life_bar
from paravent.tui.session import Session
from paravent.tui.spans import Row, Span, paragraph, rule, spread, wrap

if TYPE_CHECKING:
    from paravent.tui.desk import Desk


class SheetPane(Pane):
    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        session = desk.session
        own = session.view.rows.get(session.viewer.hero)
        first = own or session.view.turn or desk.picker.row
        if first is None:
            return [rule([Span(session.words("Sheet"), "bold")], width)]
        rows = sheet_rows(session, first, width)
        if desk.picking and (second := desk.picker.row) and second is not first:
            rows += [(), *sheet_rows(session, second, width)]
        return rows


def stat_text(session: Session, stat: StatView) -> Row:
    """The value in force, after the sheet's own if they differ."""
    value = session.word(freeze(stat.in_force))
    if stat.base is None or stat.base == stat.in_force:
        return (Span(value, "bold"),)
    return Span(f"{session.word(freeze(stat.base))} → ", "muted"), Span(value, "key")


def sheet_rows(session: Session, row: scene.CreatureView, width: int) -> list[Row]:
    turn = "▶ " if row is session.view.turn else ""
    title = rule([Span(turn, "key"), session.mark(row.side), Span(f" {row.name}", "bold")], width)
    if row.life is None:
        return [title, (Span(session.word(HEALTH[row.health])),)]
    life = f" {row.life}/{row.max_life}"
    sheet = sheet_view(session.tx, session.view, row)
    return [title, (*life_bar(row, width - len(life)), Span(life, "bold")), *_details(session, sheet, width)]


def _details(session: Session, sheet: SheetView, width: int) -> Iterator[Row]:
    for stat in sheet.stats:
        label = session.word(stat.label)
        if isinstance(stat.in_force, str) and len(stat.in_force) + len(label) + 2 > width:
            yield from wrap([Span(f"{label} ", "muted"), Span(stat.in_force)], width, 2)
        elif stat.in_force is not None:
            yield spread([Span(label, "muted")], stat_text(session, stat), width)
    for _, text in sheet.effects:
        yield from wrap([Span("◆ ", "warning"), Span(session.word(text), "warning")], width, 2)
    for item in sheet.items:
        yield from wrap(
            [Span("† " if item.in_hand else "· ", "accent"), Span(session.word(item.text))], width, 2
        )
    for line in sheet.notes.splitlines():
        yield from paragraph(line, width, "muted italic")
