"""Two parties in one town, with a clock that the tests move."""

from paravent.core.model.seat import Seat
from tests.core.playing import Evening

TOWN = """hero Alf life=30 initiative=20; hero Bert life=30 initiative=15; hero Cléo life=30 initiative=12;
party mardi with Alf,Bert; party jeudi with Cléo; party mardi"""
HOUR = 3600


class Club(Evening):
    def __init__(self, script="", start=TOWN, system="generic", rules=()):
        super().__init__("", system, rules)
        self.now = 1_700_000_000
        self.table._clock = lambda: self.now
        self.run(f"{start};{script}")

    def later(self, hours=48):
        self.now += hours * HOUR
        return self

    def gm_of(self, party, **traits):
        """A GM over SSH."""
        return Seat(
            name=f"GM of {party}", party=party, scene=self.table.campaign.parties[party].scene, **traits
        )

    def sheet(self, name):
        return next(sheet for sheet in self.table.campaign.creatures.values() if sheet.name == name)


def screen_of(party):
    return Seat("spectator", party=party)
