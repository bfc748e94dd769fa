"""The one roll of the game: 2d6 and some numbers against a target."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent import Creature, Game, Text, tr

BEST, WORST = (6, 6), (1, 1)


class Roll(NamedTuple):
    pair: tuple[int, int]
    dropped: tuple[int, int] | None
    terms: Sequence[tuple[Text | str, int]]
    target: int

    @property
    def total(self) -> int:
        return sum(self.pair) + sum(number for _, number in self.terms)

    @property
    def success(self) -> bool:
        return self.pair == BEST or (self.pair != WORST and self.total >= self.target)

    def working(self) -> Text:
        """Such as `3+4 + Combat 3 - Difficulty 2 = 8 ≥ 8`."""
        text = tr("{first}+{second}", first=self.pair[0], second=self.pair[1])
        if self.dropped:
            text = tr("{sum} (not {first}+{second})", sum=text, first=self.dropped[0], second=self.dropped[1])
        if self.pair in (BEST, WORST):
            return tr("{sum}, a double {face}", sum=text, face=self.pair[0])
        for label, number in self.terms:
            if number:
                text = tr(
                    "{sum} {sign} {stat} {score}",
                    sum=text,
                    sign="+" if number > 0 else "-",
                    stat=label,
                    score=abs(number),
                )
        return tr(
            "{sum} = {total} {sign} {score}",
            sum=text,
            total=self.total,
            sign="≥" if self.success else "<",
            score=self.target,
        )


def roll(
    game: Game, who: Creature, terms: Sequence[tuple[Text | str, int]], target: int, edge: int = 0
) -> Roll:
    """`edge` is 1 for advantage and -1 for disadvantage."""
    pairs = [
        (game.die(6, who, "{who} rolls"), game.die(6, who, "{who} rolls")) for _ in range(2 if edge else 1)
    ]
    pairs.sort(key=sum, reverse=edge > 0)
    return Roll(pairs[0], pairs[1] if edge else None, terms, target)
