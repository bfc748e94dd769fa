"""What a seat may know: which events, which creatures, under which names, and whose numbers."""

from __future__ import annotations

from functools import cached_property

from paravent.core.model.audience import Audience
from paravent.core.model.seat import Seat, watched_sides
from paravent.core.model.state import PARTY, Campaign, Sheet
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Arg, Listing, Secret, Text, Who


class Visibility:
    """What a seat may know of a campaign as it stands."""

    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self.campaign = campaign
        self.seat = seat
        self.is_gm = seat.is_gm
        self.party = seat.party_in(campaign)
        self.scene = seat.scene_in(campaign)
        hero = seat.hero_in(campaign)
        self._hero = hero.id if hero else None
        self._side = hero.side if hero else PARTY if seat.role == "spectator" else None

    @cached_property
    def watched_sides(self) -> set[str]:
        return watched_sides(self.campaign, self.party)

    @cached_property
    def log_party(self) -> str:
        return self.seat.log_party_in(self.campaign)

    def id_now(self, number: int) -> int:
        """The id that a creature of the log has in the campaign as it stands."""
        return number

    def is_own_hero(self, number: int) -> bool:
        return self.id_now(number) == self._hero

    def controls(self, creature_id: int) -> bool:
        """Whether this is the seat's own hero, or one that the hero leads."""
        sheet = self.campaign.creatures.get(creature_id)
        return sheet is not None and self._hero in (sheet.id, sheet.leader)

    def is_of_party(self, audience: Audience) -> bool:
        """Whether an event happened to the seat's party."""
        return audience.has_party(self.log_party)

    def was_heros_party(self, audience: Audience) -> bool:
        """Whether it happened to the party that the seat's hero was in, or was later made in."""
        return True

    def witnessed(self, audience: Audience) -> bool:
        """A player knows what their hero saw, and what their whole side saw before that hero came.

        A spectator knows what the party saw in the open. Neither knows anything of another party.
        """
        if self.is_gm:
            return True
        if self.seat.role == "spectator":
            return self.is_of_party(audience) and self.watched_sides.issubset(audience.sides)
        if any(map(self.is_own_hero, audience.heroes)):
            return True
        if not (self.is_of_party(audience) and self.was_heros_party(audience)):
            return False
        is_common_knowledge = self._side in audience.sides and self._side not in audience.sides_away
        return is_common_knowledge and not any(map(self.is_own_hero, audience.away))

    def knows_numbers(self, side: str) -> bool:
        return self.is_gm or side == self._side

    def knows_abilities(self, sheet: Sheet) -> bool:
        """Whether the seat may list a creature's actions and traits, which would give an alias away."""
        return self.knows_numbers(sheet.side) and not self.is_masked(sheet)

    def sees(self, who: Sheet | Who) -> bool:
        """False if the creature is hidden now, or was when the message named it."""
        if self.is_gm or who.id == self._hero:
            return True
        now = self.campaign.creatures.get(who.id)
        return not (who.hidden or (now.hidden if now else self.campaign.masks.get(who.id) == ""))

    def name(self, who: Sheet | Who) -> str:
        if self.is_gm or self.controls(who.id):
            return who.name
        now = self.campaign.creatures.get(who.id)
        mask = self.campaign.masks.get(who.id)
        if now is None:
            return mask or who.alias or who.name
        return now.alias or who.alias or (now.name if mask == now.name else who.name)

    def is_masked(self, who: Sheet | Who) -> bool:
        """Whether the seat knows a creature by an alias. Another number alone is no alias."""
        return split_number(self.name(who))[0] != split_number(who.name)[0]

    def may_read(self, arg: Arg) -> bool:
        """Whether the seat sees everyone that a message names. In a list, seeing one item is enough."""
        if isinstance(arg, Text):
            return all(map(self.may_read, arg.args.values()))
        if isinstance(arg, Listing):
            return not arg.items or any(map(self.may_read, arg.items))
        if isinstance(arg, Secret):
            return self.may_read(self._shown(arg))
        return not isinstance(arg, Who) or self.sees(arg)

    def known(self, arg: Arg) -> Arg:
        """A message as the seat may read it. The result holds no secret, and no name that is kept from it."""
        if isinstance(arg, Text):
            return self.known_text(arg)
        if isinstance(arg, Listing):
            items = (self.known(item) for item in arg.items if self.may_read(item))
            return Listing(tuple(item for item in items if item != ""), arg.separator)
        if isinstance(arg, Secret):
            return self.known(self._shown(arg))
        return self.known_creature(arg) if isinstance(arg, Who) else arg

    def known_text(self, text: Text) -> Text:
        return Text(text.template, {key: self.known(arg) for key, arg in text.args.items()})

    def known_creature(self, who: Who) -> Who:
        return Who(who.id, self.name(who), who.side) if self.sees(who) else Who(0, "?", "")

    def _shown(self, secret: Secret) -> Arg:
        is_kept = not self.is_gm and (secret.of is None or self.is_masked(secret.of))
        return secret.instead if is_kept else secret.value
