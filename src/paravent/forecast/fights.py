"""Playing a staged fight, or a day of them, to its end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from paravent.core.actions import tactics
from paravent.core.api.game import new_transaction
from paravent.core.combat import turns
from paravent.core.commands.bestiary import add_encounter
from paravent.core.dice.sources import RandomSource
from paravent.core.history.events import Line, Log
from paravent.core.model.seat import Seat
from paravent.core.model.state import Encounter
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.in_play import InPlay
from paravent.core.sheets.life import is_dead
from paravent.core.timeline import passing
from paravent.forecast import days
from paravent.forecast.staging import Stage, Step
from paravent.forecast.tally import Fighter, Tally

# A fight is cut off after MOST_ROUNDS, or after STALE_ROUNDS in which nobody's life reaches a new low.
MOST_ROUNDS = 1_000
STALE_ROUNDS = 100


def play_fights(
    stage: Stage, rules: Ruleset, seed: int, numbers: Iterable[int], log: Log | None = None
) -> Tally:
    """Each run's dice come from the seed and its own number, so any process gets the same result."""
    runs = _Runs(_with_first_arrivals(stage, rules), rules, log)
    for number in numbers:
        runs.play(seed, number)
    return runs.result()


def replay(stage: Stage, rules: Ruleset, seed: int, number: int) -> list[Line]:
    """One run, blow by blow."""
    play_fights(stage, rules, seed, [number], log := Log())
    log.close()
    return log.lines


def _with_first_arrivals(stage: Stage, rules: Ruleset) -> Stage:
    """Monsters that come without a die being rolled are made once, for all runs."""
    first, *later = stage.steps
    if not first.arrivals:
        return stage
    rng = Random()
    tx, untouched = new_transaction(stage.campaign, rules, Seat(), RandomSource(rng)), rng.getstate()
    if tx.fight is not None:
        return stage
    add_encounter(tx, Encounter("", first.arrivals))
    if rng.getstate() != untouched:
        return stage
    return replace(stage, campaign=tx.result(), steps=(Step(first.name), *later))


