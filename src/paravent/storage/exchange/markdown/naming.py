"""The names of an adventure's scenes, pages, tables and bestiary entries. No two of a kind are alike."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.state import Campaign, Template
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold
from paravent.storage.exchange.markdown.outline import NotePart

# A stat block is compared with this many earlier ones of its name, to see if it only repeats one.
_MOST_COMPARED = 20


class UniqueNames:
    """Gives out names of one kind. A second of one name takes that of the part above it, or else a number."""

    def __init__(self, taken: list[str]) -> None:
        self._taken, self._numbers = set(map(fold, taken)), Counter[str]()

    def new(self, name: str, above: NotePart | None = None) -> str:
        nested = f"{above.name}: {name}" if above and not above.is_title else name
        found = name if self._is_free(name) else nested
        while not self._is_free(found):
            self._numbers[fold(name)] += 1
            found = f"{name[: limits.NAME_LENGTH - 8]} ({self._numbers[fold(name)] + 1})"
        self._taken.add(fold(found))
        return found

    def _is_free(self, name: str) -> bool:
        return 0 < len(name) <= limits.NAME_LENGTH and fold(name) not in self._taken


def own_bestiary(groups: dict[NotePart, list[NotePart]], rules: Ruleset) -> dict[NotePart, list[Template]]:
    """The entries that each group brings. A room that only changes a known monster's numbers brings none."""
    system, seen, names = rules.bestiary(Campaign("")), dict[str, list[Template]](), UniqueNames([])
    found: dict[NotePart, list[Template]] = {}
    for head, members in groups.items():
        for entry in (entry for part in members for block in part.blocks for entry in block.entries):
            is_local = head.role == "scene" and not entry.replaces and fold(entry.name) in system
            namesakes = seen.setdefault(fold(entry.name), [])
            if not is_local and entry not in namesakes[:_MOST_COMPARED]:
                namesakes.append(entry)
                name = names.new(entry.name)
                found.setdefault(head, []).append(
                    replace(entry, name=name, replaces=entry.replaces and name == entry.name)
                )
    return found
