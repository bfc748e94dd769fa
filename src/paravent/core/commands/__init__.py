"""The commands of every campaign. Each function takes the transaction, then its usage line's arguments."""

from paravent.core.commands import (
    bestiary,
    creatures,
    effects,
    fight,
    health,
    info,
    items,
    odds,
    parties,
    scenes,
    settings,
    talk,
    treasure,
)
from paravent.core.commands.adventure import pages
from paravent.core.commands.timekeeping import clocks, waiting

COMMANDS = [
    command
    for module in (
        creatures,
        fight,
        health,
        effects,
        items,
        treasure,
        scenes,
        waiting,
        clocks,
        parties,
        pages,
        bestiary,
        info,
        talk,
        odds,
        settings,
    )
    for command in module.commands
]
