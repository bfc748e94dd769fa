"""Two parties play at random in one world, and no seat reads a marker of the other's."""

import re
from collections import defaultdict
from itertools import count
from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.seats.session import Session
from paravent.seats.translator import Translator
from paravent.storage import export, open_table
from tests.secrets.outputs import everything_of

MARKER = re.compile(r"zq[a-z]+[0-9]+")
PARTIES = ("mardi", "jeudi")
CAMPAIGN = """\
system = "generic"
party = "mardi"
heroes = [
  { name = "Alf", life = 99, party = "mardi" },
  { name = "Bert", life = 99, party = "mardi" },
  { name = "Cléo", life = 99, party = "jeudi" },
  { name = "Dan", life = 99, party = "jeudi" },
]
"""
# Each is told to the whole party of the GM who sends it.
TOLD = ["note {}", "say {}", "roll d6 # {}", "whisper party {}"]
SECRET = ["note secret {}", "npc {} hidden", "set Alf notes={}"]
OTHERS = [
    *("party mardi with Dan", "party jeudi with Dan", "party jeudi with Bert", "party mardi with Bert"),
    *("party mardi with jeudi", "party jeudi with jeudi", "absent Alf", "present Alf", "go cave", "go main"),
    *("party jeudi with jeudi", "undo", "undo choose=yes", "redo", "fight", "end"),
]


@pytest.mark.parametrize("seed", range(3))
def test_no_seat_reads_a_marker_of_another_party(tmp_path, seed):
    path, rng, numbers = tmp_path / "club.toml", Random(seed), count()
    path.write_text(CAMPAIGN, "utf-8")
    allowed, seen = defaultdict(set), defaultdict(set)
    with open_table(path, PluginRegistry(), seed=seed) as opened:
        table = opened.table
        seats = {hero.name: Seat("player", hero.id) for hero in table.campaign.creatures.values()}
        seats |= {party: Seat("spectator", party=party) for party in PARTIES}
        sessions = {name: Session(table, seat, "en") for name, seat in seats.items()}
        for step in range(1, 101):
            gm, marker = Seat(party=rng.choice(PARTIES)), f"zqword{next(numbers)}"
            gm.scene = gm.scene_in(table.campaign)
            line = rng.choice([*TOLD, *TOLD, *SECRET, *OTHERS])
            everyone = [sheet for sheet in table.campaign.creatures.values() if sheet.kind == "hero"]
            # On a joint evening, the GM of the guests speaks to the whole table.
            host = next((hero.party for hero in everyone if hero.guest_from == gm.party), gm.party)
            heroes = [hero for hero in everyone if hero.party == host]
            if line in TOLD:
                allowed[marker] = {host, *(name for hero in heroes for name in (hero.name, hero.guest_from))}
            assert "failed" not in str(table.execute(line.format(marker), gm).error)
            for name, session in sessions.items() if step % 10 == 0 else ():
                seen[name] |= set(MARKER.findall(everything_of(session)))
        for party in PARTIES:
            export(opened, out := tmp_path / f"{party}.md", Translator(), players=True, party=party)
            seen[party] |= set(MARKER.findall(out.read_text("utf-8")))
    for name, markers in seen.items():
        assert markers and {marker for marker in markers if name not in allowed[marker]} == set(), name
    assert seen["mardi"] != seen["jeudi"]
