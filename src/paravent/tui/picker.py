"""The creature under the cursor."""

from __future__ import annotations

from paravent.seats.views.scene import CreatureView
from paravent.tui.session import Session


class Picker:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._id = 0
        self._turn: object = None
        # Whom each creature last attacked from here.
        self._targets: dict[int, int] = {}
        self.follow()

    @property
    def row(self) -> CreatureView | None:
        return self._session.view.rows.get(self._id)

    def pick(self, creature_id: int) -> None:
        self._id = creature_id

    def follow(self) -> None:
        """When the turn changes, go to the likeliest target, so that attacking it takes one key."""
        view = self._session.view
        turn = (view.scene, view.round, view.turn and view.turn.id)
        if turn == self._turn and self.row is not None:
            return
        self._turn = turn
        if view.turn and (foes := [row for row in view.order if row.side != view.turn.side and not row.down]):
            last = self._targets.get(view.turn.id)
            self._id = min(foes, key=lambda row: (row.id != last, row.life or 0, row.id)).id
        elif self.row is None:
            self._id = next(iter(view.rows), 0)

    def note_target(self) -> None:
        if turn := self._session.view.turn:
            self._targets[turn.id] = self._id

    def move(self, steps: int) -> None:
        ids = [row.id for row in self._session.party + self._session.enemies]
        if self._id in ids:
            self._id = ids[(ids.index(self._id) + steps) % len(ids)]

    def switch_pane(self) -> None:
        party, enemies, row = self._session.party, self._session.enemies, self.row
        if row and party and enemies:
            here, there = (party, enemies) if row.friendly else (enemies, party)
            self._id = there[min(here.index(row), len(there) - 1)].id
