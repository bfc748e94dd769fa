"""Who belongs to which party. Monsters and NPCs belong to none: they are of the world that all share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from paravent.core.model.state import FIRST_PARTY, Campaign, Party, Sheet
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint

# What the French screen calls the first party.
_FIRST_IN_FRENCH = "principal"


def party_label(name: str) -> Text | str:
    """A party's name, for a message. That of the first is translated."""
    return tr("{english}", english=name, french=_FIRST_IN_FRENCH) if name == FIRST_PARTY else name


def heroes_of(campaign: Campaign, party: str) -> list[Sheet]:
    return [sheet for sheet in campaign.creatures.values() if sheet.kind == "hero" and sheet.party == party]


def hero_behind(campaign: Campaign, sheet: Sheet) -> Sheet | None:
    """The hero whose party and absence a creature shares: itself or its leader."""
    head = sheet if sheet.kind == "hero" else campaign.creatures.get(sheet.leader)
    return head if head and head.kind == "hero" else None


def parties_in_use(campaign: Campaign, current: str = "") -> list[str]:
    """The parties to offer a GM. The first is left out once it is empty, unless it is `current`."""
    is_first_used = FIRST_PARTY in (campaign.party, current) or any(
        sheet.kind == "hero" and FIRST_PARTY in (sheet.party, sheet.guest_from)
        for sheet in campaign.creatures.values()
    )
    return [name for name in campaign.parties if name != FIRST_PARTY or is_first_used]


def guests_of(heroes: Iterable[Sheet]) -> tuple[str, ...]:
    """The other parties that play a joint evening among these heroes."""
    return tuple(sorted({hero.guest_from for hero in heroes} - {""}))


def is_guest(campaign: Campaign, party: str) -> bool:
    """Whether the heroes of a party are away on a joint evening."""
    return len(campaign.parties) > 1 and any(s.guest_from == party for s in campaign.creatures.values())


def successor(campaign: Campaign, party: str) -> str:
    """Where the heroes of a party are, if it has been renamed or has joined another for an evening."""
    if heroes_of(campaign, party):
        return party
    hosts = (sheet.party for sheet in campaign.creatures.values() if sheet.guest_from == party)
    renamed = (name for name, other in campaign.parties.items() if other.former == party)
    return next(hosts, None) or next(renamed, party)


def party_named(campaign: Campaign, typed: str) -> str | None:
    """The party that has this whole name."""
    by_fold = {_FIRST_IN_FRENCH: FIRST_PARTY} | {fold(name): name for name in campaign.parties}
    return by_fold.get(fold(typed))


def find_party(campaign: Campaign, typed: str) -> str:
    """By its name, or by the start of one. Raises a `Refusal`."""
    names = parties_in_use(campaign)
    if (found := party_named(campaign, typed) or pick(typed, names)) is None:
        raise Refusal('No party is called "{name}". {hint}', name=typed, hint=hint(typed, names))
    return found


def with_party(campaign: Campaign, name: str, /, **changes: Any) -> Campaign:
    """The campaign with some fields of one party changed."""
    party = replace(campaign.parties.get(name) or Party(), **changes)
    return replace(campaign, parties=campaign.parties | {name: party})


def trails(campaign: Campaign) -> list[str]:
    """The scenes that are on the trail of any party."""
    return [scene for party in campaign.parties.values() for scene in party.trail]


def parties_after_renames(campaign: Campaign, scenes: Mapping[str, str]) -> dict[str, Party]:
    """The parties, with the new name of each of these scenes in their places and their trails."""
    return {
        key: replace(
            party,
            scene=scenes.get(party.scene, party.scene),
            trail=tuple(scenes.get(step, step) for step in party.trail),
        )
        for key, party in campaign.parties.items()
    }


def is_handed_out(campaign: Campaign, page: str) -> bool:
    return any(page in party.handouts for party in campaign.parties.values())


def with_handouts_renamed(campaign: Campaign, pages: Mapping[str, str]) -> Campaign:
    parties = {
        key: replace(party, handouts=tuple(pages.get(name, name) for name in party.handouts))
        for key, party in campaign.parties.items()
    }
    return replace(campaign, parties=parties)
