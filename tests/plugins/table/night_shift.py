"""The game of docs/plugins/clocks.md, which has a pane, a key, no life and no fights."""

from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.loading import PluginRegistry
from tests.plugins.pages import blocks, read_page
from tests.tui.driver import play

HEIST = """\
hero Ana nerve=2
hero Bo wits=3
add Watchman
clock Alarm size=6
clock "[b]Dawn[/b] comes" size=8
clock "The mole talks" hidden
tick Alarm
tick Alarm"""


def registry_in(folder, more=""):
    """`more` is added to the game's source."""
    source = "".join(block.text for block in blocks(read_page("clocks")) if block.language == "python")
    (folder / "night_shift.py").write_text(source + more, "utf-8")
    return PluginRegistry([folder])


def heist(folder, more=""):
    registry = registry_in(folder, more)
    table = Table(new_campaign(registry, "night-shift", (), "The museum"), registry, seed=1)
    play(table, HEIST)
    return table
