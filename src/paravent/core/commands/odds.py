"""The `odds` command."""

from paravent.core.commands.registry import Commands

commands = Commands()
