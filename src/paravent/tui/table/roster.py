"""The heroes' pane and the enemies': each side under its heading, with life, stats and effects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from paravent.seats.seat_view import Side
from paravent.seats.session import Session
from paravent.seats.views.scene import CreatureView
from paravent.tui.render.cells import KEY, clip, fit, fit_name, spread, widest, window
from paravent.tui.render.creatures import HEALTH_COLOURS, life_bar, remarks, side_colour, side_mark
from paravent.tui.widgets.containers import Stack
from paravent.tui.widgets.lines import LinesView

# The cells before a name: the turn's arrow and the side's mark.
_MARGIN = 4
_WIDEST_CELL, _WIDEST_NAME = 10, 26
_ROOM_FOR_WEAPONS = 68


class Picked(Message):
    """A creature was clicked. A double click opens it."""

    def __init__(self, creature: CreatureView, *, opens: bool) -> None:
        super().__init__()
        self.creature = creature
        self.opens = opens


class _StatColumn(NamedTuple):
    heading: str
    # By creature id.
    cells: dict[int, str]
    width: int

    def cell(self, text: str) -> str:
        return f" {fit(text, self.width).strip():>{self.width}}"


class _Widths(NamedTuple):
    name: int
    bar: int
    life: int
    columns: list[_StatColumn]


class Rosters(Stack, can_focus=True):
    """Both panes. While it has the focus, a creature is picked, and letters act on it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "screen.move_cursor(-1)"),
        Binding("down", "screen.move_cursor(1)"),
        Binding("left", "screen.change_side(-1)"),
        Binding("right", "screen.change_side(1)"),
        Binding("shift+tab,escape,colon", "screen.stop_picking"),
        Binding("tab", "screen.stop_picking(True)"),
    ]


class RosterPane(LinesView):
    def __init__(self, session: Session, id: str) -> None:
        super().__init__(id)
        self._session = session
        # Its title and its advice while nobody is in it.
        self.when_empty = ("", "")
        self.is_picking = False
        # Each line's side, and its creature or None for the side's heading. The first heading is the title.
        self._entries: list[tuple[Side, CreatureView | None]] = []
        self._followed: object = None

    def set_sides(self, sides: Sequence[Side]) -> int:
        """Returns the lines that it needs."""
        self._entries = [(side, creature) for side in sides for creature in (None, *side.creatures)][1:]
        return max(1, len(self._entries))

    def lay_out(self) -> tuple[int, int]:
        """Follow the cursor, or else the turn, whenever it moves."""
        session, top, height = self._session, self.top, self.size.height
        focus = session.picker.creature if self.is_picking else session.scene.turn
        followed, self._followed = self._followed, focus and (focus.id, height)
        index = next(
            (i for i, (_, creature) in enumerate(self._entries) if focus and creature is focus), None
        )
        if index is not None and followed != self._followed:
            top = window(len(self._entries), height, index, top)
        return len(self._entries), top

    def draw(self, top: int, height: int) -> list[Content]:
        entries = self._entries[top : top + height]
        if not entries:
            self.set_title(Content(self.when_empty[0]))
            return [clip(Content.styled(self.when_empty[1], "$muted"), self.line_width)]
        widths = self._widths([creature for _, creature in entries if creature])
        self.set_title(self._heading(self._entries[max(0, top - 1)][0], widths))
        return [
            self._line(creature, widths) if creature else self._inner_heading(side, widths)
            for side, creature in entries
        ]

    def _widths(self, shown: list[CreatureView]) -> _Widths:
        """Names and life line up across both panes. Columns are dropped from the right until all fits."""
        session, width = self._session, self.line_width
        everyone = session.scene.rows.values()
        life = widest(f"{c.life}/{c.max_life}" for c in everyone if c.life is not None)
        headings = widest(side.heading for side in session.hero_sides + session.enemy_sides) - _MARGIN + 2
        name = max(10, headings, *(cell_len(c.name) + 2 * c.led for c in everyone))
        bar = (12 if width >= _ROOM_FOR_WEAPONS else 8 if width >= 60 else 6) * session.table.rules.has_life
        columns = []
        for heading, cell in session.scene.columns(shown):
            title, cells = session.render(heading), {c.id: session.render(cell(c)) for c in shown}
            columns.append(
                _StatColumn(title, cells, min(_WIDEST_CELL, max(2, widest([title, *cells.values()]))))
            )
        while (room := width - _MARGIN - 2 - bar - life - sum(c.width + 1 for c in columns)) < 13 and columns:
            columns.pop()
        # Some room is kept for remarks.
        return _Widths(max(4, min(name, _WIDEST_NAME, max(room - 9, min(room, 13)))), bar, life, columns)

    def _heading(self, side: Side, widths: _Widths) -> Content:
        """It starts one cell to the right of the lines, as a border's title does."""
        session = self._session
        style = f"bold {side_colour(session, side.name)}"
        if not side.creatures[0].is_known or not (widths.bar or widths.columns):
            return Content.styled(side.heading, style)
        room = _MARGIN + widths.name + 1 + widths.bar + widths.life
        title = fit(side.heading, _MARGIN + widths.name).rstrip()
        life = session.translate("Life")
        life = life if len(life) < widths.bar + widths.life else session.translate("HP")
        life *= bool(widths.bar)
        dashes = "─" * (room - cell_len(title) - len(life) - 2)
        labels = life + "".join(column.cell(column.heading) for column in widths.columns)
        return Content.assemble(
            (title, style), (f" {dashes} ", "not bold $rule"), (labels, "not bold $muted")
        )

    def _inner_heading(self, side: Side, widths: _Widths) -> Content:
        heading = Content.assemble(" ", self._heading(side, widths), " ")
        return Content.assemble(heading, ("─" * (self.line_width - heading.cell_length), "$rule"))

    def _line(self, creature: CreatureView, widths: _Widths) -> Content:
        session, width = self._session, self.line_width
        is_picked = self.is_picking and creature is session.picker.creature
        has_turn = creature is session.scene.turn
        style = "$muted strike" if creature.down else "bold" if has_turn else "$muted" * creature.absent
        padded = fit_name(creature.name, widths.name - 2 * creature.led)
        name = padded.rstrip()
        line = Content.assemble(
            ("▶ " if has_turn else "  ", KEY),
            side_mark(session, creature.side),
            (" └ " if creature.led else " ", "$muted"),
            (name, "bold reverse $primary" if is_picked else style),
            padded[len(name) :] + " ",
            self._life(creature, widths),
            "".join(column.cell(column.cells[creature.id]) for column in widths.columns if creature.is_known),
        )
        line += remarks(session, creature, width - line.cell_length)
        weapon = Content.styled(f"† {creature.weapon}", "$muted")
        if creature.weapon and width >= max(_ROOM_FOR_WEAPONS, line.cell_length + weapon.cell_length + 2):
            line = spread(line, weapon, width)
        return line.truncate(width, pad=True).stylize_before("on $highlight") if is_picked else line

    def _life(self, creature: CreatureView, widths: _Widths) -> Content:
        if not creature.is_known:
            return Content.styled(self._session.render(creature.status), HEALTH_COLOURS[creature.health])
        if creature.life is None:
            return Content(" ")
        if creature.is_npc and creature.max_life == 1:  # It was given no life.
            return Content(" " * (widths.bar + 1 + widths.life))
        return life_bar(creature, widths.bar) + f" {f'{creature.life}/{creature.max_life}':>{widths.life}}"

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        for _, creature in self._entries[self.top + offset.y :][:1] if offset is not None else ():
            if creature is not None:
                self.post_message(Picked(creature, opens=event.chain > 1))
