"""The party's pane and the enemies': life, the system's columns, and effects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from paravent.core.combat.life import HEALTH
from paravent.core.model.state import ENEMIES, PARTY
from paravent.core.text.messages import Arg
from paravent.seats.views import scene
from paravent.tui.panes.base import Pane, off_screen
from paravent.tui.session import Session
from paravent.tui.spans import (
    Row,
    Span,
    clip,
    fit,
    fit_name,
    highlight,
    restyle,
    rule,
    spread,
    width_of,
    window,
)

if TYPE_CHECKING:
    from paravent.tui.desk import Desk

_HEALTH_STYLES = {"unhurt": "good", "hurt": "good", "badly hurt": "warning", "down": "bad"}
_MARGIN = 4
_WIDEST_CELL = 10
_WIDE = 74


class Column(NamedTuple):
    heading: str
    cells: list[str]
    width: int


def life_bar(row: scene.CreatureView, width: int) -> Row:
    """Full only when unhurt, and empty only when down."""
    if row.life is None or not row.max_life:
        return ()
    filled = width if row.life >= row.max_life else min(width - 1, -(-row.life * width // row.max_life))
    style = "bad" if row.life * 4 <= row.max_life else _HEALTH_STYLES[row.health]
    return (Span("━" * filled, style), Span("┄" * (width - filled), "rule"))


def remarks(session: Session, row: scene.CreatureView) -> Row:
    """What else there is to know about a creature, the most pressing first."""
    words = session.words
    found = [
        Span(words("down") if row.down and row.life is not None else "", "bad"),
        Span(words("hidden") if row.hidden else "", "accent"),
        *(Span(session.word(effect), "warning") for effect in row.effects),
        Span(words("aside") if session.view.round and not row.in_fight and not row.down else "", "muted"),
        Span(row.side if row.side not in (PARTY, ENEMIES) else "", "muted"),
        Span(f"“{row.alias}”" if row.alias else "", "muted"),
    ]
    return tuple(span._replace(text=f" {span.text}") for span in found if span.text)


def _as_many_as_fit(remarks: Row, width: int) -> Row:
    """The first remarks, and the count of those left out."""
    if width_of(remarks) <= width or len(remarks) == 1:
        return remarks
    kept = max([1, *(count for count in range(len(remarks)) if width_of(remarks[:count]) + 3 <= width)])
    return (*clip(remarks[:kept], width - 3), Span(f" +{len(remarks) - kept}", "warning"))


class RosterPane(Pane):
    _top = 0
    _followed: object = None

    def scrolled(self, steps: int) -> None:
        self._top += steps

    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        session, words = desk.session, desk.session.words
        rows = session.party if self.id == "party" else session.enemies
        title = words("Party") if self.id == "party" else words("Enemies")
        if not rows:
            return [
                rule([Span(title, "bold")], width),
                clip([Span(f"  {self._advice(desk)}", "muted")], width),
            ]
        shown = self._window(desk, rows, height - 1)
        everyone = session.party + session.enemies
        lives = [f"{row.life}/{row.max_life}" for row in everyone if row.life is not None]
        life_width = max(map(len, lives), default=0)
        columns = [_column(session, heading, cell, shown) for heading, cell in session.view.columns(rows)]
        wanted = max(cell_len(row.name) + 2 * row.led for row in everyone)
        name_width, bar_width, columns = _share(width, max(wanted, 10), life_width, columns)
        counts = off_screen(self._top, len(shown), len(rows))
        start = rule([Span(title, "bold")], _MARGIN + name_width + 1)
        headings = "".join(f" {fit(c.heading, c.width).strip():>{c.width}}" for c in columns)
        room = bar_width + 1 + life_width
        life = words("Life") if len(words("Life")) < room else words("HP")
        heading = f"{life:─>{room}}" if rows[0].life is not None else ""
        titles = (*start, *_ruled(heading + headings), Span(" " if heading else ""))
        lines = [spread(titles, counts, width, Span("─", "rule"))]
        for index, row in enumerate(shown):
            style = "muted struck" if row.down else "bold" if row is session.view.turn else ""
            line: Row = (
                Span("▶ " if row is session.view.turn else "  ", "key"),
                session.mark(row.side),
                Span(" └ " if row.led else " ", "muted"),
                *_name(row, name_width - 2 * row.led, style),
                *self._life(session, row, bar_width, life_width),
                *(Span(f" {fit(c.cells[index], c.width).strip():>{c.width}}") for c in columns),
            )
            line += _as_many_as_fit(remarks(session, row), width - width_of(line))
            if width_of(line) + cell_len(row.weapon) + 4 <= width and row.weapon and width >= _WIDE:
                line = spread(line, [Span(f"† {row.weapon} ", "muted")], width)
            line = restyle(clip(line, width), click=f"pick:{row.id}")
            lines.append(highlight(line, width) if desk.picking and row is desk.picker.row else line)
        return lines

    def _life(self, session: Session, row: scene.CreatureView, bar_width: int, life_width: int) -> Row:
        if row.life is None:
            return (Span(session.word(HEALTH[row.health]), _HEALTH_STYLES[row.health]),)
        return (*life_bar(row, bar_width), Span(f" {f'{row.life}/{row.max_life}':>{life_width}}"))

    def _window(
        self, desk: Desk, rows: Sequence[scene.CreatureView], height: int
    ) -> Sequence[scene.CreatureView]:
        """Follow the cursor, or else the turn, whenever it moves."""
        focus = desk.picker.row if desk.picking else desk.session.view.turn
        if focus is not None and (focus.id, height) != self._followed and focus in rows:
            self._top = window(len(rows), height, rows.index(focus), self._top)
        self._followed = focus and (focus.id, height)
        self._top = max(0, min(self._top, len(rows) - height))
        return rows[self._top : self._top + height]

    def _advice(self, desk: Desk) -> str:
        keymap, words = self.cockpit.keymap, desk.session.words
        if not keymap.get("monsters"):
            return words("Nobody.")
        if self.id == "party":
            return words("Nobody yet. {key} makes a hero.", key=keymap.key_of("new-hero"))
        return words("Nobody. {key} opens the bestiary.", key=keymap.key_of("monsters"))


def _name(row: scene.CreatureView, width: int, style: str) -> Row:
    name = fit_name(row.name, width)
    return Span(name.rstrip(), style), Span(" " * (len(name) - len(name.rstrip()) + 1))


def _ruled(heading: str) -> Row:
    text = heading.lstrip("─")
    dashes = len(heading) - len(text)
    return Span("─" * (dashes - 1) + " " * bool(dashes), "rule"), Span(text, "muted")


def _column(
    session: Session,
    heading: Arg,
    cell: Callable[[scene.CreatureView], Arg],
    rows: Sequence[scene.CreatureView],
) -> Column:
    title, cells = session.word(heading), [session.word(cell(row)) for row in rows]
    return Column(title, cells, min(_WIDEST_CELL, max(2, cell_len(title), *map(cell_len, cells))))


def _share(width: int, name: int, life: int, columns: list[Column]) -> tuple[int, int, list[Column]]:
    """The widths of the name and the bar, and the columns that fit. A little is kept for remarks."""
    bar = 12 if width >= _WIDE else 8 if width >= 64 else 6
    columns = list(columns)
    while True:
        room = width - _MARGIN - 1 - bar - 1 - life - sum(column.width + 1 for column in columns)
        if room >= min(name, 10) or not columns:
            return max(4, min(name, 26, max(room - 9, min(room, 13)))), bar, columns
        columns.pop()
