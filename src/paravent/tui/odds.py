"""The odds of attacking the picked creature, worked out between keys."""

from __future__ import annotations

import logging
from collections.abc import Generator
from time import perf_counter
from typing import TYPE_CHECKING

from paravent.core.odds import Odds, work_out
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.figures import decimal, percent
from paravent.core.text.messages import tr

if TYPE_CHECKING:
    from paravent.tui.desk import Desk

# Seconds: the repaint goes first, then the work takes short turns with every seat's keys.
_FIRST_PAUSE, _PAUSE, _SLICE = 0.03, 0.002, 0.004


class OddsLine:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        # The look at the table that all of this is about. Each change makes a new one.
        self._tx: object = None
        # By target. None stands for an attack that isn't allowed.
        self._known: dict[int, Odds | None] = {}
        self._work: tuple[int, Generator[None, None, Odds]] | None = None
        self._is_scheduled = False

    def text(self) -> str:
        """The line if it is ready. If not, an empty one, and the app is redrawn once it is."""
        target = self._wanted()
        if target and target not in self._known:
            self._schedule(_FIRST_PAUSE)
        odds = self._known.get(target)
        return self._word(odds) if odds else ""

    def _wanted(self) -> int:
        """The id of the target, or 0."""
        desk = self._desk
        tx, row = desk.session.tx, desk.picker.row
        if tx is not self._tx:
            self._tx, self._known, self._work = tx, {}, None
        if desk.cockpit.desk is not desk or not desk.session.viewer.is_gm:
            return 0
        attacker = tx.current()
        return row.id if row and attacker and not attacker.has_acted else 0

    def _schedule(self, pause: float) -> None:
        if not self._is_scheduled:
            self._is_scheduled = True
            self._desk.cockpit.app.set_timer(pause, self._work_a_little)

    def _work_a_little(self) -> None:
        self._is_scheduled = False
        target, tx = self._wanted(), self._desk.session.tx
        attacker = tx.current()
        if not target or target in self._known or attacker is None:
            return
        if self._work is None or self._work[0] != target:
            self._work = target, work_out(tx, attacker, tx.creatures[target], None, {})
        deadline = perf_counter() + _SLICE
        try:
            while perf_counter() < deadline:
                next(self._work[1])
        except StopIteration as end:
            self._known[target] = end.value
            self._desk.cockpit.app.redraw_soon()
        except (Refusal, PluginFault) as error:
            # The attack itself will tell the GM what is wrong.
            self._known[target] = None
            if isinstance(error, PluginFault):
                logging.getLogger("paravent").error("the odds failed", exc_info=error)
        else:
            self._schedule(_PAUSE)

    def _word(self, odds: Odds) -> str:
        line = tr(
            "hurt {hurt} · mean damage {mean} · drop {dropped} · risk {risk}",
            hurt=percent(odds.target.hurt),
            mean=decimal(odds.target.mean),
            dropped=percent(odds.target.dropped),
            risk=percent(odds.attacker.hurt),
        )
        words = self._desk.session.words
        return words("Sampled: {odds}", odds=line) if odds.sampled else words("Odds: {odds}", odds=line)
