"""The results of many fights. It holds counts and sums, so it doesn't grow with their number."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

# For 95% confidence intervals.
_Z = 1.96


class Estimate(NamedTuple):
    value: float
    margin: float


class Fighter(NamedTuple):
    """A hero, or a monster of one fight."""

    # The step of the day, from 0, that a monster comes in. It is 0 for a hero.
    step: int
    name: str
    side: str


@dataclass
class Tally:
    """In a day, a run is all of its fights, up to the first that the party doesn't win."""

    runs: int = 0
    # By side.
    wins: Counter[str] = field(default_factory=Counter)
    # Runs that left nobody standing, and those that were cut off.
    draws: int = 0
    unfinished: int = 0
    # By a hero's id.
    down: Counter[int] = field(default_factory=Counter)
    # The runs that ended, by the rounds that they took.
    rounds: Counter[int] = field(default_factory=Counter)
    # The turns that were played, plus the blows that landed.
    work: int = 0
    # For each fighter, the sums of "fought", "dealt", "taken", "down" and "died".
    fighters: Counter[tuple[Fighter, str]] = field(default_factory=Counter)
    # By step of a day: the runs that got through it. Over those, the sums of what `days.what_is_left` gives.
    passed: Counter[int] = field(default_factory=Counter)
    left: Counter[tuple[int, str]] = field(default_factory=Counter)
    # The runs that ended, by how well they went for the party, and the number of the first of each kind.
    scores: Counter[int] = field(default_factory=Counter)
    examples: dict[int, int] = field(default_factory=dict)
    # The names of the actions that were taken.
    taken: set[str] = field(default_factory=set)

    def __add__(self, other: Tally) -> Tally:
        sums = {
            key: own + vars(other)[key] for key, own in vars(self).items() if isinstance(own, int | Counter)
        }
        earlier = {score: min(run, other.examples.get(score, run)) for score, run in self.examples.items()}
        return Tally(**sums, examples=other.examples | earlier, taken=self.taken | other.taken)

    def typical_run(self) -> int | None:
        """The number of a run of the median score."""
        rest = self.scores.total() / 2
        for score in sorted(self.scores):
            if (rest := rest - self.scores[score]) <= 0:
                return self.examples[score]
        return None

    def worst_run(self) -> int | None:
        return self.examples[min(self.scores)] if self.scores else None

    def share(self, count: int) -> Estimate:
        """The margin reaches the far end of Wilson's interval, so that it isn't 0 for what never happened."""
        runs, share = self.runs, count / self.runs
        centre = (count + _Z**2 / 2) / (runs + _Z**2)
        half = _Z * sqrt(count * (1 - share) + _Z**2 / 4) / (runs + _Z**2)
        return Estimate(share, abs(centre - share) + half)

    def mean_rounds(self) -> Estimate | None:
        """Of the fights that ended, if any did."""
        ended = self.rounds.total()
        if not ended:
            return None
        total = sum(rounds * count for rounds, count in self.rounds.items())
        squares = sum(rounds**2 * count for rounds, count in self.rounds.items())
        variance = (squares * ended - total**2) / (ended * max(1, ended - 1))
        return Estimate(total / ended, _Z * sqrt(variance / ended))
