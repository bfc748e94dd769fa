"""Which of the log's events are a party's own: also those that its founders lived before it was made."""

from __future__ import annotations

from paravent.core.history.entries import Entry
from paravent.core.model.audience import Audience


class Lineage:
    """Follows a party back through the log. Its answers are about the entry that comes next."""

    def __init__(self, party: str, hero: int | None) -> None:
        # The name under which the party played then, or None if it had no past.
        self.party: str | None = party
        # The party of the seat's hero then. Before that hero was made, it is the one that it was made in.
        self.heros_party = party
        self._hero = str(hero)
        # Before a party was made from a part of another: those of its first heroes who were already there.
        self._founders: set[int] | None = None

    def has(self, audience: Audience) -> bool:
        if self.party is None or not audience.has_party(self.party):
            return False
        return self._founders is None or not self._founders.isdisjoint((*audience.heroes, *audience.away))

    def has_entry(self, entry: Entry) -> bool:
        if self._founders is None:
            return self.party in entry.parties
        return any(line.audience and self.has(line.audience) for line in entry.lines)

    def go_back_over(self, entry: Entry) -> None:
        made, origins = None, dict[int, str]()
        for edit in entry.edits:
            match edit.path, edit.before, edit.after:
                case ("parties", name), None, dict(party) if name == self.party:
                    made = party
                case ("creatures", number, "party"), str(old), new if number.isdecimal():
                    self.heros_party = old if number == self._hero else self.heros_party
                    origins |= {int(number): old} if new == self.party else {}
                case ("creatures", number), None, _ if self._founders and number.isdecimal():
                    self._founders.discard(int(number))
                    self.party = self.party if self._founders else None
        if made is not None and made.get("former"):
            self.party = str(made["former"])
        elif made is not None:
            self.party = next(iter(origins.values())) if len(set(origins.values())) == 1 else None
            self._founders = self._founders or set(origins)
