"""Creatures as they were prepared, and which of those on the table belong to the adventure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.parties import hero_behind
from paravent.core.model.state import FIRST_PARTY, Campaign, Original, Sheet, Stat
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import fold

# The records of a creature that are a part of its preparation: its letter if it lurks, and its entry.
RECORDS = ("lurker", "from")
# The values of `newcomer_key`. The GM added a creature to a scene that is in play, or play has brought it.
LATE, IMPROVISED = "late", "improvised"


def newcomer_key(creature_id: int) -> str:
    return f"newcomer#{creature_id}"


def is_of_the_world(campaign: Campaign, sheet: Sheet) -> bool:
    """Whether it is a monster, an NPC, or the companion of one."""
    if sheet.kind != "companion":
        return sheet.kind == "monster"
    return sheet.leader in campaign.creatures and hero_behind(campaign, sheet) is None


def original_of(campaign: Campaign, sheet: Sheet) -> Original:
    """A creature as it is now, less what ties it to a fight or to another creature's doing."""
    effects = tuple(
        replace(
            effect, source=0, slot=0, who=0, party=FIRST_PARTY, unnamed=effect.unnamed and not effect.source
        )
        for effect in sheet.effects
        if not (effect.timed or effect.ends)
    )
    records = {key: value for key in RECORDS if (value := campaign.memory.get(f"{key}#{sheet.id}"))}
    return Original(sheet if effects == sheet.effects else replace(sheet, effects=effects), records)


def prepared_creatures(campaign: Campaign) -> dict[int, Original]:
    """By id, every creature of the adventure as it was prepared, the dead included."""
    untouched = {
        key: original_of(campaign, sheet)
        for key, sheet in campaign.creatures.items()
        if key not in campaign.originals
        and is_of_the_world(campaign, sheet)
        and campaign.memory.get(newcomer_key(key)) != IMPROVISED
    }
    return dict(sorted((untouched | campaign.originals).items()))


def records_of(original: Original, creature_id: int) -> dict[str, Stat]:
    """What the campaign's memory holds of a creature that is made from an original."""
    return {f"{key}#{creature_id}": value for key, value in original.records.items()}


class FreeNames:
    """Gives newcomers names that nobody has: in their scene for a monster, in the campaign for any other."""

    def __init__(self, present: Iterable[Sheet]) -> None:
        self._everywhere, self._anywhere = set[str](), set[str]()
        self._local = set[tuple[str, str]]()
        self._next: dict[tuple[str, str], int] = {}
        for sheet in present:
            self._keep(sheet)

    def _keep(self, sheet: Sheet) -> None:
        self._anywhere.add(name := fold(sheet.name))
        if sheet.has_local_name:
            self._local.add((sheet.scene, name))
        else:
            self._everywhere.add(name)

    def _is_taken(self, sheet: Sheet, name: str) -> bool:
        if not sheet.has_local_name:
            return fold(name) in self._anywhere
        return fold(name) in self._everywhere or (sheet.scene, fold(name)) in self._local

    def named(self, sheet: Sheet) -> Sheet:
        name, stem = sheet.name, split_number(sheet.name)[0][: limits.NAME_LENGTH - 6]
        while self._is_taken(sheet, name):
            number = self._next[sheet.scene, stem] = self._next.get((sheet.scene, stem), 1) + 1
            name = f"{stem} {number}"
        self._keep(sheet := sheet if name == sheet.name else replace(sheet, name=name))
        return sheet


def made_anew(
    originals: Iterable[Original], new_ids: Mapping[int, int], present: Mapping[int, Sheet]
) -> tuple[dict[int, Sheet], dict[str, Stat]]:
    """The sheets and the records of creatures that come beside those who are `present`."""
    names, sheets, memory = FreeNames(present.values()), dict[int, Sheet](), dict[str, Stat]()
    for original in originals:
        old = original.sheet
        leader = new_ids.get(old.leader) or (old.leader if old.leader in present else 0)
        sheet = sheets[new_ids[old.id]] = names.named(replace(old, id=new_ids[old.id], leader=leader))
        memory |= records_of(original, sheet.id)
    return sheets, memory
