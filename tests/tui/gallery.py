"""Every screen, reached by keys from a sample. The snapshot tests and the screenshots both come from here."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from textual.events import Paste

from paravent import storage
from paravent.core.model.seat import player_seat
from paravent.forecast.running import ENOUGH
from paravent.loading import PluginRegistry
from paravent.tui.screens.adventure.screen import AdventureScreen
from tests.forecast.test_screen import finished as forecast_finished
from tests.forecast.test_screen import opened as forecast_opened
from tests.tui.driver import NOON, play, running, seated

SIZES = {"80x24": (80, 24), "140x40": (140, 40), "45x30": (45, 30)}
MID_FIGHT = "fight\n" + "auto\n" * 18
RIVALS = "remove enemies\nset Ilwen side=Écarlates\nset Malo side=Écarlates\n"
PASTED = """\
Monster,Hit Points,Armor Class,to_hit,Init,Lair
Fen Imp,7 (2d6),15 (bark),+4,+2,reeds
Salt Wyrm,256 (19d12 + 133),19,+14,–1,the flats
Tide Ghost,varies,11,+5,+1,the pier
"""


class Shot(NamedTuple):
    keys: tuple[str, ...] = ()
    script: str = MID_FIGHT
    # A sample's system, or None for the start screen.
    system: str | None = "oeil-noir"
    language: str = "en"
    player: bool = False
    forecast: bool = False
    paste: str = ""


SHOTS = {
    "start": Shot(system=None),
    "new-campaign": Shot(("'new", "enter", "'oeil", "enter", "'Le gué", "down", "right"), system=None),
    "oeil-noir": Shot(("down",)),
    "baston": Shot(("down",), "fight\n" + "auto\n" * 9, "baston"),
    "dh2": Shot(("down",), "fight\n" + "auto\n" * 4, "dh2"),
    "generic": Shot(("down",), "fight\n" + "auto\n" * 9, "generic"),
    "5e": Shot(("down",), "fight\n" + "auto\n" * 9, "5e"),
    "5e-bestiary": Shot(("f3", "'dragon cr 10", "down"), "", "5e"),
    "5e-targets": Shot(("down", "w", "m", "g"), "initiative Quill 30\nfight", "5e"),
    "french": Shot(("down",), language="fr"),
    "light": Shot(("f9", "'damage g")),
    "contrast": Shot(("f9", "f9", "'damage Zorglub 3", "enter")),
    "question": Shot(("'create Ilse dice=5,6,5,6,5,3", "enter"), ""),
    "real-dice": Shot(("f8", "down", "a", "4", "enter"), "fight"),
    "players-view": Shot(("f7",)),
    "player": Shot(player=True),
    "sheet": Shot(("down", "left", "s")),
    "notes": Shot(
        ("down", "left", "s", "up", "enter", "enter", "enter", "'- Owes the **ferryman** 12 silver")
    ),
    "test": Shot(("down", "left", "x")),
    "rivals": Shot(("down",), RIVALS + MID_FIGHT),
    "form": Shot(("down", "d", "'2d6", "down", "right")),
    "creature-menu": Shot(("down", "m")),
    "new-hero": Shot(("f2", "down", "enter", "'Ilse")),
    "bestiary": Shot(("f3", "down")),
    "encounters": Shot(("'encounters", "enter")),
    "house-rules": Shot(("'rules", "enter", "'poison")),
    "new-rule": Shot(("'rules", "enter", "'new", "enter", "'Last stand", "down", "'life < 25%", "down")),
    "actions": Shot(("down", "left", "w")),
    "adventure": Shot(("'adventure", "enter", "down", "down"), ""),
    "room": Shot(("down",), "go 2"),
    "loot": Shot(("down", "l"), "go 2"),
    "shop": Shot(("down", "$"), "go 2"),
    "gamebook": Shot(script="go 7\ngo 22\ngo 14", system="dh2", language="fr"),
    "forecast": Shot(("down",) * 8 + ("space",), "", forecast=True),
    "day": Shot(("down", "right", "down", "left"), "", "5e", forecast=True),
    "share": Shot(("'share", "enter")),
    "palette": Shot(("ctrl+p",)),
    "help": Shot(("f1",)),
    "search": Shot(("ctrl+f", "'parry")),
    "import-file": Shot(("'import", "enter")),
    "import": Shot(script="", system="generic", paste=PASTED),
    "export": Shot(("'export", "enter")),
    "backups": Shot(("'backups", "enter")),
}


@asynccontextmanager
async def showing(shot, size, runs=60):
    options = {"size": size, "language": shot.language}
    if shot.system is None:
        async with running(**options) as screen:
            await screen.press(*shot.keys)
            yield screen
        return
    sample = next(sample for sample in storage.samples() if sample.system == shot.system)
    with (
        storage.open_table(storage.copy_sample(sample), PluginRegistry(), seed=7) as opened,
        # A screen is the same on every machine.
        patch("paravent.network.addresses.own_addresses", list),
    ):
        table = opened.table
        table._clock = count(NOON).__next__
        if shot.player:
            hero = next(iter(table.campaign.creatures.values())).name
            app = seated(table, player_seat(table.campaign, hero), remote=True, **options)
        else:
            app = running(lambda app: app.sit_at_file(opened), **options)
        async with app as screen:
            play(table, shot.script)
            if shot.forecast:
                await forecast_opened(screen, runs, ENOUGH)
            if shot.paste:
                screen.app.post_message(Paste(shot.paste))
                await screen.settle()
            await screen.press(*shot.keys)
            if shot.forecast:
                await forecast_finished(screen)
            while isinstance(dialog := screen.app.screen, AdventureScreen) and dialog._is_ticking:
                await asyncio.sleep(0.05)
                await screen.settle()
            yield screen
