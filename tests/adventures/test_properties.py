"""An author corrects an adventure at random, while a GM plays and changes it at random."""

import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.core.prepared.loot import stacked_lots
from paravent.core.text.spelling import always_quote
from tests.adventures.tools import MILL, bring, club, fresh, reopened, table_of

THINGS = ["corde", "torche", "Elixer", "perle", "gourdin"]


class Hand:
    """Sends commands at random. Many are refused."""

    def __init__(self, table, rng, mark):
        self.table, self.rng, self._marks = table, rng, (f"{mark}{number}x" for number in count())

    def _words(self):
        campaign, rng = self.table.campaign, self.rng
        here = [
            s.name for s in campaign.creatures.values() if s.scene == campaign.scene and s.kind == "monster"
        ]
        scenes = [name for name in campaign.scene_names() if name != "main"] or ["Pit"]
        pages = [page.name for page in campaign.pages] or ["Map"]
        names = (always_quote(rng.choice(options)) for options in (here or ["Nobody"], scenes, pages))
        return *names, rng.choice(THINGS), next(self._marks), rng.randint(1, 9)

    def _send(self, lines):
        for line in self.rng.choice(lines).split(";"):
            reply = self.table.execute(line, Seat())
            assert "Paravent failed" not in str(reply.error), (line, str(reply.error))

    def prepare(self, *, deletes):
        who, scene, page, thing, mark, n = self._words()
        lines = [
            *(f"scene {scene} {key}={mark}" for key in ("text", "notes", "name")),
            *(
                f"scene {scene}",
                f"scene Room{n} text={mark}",
                f"add Ork x{n % 2 + 1}",
                f"npc N{n} notes={mark}",
            ),
            *(f"set {who} notes={mark}", f"set {who} at={n}", f"set {who} life={n} max_life={n}"),
            *(
                f"give {who} {thing}",
                f"rename {who} to Beast{n}",
                f"loot {thing} x{n}",
                f"loot {thing} hidden",
            ),
            *(
                f"loot money={n}",
                f"loot ring notes={mark}",
                f"page {page} text={mark}",
                f"page {page} name=P{n}",
            ),
            *(f"bestiary Rat notes={mark} life={n}", f"encounter save E{n % 2}", f"lurk {who}"),
        ]
        removals = [f"remove {who}", f"move {who} to {scene}", f"loot clear {thing}", f"forget {scene}"]
        self._send([*lines, *([*removals, f"page {page} forget", "bestiary Rat forget"] if deletes else [])])

    def play(self):
        who, scene, page, thing, mark, n = self._words()
        self._send(
            [
                *(f"go {scene}", f"go {scene}", f"damage {who} {n}", f"damage {who} 99;remove {who}"),
                *("fight", "auto", "end", "fight;damage enemies 99;end", f"take Alf {thing} x1", "split"),
                *("loot reveal", f"give Alf {mark};drop Alf {mark}", f"drop Alf {thing}", f"reveal {who}"),
                *(f"page {page} reveal", f"take Bea {thing} from {who}", "wait 1h"),
            ]
        )


def marks(campaign, prefix):
    """The marks that are in the campaign itself, and not only in its records."""
    things = (
        campaign.creatures,
        campaign.originals,
        campaign.scenes,
        campaign.pages,
        campaign.bestiary,
        campaign.encounters,
    )
    return set(re.findall(rf"{prefix}\d+x", repr(things)))


def totals(table, campaign):
    return {
        name: Counter({repr(lot._replace(number=0)): lot.number for lot in stacked_lots(table.rules, scene)})
        for name, scene in campaign.scenes.items()
    }


@pytest.mark.parametrize("seed", range(4))
def test_an_update_keeps_the_play_and_the_gms_texts(seed):
    rng, table = Random(seed), club()
    author, gm = Hand(table_of(MILL), rng, "au"), Hand(table, rng, "gm")
    for _ in range(3):
        for _ in range(14):
            author.prepare(deletes=True)
            gm.play()
            gm.prepare(deletes=False) if rng.random() < 0.4 else gm.play()
        before, version, replace = table.campaign, fresh(author.table), rng.random() < 0.5
        bring(table, version, replace=replace)
        after = table.campaign
        assert marks(before, "gm") <= marks(after, "gm")
        for key, sheet in before.creatures.items():
            if sheet.kind == "hero":
                assert after.creatures[key].items == sheet.items and after.creatures[key].stats == sheet.stats
            elif sheet.life <= 0:
                assert after.creatures[key].life <= 0
        assert (before.originals.keys() - before.creatures.keys()).isdisjoint(after.creatures)
        assert reopened(table) == after
        bring(table, version, replace=replace)
        assert table.campaign is after
        assert table.execute("undo", Seat()).ok and table.campaign == before
        assert table.execute("redo", Seat()).ok and table.campaign == after


@pytest.mark.parametrize("seed", range(4))
def test_play_changes_nothing_prepared_and_updates_lead_to_the_authors_version(seed):
    rng, table = Random(seed), club("go Cellar")
    author, gm = Hand(table_of(MILL), rng, "au"), Hand(table, rng, "gm")
    for _ in range(3):
        prepared = fresh(table)
        for _ in range(14):
            author.prepare(deletes=False)
            gm.play()
            gm.play()
        assert (fresh(table).creatures, totals(table, fresh(table))) == (
            prepared.creatures,
            totals(table, prepared),
        )
        bring(table, version := fresh(author.table))
        own = totals(table, fresh(table))
        assert all(own.get(name) == held for name, held in totals(table, version).items())
        sheets = [
            {(s.scene, s.name, s.max_life, s.notes, s.hidden) for s in c.creatures.values()}
            for c in (version, fresh(table))
        ]
        assert sheets[0] <= sheets[1]
