"""Who may join a shared table: the holders of a public key or of an invitation."""

from __future__ import annotations

import re
import secrets
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec

from paravent.core.combat.places import arrival_scene
from paravent.core.engine.table import Table
from paravent.core.history.entries import Store
from paravent.core.model.parties import heroes_of
from paravent.core.model.seat import Seat
from paravent.core.model.state import FIRST_PARTY, Campaign, Sheet
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import LANGUAGES
from paravent.core.text.spelling import clean, fold
from paravent.seats.sharing import limits
from paravent.seats.sharing.bookmark import Bookmark
from paravent.seats.sharing.private_files import campaign_file, read_private, write_private
from paravent.seats.sharing.rate_limit import RateLimit
from paravent.seats.translator import Translator

# A token is 26 of these 32 characters, or 130 bits. Those that look alike (l and 1, o and 0) are left out.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 26
# Matches more than real tokens, so that one with a typo isn't taken for a user name.
_TOKEN_LIKE = re.compile(r"[a-zA-Z0-9]{24,}")
# The hero id of a player whose hero is gone. Not 0, which the log uses for the GM's commands.
NO_HERO = -1


def looks_like_token(user: str) -> bool:
    return _TOKEN_LIKE.fullmatch(user) is not None


class Guest:
    """One key or one invitation. Its seat outlives its connections."""

    def __init__(self, seat: Seat, *, token: str = "", key: bytes = b"", hero_name: str = "") -> None:
        self.seat = seat
        self.token = token
        self.key = key
        self.hero_name = hero_name
        self.rate_limit = RateLimit(is_gm=seat.is_gm)
        self.bookmark: Bookmark | None = None
        # Empty unless the guest has chosen one.
        self.language = ""
        # For a newcomer: the hero that they ask the GM to accept, and how many they have made.
        self.proposal: Sheet | None = None
        self.tries = 0
        # For a GM: the seat's own party and the one that it played, when the table last changed.
        self._played: tuple[str | None, str] = None, ""

    @property
    def is_newcomer(self) -> bool:
        """Whether it is an open invitation, whose holder has yet to get a hero."""
        return self.seat.role == "player" and not self.hero_name

    @property
    def user(self) -> str:
        """The name to log in with. With a key, it matters only if that key has several seats."""
        name = self.hero_name if self.seat.role == "player" else self.seat.role
        return self.token or re.sub(r"[^a-z0-9]+", "-", fold(name))[:20].strip("-") or "player"

    def label(self, translate: Translator) -> str:
        """The guest's name in the GM's list."""
        if self.seat.is_gm:
            return clean(self.seat.name)
        if self.seat.role == "spectator" or self.is_newcomer:
            name = translate("New player") if self.is_newcomer else clean(self.seat.name)
            if self.seat.party in (None, FIRST_PARTY):
                return name
            return translate("{name} ({details})", name=name, details=clean(self.seat.party or ""))
        name = clean(self.hero_name)
        return translate("{name} (gone)", name=name) if self.seat.hero == NO_HERO else name

    def follow_party(self, campaign: Campaign) -> None:
        """When another GM takes this GM's heroes to a joint evening or back, look where they are."""
        (own, played), now = self._played, self.seat.party_in(campaign)
        if self.seat.is_gm and own == self.seat.party and played != now and heroes_of(campaign, now):
            self.seat.scene = arrival_scene(campaign, now, self.seat.scene or "")
        self._played = self.seat.party, now

    def follow_hero(self, campaign: Campaign) -> None:
        """Keep the seat with its hero if that is renamed. Drop a removed hero's id, which may be reused."""
        if self.seat.role != "player":
            return
        hero = self.seat.hero_in(campaign) or _hero_called(campaign, self.hero_name)
        self.seat.hero = hero.id if hero else NO_HERO
        if hero:
            self.hero_name, self.seat.name = hero.name, hero.alias or hero.name


def _hero_called(campaign: Campaign, name: str) -> Sheet | None:
    return next((s for s in campaign.creatures.values() if s.kind == "hero" and s.name == name), None)


def _names_of(hero: Sheet, store: Store) -> Iterator[str]:
    """Its name, then its earlier ones, back to its arrival or to a change of the file from outside."""
    yield hero.name
    path = ("creatures", str(hero.id))
    for _, entry in store.backwards():
        if entry.kind == "barrier":
            return
        for edit in entry.edits:
            if edit.path == (*path, "name"):
                yield from (edit.after, edit.before)
            elif edit.path == path and edit.before is None:
                return


