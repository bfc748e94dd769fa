"""Tables, a stranger's plugins and campaign files for the tests of odds and forecasts."""

import json
from contextlib import closing
from textwrap import dedent

from paravent.cli.main import main
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.forecast.fights import play_fights
from paravent.forecast.running import Forecast
from paravent.forecast.staging import Setup, stage
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign

HERE = Setup("main")
# One blow ends it. Alf lands one 3 times in 10, and Bert 1 in 4.
DUEL = """
hero Alf courage=12 at=10 pa=10 life=1 damage=1
hero Bert side=rivals courage=11 at=10 pa=8 life=1 damage=1
"""
# In `generic`. Alf drops a rat at each turn, and takes 0 + 1 + 2 + 3 from four of them, or 10 from five.
SURE = """
hero Alf life=10 attack=99 damage=9 initiative=9
add Rat life=1 attack=99 damage=1 initiative=1
"""
ENDLESS = """
hero Alf courage=12 pr=20 damage=1d6
add Ork pr=20
"""


def table_of(script, *rules, system="oeil-noir", registry=None, seed=1):
    table = Table(Campaign(system, house_rules=rules), registry or PluginRegistry(), seed=seed)
    run(table, script)
    return table


def run(table, script):
    """The last command's result."""
    reply = None
    for line in script.strip().splitlines():
        reply = table.execute(line, Seat())
        assert reply.ok, f"{line}: {reply.error}"
    return reply and reply.result


def stranger(folder, hooks):
    """A shelf with the house rule `stranger`, from a file."""
    folder.mkdir(exist_ok=True)
    head = 'from paravent import HouseRule, hookimpl\nplugin = HouseRule("stranger", "Stranger", "A test.")\n'
    (folder / "stranger.py").write_text(head + dedent(hooks), "utf-8")
    return PluginRegistry([folder])


def saved(folder, script, system="oeil-noir"):
    path = folder / "game.toml"
    create_campaign(path, table_of(script, system=system).campaign, PluginRegistry())
    return path


def command(capsys, *words):
    """Its exit code, its output and its errors."""
    return main([*map(str, words), "--seed", "1"]), *capsys.readouterr()


def as_json(capsys, *words):
    code, output, errors = command(capsys, *words, "--json")
    assert (code, errors) == (0, "")
    return json.loads(output)


def staged(table, setup=HERE):
    return stage(table.campaign, table.rules, setup)


def tally_of(table, runs, setup=HERE):
    """In this process."""
    return play_fights(staged(table, setup), table.rules, 1, range(runs))


def forecast_of(table, runs, setup=HERE, *, seed=1, jobs=1):
    with closing(Forecast([staged(table, setup)], table.rules.library, runs, seed, jobs)) as forecast:
        assert forecast.wait(60)
    return forecast
