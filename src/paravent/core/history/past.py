"""What a seat may know of the lines that were written before the campaign file was changed from outside.

The log names a creature by its id, and the campaign says whether that id is hidden. A backup, a checkout or
an edit breaks that link: the creature may be gone, or its id may be another's. So the log is read backwards,
and each creature is followed through the journal. One that can't be followed is secret.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from msgspec.structs import replace

from paravent.core.history.edits import Edit
from paravent.core.history.entries import Entry
from paravent.core.history.lineage import Lineage
from paravent.core.model.audience import Audience
from paravent.core.model.state import Sheet
from paravent.core.model.visibility import Visibility
from paravent.core.text.messages import Who

_ids_of_the_gone = count(-1, -1)


@dataclass
class _Followed:
    # Its id in the campaign as it is now. 0 if it is gone, or if that isn't certain.
    id: int
    # At the point of the history that has been reached.
    name: str
    is_hero: bool = False
    # The most that was ever kept from players, when the file was changed or since.
    hidden: bool = True
    alias: str = ""
    # It stands for the id of a creature that is gone, since another may have that id now.
    stand_in_id: int = field(default_factory=lambda: next(_ids_of_the_gone))


class PastVisibility(Visibility):
    """Its answers are about the entry that `follow` has last given."""

    def __init__(self, now: Visibility) -> None:
        super().__init__(now.campaign, now.seat)
        self._is_past = False
        self.lineage = Lineage(self.log_party, self._hero)
        # True while the entry's own record shows that the seat's hero had been made.
        self._hero_existed = False
        # A period is the time between two changes from outside. These are by their ids in this period, and
        # in the one after it, for those that this one hasn't named yet.
        self._found = {
            sheet.id: _Followed(sheet.id, sheet.name, sheet.kind == "hero", sheet.hidden, sheet.alias)
            for sheet in self.campaign.creatures.values()
        }
        self._later: dict[int, _Followed] = {}
        # The last value that this period gave to a creature's `hidden` or `alias`.
        self._last_set: dict[tuple[int, str], Any] = {}

    def follow(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """`entries` go from the last one back."""
        for entry in entries:
            for number, name in entry.heroes.items() if self._is_past else ():
                self._find(number, name)
            arrivals = [self._go_back_over(edit) for edit in entry.edits]
            self._hero_existed = self._is_past and any(map(self.is_own_hero, entry.heroes))
            yield entry
            self.lineage.go_back_over(entry)
            for number in arrivals:
                self._found.pop(number, None)
            if entry.kind == "barrier":
                self._start_earlier_period()

    def _go_back_over(self, edit: Edit) -> int:
        """Returns the id of the creature that the edit brought in, or 0."""
        before, after = edit.before, edit.after
        match edit.path, before, after:
            case ("creatures", number), None, {"name": str(name)} if number.isdecimal():
                self._find(int(number), name)
                return int(number)
            case ("creatures", number), {"name": str(name)}, None if number.isdecimal():
                mask = self.campaign.masks.get(int(number)) if not self._is_past else None
                hidden, alias = bool(before.get("hidden")) or mask == "", mask or str(before.get("alias", ""))
                self._found[int(number)] = _Followed(0, name, before.get("kind") == "hero", hidden, alias)
            case ("creatures", number, "name"), str(), str() if number.isdecimal():
                self._find(int(number), after).name = before
            case ("creatures", number, "hidden" | "alias" as key), _, _ if number.isdecimal():
                self._last_set.setdefault((int(number), key), after)
            case ("masks", number), _, str() if number.isdecimal() and int(number) in self._found:
                self._found[int(number)].alias = self._found[int(number)].alias or after
        return 0

    def _start_earlier_period(self) -> None:
        self._later |= self._found
        for number, creature in self._later.items():
            self._add_last_secrets(number, creature)
        self._is_past, self._found, self._last_set = True, {}, {}

    def _add_last_secrets(self, number: int, creature: _Followed) -> None:
        creature.hidden |= bool(self._last_set.get((number, "hidden")))
        creature.alias = creature.alias or str(self._last_set.get((number, "alias"), ""))

    def _find(self, number: int, name: str) -> _Followed:
        if number not in self._found:
            self._found[number] = self._take_from_later(number, name)
        return self._found[number]

    def _take_from_later(self, number: int, name: str) -> _Followed:
        """A creature is known by its name, since an edit by hand can change ids."""
        same_id = self._later.get(number)
        if same_id is not None and name and name in (same_id.name, same_id.alias):
            return self._later.pop(number)
        # Monsters of different scenes may share a name, which then tells nothing.
        namesakes = [other for other, creature in self._later.items() if creature.name == name]
        if len(namesakes) == 1:
            return self._later.pop(namesakes[0])
        if same_id is None or not same_id.is_hero:
            return _Followed(0, name)
        # Most likely a hero who was renamed by hand. If it is another, its player must not get these secrets.
        return _Followed(0, name, True, same_id.hidden, same_id.alias)

    def _past(self, who: Sheet | Who) -> _Followed:
        creature = self._find(who.id, who.name)
        self._add_last_secrets(who.id, creature)
        return creature

    # What `Visibility` answers

    def is_of_party(self, audience: Audience) -> bool:
        return self.lineage.has(audience)

    def was_heros_party(self, audience: Audience) -> bool:
        """A hero who existed is in the audience of its party, even if it was moved by hand since."""
        is_elsewhere = self._hero_existed and bool(audience.parties)
        return audience.has_party(self.lineage.heros_party) and not is_elsewhere

    def id_now(self, number: int) -> int:
        if not self._is_past:
            return number
        creature = self._found.get(number) or self._later.get(number)
        return creature.id if creature else 0

    def sees(self, who: Sheet | Who) -> bool:
        if self.is_gm or not self._is_past:
            return super().sees(who)
        creature = self._past(who)
        return creature.id == self._hero or not (who.hidden or creature.hidden)

    def name(self, who: Sheet | Who) -> str:
        if self.is_gm or not self._is_past:
            return super().name(who)
        creature = self._past(who)
        return who.name if self.controls(creature.id) else creature.alias or who.alias or who.name

    def known_creature(self, who: Who) -> Who:
        known = super().known_creature(who)
        if not (self._is_past and known.id):
            return known
        creature = self._past(who)
        return replace(known, id=creature.id or creature.stand_in_id)
