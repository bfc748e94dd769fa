from pathlib import Path

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.prepared.fresh import fresh_adventure
from paravent.core.sheets import stacks
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_lines
from paravent.storage import import_into
from paravent.storage.campaign.writer import Writer
from paravent.storage.exchange.adventure import AdventureSource
from tests.storage.tools import REGISTRY, play, read

MILL = """\
format = 3
title = "The Mill"
system = "oeil-noir"
house_rules = ["lucky"]
rules = [{ id = "lucky", stats = { at = 1 } }]
npcs = [{ name = "Maud", scene = "1 Race", notes = "The aunt." }]
monsters = [
  { name = "Gobelin 1", scene = "1 Race", life = 12, at = 7, courage = 5, items = ["gourdin"], money = 2 },
  { name = "Gobelin 2", scene = "1 Race", life = 12, at = 7, courage = 5, notes = "Has the key." },
  { name = "Loup", scene = "2 Loft", life = 14, at = 9, courage = 9, hidden = true },
]
bestiary = [{ name = "Rat", life = 2, courage = 1, notes = "Squeaks." }]
items = [{ name = "Elixer", price = 30, text = "Bitter." }]
encounters = [{ name = "Swarm", monsters = [{ name = "Rat", count = 3 }] }]
tables = [{ name = "Noises", rows = ["An owl", "A creak"] }]
pages = [{ name = "Letter", text = "Come at midnight." }]
conditions = [{ name = "soaked", stats = { pa = -1 } }]

[[scenes]]
name = "1 Race"
text = "Black water."
notes = "The sluice is stuck."
loot = ["corde", { name = "torche", count = 3 }]
money = 9

[[scenes]]
name = "2 Loft"
text = "Flour."
notes = "A rotten plank."
loot = [{ name = "Elixer", hidden = true }]
hidden_money = 25

[[scenes]]
name = "3 Cellar"
text = "Damp."
"""
HEROES = "hero Alf life=30 courage=12\nhero Bea life=30 courage=11\ngive Alf lanterne"
CLEAR_THE_RACE = "go Race\nfight\ndamage enemies 99\nend\ntake Alf corde\ntake Bea torche x1\nsplit"


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def table_of(text=MILL, script=""):
    table = Table(read(text).campaign, REGISTRY, seed=1)
    play(table, script)
    return table


def club(script=""):
    """A campaign that has imported the mill, and has two heroes."""
    table = table_of('format = 3\nsystem = "oeil-noir"', HEROES)
    bring(table, MILL)
    play(table, script)
    return table


def bring(table, adventure, *names, **options):
    """Import a text or a campaign, and return the report."""
    campaign = read(adventure).campaign if isinstance(adventure, str) else adventure
    reply = import_into(table, Seat(), AdventureSource(Path("mill.toml"), campaign), names, **options)
    assert reply.ok, str(reply.error)
    return "\n".join([*reply_lines(table, Seat(), reply, Translator()), *map(str, reply.warnings)])


def said(table, line, seat=None):
    reply = table.execute(line, seat := seat or Seat())
    return str(reply.error) if reply.error else "\n".join(reply_lines(table, seat, reply, Translator()))


def fresh(table):
    return fresh_adventure(table.campaign, table.rules)


def monsters(campaign, scene):
    """By name, the life of each."""
    return {s.name: s.life for s in campaign.creatures.values() if s.scene == scene and s.has_local_name}


def sheet(campaign, name):
    return next(one for one in campaign.creatures.values() if one.name == name)


def loot(table, name, campaign=None):
    """Such as `torche ×2`, in brackets if it is hidden."""
    scene = (campaign or table.campaign).scenes[name]
    seen, hidden = (
        [str(stacks.label(table.rules, item)) for item in stacks.stacked(table.rules, items)]
        + [money] * bool(money)
        for items, money in ((scene.loot, scene.money), (scene.hidden_loot, scene.hidden_money))
    )
    return [*seen, *(f"({one})" for one in hidden)]


def reopened(table):
    loaded = read(Writer(table.rules, table.campaign).text(table.campaign))
    assert list(map(str, loaded.warnings)) == []
    return loaded.campaign
