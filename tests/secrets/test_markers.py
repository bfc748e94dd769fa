"""A marker is planted in every secret, the table is played at random, and every seat's output is searched.

Each new kind of secret belongs here: in `CAMPAIGN` if it is prepared, or else in `Play.commands`.
"""

import re
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.core.text.spelling import always_quote
from paravent.loading import PluginRegistry
from paravent.seats.session import Session
from paravent.storage import open_table
from tests.secrets.outputs import everything_of, exports_of, reply_to

# A marker is zq, its kind, and maybe a number. A DC is 777 and two more digits.
MARKER = re.compile(r"zq[a-z]+[0-9]*|(?<![0-9])777[0-9]{2}(?![0-9])")
REGISTRY = PluginRegistry([Path(__file__).with_name("plugins")])
PUBLIC = "the spectators"
CAMPAIGN = """\
system = "5e"
house_rules = ["markers"]

[[scenes]]
name = "zqroom1"
text = "zqtext1"
notes = "zqnotes"
loot = [{ name = "zqloot", hidden = true }, { name = "Rope", notes = "zqcurse" }]

[[scenes]]
name = "zqroom2"
text = "zqtext2"
loot = ["Dagger", { name = "Dagger", hidden = true, text = "zqloot" }]

[[scenes]]
name = "zqroom3"
text = "zqtext3"

[[bestiary]]
name = "zqcaptain"
alias = "Stranger"
notes = "zqnotes"
life = 60
actions = [
  { name = "zqcharm", save = "wis", dc = 77701, damage = ["1 psychic"], recharge = 2 },
  { name = "zqhex", save = "wis", dc = 77702, effects = [{ conditions = ["zqhex"], shifts = "saves=-d4" }] },
  { name = "zqsabre", hit = 30, damage = ["1"], effects = [{ conditions = ["grappled"], escape = 77703 }] },
  { name = "zqtrait", kind = "trait" },
]

[[features]]
name = "zqtrait"
uses = 99
cases = [
  { advantage = true, modifier = "1d4", damage = "1d4", type = "fire", resist = true },
  { on = "damage", spend = 1, say = "zqtrait", effect = "zqglow", heal = 1 },
  { on = "hit", to = "target", test = { stat = "wis_save", dc = 77704, failure = { effect = "zqglow" } } },
  { reach = "against", rolls = "attack", modifier = "-1d4" },
]

[[features]]
name = "zqdoomed"
description = "zqdoomed"
secret = true
uses = 77707
action = { spend = 0, say = "zqdoomed", effect = "zqomen" }
cases = [{ rolls = true, modifier = "-1d4" }, { on = "damage", spend = 1, effect = "zqmark" }]

[[conditions]]
name = "zqplague"
action = { heal = 1 }
cases = [{ rolls = true, modifier = "-1d4", say = "zqplague" }, { on = "damage", effect = "zqfever" }]

[[conditions]]
name = "zqcursed"
secret = true
stats = { ac = -1 }

[[items]]
name = "ring"
cases = [{ secret = true, on = "damage", say = "zqcurse", effect = "zqbound" }]

[[items]]
name = "zqrelic"
price = 1

[[pages]]
name = "zqpage"
text = "zqlore, says the [[Letter]]."

[[pages]]
name = "Letter"
text = '''
---
tags: zqlore
---
Ask [[zqpage|a friend]] in [[zqroom3|the crypt]]. %% zqlore %% ![[zqpage]] <!-- zqlore -->

> [!mj]- zqlore
zqlore, DC 77708'''

[[parties]]
name = "main"
reminders = [{ time = "6s", text = "zqreminder" }, { time = "900d", text = "zqreminder" }]
clocks = [{ name = "zqfuse", size = 6, filled = 2, secret = true }]

[[tables]]
name = "Omens"
rows = ["zqomen", "zqomen"]

[[prepared.adventures]]
title = "zqtitle"
parts = [
  { kind = "scene", name = "zqroom9", here = "main", texts = { text = "zqauthor", notes = "zqauthor" } },
  { kind = "page", name = "zqpage", here = "Letter", texts = { text = "zqauthor" } },
]
"""
OPENING = """\
add zqmimic life=9
remove zqmimic
hero Ana life=99 money=50
hero Ana Bell life=99
hero Spy life=99
scene zqroom3
hero Vex life=99 side=rivals
scene main"""
ROOMS = ["main", "zqroom1", "zqroom2", "zqroom3"]


