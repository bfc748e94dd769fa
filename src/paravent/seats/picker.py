"""The creature under a seat's cursor."""

from __future__ import annotations

from paravent.seats.seat_view import SeatView, Side
from paravent.seats.views.scene import CreatureView


def _members(sides: list[Side]) -> list[CreatureView]:
    return [creature for side in sides for creature in side.creatures]


class Picker:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._id = 0
        self._turn: object = None
        # Whom each creature last attacked from this seat.
        self._targets: dict[int, int] = {}
        self.follow_turn()

    @property
    def creature(self) -> CreatureView | None:
        return self._view.scene.rows.get(self._id)

    def pick(self, creature_id: int) -> None:
        self._id = creature_id

    def follow_turn(self) -> None:
        """When the turn changes, go to the likeliest target, so that attacking it takes one key."""
        scene = self._view.scene
        turn = (scene.scene, scene.round, scene.turn and scene.turn.id)
        if turn == self._turn and self.creature is not None:
            return
        self._turn = turn
        if scene.turn and (
            foes := [c for c in scene.order if c.side != scene.turn.side and not (c.down or c.is_neutral)]
        ):
            last = self._targets.get(scene.turn.id)
            self._id = min(foes, key=lambda foe: (foe.id != last, foe.life or 0, foe.id)).id
        elif self.creature is None:
            self._id = (self._view.own_hero and self._view.own_hero.id) or next(iter(scene.rows), 0)

    def remember_target(self) -> None:
        if turn := self._view.scene.turn:
            self._targets[turn.id] = self._id

    def move(self, steps: int) -> None:
        ids = [creature.id for creature in _members(self._view.hero_sides + self._view.enemy_sides)]
        if self._id in ids:
            self._id = ids[(ids.index(self._id) + steps) % len(ids)]

    def change_side(self, steps: int) -> None:
        """Go to the creature at the same place in the next side, or in the one before."""
        sides = [side.creatures for side in self._view.hero_sides + self._view.enemy_sides]
        picked = self.creature
        for number, here in enumerate(sides):
            if picked is not None and picked in here:
                there = sides[(number + steps) % len(sides)]
                self._id = there[min(here.index(picked), len(there) - 1)].id
