"""The odds of attacking the picked creature, worked out a little at a time."""

from __future__ import annotations

import logging
from collections.abc import Generator
from time import perf_counter

from paravent.core.odds.working import Odds, work_out
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.figures import decimal, percent
from paravent.core.text.messages import tr
from paravent.seats.session import Session


class PickedOdds:
    def __init__(self, session: Session) -> None:
        self._session = session
        # The state of the table that the rest is about. Each change makes a new one.
        self._tx: object = None
        # By target. None stands for an attack that isn't allowed.
        self._known: dict[int, Odds | None] = {}
        self._work: tuple[int, Generator[None, None, Odds]] | None = None

    def _target(self) -> int:
        """The id of the creature whose odds are wanted, or 0."""
        session = self._session
        if session.tx is not self._tx:
            self._tx, self._known, self._work = session.tx, {}, None
        attacker, picked = session.tx.current(), session.picker.creature
        return picked.id if session.viewer.is_gm and picked and attacker and not attacker.has_acted else 0

    @property
    def needs_work(self) -> bool:
        target = self._target()
        return bool(target) and target not in self._known

    def work(self, seconds: float) -> None:
        tx = self._session.tx
        target, attacker = self._target(), tx.current()
        if not self.needs_work or attacker is None:
            return
        if self._work is None or self._work[0] != target:
            self._work = (
                target,
                work_out(tx, attacker, tx.creatures[target], "", self._session.shot_options()),
            )
        deadline = perf_counter() + seconds
        try:
            while perf_counter() < deadline:
                next(self._work[1])
        except StopIteration as end:
            self._known[target] = end.value
        except (Refusal, PluginFault) as error:
            # The attack itself will tell the GM what is wrong.
            self._known[target] = None
            if isinstance(error, PluginFault):
                logging.getLogger("paravent").error("the odds failed", exc_info=error)

    def text(self) -> str:
        """The odds in one line, or nothing if they aren't known."""
        target = self._target()
        odds = self._known.get(target)
        if odds is None:
            return ""
        line = tr(
            "hurt {hurt} · mean damage {mean} · drop {dropped} · risk {risk}",
            hurt=percent(odds.target.hurt),
            mean=decimal(odds.target.mean),
            dropped=percent(odds.target.dropped),
            risk=percent(odds.attacker.hurt),
        )
        translate = self._session.translate
        return (
            translate("Sampled: {odds}", odds=line) if odds.sampled else translate("Odds: {odds}", odds=line)
        )
