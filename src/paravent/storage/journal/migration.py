"""The migration of a journal of version 1 (campaigns in format 1 or 2) or of version 2 (no parties).

It runs once, on opening, and the converted journal is saved with the first command.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from paravent.core.history.edits import Edit, diff, patch
from paravent.core.history.entries import Entry
from paravent.core.history.evenings import is_preparation
from paravent.core.history.events import JUST_AMOUNT, Line
from paravent.core.language.french import verb_called
from paravent.core.model.audience import Attendance, audience_of
from paravent.core.model.namesakes import numbered, numbered_loot
from paravent.core.model.state import FIRST_PARTY, Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, plugin_name
from paravent.storage.campaign.migration import converted_by_system, migrated_extra
from paravent.storage.journal.records import Journal, Record

_OLD_ARMOUR, _ARMOUR = "{sum} - {name} {armour} = {left}", "{sum}, less {name} {armour}: {left}"
_AMOUNTS = ("Damage {sum}", "Damage {sum}.", "Healing {sum}.")
_RULE_SWITCHES = ("The house rule {id} is on.", "The house rule {id} is off.")
_PARTY_PATHS = (("scene",), ("trail",), ("pools",))
# By id, as the path of an edit spells it.
_Heroes = dict[str, Attendance]


class _OldLine(Line, frozen=True):
    # The ids of the heroes who were in the line's scene. None stands for all of them.
    seen_by: tuple[int, ...] | None = None


class _OldEntry(Entry, frozen=True):
    lines: tuple[_OldLine, ...] = ()


class _OldRecord(Record, frozen=True):
    entry: _OldEntry


def migrate_journal(journal: Journal, campaign: Campaign, rules: Ruleset) -> None:
    """`campaign` is the state to which the journal leads: migrated, but not yet converted by its system."""
    records = [
        replace(record, entry=_of_first_party(record.entry, rules))
        for record in journal.read_all(
            msgspec.json.Decoder(_OldRecord if journal.old_version == 1 else Record)
        )
    ]
    if journal.old_version == 2:
        journal.rewrite(records)
        return
    steps = {record.at: record.entry for record in records}
    edits = dict(_migrated_steps(records[-1], steps, campaign, rules)) if records else {}
    heroes = {
        str(sheet.id): Attendance(sheet.id, sheet.side, sheet.hidden, True)
        for sheet in campaign.creatures.values()
        if sheet.kind == "hero"
    }
    migrated = []
    # The edits, read from the last entry back, tell which heroes there were at each point.
    for record in reversed(records):
        entry = record.entry
        lines = tuple(_migrated_line(line, heroes) for line in entry.lines)
        current = replace(Entry(**asdict(entry)), lines=lines, edits=edits.get(record.at, entry.edits))
        migrated.append(replace(record, entry=current))
        is_replay = entry.kind in ("undo", "redo") and entry.target is not None
        for edit in steps.get(entry.target or 0, entry).edits if is_replay else entry.edits:
            _set_hero(heroes, edit.path, edit.after if entry.kind == "undo" else edit.before)
    journal.rewrite(migrated[::-1])


def _of_first_party(entry: Entry, rules: Ruleset) -> Entry:
    """The scene, the trail and the pools were the campaign's, and are now those of its one party."""
    edits = tuple(
        replace(edit, path=("parties", FIRST_PARTY, *edit.path)) if edit.path[:1] in _PARTY_PATHS else edit
        for edit in entry.edits
    )
    verb = verb_called(rules, name := entry.command.partition(" ")[0])
    # A gamebook's paragraph is played by its number. Any other step with no verb is an import or a roll.
    is_setup = is_preparation(verb.command.name) if verb else not name.isdecimal()
    return replace(entry, edits=edits, is_preparation=is_setup)


def _set_hero(heroes: _Heroes, path: tuple[str, ...], value: Any) -> None:
    match path, value:
        case ("creatures", number), None:
            heroes.pop(number, None)
        case ("creatures", number), {"kind": "hero", "id": int(hero), "side": str(side), **others}:
            heroes[number] = Attendance(hero, side, bool(others.get("hidden")), True)
        case ("creatures", number, "side"), str(side) if number in heroes:
            heroes[number] = heroes[number]._replace(side=side)
        case ("creatures", number, "hidden"), bool(is_hidden) if number in heroes:
            heroes[number] = heroes[number]._replace(is_hidden=is_hidden)


