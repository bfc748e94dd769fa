"""When a player's terminal rings."""

from __future__ import annotations

from paravent.seats.session import Session


class TurnBell:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._rung_for: object = None

    def is_due(self) -> bool:
        """True once as each of the player's turns starts, and once for a question from another's command."""
        session, question = self._session, self._session.question
        if session.seat.role != "player" or (question and question.is_own):
            return False
        turn = session.scene.turn
        cause = question or (turn and session.is_own_turn and (session.scene.round, turn.id))
        is_new, self._rung_for = cause != self._rung_for, cause
        return bool(cause) and is_new
