"""Who sends a command, and which party and scene they are in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from paravent.core.model.parties import heroes_of, is_guest, successor
from paravent.core.model.state import FIRST_SCENE, PARTY, Campaign, Sheet
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold, hint

# The scene of a seat that may see none. No creature and no text can be in it.
NOWHERE = ""


@dataclass(eq=False)
class Seat:
    role: Literal["gm", "player", "spectator"] = "gm"
    # The id of a player's hero.
    hero: int = 0
    # Who the log says sent its commands.
    name: str = ""
    # A scene of its own. With None, a GM is in their party's current scene and a spectator follows it.
    scene: str | None = None
    # Whether someone is there to answer questions. If not, they take their defaults.
    interactive: bool = False
    # A party of its own. With None, the seat follows the campaign's current one. A player's is their hero's.
    party: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def has_own_scene(self) -> bool:
        """Whether it can look at a scene without changing the campaign's current one."""
        return self.scene is not None or not self.is_gm

    def hero_in(self, campaign: Campaign) -> Sheet | None:
        """A player's hero. After an undo, its id may have gone to a monster."""
        sheet = campaign.creatures.get(self.hero)
        return sheet if sheet and sheet.kind == "hero" else None

    def party_in(self, campaign: Campaign) -> str:
        if hero := self.hero_in(campaign):
            return hero.party
        if self.party is None:
            return campaign.party
        if self.is_gm and self.party in campaign.parties and not is_guest(campaign, self.party):
            return self.party
        found = successor(campaign, self.party)
        return campaign.party if self.is_gm and found not in campaign.parties else found

    def log_party_in(self, campaign: Campaign) -> str:
        """Whose log it reads. On a joint evening, a party's screen sees its hosts, but not their past."""
        if self.role == "spectator" and self.party and is_guest(campaign, self.party):
            return self.party
        return self.party_in(campaign)

    def scene_in(self, campaign: Campaign) -> str:
        if self.role == "player":
            hero = self.hero_in(campaign)
            return hero.scene if hero else NOWHERE
        party = self.party_in(campaign)
        if self.is_gm:
            return self.scene or campaign.parties[party].scene
        if not (watched := watched_scenes(campaign, party)):
            return NOWHERE
        return next(
            (scene for scene in (self.scene, campaign.parties[party].scene) if scene in watched), watched[0]
        )


def watched_sides(campaign: Campaign, party: str) -> set[str]:
    """The sides that a party's spectators follow: `party`, or every side of its heroes if none is on it."""
    heroes = heroes_of(campaign, party)
    if any(hero.side == PARTY for hero in heroes):
        return {PARTY}
    return {hero.side for hero in heroes if not hero.hidden} or {PARTY}


def watched_scenes(campaign: Campaign, party: str) -> list[str]:
    """The scenes that a party's spectators may see. In each, every watched side has a hero in sight."""
    present: dict[str, set[str]] = {}
    for hero in heroes_of(campaign, party):
        if not hero.hidden:
            present.setdefault(hero.scene, set()).add(hero.side)
    sides = watched_sides(campaign, party)
    return [scene for scene, there in present.items() if sides <= there]


def played_scenes(campaign: Campaign, party: str) -> list[str]:
    """For the GM: the scenes where a party has a hero who isn't hidden, or else the first scene."""
    return list({hero.scene: None for hero in heroes_of(campaign, party) if not hero.hidden}) or [FIRST_SCENE]


def player_seat(campaign: Campaign, hero: str, *, interactive: bool = False) -> Seat:
    heroes = [sheet for sheet in campaign.creatures.values() if sheet.kind == "hero"]
    found = [s for s in heroes if fold(s.name) == fold(hero)]
    found = found or [s for s in heroes if fold(hero) and fold(s.name).startswith(fold(hero))]
    if len(found) != 1:
        # A player reads this.
        known = [sheet.name for sheet in heroes if not (sheet.hidden or sheet.alias)]
        raise Refusal('No hero is called "{name}". {hint}', name=hero, hint=hint(hero, known))
    return Seat("player", found[0].id, found[0].alias or found[0].name, interactive=interactive)
