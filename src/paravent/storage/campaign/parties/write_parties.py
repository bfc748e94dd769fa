"""The parties as tables of a file. The first one keeps its scene, trail and pools at the top."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from typing import Any

from paravent.core.model.state import FIRST_PARTY, Campaign, Party
from paravent.storage.campaign.spellings import SideSpellings
from paravent.storage.campaign.timekeeping.party import time_table


def pools_table(campaign: Campaign, party: Party) -> dict[str, Any]:
    """A pool may outlive its side, and a new side may then differ from it only by its spelling."""
    if not party.pools:
        return {}
    sides = SideSpellings(*(sheet.side for sheet in campaign.creatures.values()))
    exact = {side: n for side, n in party.pools.items() if sides(side) != side or side == "exact"}
    return {side: n for side, n in party.pools.items() if side not in exact} | (
        {"exact": exact} if exact else {}
    )


def party_entries(campaign: Campaign) -> Iterator[dict[str, Any]]:
    """The first party has an entry only if it has more than the top of the file holds."""
    for name, party in campaign.parties.items():
        table: dict[str, Any] = {"former": party.former, "handouts": party.handouts} | time_table(party)
        if name != FIRST_PARTY:
            table = {
                "scene": party.scene,
                "trail": party.trail,
                "pools": pools_table(campaign, party),
            } | table
        if given := {key: value for key, value in table.items() if value} | tomllib.loads(party.extra):
            yield {"name": name} | given
