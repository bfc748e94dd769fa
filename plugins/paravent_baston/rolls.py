"""The one roll of the game: 2d6 and some numbers against a target."""

from collections.abc import Mapping
from typing import NamedTuple

from paravent import Creature, Game, Text, tr

BEST, WORST = (6, 6), (1, 1)
# Labels for the terms of a roll that aren't stats.
LABELS = {"help": tr("help"), "modifier": tr("modifier")}


class Roll(NamedTuple):
    pair: tuple[int, int]
    dropped: tuple[int, int] | None
    terms: Mapping[str, int]
    total: int
    target: int

    @property
    def success(self) -> bool:
        return self.pair == BEST or (self.pair != WORST and self.total >= self.target)

    def working(self, game: Game) -> Text:
        """Such as `3+4 + Combat 3 - Difficulty 2 = 8 ≥ 8`."""
        text = tr("{first}+{second}", first=self.pair[0], second=self.pair[1])
        if self.dropped:
            text = tr("{sum} (not {first}+{second})", sum=text, first=self.dropped[0], second=self.dropped[1])
        if self.pair in (BEST, WORST):
            return tr("{sum}, double {face}", sum=text, face=self.pair[0])
        for key, number in self.terms.items():
            if number:
                text = tr(
                    "{sum} {sign} {stat} {score}",
                    sum=text,
                    sign="+" if number > 0 else "-",
                    stat=LABELS.get(key) or game.label(key),
                    score=abs(number),
                )
        return tr(
            "{sum} = {total} {sign} {score}",
            sum=text,
            total=self.total,
            sign="≥" if self.success else "<",
            score=self.target,
        )


def roll(game: Game, who: Creature, terms: Mapping[str, int], target: int, edge: int = 0) -> Roll:
    """`edge` is 1 for advantage and -1 for disadvantage."""
    pair, dropped = two_dice(game, who), None
    if edge:
        dropped = two_dice(game, who)
        if (sum(dropped) - sum(pair)) * edge > 0:
            pair, dropped = dropped, pair
    return Roll(pair, dropped, terms, sum(pair) + sum(terms.values()), target)


def two_dice(game: Game, who: Creature) -> tuple[int, int]:
    return game.die(6, who, "{who} rolls"), game.die(6, who, "{who} rolls")