class Play:
    """A campaign on disk with every seat open, and its own record of who may know each marker."""

    def __init__(self, path, seed):
        self.path, self.rng, self._numbers = path, Random(seed), count(10)
        # By marker, the heroes who may know it, and PUBLIC if spectators may.
        self.allowed = defaultdict(set)
        # The monsters that were hidden or had an alias when they were last on the table.
        self.veiled = set()
        # Those that left the table under their own name. A file that brings one back can't take that back.
        self.known_for_good = set()
        self.seen = defaultdict(set)
        path.write_text(CAMPAIGN, "utf-8")
        # Each version of the file.
        self.versions = []
        self.open()
        for line in OPENING.splitlines():
            assert self.send(line)

    def open(self):
        self.opened = open_table(self.path, REGISTRY, seed=self.rng.randrange(1000))
        self.table, self.sessions = self.opened.table, {}
        self.follow()

    def heroes(self):
        return [sheet for sheet in self.table.campaign.creatures.values() if sheet.kind == "hero"]

    def witnesses(self, scene):
        there = [hero for hero in self.heroes() if hero.scene == scene]
        is_open = any(hero.side == "party" and not hero.hidden for hero in there)
        return {hero.name for hero in there} | ({PUBLIC} if is_open else set())

    def follow(self):
        for room in ROOMS[1:]:
            for marker in (room, room.replace("room", "text")):
                self.allowed[marker] |= self.witnesses(room)
        for sheet in self.table.campaign.creatures.values():
            if sheet.name.startswith("zqbeast"):
                is_veiled = sheet.hidden or sheet.alias
                (self.veiled.add if is_veiled else self.veiled.discard)(marker := sheet.name.split()[0])
                self.allowed[marker] |= set() if is_veiled else self.witnesses(sheet.scene)
        seats = {hero.name: Seat("player", hero.id, hero.name) for hero in self.heroes()}
        for name, seat in (seats | {PUBLIC: Seat("spectator")}).items():
            if name not in self.sessions or self.sessions[name].seat.hero != seat.hero:
                self.sessions[name] = Session(self.table, seat, "en")

    def send(self, line, hero=""):
        seat = self.sessions[hero].seat if hero else Seat()
        before = self.table.campaign.creatures.values()
        reply = self.table.execute(line, seat)
        gone = (sheet for sheet in before if sheet.id not in self.table.campaign.creatures)
        self.known_for_good |= {sheet.name.split()[0] for sheet in gone if not (sheet.hidden or sheet.alias)}
        assert "failed" not in getattr(reply.error, "template", ""), (line, str(reply.error))
        self.follow()
        if hero:
            self.search(hero, reply_to(self.table, seat, reply))
        return reply.ok

    def marker(self, kind, *allowed):
        marker = f"zq{kind}{next(self._numbers)}"
        self.allowed[marker] |= set(allowed)
        return marker

    def commands(self):
        """Each is a function that gives a line, and the hero whose player sends it."""
        pick, campaign = self.rng.choice, self.table.campaign
        hero, other = pick(self.heroes()), pick(self.heroes())
        who, room = always_quote(hero.name), pick(ROOMS)
        here = [s for s in campaign.creatures.values() if s.scene == campaign.scene]
        beast = pick([s.name for s in here if s.name.startswith("zqbeast")] or ["nobody"])
        captain = pick([s.name for s in here if s.name.startswith("zqcaptain")] or ["nobody"])
        target = always_quote(pick([s.name for s in here if s.kind == "hero"] or ["nobody"]))
        of_gm = [
            *(f"scene {room}", f"scene {always_quote(hero.scene)}", f"go {room}", f"move {who} to {room}"),
            *("hide Spy", "reveal Spy", "fight", "next", "end", "undo", "undo", "redo", "draw Omens"),
            *(f"{verb} {beast}" for verb in ("hide", "lurk", "remove")),
            *(f"set {beast} alias=Shape", f"damage {beast} 99", f"move {beast} to {room}"),
            *(
                "add zqcaptain",
                "add zqcaptain side=party",
                f"remove {captain}",
                f"set {target} notes=zqnotes",
            ),
            *(f"act {move} on {target} by {captain}" for move in ("zqcharm", "zqhex", "zqsabre")),
            *(f"test {target} str dc=77704", f"save {target} dex dc=77705 damage=1"),
            *(f"give {target} ring notes=zqcurse", "loot zqloot hidden", "loot Rope", "note secret zqnotes"),
            *(f"set {target} fate=zqfate doom=77706 omens=zqomen", f"set {target} speed=zqspeed doom+=1"),
            *(f"roll d6+doom by {target}", "plot zqplot", f"plot zqplot by {target}"),
            *(
                f"effect {target} {e}"
                for e in ("haunted doom=+77706", "zqcursed", f"zqplague source={captain}")
            ),
            *(f"set {target} features=zqdoomed", f"damage {target} 1", f"act zqdoomed by {target}"),
            f"act zqplague by {target}",
            *(f"page Letter {wish}" for wish in ("reveal", "reveal", "hide")),
            *("page zqpage text=zqlore1", "author", "author Letter forget", f"reset {room}"),
            *("remind 10s zqreminder", "remind 1h zqreminder", "wait 1h", "unremind 1"),
            *("clock zqclock secret", "clock zqclock tick=1 secret", "clock zqclock forget"),
        ]
        return [
            *(lambda line=line: (line, "") for line in of_gm),
            *[lambda: (f"add {self.marker('beast')} life=9", "")] * 4,
            lambda: ("hero Late{0} life=9 side=band{0}".format(next(self._numbers)), ""),
            lambda: (f"whisper {who} {self.marker('whisper', hero.name)}", ""),
            *[lambda: (f"say {self.marker('talk', *self.witnesses(hero.scene))}", hero.name)] * 2,
            lambda: (f"note {self.marker('note', *self.witnesses(hero.scene))}", hero.name),
            lambda: (f"note secret {self.marker('diary', hero.name)}", hero.name),
            lambda: (f"whisper gm /r d20 # {self.marker('roll', hero.name)}", hero.name),
            lambda: (
                f"whisper {always_quote(other.name)} Bell {self.marker('whisper', hero.name, other.name)}",
                hero.name,
            ),
            lambda: (pick(["take Rope", "take Dagger", "drop ring", "test str", "roll d6+doom"]), hero.name),
        ]

    def change_the_file(self):
        """An earlier version is put back, or a monster is deleted or given another id by hand."""
        self.opened.close()
        text = self.path.read_text("utf-8")
        self.versions.append(text)
        monsters = re.findall(r"\[\[monsters\]\]\n.*?\n\n", text, re.DOTALL)
        if monsters and self.rng.random() < 0.5:
            entry = self.rng.choice(monsters)
            renumbered = re.sub(r"\nid = \d+", f"\nid = {next(self._numbers) + 500}", entry)
            text = text.replace(entry, self.rng.choice(["", renumbered]))
        else:
            text = self.rng.choice(self.versions)
        self.path.write_text(text, "utf-8", newline="\n")
        self.open()

    def search(self, name, output):
        for marker in set(MARKER.findall(output)):
            self.seen[name].add(marker)
            context = output[max(0, output.index(marker) - 150) : output.index(marker) + 100]
            is_veiled = marker in self.veiled - self.known_for_good
            assert name in self.allowed[marker] and not is_veiled, f"{name} reads: {context}"

    def search_every_seat(self):
        for name in [PUBLIC, *(hero.name for hero in self.heroes())]:
            self.search(name, everything_of(self.sessions[name]))
        self.search(PUBLIC, exports_of(self.opened))

    def run(self, steps):
        for step in range(1, steps + 1):
            if self.rng.random() < 0.06:
                self.change_the_file()
                self.search_every_seat()
            else:
                self.send(*self.rng.choice(self.commands())())
            if step % 30 == 0:
                self.search_every_seat()


@pytest.mark.parametrize("seed", range(8))
def test_no_seat_reads_a_marker_that_it_may_not_know(tmp_path, seed):
    play = Play(tmp_path / "campaign.toml", seed)
    play.run(120)
    with play.opened:
        known_to_the_gm = set(MARKER.findall(exports_of(play.opened, players=False)))
    # The search would find a marker: the players read some, and there were others to keep from them.
    assert play.seen["Ana"] and play.seen[PUBLIC]
    assert len(known_to_the_gm - play.seen["Ana"]) >= 5
