"""The round order: whose turn it is, who is next, and who has acted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paravent.seats.views import scene
from paravent.tui.panes.base import Pane, off_screen
from paravent.tui.session import Session
from paravent.tui.spans import Row, Span, fit_name, paragraph, restyle, rule, width_of, window

if TYPE_CHECKING:
    from paravent.tui.desk import Desk


class OrderPane(Pane):
    _top = 0

    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        session, words, keymap = desk.session, desk.session.words, self.cockpit.keymap
        view = session.view
        if not view.round:
            advice = words("No fight. {key} starts one.", key=keymap.key_of("fight"))
            text = advice if keymap.get("fight") else words("No fight.")
            return [
                rule([Span(words("Order"), "bold")], width),
                *paragraph(text, width, "muted"),
                *_loot(session, width),
            ]
        banner = paragraph(words("The GM is playing."), width, "accent") if view.gm_is_playing else []
        room = max(1, height - 1 - len(banner))
        # The one who is next stays in view too.
        for row in (view.next, view.turn):
            if row is not None:
                self._top = window(len(view.order), room, view.order.index(row), self._top)
        self._top = max(0, min(self._top, len(view.order) - room))
        shown = view.order[self._top : self._top + room]
        title = [Span(words("Round {round}", round=view.round), "bold")]
        heading = rule([*title, *off_screen(self._top, len(shown), len(view.order))], width)
        return [heading, *banner, *(_line(session, row, width) for row in shown)]


def _loot(session: Session, width: int) -> list[Row]:
    names = [item.name for item in session.tx.loot[:20]] if session.viewer.is_gm else []
    return [(), *paragraph(session.words("Loot: {items}.", items=names), width)] if names else []


def _line(session: Session, row: scene.CreatureView, width: int) -> Row:
    view = session.view
    if row.down:
        sign, style = "✗", "muted struck"
    elif row is view.turn:
        sign, style = "▶", "key"
    else:
        sign, style = ("✓", "muted") if row.acted else (" ", "")
    remark = ""
    if row is view.turn:
        remark = "✓" if row.acted else ""
    elif row is view.next:
        remark = session.words("next")
    ending = (Span(f" {remark}" if remark else "", "muted"),)
    name = fit_name(row.name, width - 4 - width_of(ending)).rstrip()
    line = (
        Span(f"{sign} ", style.removesuffix(" struck")),
        session.mark(row.side),
        Span(" "),
        Span(name, style),
    )
    return restyle((*line, *ending), click=f"pick:{row.id}")
