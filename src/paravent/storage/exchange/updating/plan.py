"""Working out all that an adventure would change in a campaign, before anything is changed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.model.state import Adventure, AdventurePart, Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold
from paravent.storage.exchange.updating.changes import ImportChange
from paravent.storage.exchange.updating.creatures import CreatureMerge, creature_pieces
from paravent.storage.exchange.updating.lists import SHELVES, ListMerge
from paravent.storage.exchange.updating.loot import LootMerge, loot_pieces
from paravent.storage.exchange.updating.merger import Merger
from paravent.storage.exchange.updating.scenes import merge_scenes, remove_emptied_scenes, scene_pieces
from paravent.storage.exchange.updating.settings import merge_settings

# The author of an adventure of one room may well rename and rewrite it.
_SCENES_THAT_TELL = 2


class MergePlan(NamedTuple):
    # The campaign after the import, but for the creatures of `leaving`, who are still in it.
    campaign: Campaign
    leaving: set[int]
    changes: list[ImportChange]
    # The names that the campaign has for something else, and the settings that would change its rules.
    clashes: list[str]
    left_out: list[str]
    renamed_scenes: dict[str, str]


def last_version(campaign: Campaign, rules: Ruleset, adventure: Campaign) -> tuple[AdventurePart, ...]:
    """The parts that were last brought in under this title, unless the two share no scene and no text.

    Two files may well have one title, such as `campaign`, and neither must then remove the other.
    """
    parts = (campaign.adventures.get(fold(adventure.title)) or Adventure("")).parts
    old, new = [part for part in parts if part.kind == "scene"], scene_pieces(adventure, rules)
    prints = {mark for piece in new.values() for mark in piece.prints.split()}
    is_same = any(fold(part.name) in new or prints.intersection(part.prints.split()) for part in old)
    return parts if is_same or len(old) < _SCENES_THAT_TELL or not new else ()


def plan_merge(
    campaign: Campaign,
    rules: Ruleset,
    adventure: Campaign,
    last: tuple[AdventurePart, ...],
    *,
    replaces: bool = False,
    is_excerpt: bool = False,
    heroes: Iterable[AdventurePart] = (),
) -> MergePlan:
    """`adventure` is fresh and has a title. An excerpt is remembered beside the parts that came before.

    `heroes` are those that came with it, to be remembered with its parts.
    """
    record = campaign.adventures.get(fold(adventure.title)) or Adventure(adventure.title)
    merger = Merger(campaign, adventure, rules, last, replaces, record.is_main)
    creatures, loot = list(creature_pieces(adventure).values()), loot_pieces(adventure, rules)
    places = merge_scenes(merger, [piece for piece in (*creatures, *loot) if piece.kind != "npc"])
    CreatureMerge(merger, places).run(creatures)
    LootMerge(merger, places).run(loot)
    remove_emptied_scenes(merger, places)
    for shelf in SHELVES:
        ListMerge(merger, shelf).run()
    merge_settings(merger)
    parts = (*merger.parts, *heroes)
    if is_excerpt:
        parts = _with_excerpt(record.parts, parts)
    records = {fold(adventure.title): Adventure(adventure.title, parts, record.is_main)} if parts else {}
    # A new `played` tells the table that this step is no play.
    result = replace(
        merger.campaign, adventures=merger.campaign.adventures | records, played=dict(merger.campaign.played)
    )
    return MergePlan(
        result,
        merger.leaving,
        merger.changes,
        list(dict.fromkeys(merger.clashes)),
        merger.left_out,
        places.renames,
    )


def _with_excerpt(
    old: tuple[AdventurePart, ...], new: tuple[AdventurePart, ...]
) -> tuple[AdventurePart, ...]:
    """A few entries of an adventure that was never brought in don't make it one that was."""
    if not (old or any(part.kind in ("scene", "page") for part in new)):
        return ()
    names = {(part.kind, fold(part.name)) for part in new if part.kind not in ("monster", "loot")}
    kept = (
        part
        for part in old
        if (("scene", fold(part.scene)) if part.kind in ("monster", "loot") else (part.kind, fold(part.name)))
        not in names
    )
    return (*kept, *new)
