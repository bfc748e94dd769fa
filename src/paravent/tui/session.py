"""One seat at one table: what it sees now, in its language."""

from __future__ import annotations

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat, played_scenes
from paravent.core.model.state import ENEMIES, PARTY
from paravent.core.text.messages import Arg
from paravent.core.text.spelling import quote
from paravent.seats.translator import Translator
from paravent.seats.views.scene import CreatureView, SceneView
from paravent.tui.spans import Span
from paravent.tui.themes import SIDE_COLOURS

_MARKS = "●▲■◆▼○△□◇▽"


class Session:
    def __init__(self, table: Table, seat: Seat, language: str) -> None:
        self.table = table
        self.seat = seat
        self.language = language
        # Whether the GM has turned the screen to the players. Commands keep the GM's rights.
        self.screened = False
        self._worded_for: object = None
        self.update()

    def update(self) -> None:
        """Look at the table again."""
        table = self.table
        if self._worded_for != (table.rules, self.language):
            self._worded_for = (table.rules, self.language)
            self.words = Translator(self.language, table.rules.plugins)
        self.viewer = (
            Seat("spectator", scene=self.seat.scene_in(table.campaign)) if self.screened else self.seat
        )
        self.tx = table.look(self.viewer)
        self.view = SceneView(self.tx)
        sides = dict.fromkeys([PARTY, ENEMIES, *(row.side for row in self.view.rows.values())])
        self._sides = {side: index for index, side in enumerate(sides)}
        self.party = [row for row in self.view.rows.values() if row.friendly]
        others = [row for row in self.view.rows.values() if not row.friendly]
        self.enemies = sorted(others, key=lambda row: self._sides[row.side])

    def word(self, arg: Arg) -> str:
        return self.words.render(arg, self.tx.visibility)

    def mark(self, side: str) -> Span:
        index = self._sides[side]
        mark = _MARKS[index] if index < len(_MARKS) else chr(ord("A") + (index - len(_MARKS)) % 26)
        return Span(mark, f"side{index % SIDE_COLOURS}")

    @property
    def is_own_turn(self) -> bool:
        """Whether a player's hero, or one of its companions, has the turn."""
        return self.view.turn is not None and self.tx.visibility.controls(self.view.turn.id)

    def scenes(self) -> list[str]:
        return self.table.campaign.scene_names() if self.viewer.is_gm else played_scenes(self.table.campaign)

    def ref(self, row: CreatureView) -> str:
        """A creature as a word of one of this seat's commands."""
        return quote(self.table.campaign.creatures[row.id].name if self.seat.is_gm else row.name)
