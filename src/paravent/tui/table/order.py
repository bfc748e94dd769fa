"""The round order: whose turn it is, who is next, and who has acted."""

from __future__ import annotations

from textual import events
from textual.content import Content

from paravent.seats.session import Session
from paravent.seats.views.scene import CreatureView
from paravent.tui.render.cells import KEY, clip, fit_name, spread, window, wrap
from paravent.tui.render.creatures import side_colour, side_mark
from paravent.tui.table.roster import Picked
from paravent.tui.widgets.lines import LinesView


def order_in_one_line(session: Session, width: int) -> Content:
    """For a narrow window: whoever's turn it is, then those who follow, as far as they fit."""
    scene, translate = session.scene, session.translate
    if not scene.round:
        return Content.styled(translate("No fight."), "$muted")
    line = Content.styled(translate("Round {round}", round=scene.round) + " ", "bold")
    first = scene.turn or scene.next
    start = scene.order.index(first) if first else 0
    if scene.gm_is_playing:
        line += Content.styled(translate("The GM is playing."), "$primary")
    for creature in scene.order[start:] + scene.order[:start]:
        if creature is scene.turn:
            line += Content.styled(f"▶ {creature.name}{' ✓' * creature.acted}", KEY)
        elif not creature.down:
            name = Content.assemble((" › ", "$muted"), (creature.name, side_colour(session, creature.side)))
            if line.cell_length + name.cell_length > width:
                break
            line += name
    return clip(line, width)


class OrderPane(LinesView):
    def __init__(self, session: Session) -> None:
        super().__init__("order")
        self._session = session
        # What it says while there is no fight.
        self.advice = ""
        # The lines above the creatures.
        self._head: list[Content] = []
        self._followed: object = None

    def lay_out(self) -> tuple[int, int]:
        session, scene, width = self._session, self._session.scene, self.line_width
        translate, top = session.translate, self.top
        if not scene.round:
            self.set_title(Content(translate("Order")))
            self._head = wrap(Content.styled(self.advice, "$muted"), width)
            return len(self._head), top
        self.set_title(Content(translate("Round {round}", round=scene.round)))
        playing = Content.styled(translate("The GM is playing."), "$primary")
        self._head = wrap(playing, width) if scene.gm_is_playing else []
        count = len(self._head) + len(scene.order)
        followed, self._followed = self._followed, (scene.turn, scene.next, self.size)
        if followed != self._followed:
            # The one who is next stays in view too.
            for creature in filter(None, (scene.next, scene.turn)):
                top = window(count, self.size.height, len(self._head) + scene.order.index(creature), top)
            top = 0 if self._head else top
        return count, top

    def draw(self, top: int, height: int) -> list[Content]:
        head = self._head[top : top + height]
        first = max(0, top - len(self._head))
        return head + [self._line(c) for c in self._session.scene.order[first : first + height - len(head)]]

    def _line(self, creature: CreatureView) -> Content:
        session, scene = self._session, self._session.scene
        sign, style, remark = " ", "", ""
        if creature.down:
            sign, style = "✗", "$muted"
        elif creature is scene.turn:
            sign, style, remark = "▶", KEY, " ✓" * creature.acted
        elif creature.acted:
            sign, style = "✓", "$muted"
        if creature is scene.next and creature is not scene.turn:
            remark = " " + session.translate("next")
        name = fit_name(creature.name, self.line_width - 4 - len(remark)).rstrip()
        start = Content.assemble(
            (f"{sign} ", style),
            side_mark(session, creature.side),
            " ",
            (name, style + " strike" * creature.down),
        )
        return spread(start, Content.styled(remark, "$muted"), self.line_width)

    def on_click(self, event: events.Click) -> None:
        offset, order = event.get_content_offset(self), self._session.scene.order
        if offset and 0 <= (index := self.top + offset.y - len(self._head)) < len(order):
            self.post_message(Picked(order[index], opens=event.chain > 1))