class _Runs:
    def __init__(self, stage: Stage, rules: Ruleset, log: Log | None) -> None:
        self._stage, self._rules, self._log = stage, rules, log
        self._tally, self._rng, self._seat = Tally(), Random(), Seat()
        rank = self._shuffled if stage.targets == "random" else tactics.weakest_first
        self._tactic = tactics.Tactic(rank, stage.tactic == "all", self._tally.taken)
        # The rules that the staged sheets bring, once the first run has worked them out.
        self._in_play: InPlay | None = None
        # When something is first due, which the first run works out too.
        self._next_due = 0
        # By step, name and side: the sums of `Tally.fighters`.
        self._sums: dict[tuple[int, str, str], list[int]] = {}

    def _shuffled(self, foes: list[Creature]) -> list[Creature]:
        return sorted(foes, key=lambda foe: self._rng.random())

    def result(self) -> Tally:
        self._tally.fighters = +Counter(
            {
                (Fighter(*fighter), name): total
                for fighter, sums in self._sums.items()
                for name, total in zip(("fought", "dealt", "taken", "down", "died"), sums, strict=True)
            }
        )
        return self._tally

    def play(self, seed: int, number: int) -> None:
        stage, tally = self._stage, self._tally
        self._rng.seed(f"{seed}/{number}")
        tx = self._tx = new_transaction(
            stage.campaign, self._rules, self._seat, RandomSource(self._rng), self._log
        )
        if self._log is None:
            self._in_play = self._in_play or self._rules.rulebook.in_play(tx.creatures.values())
            tx.look_only_for(self._in_play)
        tx.next_due = self._next_due = self._next_due or passing.next_due(tx)
        tx.blows, self._down = [], set[Creature]()
        # Everyone who has fought, with the step that it came in.
        self._fought: dict[Creature, int] = {}
        try:
            rounds, step = self._day()
        except turns.NobodyCanPlay:
            rounds = step = 0
        for fault in tx.faults.values():
            raise fault
        tally.runs += 1
        tally.work += len(tx.blows)
        self._count_fighters()
        if not rounds:
            tally.unfinished += 1
            return
        tally.rounds[rounds] += 1
        winners = set(tx.foes()) if tx.fight else {c.side for c in tx.here if not c.is_down} & {stage.side}
        tally.wins.update(winners)
        tally.draws += not winners
        score = 200 * step + self._share_of_life_left(won=stage.side in winners)
        tally.scores[score] += 1
        tally.examples.setdefault(score, number)

    def _share_of_life_left(self, *, won: bool) -> int:
        """In per cent: the party's, or else less than 0 by that of those who beat it."""
        side = [c for c in self._tx.here if c in self._fought and (c.side == self._stage.side) == won]
        share = min(100, 100 * sum(c.life for c in side) // max(1, sum(c.max_life for c in side)))
        return share if won else -1 - min(98, share)

    def _count_fighters(self) -> None:
        rows = {}
        for creature, step in self._fought.items():
            sheet = creature._sheet
            row = rows[creature] = self._sums.setdefault((step, sheet.name, sheet.side), [0] * 5)
            row[0] += 1
            if creature in self._down:
                row[3] += 1
                row[4] += is_dead(creature)
                if creature.id in self._stage.heroes:
                    self._tally.down[creature.id] += 1
        for attacker, target, loss in self._tx.blows or ():
            if attacker in rows:
                rows[attacker][1] += loss
            if target in rows:
                rows[target][2] += loss

    def _day(self) -> tuple[int, int]:
        """The rounds of all its fights, or 0 if one was cut off, and the step that it ended at."""
        tx, stage, rounds = self._tx, self._stage, 0
        for index, step in enumerate(stage.steps):
            if step.rest:
                days.rest(tx, stage, step.rest)
                self._down.update(c for c in tx.here if c.is_down)
            elif fought := self._fight(index, step):
                rounds += fought
            else:
                return 0, index
            if not stage.is_day or all(c.is_down for c in days.party(tx, stage) if step.rest or c.in_fight):
                return rounds, index
            self._tally.passed[index] += 1
            self._tally.left.update(
                {(index, name): count for name, count in days.what_is_left(tx, stage).items()}
            )
            if tx.fight and index + 1 < len(stage.steps):
                days.end_fight(tx, stage, self._tactic)
        return rounds, index

    def _fight(self, index: int, step: Step) -> int:
        """The rounds that it took, the current one included, or 0 if it was cut off."""
        tx = self._tx
        before = tx.fight.round - 1 if tx.fight else 0
        if step.arrivals:
            add_encounter(tx, Encounter("", step.arrivals))
        if tx.fight is None:
            turns.start_fight(tx, [] if index else [tx.creatures[key] for key in self._stage.absent])
        turns.pass_turn_if_vacant(tx)
        heroes = [tx.creatures[key] for key in self._stage.heroes if key in tx.creatures]
        try:
            return self._play_turns(before)
        finally:
            for creature in (*heroes, *(c for c in tx.here if tx.fight and c.id in tx.fight.veterans)):
                self._fought.setdefault(creature, index if creature.is_monster else 0)

    def _play_turns(self, before: int) -> int:
        tx, tactic, fight = self._tx, self._tactic, self._tx.require_fight()
        lowest: dict[int, int] = {}
        _reached_new_low(tx.here, lowest)
        foes, checkpoint, played = None, before + STALE_ROUNDS, 0
        # A turn has phases: its creature plays, then each of these may act, then it passes. The fight may end
        # after any of them, so that poison can't kill the winner once it is won.
        others, phase = tactics.who_acts_out_of_turn(tx, tactic), 0
        last = len(others) + 1
        while True:
            if fight.foes is not foes or foes is None:
                foes = tx.foes()
                self._down.update([c for c in tx.here if (c._state or c.state).is_down])
                if len(foes) < 2:
                    break
            if phase == 0:
                if fight.round > checkpoint:
                    if fight.round - before > MOST_ROUNDS or not _reached_new_low(tx.here, lowest):
                        break
                    checkpoint += STALE_ROUNDS
                tactics.play_turn(tx, tactic)
                phase, played = 1, played + 1
            elif phase == last:
                turns.advance(tx)
                phase = 0
            else:
                tactics.play_out_of_turn(tx, tactic, others[phase - 1])
                phase += 1
        self._tally.work += played
        return fight.round - before if len(tx.foes()) < 2 else 0


def _reached_new_low(creatures: list[Creature], lowest: dict[int, int]) -> bool:
    """Whether someone has less life than at every earlier call. Updates `lowest`."""
    lower = {c.id: c.life for c in creatures if c.id not in lowest or c.life < lowest[c.id]}
    lowest |= lower
    return bool(lower)
