"""What a seat may know: which creatures, under which names, and whose numbers."""

from __future__ import annotations

from paravent.core.model.seat import Seat
from paravent.core.model.state import PARTY, Campaign, Sheet
from paravent.core.text.messages import Arg, Listing, Text, Who


class Visibility:
    """What a seat may know of a campaign as it stands."""

    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self.campaign = campaign
        self.seat = seat
        self.is_gm = seat.is_gm
        self.scene = seat.scene_in(campaign)
        hero = seat.hero_in(campaign)
        self._hero = hero.id if hero else None
        self._side = hero.side if hero else PARTY if seat.role == "spectator" else None

    def is_own_hero(self, number: int) -> bool:
        return number == self._hero

    def controls(self, creature_id: int) -> bool:
        """Whether this is the seat's own hero, or one that the hero leads."""
        sheet = self.campaign.creatures.get(creature_id)
        return sheet is not None and self._hero in (sheet.id, sheet.leader)

    def knows_numbers(self, side: str) -> bool:
        return self.is_gm or side == self._side

    def sees(self, who: Sheet | Who) -> bool:
        """False if the creature is hidden now, or was when the message named it."""
        if self.is_gm or who.id == self._hero:
            return True
        now = self.campaign.creatures.get(who.id)
        return not (who.hidden or (now.hidden if now else self.campaign.masks.get(who.id) == ""))

    def may_read(self, arg: Arg) -> bool:
        """Whether the seat sees everyone that a message names. In a list, seeing one item is enough."""
        if isinstance(arg, Text):
            return all(map(self.may_read, arg.args.values()))
        if isinstance(arg, Listing):
            return not arg.items or any(map(self.may_read, arg.items))
        return not isinstance(arg, Who) or self.sees(arg)

    def name(self, who: Sheet | Who) -> str:
        if self.is_gm or self.controls(who.id):
            return who.name
        now = self.campaign.creatures.get(who.id)
        mask = self.campaign.masks.get(who.id)
        if now is None:
            return mask or who.alias or who.name
        return now.alias or who.alias or (now.name if mask == now.name else who.name)