class _Invitation(msgspec.Struct, frozen=True):
    token: str
    role: Literal["gm", "player", "spectator"]
    name: str = ""
    hero: int = 0
    scene: str | None = None
    language: str = ""
    party: str = FIRST_PARTY


class GuestList:
    """Invitations last between runs, in a private file named after the campaign's path."""

    def __init__(self, table: Table, campaign: Path) -> None:
        self._table = table
        self._guests: list[Guest] = []
        self.file = campaign_file("invitations", campaign)
        try:
            self._saved = msgspec.json.decode(read_private(self.file) or b"[]", type=list[_Invitation])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Refusal(
                "{file} is damaged. Delete it, then make the invitations again.", file=self.file
            ) from error
        for invitation in self._saved:
            guest = self._add(self._seat_of(invitation), token=invitation.token, hero_name=invitation.name)
            guest.language = invitation.language if invitation.language in LANGUAGES else ""
            if invitation.scene in table.campaign.scene_names():
                guest.seat.scene = invitation.scene

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests)

    def _seat_of(self, invitation: _Invitation) -> Seat:
        """An id may have gone to another hero since, so it counts only if that hero has had this name."""
        if invitation.role != "player":
            return Seat(invitation.role, name=clean(invitation.name), party=invitation.party)
        campaign = self._table.campaign
        hero = campaign.creatures.get(invitation.hero)
        if hero is None or invitation.name not in _names_of(hero, self._table.store):
            hero = _hero_called(campaign, invitation.name)
        return Seat("player", hero.id if hero else NO_HERO, party=invitation.party)

    def _add(self, seat: Seat, *, token: str = "", key: bytes = b"", hero_name: str = "") -> Guest:
        guest = Guest(copy(seat), token=token, key=key, hero_name=hero_name)
        guest.seat.interactive = True
        # A guest's seat stays with its party when the GM of this machine turns to another.
        guest.seat.party = seat.party or seat.party_in(self._table.campaign)
        if seat.is_gm:
            guest.seat.scene = replace(guest.seat, scene=None).scene_in(self._table.campaign)
        guest.follow_hero(self._table.campaign)
        guest.follow_party(self._table.campaign)
        self._guests.append(guest)
        return guest

    def admit(self, seat: Seat, key: bytes) -> Guest:
        return self._add(seat, key=key)

    def invite(self, seat: Seat) -> Guest:
        if len(self._saved) >= limits.INVITATIONS:
            raise Refusal("A table has {limit} invitations at most. Revoke some.", limit=limits.INVITATIONS)
        guest = self._add(seat, token="".join(secrets.choice(_LETTERS) for _ in range(_LENGTH)))
        try:
            self.save()
        except Refusal:
            self._guests.remove(guest)
            raise
        return guest

    def remove(self, guest: Guest) -> None:
        if guest in self._guests:
            self._guests.remove(guest)

    def save(self) -> None:
        invitations = [
            _Invitation(
                g.token,
                g.seat.role,
                g.hero_name if g.seat.hero else g.seat.name,
                g.seat.hero,
                g.seat.scene,
                g.language,
                g.seat.party or FIRST_PARTY,
            )
            for g in self._guests
            if g.token
        ]
        if invitations != self._saved:
            write_private(self.file, msgspec.json.encode(invitations))
            self._saved = invitations

    def by_token(self, token: str) -> Guest | None:
        typed = token.lower().encode()
        return next((g for g in self if g.token and secrets.compare_digest(g.token.encode(), typed)), None)

    def invited(self, seat: Seat) -> Guest | None:
        """The first invitation to a seat of this kind and party, or for this hero."""

        def kind(one: Seat) -> tuple[str, int, str]:
            return one.role, one.hero, one.party_in(self._table.campaign)

        same = (guest for guest in self if guest.token and kind(guest.seat) == kind(seat))
        return next((guest for guest in same if seat.hero != NO_HERO or guest.is_newcomer), None)

    def by_key(self, key: bytes, user: str) -> Guest | None:
        holders = [guest for guest in self if guest.key == key]
        named = [guest for guest in holders if fold(user) in (guest.user, fold(guest.hero_name))]
        return next(iter(named or holders), None)

    def free_gm_name(self, word: str, *taken: str) -> str:
        """`GM`, or else `GM 2`, `GM 3`…"""
        names = {*taken, *(guest.seat.name for guest in self)}
        numbered = (f"{word} {number}" if number > 1 else word for number in range(1, len(names) + 2))
        return next(name for name in numbered if name not in names)