def _migrated_line(line: Line, heroes: _Heroes) -> Line:
    fields = asdict(line)
    seen_by = fields.pop("seen_by", None)
    fields["sentences"] = tuple(replace(one, text=_migrated_text(one.text)) for one in line.sentences)
    if line.audience is None:
        there = (one._replace(is_there=seen_by is None or one.hero in seen_by) for one in heroes.values())
        fields["audience"] = audience_of(there)
    return Line(**fields)


def _migrated_text(text: Text) -> Text:
    args = dict(text.args)
    if isinstance(working := args.get("sum"), Text):
        args["sum"] = _migrated_text(working)
    if text.template in _AMOUNTS or (text.template == "{sum}." and "left" in args):
        args |= JUST_AMOUNT
    if text.template in _RULE_SWITCHES and isinstance(rule := args.get("id"), str):
        args["id"] = plugin_name(rule)
    return Text(_ARMOUR if text.template == _OLD_ARMOUR else text.template, args)


def _migrated_steps(
    last: Record, steps: dict[int, Entry], campaign: Campaign, rules: Ruleset
) -> Iterator[tuple[int, tuple[Edit, ...]]]:
    """By ref, new edits for the steps that undo or redo can reach, and that would bring back old data.

    Each step is replayed, the campaign that it gives is migrated, and the difference is taken again.
    """
    sold = {item.name for item in campaign.items if item.shop}
    entry = last.entry
    undo = last.at if entry.kind == "step" and not entry.is_aside else entry.undo
    redo = last.at if entry.kind == "undo" else entry.redo
    undone = [steps[ref].target for ref in _chain(steps, redo, "redo")]
    for refs, forward in ((list(_chain(steps, undo, "undo")), False), (undone, True)):
        state = campaign
        # Undo stops at a step that is damaged or doesn't fit, so the steps beyond it stay as they are.
        with suppress(Refusal, KeyError, ValueError, OverflowError, RecursionError):
            for ref in (ref for ref in refs if ref is not None):
                start, edits = state, steps[ref].edits
                if has_items := any(map(_may_hold_items, edits)):
                    edits = tuple(Edit(e.path, _with_extras(e.before), _with_extras(e.after)) for e in edits)
                state = patch(start, edits, forward=forward)
                if has_items and all(line.audience is None for line in steps[ref].lines):
                    state = _with_migrated_items(start, state, sold)
                if has_items or any("effects" in edit.path or edit.path[0] == "memory" for edit in edits):
                    first, second = (converted_by_system(one, rules) for one in (start, state))
                    yield ref, tuple(diff(first, second) if forward else diff(second, first))


def _chain(steps: dict[int, Entry], ref: int | None, link: str) -> Iterator[int]:
    """The refs that follow each other by `link`. In a sound journal, each is lower than the last."""
    while ref is not None and ref in steps:
        yield ref
        following = getattr(steps[ref], link)
        ref = following if following is not None and following < ref else None


def _may_hold_items(edit: Edit) -> bool:
    is_whole_entry = edit.path[:1] in (("creatures",), ("scenes",)) and len(edit.path) == 2
    return is_whole_entry or not {"items", "loot", "hidden_loot", "bestiary", "encounters"}.isdisjoint(
        edit.path
    )


def _with_extras(value: Any) -> Any:
    """A value of an edit, with the unknown keys of its sheets, scenes and items migrated."""
    if isinstance(value, list):
        return [_with_extras(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    parts = {key: inner if key in ("stats", "props") else _with_extras(inner) for key, inner in value.items()}
    extra = value.get("extra")
    return parts | {"extra": migrated_extra(extra)} if extra and isinstance(extra, str) else parts


def _with_migrated_items(start: Campaign, state: Campaign, sold: set[str]) -> Campaign:
    """Number the namesakes in what differs from `start`, and keep the `sold` items in the players' shop."""
    creatures, scenes = dict(state.creatures), dict(state.scenes)
    for key, sheet in creatures.items():
        if sheet is not start.creatures.get(key):
            creatures[key] = replace(sheet, items=numbered(sheet.items))
    for name, scene in scenes.items():
        if scene is not start.scenes.get(name):
            loot, hidden_loot = numbered_loot(scene.loot, scene.hidden_loot)
            scenes[name] = replace(scene, loot=loot, hidden_loot=hidden_loot)
    items = state.items
    if items is not start.items:
        items = tuple(replace(item, shop=True) if item.name in sold else item for item in items)
    return replace(state, creatures=creatures, scenes=scenes, items=items)
