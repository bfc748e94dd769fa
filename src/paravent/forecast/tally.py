"""The results of many fights. It holds counts alone, so it doesn't grow with their number."""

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


@dataclass
class Tally:
    runs: int = 0
    # By side.
    wins: Counter[str] = field(default_factory=Counter)
    # Fights that left nobody standing, and those that were cut off.
    draws: int = 0
    unfinished: int = 0
    # By creature id.
    down: Counter[int] = field(default_factory=Counter)
    # The fights that ended, by the rounds that they took.
    rounds: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.runs + other.runs,
            self.wins + other.wins,
            self.draws + other.draws,
            self.unfinished + other.unfinished,
            self.down + other.down,
            self.rounds + other.rounds,
        )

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
