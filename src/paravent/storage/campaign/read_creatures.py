"""Reading the creatures on the table: their ids, their names, and how they refer to each other."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from paravent.core import limits
from paravent.core.api.game import reading_transaction
from paravent.core.combat import roster
from paravent.core.model.namesakes import numbered
from paravent.core.model.state import (
    ENEMIES,
    FIRST_PARTY,
    FIRST_SCENE,
    NEUTRAL,
    PARTY,
    Campaign,
    Kind,
    Sheet,
    Stat,
    entry_key,
    lurker_key,
)
from paravent.core.rules.absent import TOKEN_LIFE
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.core.text.values import read_number
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_effects import read_effect
from paravent.storage.campaign.read_sheets import life_above_max, read_monster, read_template
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection, named, read_memory
from paravent.storage.campaign.spellings import SideSpellings, Spellings

_BY_ID = re.compile(r"#([0-9]{1,10})")


class CreatureReader:
    """Reads the creatures of a file. They refer to each other by name, so ids are given out first."""

    def __init__(self, top: TomlSection, campaign: Campaign, schema: SheetSchema, scenes: Spellings) -> None:
        self._schema = schema
        self._tx = reading_transaction(campaign, schema.rules)
        self._bestiary = schema.rules.bestiary(campaign)
        self._memory = campaign.memory
        self.sides = SideSpellings()
        # What the creatures' own entries add to the campaign's memory.
        self.records: dict[str, Stat] = {}
        entries = [
            (section.name(), kind, section)
            for key, kind in keys.KINDS.items()
            for section in top.sections(key, keys.sheet(key), limits.CREATURES)
        ]
        if len(entries) > limits.CREATURES:
            raise top.report.failure(
                tr("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
            )
        given = [section.number("id", minimum=1) for _, _, section in entries]
        self.last_id = max([campaign.last_id, *given])
        self._entries: dict[int, tuple[str, Kind, TomlSection]] = {}
        # By its new id, the id that a creature had in common with another.
        self._doubled: dict[int, int] = {}
        for number, entry in zip(given, entries, strict=True):
            self._entries[self._free_id(number, entry[2])] = entry
        self._npcs = {
            number
            for number, entry in self._entries.items()
            if keys.TOP.find(str(entry[2].path[len(top.path)])) == "npcs"
        }
        self._ids: dict[str, list[int]] = {}
        for number, (name, _, _) in self._entries.items():
            self._ids.setdefault(fold(name), []).append(number)
        written = {number: section.word("scene") for number, (_, _, section) in self._entries.items()}
        self._scenes = {number: scenes(scene or FIRST_SCENE) for number, scene in written.items()}
        self._leaders = {
            number: self.find(section, "leader", section.word("leader"), self._scenes[number])
            for number, (_, _, section) in self._entries.items()
        }
        self._scenes |= {
            n: self._scenes[leader] for n, leader in self._leaders.items() if leader and not written[n]
        }
        self._check_names()

    def _free_id(self, number: int, section: TomlSection) -> int:
        """A merge of two versions of a file, or an entry that was copied by hand, gives an id twice."""
        if number and number not in self._entries:
            return number
        self.last_id += 1
        if number:
            self._doubled[self.last_id] = number
            notice = tr(
                "{other} has the id {id} too, as after a merge. This one gets {new}, and loses nothing.",
                other=self._entries[number][0],
                id=number,
                new=self.last_id,
            )
            section.warn(notice, "id")
        return self.last_id

    def _check_names(self) -> None:
        """Only monsters of different scenes may share a name."""
        for name, numbers in self._ids.items():
            are_monsters = all(self._entries[n][1] == "monster" and n not in self._npcs for n in numbers)
            taken = set[str]()
            for number in numbers if name else ():
                if (place := self._scenes[number] if are_monsters else "") in taken:
                    problem = tr("Another entry has this name. Rename one of the two.")
                    self._entries[number][2].error(problem, "name")
                taken.add(place)

    def find(self, section: TomlSection, key: str, name: str, scene: str) -> int:
        """The id of a creature that a key names, looked for in `scene` first. `#12` names one by its id.

        One that was deleted by hand is 0, with a warning.
        """
        found = self._ids.get(fold(name), []) if name else [0]
        if not found and (match := _BY_ID.fullmatch(name)) and int(match[1]) in self._entries:
            return int(match[1])
        if len(found) > 1:
            found = [number for number in found if self._scenes[number] == scene][:1] or found
        if not found:
            section.warn(
                tr('{key} names "{name}", who is not in the file: ignored.', key=key, name=name), key
            )
        elif len(found) > 1:
            problem = tr('{key} names "{name}", and other scenes have several: ignored.', key=key, name=name)
            section.warn(problem, key)
        return found[0] if len(found) == 1 else 0

    def sheets(self) -> dict[int, Sheet]:
        leaders, sheets = self._leaders, dict[int, Sheet]()
        for number in sorted(leaders, key=lambda number: bool(leaders[number])):
            if leaders.get(leaders[number]):
                problem = tr("Its leader follows someone too. Name a leader who doesn't.")
                self._entries[number][2].error(problem, "leader")
            sheets[number] = self._sheet(number, sheets.get(leaders[number]))
        return dict(sorted(sheets.items()))

    def memory(self) -> dict[str, Stat]:
        """The campaign's memory, with the creatures' records. Those under `[memory]` go by id alone.

        Where an id is doubled, a lurker's letter goes to the one whose name ends in it, and the rest to both.
        """
        memory = self.shared_out(self._memory)
        for pair in self._doubled.items():
            letter = self._memory.get(lurker_key(pair[1]))
            if lurkers := [n for n in pair if letter and self._entries[n][0].endswith(f" {letter}")]:
                for number in set(pair) - set(lurkers):
                    memory.pop(lurker_key(number), None)
        return memory | self.records

    def shared_out(self, memory: dict[str, Stat], scene: str | None = None) -> dict[str, Stat]:
        """A memory in which each creature of `scene` that got a new id has the records of its old one."""
        heirs: dict[str, list[int]] = {}
        for new, old in self._doubled.items():
            if scene in (None, self._scenes[new]):
                heirs.setdefault(str(old), []).append(new)
        parts = [(key.rpartition("#"), value) for key, value in memory.items()] if heirs else []
        return memory | {
            f"{name}#{new}": v for (name, mark, old), v in parts if mark for new in heirs.get(old, ())
        }

    def masks(self, masks: dict[int, str]) -> dict[int, str]:
        """The mask of a creature that a lurker has renumbered is its name, and follows it to its new id."""
        return masks | {
            new: masks[old] for new, old in self._doubled.items() if masks.get(old) == self._entries[new][0]
        }

    def _take_records(self, number: int, section: TomlSection) -> None:
        if not isinstance(section.rest.get(keys.RECORDS), dict):
            return
        try:
            records = read_memory(keys.RECORDS, section.rest[keys.RECORDS])
        except Refusal as refusal:
            section.warn(refusal.text, keys.RECORDS)
            return
        del section.rest[keys.RECORDS]
        self.records |= {f"{key}#{number}": value for key, value in records.items()}

    def _sheet(self, number: int, leader: Sheet | None) -> Sheet:
        name, kind, section = self._entries[number]
        self._take_records(number, section)
        scene = self._scenes[number]
        is_npc = number in self._npcs
        side = leader.side if leader else NEUTRAL if is_npc else ENEMIES if kind == "monster" else PARTY
        if kind == "monster":
            template = read_monster(name, section, self._schema, self._bestiary, side)
        else:
            template = read_template(name, section, self._schema, side)
        if template.entry:
            self.records[entry_key(number)] = template.entry
        stats = self._completed(section, kind, template.stats)
        if is_npc and "life" not in stats and "max_life" not in stats:
            stats = stats | TOKEN_LIFE
        try:
            now, most = _life(stats)
        except Refusal as refusal:
            section.error(refusal.text, "life")
            now = most = 1
        if not section.flag("overhealed") and now > most:
            section.warn(life_above_max(now, most), "life")
        return Sheet(
            *(number, name, kind, self.sides(template.side), now, most, stats, numbered(template.items)),
            effects=tuple(
                read_effect(*effect, self._schema, stats, partial(self.find, scene=scene))
                for effect in _named_effects(section)
            ),
            scene=scene,
            leader=leader.id if leader else 0,
            hidden=template.hidden,
            alias=template.alias,
            notes=template.notes,
            extra=template.extra,
            party=section.word("party", FIRST_PARTY),
            absent=section.flag("absent"),
            guest_from=section.word("guest_from"),
            is_npc=is_npc,
        )

    def _completed(self, section: TomlSection, kind: Kind, stats: dict[str, Stat]) -> dict[str, Stat]:
        """The system's defaults go on a hand-written sheet. One that we saved stays as it is."""
        if isinstance(stats.get("life"), str):
            return stats
        if not self._schema.rules.has_life:
            stats = stats | TOKEN_LIFE
        try:
            completed = roster.complete(self._tx, kind, stats, ())
        except (Refusal, PluginFault) as error:
            key = next((key for key, value in stats.items() if value == error.text.args.get("name")), "")
            if "life" in stats or "max_life" in stats:
                section.warn(error.text, key)
                return stats
            # The rules failed before they could give it life. Report that, and not the missing life.
            section.error(error.text, key)
            return stats | {"life": 1}
        return stats if "id" in section and "life" in stats and "max_life" in stats else completed


def _named_effects(sheet: TomlSection) -> Iterator[tuple[str, TomlSection]]:
    """Effects may share a name if they have an `origin`, since a condition may have several causes."""
    taken = set[str]()
    for section in sheet.sections("effects", keys.EFFECT, limits.EFFECTS):
        yield from named([section], set() if "origin" in section.rest else taken)


def _life(stats: dict[str, Stat]) -> tuple[int, int]:
    """Take `life` and `max_life` out of the stats."""
    now, most = stats.pop("life", None), stats.pop("max_life", None)
    if now is None and most is None:
        raise Refusal("It has no life. Add: life = 10")
    if isinstance(now, str):
        raise Refusal("On the table, life is a number. Dice are for the bestiary and encounters.")
    now = read_number("life", most if now is None else now, 0)
    if most is None and not now:
        raise Refusal("With life = 0, it needs a max_life too.")
    return now, read_number("max_life", now if most is None else most, 1)
