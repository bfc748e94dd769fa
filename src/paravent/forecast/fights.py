"""Playing a staged fight to its end, without writing a log."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from paravent.core.actions import tactics
from paravent.core.api.game import new_transaction
from paravent.core.combat import turns
from paravent.core.commands.bestiary import add_encounter
from paravent.core.dice.sources import RandomSource
from paravent.core.model.seat import Seat
from paravent.core.model.state import Encounter
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Tally

# A fight is cut off after MOST_ROUNDS, or after STALE_ROUNDS in which nobody's life reaches a new low.
MOST_ROUNDS = 1_000
STALE_ROUNDS = 100


def play_fights(stage: Stage, rules: Ruleset, seed: int, numbers: Iterable[int]) -> Tally:
    """Each fight's dice come from the seed and its own number, so any process gets the same result."""
    tally, rng, seat = Tally(), Random(), Seat()
    source = RandomSource(rng)

    def shuffled(foes: list[Creature]) -> list[Creature]:
        return sorted(foes, key=lambda foe: rng.random())

    rank = shuffled if stage.targets == "random" else tactics.weakest_first
    for number in numbers:
        rng.seed(f"{seed}/{number}")
        tx, down = new_transaction(stage.campaign, rules, seat, source), set[int]()
        try:
            rounds = _fight(tx, stage, rank, down)
        except turns.NobodyCanPlay:
            rounds = 0
        for fault in tx.faults.values():
            raise fault
        tally.runs += 1
        for hero in down:
            tally.down[hero] += 1
        if not rounds:
            tally.unfinished += 1
            continue
        tally.rounds[rounds] += 1
        for side in tx.foes():
            tally.wins[side] += 1
        tally.draws += not tx.foes()
    return tally


def _fight(tx: Transaction, stage: Stage, rank: tactics.TargetOrder, down: set[int]) -> int:
    """The rounds that it took, the current one included, or 0 if it was cut off. Fills in who went `down`."""
    before = tx.fight.round - 1 if tx.fight else 0
    _start(tx, stage)
    fight, heroes = tx.require_fight(), [tx.creatures[key] for key in stage.heroes]
    lowest: dict[int, int] = {}
    _reached_new_low(tx, lowest)
    foes, checkpoint, is_acting = None, before + STALE_ROUNDS, True
    while True:
        # Also checked right after an attack, so that poison can't kill the winner once the fight is won.
        if fight.foes is not foes or foes is None:
            foes = tx.foes()
            down.update([hero.id for hero in heroes if hero.is_down])
            if len(foes) < 2:
                return fight.round - before
        if fight.round > checkpoint:
            if fight.round - before > MOST_ROUNDS or not _reached_new_low(tx, lowest):
                return 0
            checkpoint += STALE_ROUNDS
        if is_acting:
            tactics.play_turn(tx, rank)
        else:
            turns.advance(tx)
        is_acting = not is_acting


def _start(tx: Transaction, stage: Stage) -> None:
    if stage.arrivals:
        add_encounter(tx, Encounter("", stage.arrivals))
    if tx.fight is None:
        turns.start_fight(tx, [tx.creatures[key] for key in stage.absent])
    turns.pass_turn_if_vacant(tx)


def _reached_new_low(tx: Transaction, lowest: dict[int, int]) -> bool:
    """Whether someone has less life than at every earlier call. Updates `lowest`."""
    lower = {c.id: c.life for c in tx.here if c.id not in lowest or c.life < lowest[c.id]}
    lowest |= lower
    return bool(lower)
