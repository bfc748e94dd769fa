"""The commands that every campaign has. Each function takes the play, then its usage line's arguments."""

from paravent.core.commands import belongings, cast, combat, conditions, library, odds, scenes, settings, talk

COMMANDS = [
    command
    for module in (cast, combat, conditions, belongings, scenes, library, talk, odds, settings)
    for command in module.commands
]
