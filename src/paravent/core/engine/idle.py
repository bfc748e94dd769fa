"""Transactions that wait for the next command, so that one which changes nothing builds none."""

from __future__ import annotations

from contextlib import suppress

from paravent.core.api.game import new_transaction
from paravent.core.combat import turns
from paravent.core.dice.sources import InputSource, NoDice
from paravent.core.history.events import Log
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction


def standing_at_start(tx: Transaction) -> dict[Creature, str]:
    """Who stands in the fight before a command plays."""
    return tx.remembered("standing", lambda: turns.standing_fighters(tx))


class IdleTransactions:
    """Building a transaction takes time for each creature. At most one is kept for each party and scene."""

    def __init__(self) -> None:
        self._by_scene: dict[tuple[str, str], Transaction] = {}

    def take(
        self, campaign: Campaign, rules: Ruleset, seat: Seat, source: InputSource, log: Log
    ) -> Transaction:
        tx = self._by_scene.pop((seat.party_in(campaign), seat.scene_in(campaign)), None)
        if tx is None or tx.campaign is not campaign or tx.rules is not rules:
            return new_transaction(campaign, rules, seat, source, log)
        tx.start_command(seat, source, log)
        return tx

    def keep(self, tx: Transaction) -> None:
        """Take a transaction back, unless its command has changed it or a plugin has failed in it."""
        if not tx.faults and tx.is_unchanged():
            self._by_scene[tx.party_name, tx.scene] = tx

    def renew(self, campaign: Campaign, rules: Ruleset, seat: Seat) -> None:
        """The command that changed the campaign pays for the transaction of the next one."""
        self._by_scene.clear()
        with suppress(Exception):  # The next command meets the same fault, and reports it.
            # With a log, it keeps no number in force, which `why` must see being worked out.
            standing_at_start(tx := new_transaction(campaign, rules, seat, NoDice(), Log()))
            tx.heroes()
            self.keep(tx)
