"""What a game without life, or without fights, lacks of Paravent's own commands and fields."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from paravent.core.model.fields import Field
from paravent.core.rules.manifest import Command, System
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr

NO_LIFE, NO_FIGHTS = tr("This game has no life."), tr("This game has no fights.")
# The life that every creature of a game without life has. Nothing shows it, saves it or changes it.
TOKEN_LIFE = {"life": 1, "max_life": 1}

_ATTACKS = ("attack", "auto", "odds", "wield")
_TURNS = ("fight", "join", "next", "delay", "order", "initiative", "flee", "end", "lurk")
# By what is absent: the commands that need it, the options of `effect`, and the fields of sheets and items.
_COMMANDS = {NO_LIFE.template: ("damage", "heal", *_ATTACKS), NO_FIGHTS.template: (*_TURNS, *_ATTACKS)}
_EFFECT_OPTIONS = {NO_LIFE.template: "hurt|heal|type", NO_FIGHTS.template: "rounds|until|hurt|heal|type"}
_FIELDS = {NO_LIFE.template: ("life", "max_life", "heal", "range"), NO_FIGHTS.template: ("rounds", "range")}


class Absent:
    def __init__(self, system: System) -> None:
        has = ((NO_LIFE, system.has_life), (NO_FIGHTS, system.has_fights))
        self._reasons = [reason for reason, is_there in has if not is_there]
        # By the name of each command that the game lacks, why.
        self.commands = {name: reason for reason in self._reasons for name in _COMMANDS[reason.template]}

    def trimmed(self, commands: Iterable[Command]) -> list[Command]:
        """Those of Paravent's commands that the game has, with the options that it has."""
        kept = [command for command in commands if command.name not in self.commands]
        return [self._effect(command) if command.name == "effect" else command for command in kept]

    def _effect(self, command: Command) -> Command:
        for reason in self._reasons:
            usage = re.sub(rf" \[(?:{_EFFECT_OPTIONS[reason.template]})=\w+\]", "", command.usage)
            summary = command.summary if "WHEN" in usage else tr("Put on an effect.").template
            command = replace(command, usage=usage, summary=summary)
        return command

    def fields(self, common: Iterable[Field]) -> list[Field]:
        """Those of Paravent's fields that the game has."""
        return [f for f in common if not any(f.key in _FIELDS[reason.template] for reason in self._reasons)]

    def check(self, command: str) -> None:
        """Refuse what only a game that has this command can do."""
        if command in self.commands:
            raise Refusal(self.commands[command])
