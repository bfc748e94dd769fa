"""Playing a staged fight to its end, with no words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random

from paravent.core import attack, turns
from paravent.core.commands.library import bring_in
from paravent.core.creature import Creature
from paravent.core.game import begin
from paravent.core.play import Play
from paravent.core.rolls import Chance
from paravent.core.ruleset import Ruleset
from paravent.core.seat import Seat
from paravent.core.state import Encounter
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Tally

# A fight is cut off after the first of these, or when the second go by and nobody sinks to a new low of life.
MOST_ROUNDS = 1_000
STALE_ROUNDS = 100

Rank = Callable[[list[Creature]], list[Creature]]


def play_fights(stage: Stage, rules: Ruleset, seed: int, numbers: Iterable[int]) -> Tally:
    """Each fight's dice come from the seed and its own number, so it doesn't matter who plays which."""
    tally, rng, seat = Tally(), Random(), Seat()
    source = Chance(rng)

    def shuffled(foes: list[Creature]) -> list[Creature]:
        return sorted(foes, key=lambda foe: rng.random())

    rank = shuffled if stage.targets == "random" else attack.weakest_first
    for number in numbers:
        rng.seed(f"{seed}/{number}")
        play, down = begin(stage.campaign, rules, seat, source), set[int]()
        try:
            rounds = _fight(play, stage, rank, down)
        except turns.Standstill:
            rounds = 0
        tally.runs += 1
        tally.down.update(down)
        if not rounds:
            tally.unfinished += 1
            continue
        tally.rounds[rounds] += 1
        tally.wins.update(list(play.foes()))
        tally.draws += not play.foes()
    return tally


def _fight(play: Play, stage: Stage, rank: Rank, down: set[int]) -> int:
    """The rounds that it took, the current one included, or 0 if it was cut off. Fills in who went `down`."""
    before = play.bout.round - 1 if play.bout else 0
    _open(play, stage)
    bout, heroes = play.fight(), [play.creatures[key] for key in stage.heroes]
    lowest: dict[int, int] = {}
    _sinks(play, lowest)
    foes, checkpoint, is_acting = None, before + STALE_ROUNDS, True
    while True:
        # Looked at between the blow and the next turn too: the winner's poison doesn't outlast the fight.
        if bout.foes is not foes or foes is None:
            foes = play.foes()
            down.update([hero.id for hero in heroes if hero.is_down])
            if len(foes) < 2:
                return bout.round - before
        if bout.round > checkpoint:
            if bout.round - before > MOST_ROUNDS or not _sinks(play, lowest):
                return 0
            checkpoint += STALE_ROUNDS
        if is_acting:
            attack.act(play, rank)
        else:
            turns.advance(play)
        is_acting = not is_acting


def _open(play: Play, stage: Stage) -> None:
    if stage.arrivals:
        bring_in(play, Encounter("", stage.arrivals))
    if play.bout is None:
        turns.start_fight(play, [play.creatures[key] for key in stage.absent])
    turns.settle(play)


def _sinks(play: Play, lowest: dict[int, int]) -> bool:
    """Whether someone has less life than whenever this was asked before."""
    lower = {c.id: c.life for c in play.here if c.id not in lowest or c.life < lowest[c.id]}
    lowest |= lower
    return bool(lower)
