"""Reading the parties. The first one keeps its scene, trail and pools at the top of the file."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.parties import party_named
from paravent.core.model.seat import played_scenes
from paravent.core.model.state import FIRST_PARTY, Campaign, Party, Scene, Sheet
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import clean, fold, hint
from paravent.core.text.values import read_name, read_number
from paravent.storage.campaign import keys
from paravent.storage.campaign.section import TomlSection, named
from paravent.storage.campaign.spellings import SideSpellings, Spellings
from paravent.storage.campaign.timekeeping.party import with_ends_settled, with_time


def read_trail(key: str, raw: object) -> tuple[str, ...]:
    if not isinstance(raw, list):
        raise Refusal('trail takes a list of scenes, as in: trail = ["1", "14"]')
    return tuple(read_name(name, key) for name in raw[-limits.TRAIL :])


def read_parties(top: TomlSection, campaign: Campaign, scenes: Spellings, sides: SideSpellings) -> Campaign:
    """`campaign` has its creatures and its scenes, which name parties as the file spells them."""
    parties = {FIRST_PARTY: _with_own_keys(Party(), top, scenes, sides)}
    placed = {FIRST_PARTY}
    for name, section in named(top.sections("parties", keys.PARTY, limits.PARTIES)):
        name = FIRST_PARTY if fold(name) == FIRST_PARTY else name
        party = _with_own_keys(parties.get(name, Party()), section, scenes, sides)
        party = replace(with_time(party, section), handouts=_handouts(section, campaign))
        parties[name] = replace(party, former=section.word("former"), extra=section.extra())
        placed |= {name} if "scene" in section else set()
    campaign = _with_members(top, replace(campaign, parties=parties))
    # A party that was written by hand is where its heroes are.
    parties = {
        name: party if name in placed else replace(party, scene=played_scenes(campaign, name)[0])
        for name, party in campaign.parties.items()
    }
    return with_ends_settled(replace(campaign, parties=parties, party=_current(top, campaign)))


def _with_own_keys(party: Party, section: TomlSection, scenes: Spellings, sides: SideSpellings) -> Party:
    return replace(
        party,
        scene=scenes(section.word("scene", party.scene)),
        trail=section.read("trail", read_trail, party.trail),
        pools=section.read("pools", lambda key, _: _pools(section.table(key), sides), party.pools),
    )


def _handouts(section: TomlSection, campaign: Campaign) -> tuple[str, ...]:
    """A name that is no page's is dropped, or a page that was written later would be revealed at once."""
    names, listed = {fold(page.name): page.name for page in campaign.pages}, section.listed("handouts")
    for name in listed:
        if fold(name) not in names:
            section.warn(tr("No page is called {name}, so the party doesn't have it.", name=name), "handouts")
    return tuple({names[fold(name)]: None for name in listed if fold(name) in names})


def _pools(raw: dict[str, Any], sides: SideSpellings) -> dict[str, int]:
    exact = raw["exact"] if isinstance(raw.get("exact"), dict) else None
    pools = {clean(side): read_number("pools", points) for side, points in (exact or {}).items()}
    for written, points in raw.items():
        if points is not exact:
            side = sides(clean(written))
            pools[side] = read_number("pools", pools.get(side, 0) + read_number("pools", points))
    return pools


def _with_members(top: TomlSection, campaign: Campaign) -> Campaign:
    """A party that a hero or a fight names needs no entry of its own."""
    parties, spelling = dict(campaign.parties), Spellings(*campaign.parties)

    def party(written: str) -> str:
        parties.setdefault(name := spelling(written), Party())
        return name

    def hero(sheet: Sheet) -> Sheet:
        return replace(
            sheet, party=party(sheet.party), guest_from=sheet.guest_from and party(sheet.guest_from)
        )

    def scene(place: Scene) -> Scene:
        return (
            replace(place, fight=replace(place.fight, party=party(place.fight.party)))
            if place.fight
            else place
        )

    creatures = {key: hero(s) if s.kind == "hero" else s for key, s in campaign.creatures.items()}
    scenes = {name: scene(place) for name, place in campaign.scenes.items()}
    if len(parties) > limits.PARTIES:
        top.error(tr("A campaign holds {limit} parties at most.", limit=limits.PARTIES), "heroes")
    return replace(campaign, parties=parties, creatures=creatures, scenes=scenes)


def _current(top: TomlSection, campaign: Campaign) -> str:
    if not (written := top.word("party")):
        return FIRST_PARTY
    if (found := party_named(campaign, written)) is None:
        top.warn(
            tr('No party is called "{name}". {hint}', name=written, hint=hint(written, campaign.parties)),
            "party",
        )
    return found or FIRST_PARTY
