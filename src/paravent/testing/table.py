from __future__ import annotations

from typing import Any

from paravent.core import table
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.names import Directory
from paravent.core.seat import Seat, player_seat
from paravent.core.state import Campaign
from paravent.loading import Shelf
from paravent.views.replies import reply_json, state_json
from paravent.views.words import Words


class Table:
    """A campaign of a system and house rules, given by id, on which a test runs commands."""

    def __init__(self, system: str, *rules: str, seed: int = 0, language: str = "en") -> None:
        self._table = table.Table(Campaign(system, house_rules=rules), Shelf(), seed=seed)
        self._language = language
        #: The lines that the last command logged.
        self.log: list[str] = []
        #: The faces that the last command rolled.
        self.dice: list[int] = []

    def run(self, script: str, *, player: str = "") -> Any:
        """Run commands, one a line, and return the last one's result. A refusal fails the test."""
        result = None
        for line in filter(str.strip, script.splitlines()):
            reply = self._execute(line, player)
            if not reply["ok"]:
                raise AssertionError(f"{line.strip()!r} was refused: {reply['error']}")
            self.log, self.dice, result = reply["log"], reply["dice"], reply["result"]
        return result

    def refuses(self, command: str, *, player: str = "") -> str:
        """Run a command that must be refused, and return the message."""
        reply = self._execute(command, player)
        if reply["ok"]:
            raise AssertionError(f"{command!r} was not refused: {reply['log']}")
        return str(reply["error"])

    def _execute(self, line: str, player: str) -> dict[str, Any]:
        seat = player_seat(self._table.campaign, player) if player else Seat()
        reply = self._table.execute(line, seat)
        if reply.culprit:
            raise AssertionError(f"{line.strip()!r} made a plugin fail: {reply.error}")
        return reply_json(self._table, seat, reply, Words(self._language, self._table.rules.plugins))

    def said(self, words: str) -> bool:
        """Whether the last command logged these words."""
        return any(words in line for line in self.log)

    def __getitem__(self, name: str) -> Creature:
        """A creature as it is now."""
        try:
            return Directory(self._table.look(Seat()), any_scene=True).creature(name)
        except Refusal as refusal:
            raise KeyError(str(refusal)) from None

    @property
    def state(self) -> dict[str, Any]:
        """The scene, as `paravent run --json` gives it: `round`, `turn`, `order` and `creatures`."""
        return state_json(self._table.look(Seat()))
