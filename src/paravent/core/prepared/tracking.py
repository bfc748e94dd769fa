"""Telling play from preparation by what a step has changed, and recording what play takes from a scene.

Only play is recorded. Whatever else lies or stands in a scene is as prepared, whether a command or an
editor put it there. A step that gives the campaign a new `played` has kept the records itself.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.namesakes import numbered
from paravent.core.model.parties import trails
from paravent.core.model.state import FIRST_SCENE, Campaign, Fate, Original, PlayedScene, Scene, Sheet
from paravent.core.prepared.loot import SURPLUS, Ledger, Lot, carried, difference
from paravent.core.prepared.originals import IMPROVISED, LATE, is_of_the_world, newcomer_key, original_of
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets import stacks

_EMPTY, _UNPLAYED = Scene(), PlayedScene()


@dataclass
class _SceneStep:
    """What one step has changed in one scene."""

    name: str
    before: Scene
    after: Scene
    gone: list[Lot]
    come: list[Lot]
    added: list[Sheet] = field(default_factory=list)
    # Each creature before the step and after it. One that was removed is then None.
    changed: list[tuple[Sheet, Sheet | None]] = field(default_factory=list)


def tracked(before: Campaign, after: Campaign, rules: Ruleset, *, by_gm: bool) -> Campaign:
    """The campaign after a step, with a record of what its play has changed."""
    if after is before or after.played is not before.played:
        return after
    return _Step(before, after, rules, by_gm).result()


class _Step:
    def __init__(self, before: Campaign, after: Campaign, rules: Ruleset, by_gm: bool) -> None:
        self._before, self._rules, self._campaign = before, rules, after
        self._scenes: dict[str, _SceneStep] = {}
        # Whether a player sent the command, or it has changed a hero or a hero's companion.
        self._is_by_party = not by_gm
        # The scenes that a hero has entered.
        self._reached = set[str]()
        for key, new in after.creatures.items():
            if (old := before.creatures.get(key)) is not new and old != new:
                self._sort(old, new)
        for key in sorted(before.creatures.keys() - after.creatures.keys()):
            self._sort(before.creatures[key], None)
        for name in () if before.scenes is after.scenes else before.scenes | after.scenes:
            if before.scenes.get(name) is not after.scenes.get(name):
                self._scene(name)

    def _scene(self, name: str) -> _SceneStep:
        if name not in self._scenes:
            old, new = (campaign.scenes.get(name, _EMPTY) for campaign in (self._before, self._campaign))
            self._scenes[name] = _SceneStep(name, old, new, *difference(self._rules, old, new))
        return self._scenes[name]

    def _sort(self, old: Sheet | None, new: Sheet | None) -> None:
        if old is None:
            if new and is_of_the_world(self._campaign, new):
                self._scene(new.scene).added.append(new)
        elif is_of_the_world(self._before, old):
            self._scene(old.scene).changed.append((old, new))
        else:
            self._is_by_party = True
            if new and new.scene != old.scene:
                self._reached.add(new.scene)

    def result(self) -> Campaign:
        for name in sorted(self._reached):
            self._count_as_prepared(name)
        for step in self._scenes.values():
            is_play = self._is_play(step)
            if is_play and not self._played(step.name).is_played:
                self._count_as_prepared(step.name)
                self._change_played(step.name, is_played=True)
            self._record_loot(step, is_play=is_play)
            self._record_notes(step)
            self._record_creatures(step, is_play=is_play)
        return self._campaign

    # What is play

    @cached_property
    def _with_heroes(self) -> set[str]:
        return {sheet.scene for sheet in self._before.creatures.values() if sheet.kind == "hero"}

    @cached_property
    def _takes_time(self) -> bool:
        parties = self._campaign.parties
        return any(
            party.time != parties.get(name, party).time for name, party in self._before.parties.items()
        )

    def _has_party(self, name: str) -> bool:
        """Heroes also wait in the first scene while the GM prepares it, until a party is led there."""
        return name in self._with_heroes and (
            name != FIRST_SCENE or self._played(name).is_played or name in trails(self._before)
        )

    def _is_in_play(self, name: str) -> bool:
        """Whether what leaves a scene leaves it by play, and what the GM adds there may be improvised."""
        return self._played(name).is_played or self._has_party(name)

    def _is_play(self, step: _SceneStep) -> bool:
        if step.after.fight and not step.before.fight:
            return True
        changed = [(old, new) for old, new in step.changed if not new or replace(new, notes=old.notes) != old]
        if self._is_by_party and (step.gone or step.come):
            return True
        if not (changed or step.added or step.gone):
            return False
        if step.before.fight or self._takes_time or (self._is_by_party and step.name in self._with_heroes):
            return True
        if any(lot.hidden for lot in step.gone) and any(not lot.hidden for lot in step.come):
            return True
        if any(self._is_played_on(old, new) for old, new in changed):
            return True
        return self._is_in_play(step.name) and not self._takes_back_additions(step)

    def _takes_back_additions(self, step: _SceneStep) -> bool:
        """Whether all the loot that has gone is some that the GM had just added."""
        ledger = Ledger(self._rules, self._played(step.name).loot if step.gone else ())
        return all(ledger.strike("added", lot) == lot.number for lot in step.gone)

    def _is_played_on(self, old: Sheet, new: Sheet | None) -> bool:
        if new is None:
            is_late = self._before.memory.get(newcomer_key(old.id)) == LATE
            return old.life <= 0 or (not is_late and (self._is_by_party or self._is_in_play(old.scene)))
        if new.life != old.life and new.max_life == old.max_life:
            return True
        if old.hidden and not new.hidden and old.scene in self._with_heroes:
            return True
        is_seen = self._is_in_play(old.scene) or self._has_party(new.scene)
        return is_seen and (
            (old.scene, old.side, old.effects) != (new.scene, new.side, new.effects)
            or bool(old.alias and not new.alias)
            or bool(carried(self._rules, [old]) - carried(self._rules, [new]))
        )

    # The records

    def _played(self, name: str) -> PlayedScene:
        return self._campaign.played.get(name, _UNPLAYED)

    def _change_played(self, name: str, **changes: object) -> None:
        if (new := replace(self._played(name), **changes)) != self._played(name):
            played = {k: one for k, one in (self._campaign.played | {name: new}).items() if one != _UNPLAYED}
            self._campaign = replace(self._campaign, played=played)

    def _count_as_prepared(self, name: str) -> None:
        """What the GM added before a party came, or before any play, was not improvised."""
        loot = tuple(change for change in self._played(name).loot if change.fate != "added")
        self._change_played(name, loot=loot)
        late = {newcomer_key(key) for key, sheet in self._before.creatures.items() if sheet.scene == name}
        if late := {key for key in late if self._before.memory.get(key) == LATE}:
            self._before, self._campaign = (
                replace(campaign, memory={key: v for key, v in campaign.memory.items() if key not in late})
                for campaign in (self._before, self._campaign)
            )

    def _is_prepared(self, sheet: Sheet) -> bool:
        """An NPC is never improvised. Its mark only lets the GM take it back."""
        return sheet.is_npc or newcomer_key(sheet.id) not in self._before.memory

    def _record_loot(self, step: _SceneStep, *, is_play: bool) -> None:
        if not (step.gone or step.come):
            return
        ledger = Ledger(self._rules, self._played(step.name).loot)
        # By kind, how many of those that have come are prepared things in a new place.
        spoils = self._lost_by_monsters(step) if step.come else Counter[Hashable]()
        for lot in step.gone:
            left = lot.number
            for fate in SURPLUS:
                left -= (struck := ledger.strike(fate, lot._replace(number=left)))
                spoils[stacks.kind(self._rules, lot.item)] += struck if fate == "spoils" else 0
            if is_play:
                ledger.add("taken", lot._replace(number=left))
                spoils[stacks.kind(self._rules, lot.item)] += left
        for lot in step.come:
            kind = stacks.kind(self._rules, lot.item)
            own = min(lot.number, spoils[kind]) if is_play else 0
            spoils[kind] -= own
            ledger.add("spoils", lot._replace(number=own))
            fate_of_rest: Fate = "dropped" if is_play else "added"
            if is_play or self._is_in_play(step.name):
                ledger.add(fate_of_rest, lot._replace(number=lot.number - own))
        self._change_played(step.name, loot=ledger.changes()[-limits.ENTRIES :])

    def _lost_by_monsters(self, step: _SceneStep) -> Counter[Hashable]:
        """What they were prepared with and have no more. What a hero handed them is still the party's."""
        lost = Counter[Hashable]()
        for old, new in step.changed:
            if self._is_prepared(old) and not old.is_npc:
                original = self._before.originals.get(old.id)
                own = carried(self._rules, [original.sheet if original else old])
                lost += (carried(self._rules, [old]) - carried(self._rules, [new] if new else [])) & own
        return lost

    def _record_notes(self, step: _SceneStep) -> None:
        old, new = step.before.notes, step.after.notes
        if new != old and new.startswith(old) and any(sheet is None for _, sheet in step.changed):
            paragraphs = new.removeprefix(old).strip().split("\n\n")
            still_there = [text for text in self._played(step.name).notes if text in old]
            self._change_played(step.name, notes=(*still_there, *paragraphs))

    def _record_creatures(self, step: _SceneStep, *, is_play: bool) -> None:
        known, originals, marks = self._campaign.originals, dict[int, Original](), dict[str, str]()
        if is_play or self._is_in_play(step.name):
            mark = IMPROVISED if is_play else LATE
            marks |= {newcomer_key(sheet.id): mark for sheet in step.added if not (is_play and sheet.is_npc)}
        if step.after.fight and not step.before.fight:
            sheets = (self._campaign.creatures.get(slot.who) for slot in step.after.fight.slots)
            fighters = (newcomer_key(sheet.id) for sheet in sheets if sheet and not sheet.is_npc)
            marks |= {key: IMPROVISED for key in fighters if self._before.memory.get(key) == LATE}
        for old, new in step.changed:
            if not self._is_prepared(old):
                if is_play and new and self._before.memory[newcomer_key(old.id)] == LATE:
                    marks[newcomer_key(old.id)] = IMPROVISED
            elif old.id in known:
                if new and (sheet := _revised(known[old.id].sheet, old, new, is_play)) != known[old.id].sheet:
                    originals[old.id] = self._with_entry(Original(sheet, known[old.id].records), old, new)
            elif is_play and len(known) + len(originals) >= limits.CREATURES:
                self._change_played(step.name, is_unknown=True)
            elif is_play:
                originals[old.id] = original_of(self._before, replace(old, notes=(new or old).notes))
        if originals:
            self._campaign = replace(self._campaign, originals=known | originals)
        if marks:
            self._campaign = replace(self._campaign, memory=self._campaign.memory | marks)

    def _with_entry(self, original: Original, old: Sheet, new: Sheet) -> Original:
        """A creature that is renamed remembers the entry of the bestiary that its name told."""
        entry = original_of(self._campaign, new).records.get("from") if old.name != new.name else None
        return replace(original, records=original.records | {"from": entry}) if entry else original


def _revised(original: Sheet, old: Sheet, new: Sheet, is_play: bool) -> Sheet:
    """What the GM prepares on a creature that has been played goes to its original too."""
    if new.notes != old.notes:
        original = replace(original, notes=new.notes)
    if is_play:
        return original
    if new.max_life != old.max_life:
        life = new.max_life if original.life >= original.max_life else min(original.life, new.max_life)
        original = replace(original, life=life, max_life=new.max_life)
    if new.hidden == old.hidden:
        names = {
            key: getattr(new, key) for key in ("name", "alias") if getattr(new, key) != getattr(old, key)
        }
        original = replace(original, **names)
    if new.items != old.items:
        kept = [item for item in original.items if item in new.items or item not in old.items]
        items = (*kept, *(item for item in new.items if item not in old.items))
        original = replace(original, items=new.items if old.items == original.items else numbered(items))
    stats = {key: value for key, value in original.stats.items() if key in new.stats or key not in old.stats}
    stats |= {key: value for key, value in new.stats.items() if old.stats.get(key) != value}
    return replace(original, stats=stats)
