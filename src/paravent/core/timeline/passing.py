"""Time passes for the current party: it stops wherever something is due, and plays those things in order.

At one instant, effects end first, then timers. Rules then have their moments, and reminders come last.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.state import Effect
from paravent.core.rules.moments import TIME_MOMENTS, hook_name
from paravent.core.runtime import hooks, party_time
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.moments import Event, announce
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, life
from paravent.core.text.errors import Refusal
from paravent.core.text.times import LONGEST, SECOND, checked
from paravent.core.timeline import handover, telling, timers


def wait(tx: Transaction, length: int) -> None:
    """Let time pass out of a fight."""
    if tx.fight is not None:
        raise Refusal("Time passes by rounds in a fight. End it first with: end")
    end = checked(tx.time + length)
    scenes = [hero._sheet.scene for hero in tx.heroes()]
    with tx.visiting(
        scenes[0] if scenes and tx.scene not in scenes and not _has_fight(tx, scenes[0]) else tx.scene
    ):
        passage = _Passage(tx, is_wait=True)
        passage.check_moments(end)
        telling.tell_passing(tx, length)
        with telling.condensed(tx):
            passage.run(end)


def reach_round(tx: Transaction) -> None:
    """A round has been added to `tx.elapsed`, and that has reached `tx.next_due`."""
    end = checked(tx.time)
    tx.elapsed -= tx.round_length
    _Passage(tx, is_wait=False).run(end)
    tx.next_due = next_due(tx)


def next_due(tx: Transaction) -> int:
    """The value for `tx.next_due`, before which a round costs nothing."""
    return _Passage(tx, is_wait=False).next_stop(LONGEST) - tx.party.time


def _has_fight(tx: Transaction, scene: str) -> bool:
    place = tx.campaign.scenes.get(scene)
    return place is not None and place.fight is not None


@contextmanager
def _in_scene(tx: Transaction, scene: str) -> Iterator[None]:
    """Whoever passes the turn holds the current fight, so that must be the same object after a visit."""
    if scene == tx.scene:
        yield
        return
    fight = tx.fight
    with tx.visiting(scene):
        yield
    tx.fight = fight
    tx.fighters_changed()


class _Passage:
    """One stretch of time: a wait, or a round."""

    def __init__(self, tx: Transaction, *, is_wait: bool) -> None:
        self._tx, self._is_wait = tx, is_wait
        calendar = tx.campaign.calendar
        # By name, each moment that a rule acts at, with its period and a time at which it comes.
        self._moments = {
            moment.name: calendar.period(moment.name)
            for moment in TIME_MOMENTS
            if tx.rules.chains[hook_name(moment.name)]
        }
        # Time stands still in the fights of other parties. Where heroes fight, the turns count the rounds.
        self._frozen, self._fighting = set[int](), set[int]()
        heroes = {hero.id for hero in tx.heroes()}
        for fight in (place.fight for place in tx.campaign.scenes.values() if place.fight):
            members = {slot.who for slot in fight.slots}
            if fight.party != tx.party_name:
                self._frozen |= members
            elif not heroes.isdisjoint(members):
                self._fighting |= members
        scenes = {hero._sheet.scene for hero in tx.heroes()}
        scenes |= {tx.scene} if tx.fight or not scenes else set()
        # Those who spend this time together: the party, and whoever is where its heroes are.
        self._company = [
            creature
            for creature in tx.creatures.values()
            if creature._sheet.scene in scenes or creature._sheet.leader in heroes
            if creature.id not in self._frozen and not tx.is_of_another_party(creature)
        ]
        self._timers: tuple[object, list[timers.Timer]] = None, []
        # How many effects and timers may still end, so that rules which renew them can't go on for ever.
        self._ends_left = 0

    def check_moments(self, end: int) -> None:
        """Refuse at once a wait that has too many moments to play."""
        now, periods = self._tx.time, self._moments.values()
        count = sum((end - at) // period - (now - at) // period for period, at in periods)
        most = min(limits.MOMENTS, max(limits.FEWEST_MOMENTS, limits.EVENTS // max(1, len(self._company))))
        if count > most:
            raise Refusal(
                "Rules act as time passes, and one command plays {limit} of their moments at most here. "
                "This one has {count}: let less time pass at once.",
                limit=most,
                count=count,
            )

    def run(self, end: int) -> None:
        tx = self._tx
        if len(tx.campaign.parties) > 1:
            handover.hand_over(tx, dict.fromkeys(self._company), tx.party_name, tx.time)
        self._ends_left = len(self._effects()) + len(self._own_timers()) + limits.ENDINGS
        while self._ends_left >= 0:
            start, stop = tx.time, self.next_stop(end)
            tx.elapsed += stop - start
            tx.forget_facts("round")
            with telling.dated(tx, is_wanted=self._is_wait and stop < end and bool(self._moments)):
                self._play(start, stop)
            telling.tell_reminders(tx)
            if tx.time >= end:
                return
        raise Refusal(
            "Effects keep starting and ending, and one command plays {limit} such ends at most. "
            "Let less time pass at once.",
            limit=limits.ENDINGS,
        )

    def next_stop(self, end: int) -> int:
        """The first time at which something is due, from now until `end`."""
        tx, now = self._tx, self._tx.time
        due = [
            end,
            *(self._end_of(effect, now) for _, effect in self._effects()),
            *(timer.ends for timer in self._own_timers()),
            *(reminder.time for reminder in tx.party.reminders),
            *(now + period - (now - at) % period for period, at in self._moments.values()),
        ]
        return max(now, min(due))

    def _effects(self) -> list[tuple[Creature, Effect]]:
        bearers = [creature for creature in self._tx.creatures.values() if creature._sheet.effects]
        return [(c, effect) for c in bearers for effect in c._sheet.effects if self._runs(c, effect)]

    def _runs(self, creature: Creature, effect: Effect) -> bool:
        """Whether this time counts for an effect."""
        tx = self._tx
        if not (effect.ends or (self._is_wait and effect.timed and creature.id not in self._fighting)):
            return False
        return (
            creature.id not in self._frozen and party_time.keeper(tx, creature, effect.party) == tx.party_name
        )

    def _end_of(self, effect: Effect, now: int) -> int:
        """An effect that waits for the edge of a turn lasts one round."""
        length = self._tx.round_length
        return effect.ends or (now // length + (effect.rounds or 1)) * length

    def _own_timers(self) -> list[timers.Timer]:
        tx = self._tx
        if self._timers[0] is not tx.campaign.memory:
            own = [t for t in timers.running(tx) if t.party == tx.party_name]
            self._timers = tx.campaign.memory, [t for t in own if t.creature.id not in self._frozen]
        return self._timers[1]

    def _each(self, creatures: Iterable[Creature]) -> Iterator[Creature]:
        """Give each creature a line of its own, in its own scene, where those who can see it are told."""
        tx, by_scene = self._tx, dict[str, list[Creature]]()
        for creature in creatures:
            by_scene.setdefault(creature._sheet.scene, []).append(creature)
        for scene, there in by_scene.items():
            with _in_scene(tx, scene):
                yield from (creature for creature in tx.each(there) if creature.id in tx.creatures)

    def _play(self, start: int, stop: int) -> None:
        tx = self._tx
        # They are listed first, since an effect that a rule puts on below has lived none of this time.
        running = self._effects()
        if self._is_wait and tx.chains["time_passed"] and (seconds := stop // SECOND - start // SECOND):
            for creature in self._each(c for c in self._company if c.id not in self._fighting):
                hooks.fire(tx, "time_passed", creature, seconds)
        self._age(running, start, stop)
        self._ring_timers(stop)
        for name, (period, at) in self._moments.items():
            if stop > start and (stop - at) % period == 0:
                self._announce(name)

    def _ring_timers(self, now: int) -> None:
        due: dict[Creature, list[timers.Timer]] = {}
        for timer in (timer for timer in self._own_timers() if timer.ends <= now):
            due.setdefault(timer.creature, []).append(timer)
            self._ends_left -= 1
        for creature in self._each(due):
            # The end of one timer may stop another.
            for timer in (t for t in due[creature] if timers.find(self._tx, t.name, creature) == t):
                timers.ring(self._tx, timer)

    def _age(self, running: Collection[tuple[Creature, Effect]], start: int, stop: int) -> None:
        """Count rounds down, and end the effects whose time is up."""
        tx = self._tx
        rounds, aged = stop // tx.round_length - start // tx.round_length, {id(e) for _, e in running}
        bearers = [creature for creature, effect in running if self._end_of(effect, start) <= stop]
        ending = dict.fromkeys(bearers)
        self._ends_left -= len(bearers)

        def age(effect: Effect) -> Effect | None:
            if id(effect) not in aged:
                return effect
            if self._end_of(effect, start) <= stop:
                return None
            return replace(effect, rounds=effect.rounds - rounds) if effect.rounds else effect

        for creature in {c: None for c, effect in running if effect.rounds and c not in ending}:
            effects.rewrite(tx, creature, age)
        for creature in self._each(ending):
            effects.rewrite(tx, creature, age)

    def _announce(self, moment: str) -> None:
        """The dead and the absent have no moment. The first hero who stands has it for the party."""
        tx = self._tx
        living = [c for c in self._company if not (life.is_dead(c) or tx.is_absent(c))]
        first = min(living, key=lambda c: (c.is_down, not c.is_hero, c.is_hidden), default=None)
        for creature in self._each(living):
            announce(tx, Event(moment, creature, facts={"first": creature is first}))
